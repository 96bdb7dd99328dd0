import pytest
from PySide6.QtCore import Qt

from klausel.workspace.checks import load_check_settings
from klausel.workspace.database import Workspace
from klausel_desktop.dialogs.checks import ChecksDialog


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture
def dialog(qtbot, workspace):
    dialog = ChecksDialog(workspace)
    qtbot.addWidget(dialog)
    dialog.show()
    return dialog


def enter(qtbot, dialog, model, term, relation, wanted):
    for box, data in ((dialog.model, model), (dialog.term, term), (dialog.relation, relation)):
        box.setCurrentIndex(box.findData(data))
    qtbot.keyClicks(dialog.wanted, wanted)
    qtbot.keyClick(dialog.wanted, Qt.Key.Key_Return)


def test_unticking_switches_a_check_off_under_every_type(qtbot, dialog, workspace):
    residential, commercial = dialog.items_of("set_off_excluded")
    with qtbot.waitSignal(dialog.changed):
        residential.setCheckState(0, Qt.CheckState.Unchecked)
    dialog.items_of("wrong_iban")[0].setCheckState(0, Qt.CheckState.Unchecked)
    assert commercial.checkState(0) == Qt.CheckState.Unchecked
    assert load_check_settings(workspace).switched_off == {"set_off_excluded", "wrong_iban"}
    commercial.setCheckState(0, Qt.CheckState.Checked)
    assert load_check_settings(workspace).switched_off == {"wrong_iban"}


def test_a_check_explains_itself_and_cannot_be_deleted(dialog):
    dialog.tree.setCurrentItem(dialog.items_of("deposit_too_high")[0])
    assert "BGB 551" in dialog.explanation.toPlainText()
    assert not dialog.delete_button.isEnabled()


def test_search_hides_other_checks(dialog):
    dialog.search.setText("bgb 551")
    assert not dialog.items_of("deposit_too_high")[0].isHidden()
    assert dialog.items_of("pets_banned")[0].isHidden()


def test_an_own_check_is_added_and_deleted(qtbot, dialog, workspace):
    enter(qtbot, dialog, "employment", "notice_period", "at_least", "3 Monate")
    [check] = load_check_settings(workspace).own
    assert (check.model, check.key, check.wanted) == ("employment", "notice_period", "3 Monate")
    assert dialog.isVisible()
    dialog.delete_button.click()
    assert load_check_settings(workspace).own == ()
    assert dialog.items_of(check.kind) == []


def test_a_value_that_cannot_be_read_is_refused(qtbot, dialog, workspace):
    enter(qtbot, dialog, "", "notice_period", "at_least", "soon")
    assert "soon" in dialog.status.text()
    assert load_check_settings(workspace).own == ()
