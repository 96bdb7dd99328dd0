import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QDialog

from klausel_desktop import instance
from klausel_desktop.instance import Instance


@pytest.fixture
def first(qapp, home):
    made = Instance(home)
    assert made.claim()
    yield made
    made.release()


def double_click(*files, folder=None):
    return subprocess.Popen([sys.executable, "-m", "klausel_desktop", *files], cwd=folder)


def test_a_second_start_hands_its_files_over_and_ends(first, qtbot, tmp_path):
    first.listen()
    with qtbot.waitSignal(first.received, timeout=60_000) as signal:
        second = double_click("Müller & Söhne.pdf", "zwei\nZeilen.docx", folder=tmp_path)
    assert signal.args == [[tmp_path / "Müller & Söhne.pdf", tmp_path / "zwei\nZeilen.docx"]]
    assert second.wait(60) == 0


def test_each_workspace_has_its_own_window(first, home, tmp_path):
    assert not Instance(home).claim()
    assert Instance(tmp_path / "other").claim()


def test_a_window_that_does_not_answer_is_not_waited_for(first, home, monkeypatch):
    monkeypatch.setattr(instance, "PATIENCE_MILLISECONDS", 50)
    assert not Instance(home).hand_over([Path("a.pdf")])
    first.listen()
    assert not Instance(home).hand_over([Path("a.pdf")])


def test_a_crashed_window_is_succeeded(qapp, home, qtbot):
    crash = (
        "import os, pathlib, sys; from PySide6.QtCore import QCoreApplication as A; a = A()\n"
        "from klausel_desktop.instance import Instance\n"
        "i = Instance(pathlib.Path(sys.argv[1])); i.claim(); i.listen(); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, home], check=True)
    assert (home / "window.lock").exists()
    successor = Instance(home)
    assert successor.claim()
    successor.listen()
    assert not Instance(home).claim()
    successor.release()
    assert not list(home.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="Windows has a pipe instead")
def test_only_the_user_may_connect(first, home):
    first.listen()
    assert not (home / "window.socket").stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)


@pytest.mark.skipif(os.name != "posix", reason="Windows has a pipe instead")
def test_a_window_that_cannot_listen_keeps_nobody_waiting(qapp, tmp_path):
    home = tmp_path / ("too long for a socket " * 6)
    deaf = Instance(home)
    assert deaf.claim()
    deaf.listen()
    assert Instance(home).claim()


def test_files_from_the_finder_arrive_together_once_a_dialog_is_closed(first, qtbot):
    dialog = QDialog(modal=True)
    qtbot.addWidget(dialog)
    dialog.show()
    with qtbot.assertNotEmitted(first.received, wait=300):
        for name in ("a.pdf", "ä.pdf"):
            assert first.eventFilter(dialog, QFileOpenEvent(name))
    with qtbot.waitSignal(first.received) as signal:
        dialog.close()
    assert signal.args == [[Path("a.pdf"), Path("ä.pdf")]]
