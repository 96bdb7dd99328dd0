import json
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
from typer.testing import CliRunner

import klausel
from klausel.cli import app, main
from klausel.cli.options import settings_from
from klausel.export.json_report import load_report, report_json
from klausel_resources import ROOT

SAMPLE = ROOT / "samples" / "Mietvertrag.docx"
COMMAND = [sys.executable, "-m", "klausel", "analyse"]


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "300")


def analyse(*arguments):
    return CliRunner().invoke(app, ["analyse", *map(str, arguments)])


def test_one_file_goes_to_standard_output_as_the_api_gives_it(home):
    done = subprocess.run([*COMMAND, SAMPLE, "--template", "auto"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout == report_json(klausel.analyse(SAMPLE, template="auto"))
    assert not list(home.iterdir())


def test_a_folder_is_mirrored_past_a_bad_file_and_resumed():
    for name, text in {
        "a/x.txt": "Miete 1 €",
        "b/x.txt": "Miete 2 €",
        "a/bad.pdf": "",
        "a/~$x.docx": "",
        "a/p.jpg": "",
    }.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_text(text, "utf-8")
    result = analyse("in", "--out", "out", "--recogniser", "rules")
    assert result.exit_code == 1
    assert "bad.pdf: The file is empty." in result.stderr
    assert ".jpg" in result.stderr
    assert "~$" not in result.stderr
    assert [load_report(Path("out", folder, "x.txt.json")).text for folder in "ab"] == ["Miete 1 €", "Miete 2 €"]

    Path("in/a/bad.pdf").unlink()
    Path("in/b/x.txt").write_text("Miete 3 €", "utf-8")
    result = analyse("in", "--out", "out", "--recogniser", "rules")
    assert (result.exit_code, load_report(Path("out/b/x.txt.json")).text) == (0, "Miete 3 €")
    assert "Skipping 1 of 2" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "Missing argument"),
        ([SAMPLE, "other.pdf"], 2, "--out"),
        ([SAMPLE.parent], 2, "--out"),
        ([SAMPLE, "--out", SAMPLE], 2, "cannot be made"),
        ([SAMPLE, "--type", "poem"], 2, "residential_lease"),
        ([SAMPLE, "--template", "gone.docx"], 2, "residential_lease"),
        ([SAMPLE, "--recogniser", "guess"], 2, "neural"),
        ([SAMPLE, "--known-names", "gone.txt"], 2, "does not exist"),
        ([".", "--out", "out"], 1, "No contract was found"),
        (["gone.pdf"], 1, "gone.pdf: The file does not exist."),
    ],
)
def test_mistakes_are_named(arguments, status, message):
    result = analyse(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_known_names_are_read_as_people_save_them(encoding):
    Path("names.csv").write_bytes(
        'Jördis\u00a0Öztürk\tPER\r\n;\r\n"Lenz, Roth & Co"; org;\r\nKöln,LOC'.encode(encoding)
    )
    names = settings_from(None, None, "rules", None, Path("names.csv")).entities.known_names
    assert names == (("Jördis Öztürk", "PER"), ("Lenz, Roth & Co", "ORG"), ("Köln", "LOC"))


def test_known_names_and_the_type_reach_the_analysis():
    Path("a.txt").write_text("Den Schlüssel erhält Zaunkönig.", "utf-8")
    Path("names.txt").write_text("Zaunkönig;ORG\n", "utf-8")
    report = json.loads(analyse("a.txt", "--known-names", "names.txt", "--recogniser", "rules", "--type", "nda").stdout)
    assert (report["contract_type"], [(e["text"], e["type"]) for e in report["entities"]]) == (
        "nda",
        [("Zaunkönig", "ORG")],
    )
    Path("names.txt").write_text("Ida;PER\nZaunkönig\n", "utf-8")
    assert "Line 2" in analyse("a.txt", "--known-names", "names.txt").stderr


def test_spotlight_comes_with_a_warning(capsys):
    assert settings_from(None, None, "rules", "http://spotlight.invalid", None).entities.spotlight_url
    assert "text of each contract is sent to http://spotlight.invalid" in capsys.readouterr().err


def test_an_unexpected_error_shows_only_its_type(monkeypatch):
    def fail(**_options):
        raise KeyError("Öztürk")

    monkeypatch.setattr("klausel.cli.app", fail)
    with pytest.raises(SystemExit, match="KeyError") as caught:
        main()
    assert "Öztürk" not in str(caught.value)


def test_the_command_leaves_heavy_imports_to_its_workers():
    code = "import sys, klausel.cli, klausel.batch; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "typer" in modules
    assert not {"numpy", "pydantic", "rich", "docx", "klausel.pipeline"} & set(modules)


@pytest.mark.skipif(sys.platform == "win32", reason="has no process groups")
def test_an_interrupt_leaves_only_whole_reports():
    for number in range(200):
        shutil.copy(SAMPLE, f"{number}.docx")
    command = [*COMMAND, ".", "--out", "out", "--jobs", "1"]
    # A shell that runs the tests in the background has them ignore the signal.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=heed) as process:
        while process.poll() is None and not list(Path().glob("out/*.json")):
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    reports = [load_report(path) for path in Path("out").iterdir() if path.name != ".klausel-journal"]
    assert 0 < len(reports) < 200
