import subprocess
import sys

WITHOUT_CONSOLE = """
import pathlib, sys
sys.stdout = sys.stderr = None
from PySide6.QtWidgets import QApplication, QLabel
from klausel_desktop import app, startup

def begin(window, files, begin=startup._begin):
    sys.stdout.write("Größe"), sys.stderr.write("Größe")
    window.session.failed.connect(lambda _error: end(window))
    begin(window, files)

def end(window):
    shown = [label.text() for label in window.findChildren(QLabel) if label.isVisible()]
    pathlib.Path("shown.txt").write_text("\\n".join(shown), "utf-8")
    window.close()

startup._begin = begin
app.main()
"""


def test_without_a_console_a_damaged_file_is_explained_in_the_window(tmp_path, home, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    (tmp_path / "kaputt.pdf").write_bytes(b"%PDF-1.7\nnothing")
    subprocess.run([sys.executable, "-c", WITHOUT_CONSOLE, "kaputt.pdf"], cwd=tmp_path, check=True, timeout=120)
    assert "damaged" in (tmp_path / "shown.txt").read_text("utf-8")
    assert not {"errors.log", "window.lock", "window.socket"} & {file.name for file in home.iterdir()}
