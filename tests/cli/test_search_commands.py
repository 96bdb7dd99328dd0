import json
import sys

import pytest
import typer
from typer.testing import CliRunner

from klausel.cli import library, search
from tests.commentary.samples import HANDBOOK, law_site, law_xml

app = typer.Typer()
app.add_typer(search.app)
app.add_typer(library.app, name="library")
app.command("evaluate")(search.evaluate_search)


def run(*arguments, stdin=""):
    return CliRunner().invoke(app, [*map(str, arguments)], input=stdin)


@pytest.fixture
def law(tmp_path):
    (tmp_path / "bgb.xml").write_bytes(law_xml())
    return tmp_path / "bgb.xml"


def test_each_line_in_gives_one_line_out(law, home):
    deposit = {"text": "Die Kaution beträgt 900 €.", "heading": "§ 4", "contract_type": "residential_lease"}
    lines = f'\ufeff{json.dumps(deposit)}\r\n\n{{"text": "Ort, Datum", "heading": null}}\n'
    result = run("search", "--in", law, "--top", 1, "--json", stdin=lines)
    [hit], *others = map(json.loads, result.stdout.splitlines())
    assert (list(hit), hit["id"], others) == (["id", "title", "score"], "BGB 551", [[], []])
    assert list(home.iterdir()) == []


def test_plain_queries_show_source_and_excerpt(law):
    shown = run("search", "--in", law, stdin="Bienenschwarm\nasdf\n").stdout
    for part in ("[BGB 961]", "Stand 06.02.2025", "wird er herrenlos", "Nothing related."):
        assert part in shown


@pytest.mark.parametrize("line", ["Kaution", "[]", '{"text": 5}', '{"heading": "Miete"}'])
def test_a_bad_line_is_named(line):
    assert "Line 2 is no query" in str(run("search", "--json", stdin=f"\n{line}\n").exception)


@pytest.mark.parametrize("options", [("--method", "magic"), ("--top", 0)])
def test_wrong_usage(options):
    assert run("search", *options).exit_code == 2


def test_evaluation_compares_the_methods_that_are_installed(law, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    (tmp_path / "cases.jsonl").write_text('{"text": "Kaution", "relevant": ["BGB 551"]}\n')
    result = run("evaluate", tmp_path / "cases.jsonl", "--in", law, "--json")
    rows = {row["method"]: row for row in map(json.loads, result.stdout.splitlines())}
    assert (rows["default"]["mrr"], rows["tfidf-stems"]["mrr"], len(rows)) == (1, 0, 6)
    assert "gensim" in result.stderr


def test_a_bad_file_stops_no_other(law, tmp_path):
    (tmp_path / "Handbuch.md").write_text(HANDBOOK, "utf-8")
    result = run("library", "add", law, tmp_path / "missing.epub", tmp_path / "Handbuch.md")
    assert result.exit_code == 1
    assert "missing.epub: The file does not exist" in result.stderr
    assert run("library", "remove", "BGB").exit_code == 0
    assert run("library", "list").stdout == "Handbuch.md: Handbuch, 3 chapters\n"
    assert "[Handbuch.md#2]" in run("search", stdin="Gartenzwerg").stdout


def test_download(tmp_path):
    with law_site(tmp_path) as (site, _):
        assert run("library", "download", "BGB", "--site", site).exit_code == 0
    assert run("library", "list").stdout == "BGB: Bürgerliches Gesetzbuch, as of 2025-02-06, 4 sections\n"
