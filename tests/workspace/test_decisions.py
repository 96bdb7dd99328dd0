import random
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from klausel.corrections import SetEntity, SetField, SetNote, SetReviewed
from klausel.pipeline import analyse_file
from klausel.report import Money, Report
from klausel.revisiting import revisit
from klausel.workspace.database import Workspace
from klausel.workspace.decisions import carry_over, forget, load_decisions, record, record_all
from tests.portfolio.leases import PETS, by_rules, lease, write

TEXT = lease()
REPORT = Report(file="lease.txt", sha256="a" * 64, language="de", text=TEXT)
WRITER = """
import itertools, sys, time
from klausel.corrections import SetNote
from klausel.report import Report
from klausel.workspace.database import Workspace
from klausel.workspace.decisions import record_all
report = Report(file="", sha256="a" * 64, language="de", text=sys.argv[2])
for count in itertools.count():
    name = f"{sys.argv[1]}-{count}"
    record_all(Workspace(), [(report, SetNote(0, 4, name)), (report, SetNote(4, 8, name + " " * 5000))])
    print(name, flush=True)
    time.sleep(0.001)  # or the other instance would hardly ever get the lock
"""


def note_on(words, text=TEXT):
    return SetNote(text.index(words), text.index(words) + len(words), f"Zu {words}")


def stored_bytes(home):
    return b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_a_decision_follows_the_file_to_another_place(tmp_path):
    path = write(tmp_path / "a" / "lease.txt", TEXT)
    record(Workspace(), analyse_file(path, by_rules()), SetReviewed(True))
    assert analyse_file(path.rename(tmp_path / "other name.txt"), by_rules()).reviewed
    assert not analyse_file(write(path, lease(1)), by_rules()).reviewed


def test_a_decision_outlives_a_better_reader():
    record(Workspace(), REPORT, note_on("besenrein"))
    better = replace(REPORT, text="Kopfzeile\n" + TEXT.replace(", ", ",\n"))
    assert load_decisions(Workspace(), better).corrections == (note_on("besenrein", better.text),)


def test_saving_anew_keeps_what_still_stands_and_says_what_does_not(tmp_path):
    path = write(tmp_path / "lease.txt", TEXT)
    old = analyse_file(path, by_rules())
    corrections = [note_on("besenrein"), note_on("Hunde"), SetField("deposit", 0, 0, "1500"), SetReviewed(True)]
    record_all(Workspace(), [(old, correction) for correction in corrections])
    write(path, "Entwurf\n" + lease(pets="Hunde sind verboten."))
    for _ in range(2):
        *_, new = (analysis.report for analysis in revisit(path, by_rules(), earlier_sha256=old.sha256))
    assert [new.text[note.start : note.end] for note in new.notes] == ["besenrein"]
    assert [field.value for field in new.fields if field.key == "deposit"] == [Money("1500.00", "EUR")]
    [notice] = new.notices
    assert notice.kind == "correction_lost" and "Hunde" in notice.message_de
    assert not new.reviewed


def test_going_back_to_an_earlier_version_keeps_the_later_decisions_too():
    second = replace(REPORT, sha256="b" * 64, text="Entwurf\n" + TEXT)
    record(Workspace(), REPORT, note_on("besenrein"))
    carry_over(Workspace(), REPORT.sha256, second)
    record(Workspace(), second, note_on("Hunde", second.text))
    carry_over(Workspace(), second.sha256, REPORT)
    assert load_decisions(Workspace(), REPORT).corrections == (note_on("besenrein"), note_on("Hunde"))


def test_forgetting_removes_the_text_of_every_version_and_no_other_contract(tmp_path, home):
    path = write(tmp_path / "lease.txt", lease(pets=PETS.replace("Hunde", "Zwergdackel")))
    *_, first = (analysis.report for analysis in revisit(path, by_rules()))
    start = first.text.index("Zwergdackel")
    record_all(Workspace(), [(first, SetEntity(start, start + 11, "OTH")), (REPORT, note_on("besenrein"))])
    *_, second = revisit(write(path, first.text + "\nNachtrag"), by_rules(), earlier_sha256=first.sha256)
    assert b"Zwergdackel" in stored_bytes(home)
    forget(Workspace(), second.report.sha256)
    assert b"Zwergdackel" not in stored_bytes(home)
    assert list((home / "cache").iterdir()) == []
    assert load_decisions(Workspace(), REPORT).corrections == (note_on("besenrein"),)


def test_fifty_kills_in_two_instances_lose_no_confirmed_decision():
    chance, confirmed = random.Random(1), set()
    for round_ in range(25):
        commands = ([sys.executable, "-c", WRITER, f"{round_}{side}", "Mietvertrag"] for side in "ab")
        writers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for command in commands]
        for writer in writers:
            lines = [writer.stdout.readline() for _ in range(chance.randint(1, 3))]
            time.sleep(chance.uniform(0.001, 0.004))
            writer.kill()
            confirmed.update("".join([*lines, writer.stdout.read()]).split("\n")[:-1])
            writer.stdout.close()
            writer.wait()
    notes = load_decisions(Workspace(), replace(REPORT, text="Mietvertrag")).corrections
    firsts, seconds = ([note.text.strip() for note in notes if note.start == start] for start in (0, 4))
    assert len(confirmed) >= 50
    assert confirmed <= set(firsts)
    assert firsts == seconds
    with Workspace().reading() as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("module", ["klausel.workspace.decisions", "klausel_desktop.jobs"])
def test_what_the_window_imports_is_light(module):
    heavy = {"numpy", "pydantic", "onnxruntime", "spacy", "PySide6", "klausel.pipeline"}
    loaded = subprocess.check_output([sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"], text=True)
    assert heavy.isdisjoint(loaded.split())
