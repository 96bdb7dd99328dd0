"""The examples in the manual run as they are printed."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from klausel.cli import app
from klausel.export import FORMATS
from klausel.export.json_report import report_schema
from klausel_resources import ROOT

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def contracts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("contracts").mkdir()
    for copy in ("lease.docx", "contracts/first.docx"):
        shutil.copy(ROOT / "samples" / "Mietvertrag.docx", copy)


def examples(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL))


def test_the_commands_run():
    for line in examples("commands.md", "sh").splitlines():
        result = CliRunner().invoke(app, shlex.split(line.partition(">")[0])[1:])
        assert (line, result.exit_code, result.stderr) == (line, 0, "")
    assert Path("annotations/first.docx.xmi").is_file()


def test_the_python_examples_run(capsys):
    exec(examples("api.md", "python"), {"__name__": "__main__"})
    printed = capsys.readouterr().out
    assert "The file does not exist. Check its path." in printed
    assert "bytes of JSON" in printed


@pytest.mark.parametrize(("page", "names"), [("commands.md", FORMATS), ("report.md", report_schema()["properties"])])
def test_every_format_and_key_is_described(page, names):
    text = (DOCS / page).read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []
