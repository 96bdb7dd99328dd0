"""A whole analysis, OCR included, reaches for no network."""

import os
import shutil
import subprocess
import sys

import pypdfium2 as pdfium
import pytest
from reportlab.pdfgen.canvas import Canvas

from klausel.export.json_report import load_report
from klausel_resources import ROOT

# Python runs a `sitecustomize` module at the start of every process, workers included.
WATCHER = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print("onnxruntime loads with telemetry off:", os.environ.get("ORT_DISABLE_TELEMETRY"), file=sys.stderr)
    elif event.startswith(("socket.connect", "socket.send", "socket.getaddr", "socket.gethostby")):
        print(event, file=sys.stderr)

sys.addaudithook(watch)
"""


@pytest.fixture
def command(tmp_path):
    typed, scan = tmp_path / "typed.pdf", tmp_path / "scan.pdf"
    page = Canvas(str(typed), pagesize=(400, 100))
    page.drawString(20, 50, "Die Miete von 950 Euro ist monatlich zu zahlen.")
    page.save()
    with pdfium.PdfDocument(typed) as pdf:
        pdf[0].render(3).to_pil().save(scan, resolution=216)
    contracts = [scan, ROOT / "samples" / "Mietvertrag.docx"]
    return [sys.executable, "-m", "klausel", "analyse", *contracts, "--template", "auto", "--out", tmp_path]


def test_workers_connect_nowhere_and_switch_telemetry_off_first(tmp_path, command):
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    del environment["ORT_DISABLE_TELEMETRY"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert set(done.stderr.splitlines()) == {"onnxruntime loads with telemetry off: 1"}
    assert "950 Euro" in load_report(tmp_path / "scan.pdf.json").text


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_no_native_library_connects_either(tmp_path, command):
    trace = ["strace", "--follow-forks", "--trace=connect,sendto,sendmsg,sendmmsg,listen", "-o", tmp_path / "calls"]
    if subprocess.run([*trace, "true"], capture_output=True).returncode:
        pytest.skip("tracing is not permitted")
    subprocess.run([*trace, *command], check=True)
    calls = (tmp_path / "calls").read_text()
    assert "exited with 0" in calls
    assert "AF_INET" not in calls
    assert "listen(" not in calls
