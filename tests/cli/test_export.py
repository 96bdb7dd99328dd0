import csv
import shutil
from pathlib import Path

import docx
import pytest
from typer.testing import CliRunner

from klausel.cli import app
from klausel.export.json_report import report_json
from klausel.templates import builtin_templates
from klausel_resources import ROOT
from tests.export.reports import LEASE


@pytest.fixture(autouse=True)
def reports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "300")
    for folder in ("in/a", "in/b"):
        Path(folder).mkdir(parents=True)
        Path(folder, "Müller.docx.json").write_bytes(report_json(LEASE))


def export(line):
    return CliRunner().invoke(app, ["export", *line.split()])


def test_contracts_reports_and_failures_make_one_table():
    Path("in/a/Müller.docx").touch()
    shutil.copy(ROOT / "samples" / "Mietvertrag.docx", "in")
    result = export("in --out table.csv --language en --template residential_lease --jobs 1")
    assert result.exit_code == 1
    rows = list(csv.DictReader(Path("table.csv").read_text("utf-8-sig").splitlines()))
    assert [row["File"] for row in rows] == ["Mietvertrag.docx", "b/Müller.docx", "a/Müller.docx"]
    assert [row["Template"] for row in rows] == [builtin_templates()["residential_lease"].label.en, "Hausvorlage", ""]
    assert rows[2]["Limits"].startswith("Not analysed: The file is empty.")


def test_each_contract_gets_its_own_memo():
    assert export("in --format memo --out memos").exit_code == 0
    assert [docx.Document(path).paragraphs[0].text for path in Path("memos").glob("*/*.docx")] == ["Prüfvermerk"] * 2


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("in --out table.ods", 2, "xlsx"),
        ("in --out memo.docx", 2, "name a folder"),
        ("in --format xlsx --out in", 2, "Name a file"),
        ("in/a/Müller.docx.json --format csv --out in/b/../a/Müller.docx.json", 2, "overwrite an input"),
        ("in/a --format comments --out copy.docx", 1, "Müller.docx.json: Comments need the contract's Word file"),
    ],
)
def test_mistakes_are_named_and_write_nothing(line, status, message):
    result = export(line)
    assert result.exit_code == status
    assert message in result.stderr
    assert [path.read_bytes() for path in Path().rglob("*.*")] == [report_json(LEASE)] * 2
