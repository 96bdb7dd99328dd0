import os
import stat
from dataclasses import replace

import pytest
from reportlab.pdfgen.canvas import Canvas

from klausel import fingerprints, pipeline, reading
from klausel.corrections import SetReviewed
from klausel.messages import PasswordError
from klausel.pipeline import analyse_file
from klausel.revisiting import revisit
from klausel.workspace.cache import Cache, drop, trim
from klausel.workspace.checks import switch_check
from klausel.workspace.database import Workspace
from klausel.workspace.decisions import record
from klausel.workspace.templates import open_template
from tests.portfolio.leases import PETS, by_rules, lease, write


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "lease.txt", lease(pets=f"{PETS} Es gilt § 14 dieses Vertrags, nicht § 551 BGB."))


@pytest.fixture
def calls(monkeypatch):
    """The costly steps that have run."""
    names = []

    def count(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, **keywords: names.append(name) or real(*args, **keywords))

    for step in ((reading, "read"), (pipeline, "recognise"), (pipeline, "stages")):
        count(*step)
    return names


def pdf(path, password=None):
    canvas = Canvas(str(path), encrypt=password)
    canvas.drawString(70, 700, "Der Mieter zahlt eine Kaution von 500 EUR an den Vermieter.")
    canvas.save()
    return path


def test_a_new_file_comes_stage_by_stage_and_a_known_one_at_once(path, calls):
    first, *between, last = revisit(path, by_rules())
    assert first.report.clauses and not first.report.entities and first.model is None
    assert [analysis.finished for analysis in (first, *between, last)] == [False] * 4 + [True]
    assert list(revisit(path, by_rules())) == [last]
    assert calls == ["read", "recognise", "stages"]
    assert last.report == analyse_file(path, by_rules())


@pytest.mark.parametrize("change", ["template", "type", "correction", "check"])
def test_a_change_repeats_only_the_cheap_stages(path, calls, change):
    *_, before = revisit(path, by_rules())
    settings = {"template": by_rules(template="residential_lease"), "type": by_rules(contract_type="loan")}
    if change == "correction":
        record(Workspace(), before.report, SetReviewed(True))
    if change == "check":
        switch_check(Workspace(), "dangling_reference", on=False)
    open_template(Workspace(), "residential_lease")
    calls.clear()
    [after] = revisit(path, settings.get(change, by_rules()))
    assert calls == ["stages"]
    assert before.report != after.report == analyse_file(path, settings.get(change, by_rules()))


def test_an_edited_template_file_is_noticed(path, tmp_path):
    draft = write(tmp_path / "draft.txt", path.read_text("utf-8"))
    *_, before = revisit(path, by_rules(template=draft))
    [after] = revisit(path, by_rules(template=write(draft, lease(rent=650))))
    assert not before.report.changed_terms
    assert [term.key for term in after.report.changed_terms] == ["base_rent"]


def test_another_release_starts_afresh(path, calls, monkeypatch):
    list(revisit(path, by_rules()))
    monkeypatch.setattr(fingerprints, "of_program", lambda: "next")
    list(revisit(path, by_rules()))
    assert calls == ["read", "recognise", "stages"] * 2


def test_a_copy_comes_from_the_cache_under_its_own_name(path, tmp_path):
    *_, original = revisit(path, by_rules())
    [copy] = revisit(write(tmp_path / "copy.txt", path.read_text("utf-8")), by_rules())
    assert copy.report == replace(original.report, file="copy.txt")


@pytest.mark.parametrize("entry", ["document", "pages", "entities", "report"])
def test_a_half_written_entry_is_made_again(path, home, entry):
    *_, before = revisit(path, by_rules())
    file = home / "cache" / before.report.sha256 / entry
    file.write_bytes(file.read_bytes()[:-3])
    record(Workspace(), before.report, SetReviewed(False))
    assert list(revisit(path, by_rules()))[-1] == before
    assert file.stat().st_size and len(list(revisit(path, by_rules()))) == 1


def test_the_page_map_comes_back(tmp_path):
    path = pdf(tmp_path / "lease.pdf")
    read, cached = (list(revisit(path, by_rules()))[-1].document.page_map for _ in range(2))
    assert cached is not read and cached.sizes == read.sizes
    assert (cached.boxes == read.boxes).all() and (cached.pages == read.pages).all()


def test_the_cache_does_not_open_an_encrypted_file_without_its_password(tmp_path):
    path = pdf(tmp_path / "lease.pdf", "geheim")
    *_, first = revisit(path, by_rules(), "geheim")
    assert [analysis.report for analysis in revisit(path, by_rules(), "geheim")] == [first.report]
    for password in (None, "falsch"):
        with pytest.raises(PasswordError):
            list(revisit(path, by_rules(), password))


def test_trimming_drops_what_was_used_longest_ago(home):
    caches = [Cache(Workspace(), name) for name in "abc"]
    for age, cache in enumerate(caches):
        cache.store("report", "key", os.urandom(1000))
        os.utime(home / "cache" / cache.sha256, (age, age))
    caches[0].load("report", "key")
    trim(Workspace(), 2500)
    assert [cache.load("report", "key") is not None for cache in caches] == [True, False, True]
    drop(Workspace())
    assert list(home.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="Windows protects the user's data folder itself")
def test_only_the_user_can_read_the_cache(path, home):
    list(revisit(path, by_rules()))
    assert {stat.S_IMODE(entry.stat().st_mode) for entry in home.rglob("*")} == {0o700, 0o600}
