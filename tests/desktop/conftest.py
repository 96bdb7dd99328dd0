import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFileDialog

from klausel.settings import Settings
from klausel_desktop.window import Window
from tests.desktop.driving import User


@pytest.fixture(autouse=True)
def english_interface():
    QLocale.setDefault(QLocale("en_GB"))


@pytest.fixture
def open_window(qtbot, monkeypatch):
    def opened():
        window = Window(Settings())
        qtbot.addWidget(window, before_close_func=lambda window: window.exporter.worker.cancel())
        window.resize(1280, 720)
        window.show()
        return User(window, qtbot, monkeypatch)

    monkeypatch.setattr(QFileDialog, "exec", lambda _dialog: pytest.fail("an unexpected file dialog"))
    return opened


@pytest.fixture
def user(open_window):
    return open_window()
