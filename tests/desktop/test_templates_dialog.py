import pytest
from PySide6.QtWidgets import QMessageBox

from klausel.workspace.database import Workspace
from klausel.workspace.templates import open_template, template_names
from klausel_desktop.dialogs.templates import TemplatesDialog

PATIENCE = 60_000


@pytest.fixture
def dialog(qtbot):
    dialog = TemplatesDialog(Workspace(), "purchase")
    qtbot.addWidget(dialog)
    dialog.show()
    qtbot.waitUntil(lambda: len(rows(dialog)) > 0, timeout=PATIENCE)
    yield dialog
    dialog.reject()


def rows(dialog):
    items = map(dialog.blanks.topLevelItem, range(dialog.blanks.topLevelItemCount()))
    return [(item.text(0), item.text(1)) for item in items]


def choose(box, data):
    box.setCurrentIndex(box.findData(data))
    box.activated.emit(box.currentIndex())


def test_a_template_is_added_linked_and_removed(qtbot, dialog, tmp_path, monkeypatch):
    assert rows(dialog)[0] == ("Verkäufer", "Seller")
    assert not dialog.remove_button.isEnabled()
    form = tmp_path / "Garage.txt"
    form.write_text("Pfand: ____", "utf-8")
    dialog.add_file(form)
    qtbot.waitUntil(lambda: rows(dialog) == [("Pfand", "A term of its own")], timeout=PATIENCE)
    choose(dialog.model_box, "commercial_lease")
    qtbot.waitUntil(lambda: dialog.link_box.findData("deposit") > 0, timeout=PATIENCE)
    choose(dialog.link_box, "deposit")
    qtbot.waitUntil(lambda: rows(dialog) == [("Pfand", "Deposit")], timeout=PATIENCE)
    assert open_template(Workspace(), "Garage").links == {"Pfand": "deposit"}

    monkeypatch.setattr(QMessageBox, "exec", lambda *_: QMessageBox.StandardButton.Yes)
    dialog.remove_button.click()
    qtbot.waitUntil(lambda: dialog.selected != "Garage", timeout=PATIENCE)
    assert "Garage" not in template_names(Workspace())


def test_an_unreadable_file_is_named(qtbot, dialog, tmp_path):
    dialog.add_file(tmp_path / "lost.docx")
    qtbot.waitUntil(lambda: "lost.docx" in dialog.status.text(), timeout=PATIENCE)


def test_the_wording_is_shown_at_the_selected_blank(qtbot, dialog, tmp_path):
    form = tmp_path / "Garage.txt"
    form.write_text("🚗 Es mietet {{Mieter}}.\nDas Pfand beträgt {{Pfand}}.", "utf-8")
    dialog.add_file(form)
    qtbot.waitUntil(lambda: len(rows(dialog)) == 2, timeout=PATIENCE)
    dialog.blanks.setCurrentItem(dialog.blanks.topLevelItem(1))
    assert dialog.preview.toPlainText() == form.read_text("utf-8")
    assert dialog.preview.textCursor().selectedText() == "{{Pfand}}"
