import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QMessageBox

from klausel.messages import Phrase
from klausel.models import builtin_models
from klausel.workspace.database import Workspace
from klausel.workspace.models import all_models
from klausel_desktop.dialogs.attribute_tree import Column
from klausel_desktop.dialogs.models import ModelsDialog

Answer = QMessageBox.StandardButton


@pytest.fixture
def answer(monkeypatch):
    def give(button):
        monkeypatch.setattr(QMessageBox, "question", lambda *_: button)
        monkeypatch.setattr(QMessageBox, "exec", lambda _: button)

    give(Answer.Discard)
    return give


@pytest.fixture
def dialog(qtbot, answer):
    dialog = ModelsDialog(Workspace())
    qtbot.addWidget(dialog, before_close_func=lambda _: answer(Answer.Discard))
    dialog.show()
    return dialog


def own_models():
    return [model for key, model in all_models(Workspace()).items() if key not in builtin_models()]


def type_label(qtbot, dialog, text):
    editor = next(edit for edit in dialog.tree.findChildren(QLineEdit) if edit.isVisible())
    qtbot.keyClicks(editor, text)
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: dialog.tree.currentItem().text(Column.GERMAN) == text)


def test_built_in_models_are_shown_unchanged_and_locked(dialog):
    for row, model in enumerate(builtin_models().values()):
        dialog.model_list.setCurrentRow(row)
        assert dialog.tree.attributes() == model.attributes
        assert not any(
            control.isEnabled() for control in (dialog.save_button, dialog.delete_button, dialog.german_name)
        )


def test_a_model_with_a_repeatable_nested_part_is_created(qtbot, dialog):
    dialog.new_button.click()
    qtbot.keyClicks(dialog.german_name, "Garage")
    dialog.tree.add_term()
    type_label(qtbot, dialog, "Stellplatz")
    dialog.tree.currentItem().setCheckState(Column.REPEATABLE, Qt.CheckState.Checked)
    dialog.tree.add_part()
    type_label(qtbot, dialog, "Preis")
    part = dialog.tree.currentItem()
    part.setText(Column.NAMES, "Entgelt; Miete,")
    dialog.tree.editItem(part, Column.KIND)
    kinds = dialog.tree.findChild(QComboBox)
    kinds.setCurrentIndex(kinds.findData("money"))
    dialog.tree.commitData(kinds)
    with qtbot.waitSignal(dialog.changed):
        dialog.save_button.click()

    [model] = own_models()
    assert (model.key, model.label) == ("garage", Phrase("Garage", "Garage"))
    assert [(key, a.kind, a.repeatable, a.names) for key, a in model.by_key().items()] == [
        ("stellplatz", "text", True, ()),
        ("stellplatz.preis", "money", False, ("Entgelt", "Miete")),
    ]


def test_a_copy_is_edited_and_deleted(dialog, answer):
    dialog.copy_button.click()
    dialog.tree.setCurrentItem(dialog.tree.topLevelItem(0))
    dialog.tree.move_current(1)
    dialog.tree.setCurrentItem(dialog.tree.topLevelItem(2))
    dialog.tree.remove_current()
    dialog.save_button.click()
    [model] = own_models()
    assert model.contract_type == "residential_lease"
    assert [attribute.key for attribute in model.attributes[:3]] == ["tenant", "landlord", "area_sqm"]

    answer(Answer.Yes)
    dialog.delete_button.click()
    assert not own_models()
    assert dialog.model_list.count() == len(builtin_models())


def test_a_faulty_model_is_not_saved_and_the_reason_shown(dialog):
    dialog.copy_button.click()
    dialog.tree.topLevelItem(1).setText(Column.KEY, "landlord")
    assert not dialog.save()
    assert "landlord" in dialog.status.text()
    assert not own_models()


@pytest.mark.parametrize(
    ("button", "saved", "left"), [(Answer.Save, 1, True), (Answer.Discard, 0, True), (Answer.Cancel, 0, False)]
)
def test_unsaved_changes_are_not_lost_without_asking(dialog, answer, button, saved, left):
    dialog.copy_button.click()
    answer(button)
    dialog.model_list.setCurrentRow(2)
    assert len(own_models()) == saved
    assert (dialog.english_name.text() == "Employment contract") == left
