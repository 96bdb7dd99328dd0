from PySide6.QtCore import Qt

from klausel.workspace.database import Workspace
from klausel.workspace.templates import open_template
from klausel_desktop.dialogs.make_template import MakeTemplateDialog
from klausel_resources import ROOT

PATIENCE = 60_000


def test_the_corrected_proposal_is_saved(qtbot):
    dialog = MakeTemplateDialog(Workspace(), [ROOT / "samples" / "Mietvertrag.docx"])
    qtbot.addWidget(dialog)
    dialog.show()
    qtbot.waitUntil(dialog.save_button.isEnabled, timeout=PATIENCE)
    [deposit], [rent] = (
        dialog.places.findItems(text, Qt.MatchFlag.MatchExactly) for text in ("3.560,00 €", "890,00 €")
    )
    dialog.places.item(deposit.row(), 1).setText("Pfand")
    assert dialog.preview.textCursor().selectedText() == "{{Pfand}}"
    rent.setCheckState(Qt.CheckState.Unchecked)
    assert dialog.preview.textCursor().selectedText() == "890,00 €"
    assert "{{Pfand}}" in dialog.preview.toPlainText()
    dialog.name.setText("Kassel")
    with qtbot.waitSignal(dialog.accepted, timeout=PATIENCE):
        dialog.save_button.click()
    template = open_template(Workspace(), dialog.saved_name)
    assert (template.name, template.links["Pfand"]) == ("Kassel", "deposit")
    assert "890,00 €" in template.document.text


def test_a_failure_is_shown_and_nothing_can_be_saved(qtbot, tmp_path):
    dialog = MakeTemplateDialog(Workspace(), [tmp_path / "lost.docx"])
    qtbot.addWidget(dialog)
    qtbot.waitUntil(lambda: "lost.docx" in dialog.status.text(), timeout=PATIENCE)
    assert not dialog.save_button.isEnabled()
    assert dialog.saved_name is None
    dialog.reject()
