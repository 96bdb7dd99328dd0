import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMessageBox

from klausel.workspace.database import Workspace
from klausel.workspace.library import add_file, list_sources
from klausel_desktop.dialogs.library import LibraryDialog
from tests.commentary.samples import HANDBOOK, law_site

PATIENCE = 60_000


@pytest.fixture
def book(tmp_path):
    (tmp_path / "Handbuch.md").write_text(HANDBOOK, "utf-8")
    return tmp_path / "Handbuch.md"


@pytest.fixture
def open_dialog(qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr(QMessageBox, "exec", lambda *_: QMessageBox.StandardButton.Yes)
    with law_site(tmp_path) as (site, requests):

        def opened():
            dialog = LibraryDialog(Workspace(), site=site)
            qtbot.addWidget(dialog)
            dialog.show()
            assert requests == []
            return dialog

        yield opened


def listed(dialog):
    return [dialog.sources.topLevelItem(row).text(1) for row in range(dialog.sources.topLevelItemCount())]


def test_dropped_files_are_added_and_failures_named(qtbot, open_dialog, book):
    dialog = open_dialog()
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in (book.with_name("missing.epub"), book)])
    event = QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier(0))
    with qtbot.waitSignal(dialog.changed, timeout=PATIENCE):
        dialog.dropEvent(event)
        assert dialog.progress.isVisible()
    assert listed(dialog) == ["Handbuch.md"]
    assert dialog.failures.toPlainText().startswith("missing.epub: ")
    assert not dialog.progress.isVisible()


def test_one_click_downloads_the_chosen_laws(qtbot, open_dialog):
    dialog = open_dialog()
    for row in range(1, dialog.laws.count()):
        dialog.laws.item(row).setCheckState(Qt.CheckState.Unchecked)
    dialog.further_laws.setText("UrhG, ")
    dialog.download_button.click()
    qtbot.waitUntil(lambda: not dialog.busy, timeout=PATIENCE)
    assert listed(dialog) == ["BGB"]
    assert "/urhg/xml.zip" in dialog.failures.toPlainText()


def test_removal(qtbot, open_dialog, book):
    add_file(Workspace(), book)
    dialog = open_dialog()
    assert not dialog.remove_button.isEnabled()
    dialog.sources.selectAll()
    with qtbot.waitSignal(dialog.changed, timeout=PATIENCE):
        dialog.remove_button.click()
    assert (listed(dialog), list_sources(Workspace())) == ([], ())


def test_stopping_drops_the_files_that_wait(qtbot, open_dialog, book):
    dialog = open_dialog()
    dialog.add_files([book.with_name("missing.epub"), book])
    dialog.cancel_button.click()
    assert not dialog.busy
    dialog.add_files([book.with_name("absent.epub")])
    qtbot.waitUntil(lambda: not dialog.busy, timeout=PATIENCE)
    assert listed(dialog) == []
    assert "missing" not in dialog.failures.toPlainText()
