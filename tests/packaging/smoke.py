"""Checks that a built or installed Klausel gives the same reports as the one that runs this script.

python tests/packaging/smoke.py PROGRAMS, where PROGRAMS is the folder that holds klausel and klausel-desktop
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE
from tempfile import mkdtemp

import pypdfium2
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from klausel.export import FORMATS
from klausel.opening import file_hash
from klausel_resources import ROOT

ENGLISH = """Consultancy Agreement
This Agreement is made on 3 March 2025 between Harbour Lane Logistics Ltd (the "Client") and Ms Olivia Brandt \
(the "Consultant").
1. Fees
The Client shall pay the Consultant a fee of £4,500 per month within 30 days of each invoice.
2. Termination
Either party may terminate this Agreement by giving three months' written notice."""
SCANNED = """Darlehensvertrag
zwischen Herrn Jürgen Weiß, Lindenstraße 4, 34117 Kassel, und der Nordlicht Bau GmbH
§ 1 Darlehen
Der Darlehensgeber gewährt am 1. Mai 2024 ein Darlehen von 25.000,00 EUR. Es gilt § 488 BGB."""
PATIENCE_SECONDS = 90


class Trial:
    def __init__(self, programs, work, through):
        self.programs, self.work, self.through = programs, work, through
        self.home = work / "Arbeitsbereich"
        self.environment = os.environ | {"KLAUSEL_HOME": str(self.home)}
        self.environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(work))

    def start(self, program, *arguments):
        command = [*self.through, self.programs / program, *arguments]
        return subprocess.Popen(command, env=self.environment, cwd=self.work, stdin=PIPE, stdout=PIPE)

    def run(self, program, *arguments, typed=b""):
        with ending(self.start(program, *arguments)) as process:
            output, _ = process.communicate(typed, PATIENCE_SECONDS)
        assert process.returncode == 0, (program, *arguments)
        return output.decode()

    def expected(self, contracts, recogniser):
        """The reports of this Python's Klausel, after the tried one has given the same bytes."""
        ours, theirs = self.work / f"expected {recogniser}", self.work / f"got {recogniser}"
        arguments = ["analyse", *contracts, "--recogniser", recogniser, "--jobs", "1", "--out"]
        reference = os.environ | {"KLAUSEL_HOME": str(self.work / "reference")}
        subprocess.run([sys.executable, "-m", "klausel", *arguments, ours], env=reference, check=True)
        self.run("klausel", *arguments, theirs)
        reports = {contract: (ours / f"{contract.name}.json").read_bytes() for contract in contracts}
        for contract, report in reports.items():
            assert json.loads(report)["entities"], contract
            assert (theirs / f"{contract.name}.json").read_bytes() == report, contract
            print(f"klausel analyse, {recogniser}: the same JSON for {contract.name}")
        return reports

    def check_other_commands(self, contract):
        for key, kind in FORMATS.items():
            target = self.work / f"export {key}{kind.suffix}"
            self.run("klausel", "export", contract, "--format", key, "--out", target)
            assert target.stat().st_size, key
        assert json.loads(self.run("klausel", "analyse", contract, "--template", "auto"))["slots"]
        self.run("klausel", "template", "add", contract)
        assert "Kaution" in self.run("klausel", "search", typed=b"Kaution")
        print(f"klausel export ({', '.join(FORMATS)}), template and search work")

    def check_window(self, reports):
        """The first contract starts the window. The others are handed to it, as after a double click."""
        first = next(iter(reports))
        with ending(self.start("klausel-desktop", first)) as window:
            for contract, report in reports.items():
                if contract != first:
                    self.run("klausel-desktop", contract)
                wait_for((self.home / "cache" / file_hash(contract) / "report").exists, window)
                print(f"klausel-desktop: analysed {contract.name}")
                if sys.platform == "linux":
                    assert export_by_keyboard(contract, window) == report, contract
                    print("klausel-desktop: exported the same JSON")
        assert not (self.home / "errors.log").exists(), (self.home / "errors.log").read_text("utf-8")


def export_by_keyboard(contract, window):
    """Accepts the name that the dialog proposes."""
    target = contract.with_name(f"{contract.name}.json")

    def press(keys, title):
        found = subprocess.call(["xdotool", "search", "--onlyvisible", "--name", title, "windowfocus"]) == 0
        if found:
            subprocess.run(["xdotool", "sleep", "0.3", "key", keys], check=True)
        return found

    def confirmed():
        # The shortcut is ignored until the window shows the finished analysis.
        if not (is_open := press("Return", "^Export")):
            press("ctrl+e", " Klausel$")
        return is_open

    wait_for(confirmed, window)
    wait_for(target.exists, window)
    return target.read_bytes()


def wait_for(condition, window):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert window.poll() is None, f"the window ended with status {window.returncode}"
        assert time.monotonic() < deadline, "the window did not get there in time"
        time.sleep(1)


@contextmanager
def ending(process):
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def write_contracts(folder):
    german, english, scan = (folder / name for name in ("Mietvertrag Müller.docx", "Agreement.pdf", "Scan ö.pdf"))
    shutil.copy(ROOT / "samples" / "Mietvertrag.docx", german)
    for path, text in ((english, ENGLISH), (scan, SCANNED)):
        style = getSampleStyleSheet()["BodyText"]
        SimpleDocTemplate(str(path)).build([Paragraph(line, style) for line in text.splitlines()])
    pypdfium2.PdfDocument(scan.read_bytes())[0].render(scale=200 / 72).to_pil().save(scan, resolution=200)
    return german, english, scan


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path)
    parser.add_argument("--through", type=shlex.split, default=[], help="a command that starts the programs")
    options = parser.parse_args()
    work = Path(mkdtemp(prefix="Weiß "))
    print(f"Working in {work}, which is kept if a check fails.", flush=True)
    work.chmod(0o777)  # --through may change the user
    trial = Trial(options.programs.absolute(), work, options.through)
    german, english, scan = write_contracts(work)
    reports = trial.expected([german, english, scan], "neural")
    trial.expected([german, english], "crf")
    trial.check_window(reports)
    trial.check_other_commands(german)
    shutil.rmtree(work, ignore_errors=True)


if __name__ == "__main__":
    main()
