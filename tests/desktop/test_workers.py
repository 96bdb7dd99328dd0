import os
import sys

import pytest
from PySide6.QtWidgets import QMessageBox, QWidget

from klausel_desktop import system_check
from klausel_desktop.startup import report_uncaught
from klausel_desktop.workers import Worker
from tests.desktop.driving import PATIENCE


@pytest.fixture
def outcomes(qtbot):
    worker = Worker()

    def run(*jobs):
        found = []
        with qtbot.waitSignal(worker.idle, timeout=PATIENCE):
            for job in jobs:
                worker.run(*job, on_result=found.append, on_error=lambda error: found.append(str(error)))
        return found

    yield run
    worker.cancel()


def test_a_crash_costs_only_its_job(outcomes):
    before, crash, after = outcomes((os.getpid,), (os._exit, 3), (os.getpid,))
    assert "stopped unexpectedly" in crash
    assert len({before, after, os.getpid()}) == 3


def test_an_unexpected_error_is_logged_without_its_text(outcomes, home):
    [message] = outcomes((int, "Ida Roth"))
    log = (home / "errors.log").read_text("utf-8")
    assert "ValueError" in message and "ValueError" in log
    assert "Roth" not in message + log


def test_an_uncaught_error_gives_a_dialog_and_a_log_without_standard_streams(qtbot, home, monkeypatch):
    qtbot.addWidget(window := QWidget())
    with monkeypatch.context() as windowed:
        windowed.setattr(sys, "stdout", None)
        windowed.setattr(sys, "stderr", None)
        report_uncaught(window, KeyError, KeyError("Ida Roth"), None)
    assert "KeyError" in window.findChild(QMessageBox).text()
    assert "KeyError" in (home / "errors.log").read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems bring what Qt needs")
def test_missing_libraries_and_a_missing_display_are_explained(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(system_check, "_loads", lambda library: "cursor" not in library)
    assert "sudo apt-get install libxcb-cursor0\n" in system_check.obstacle()
    monkeypatch.setattr(system_check, "_loads", lambda library: True)
    assert "DISPLAY is not set" in system_check.obstacle()
