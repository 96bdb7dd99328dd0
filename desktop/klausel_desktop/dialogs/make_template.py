"""Shows the template proposed for filled contracts, for the user to correct and confirm."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from klausel import analyse
from klausel.messages import KlauselError
from klausel.templates.proposal import Proposal
from klausel.workspace.database import Workspace
from klausel.workspace.templates import propose_template, save_proposal
from klausel_desktop.dialogs.controls import Status
from klausel_desktop.dialogs.template_preview import TemplatePreview
from klausel_desktop.language import _
from klausel_desktop.workers import Worker

_VALUE, _NAME = 0, 1


class MakeTemplateDialog(QDialog):
    def __init__(self, workspace: Workspace, paths: Sequence[Path], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.saved_name: str | None = None
        self._workspace = workspace
        self._worker = Worker(self)
        self._proposal = Proposal("", ())
        self.setWindowTitle(_("Make a template"))
        self.resize(1120, 640)

        self.name = QLineEdit(_("Template from {name}").format(name=paths[0].stem))
        self.places = QTableWidget(0, 2)
        self.places.setWordWrap(False)
        self.places.setTabKeyNavigation(False)
        self.places.setHorizontalHeaderLabels([_("Value in the contract"), _("Name of the blank")])
        self.places.setAccessibleName(_("Values that become blanks"))
        self.places.verticalHeader().hide()
        self.places.horizontalHeader().setStretchLastSection(True)
        self.places.setColumnWidth(_VALUE, 260)
        self.preview = TemplatePreview()
        self.status = Status(_("Reading…"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        self.save_button = buttons.button(QDialogButtonBox.StandardButton.Save)
        self.save_button.setEnabled(False)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)

        form, middle, layout = QFormLayout(), QHBoxLayout(), QVBoxLayout(self)
        form.addRow(_("&Name"), self.name)
        middle.addWidget(self.places)
        middle.addWidget(self.preview)
        layout.addLayout(form)
        layout.addLayout(middle, 1)
        layout.addWidget(self.status)
        layout.addWidget(buttons)
        self.finished.connect(self._worker.cancel)
        self._worker.run(propose_template, workspace, tuple(paths), analyse, on_result=self._show, on_error=self._fail)

    def _show(self, proposal: Proposal) -> None:
        self._proposal = proposal
        self.places.setRowCount(len(proposal.places))
        for row, place in enumerate(proposal.places):
            value = QTableWidgetItem(" ".join(proposal.text[place.start : place.end].split()))
            value.setFlags(value.flags() & ~Qt.ItemFlag.ItemIsEditable)
            value.setCheckState(Qt.CheckState.Checked if place.chosen else Qt.CheckState.Unchecked)
            self.places.setItem(row, _VALUE, value)
            self.places.setItem(row, _NAME, QTableWidgetItem(place.name))
        self.places.itemChanged.connect(self._edit)
        self.places.currentCellChanged.connect(self.preview.select_blank)
        self._show_wording()
        self.status.setText(
            _("Ticked values become blanks, which you can rename. All other text stays in the template as it is.")
        )
        self.save_button.setEnabled(True)

    def _edit(self, item: QTableWidgetItem) -> None:
        places, row = list(self._proposal.places), item.row()
        if item.column() == _NAME:
            places[row] = replace(places[row], name=item.text())
        else:
            places[row] = replace(places[row], chosen=item.checkState() == Qt.CheckState.Checked)
        self._proposal = replace(self._proposal, places=tuple(places))
        self._show_wording()
        self.preview.select_blank(row)

    def _show_wording(self) -> None:
        self.preview.show_wording(self._proposal.wording, self._proposal.spans)

    def _save(self) -> None:
        self.save_button.setEnabled(False)
        arguments = (self._workspace, self._proposal, self.name.text())
        self._worker.run(save_proposal, *arguments, on_result=self._finish, on_error=self._fail)

    def _finish(self, name: str) -> None:
        self.saved_name = name
        self.accept()

    def _fail(self, error: KlauselError) -> None:
        self.status.show_error(error)
        self.save_button.setEnabled(bool(self._proposal.text))
