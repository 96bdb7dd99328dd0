"""Creates, copies, edits and deletes contract models."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from klausel.messages import KlauselError, Phrase
from klausel.models import ContractModel, builtin_models
from klausel.workspace.database import Workspace
from klausel.workspace.models import all_models, delete_model, save_model
from klausel_desktop.alerts import confirm
from klausel_desktop.dialogs.attribute_tree import AttributeTree, either_language
from klausel_desktop.dialogs.controls import Status, button, close_box, row
from klausel_desktop.language import _, interface_language

_Answer = QMessageBox.StandardButton


class ModelsDialog(QDialog):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._models = list(all_models(workspace).values())
        self._shown = self._models[0]
        """As it was when opened or last saved. A new model has no key yet."""
        self.setWindowTitle(_("Contract models"))
        self.resize(1220, 640)

        self.model_list = QListWidget()
        self.model_list.setAccessibleName(_("Contract models"))
        self.model_list.currentRowChanged.connect(self._choose)
        self.german_name, self.english_name, self.contract_type = QLineEdit(), QLineEdit(), QComboBox()
        for key, model in builtin_models().items():
            self.contract_type.addItem(model.label[interface_language()], key)
        self.tree = AttributeTree()
        self.status = Status()
        self.new_button = button(_("&New"), self.new_model)
        self.copy_button = button(_("&Copy"), self.copy_model)
        self.delete_button = button(_("&Delete"), self.delete)
        self.save_button = button(_("&Save"), self.save)
        self._tree_buttons = [
            button(_("Add &term"), self.tree.add_term),
            button(_("Add &part"), self.tree.add_part),
            button(_("&Remove"), self.tree.remove_current),
            button(_("Move &up"), lambda: self.tree.move_current(-1)),
            button(_("Move do&wn"), lambda: self.tree.move_current(1)),
        ]
        self._lay_out()
        self._open(self._shown)
        typed = self.german_name.textEdited, self.english_name.textEdited
        for signal in (*typed, self.contract_type.activated, self.tree.edited):
            signal.connect(self._update_controls)

    def new_model(self) -> None:
        if self._may_leave():
            self._open(ContractModel("", Phrase("", ""), ()))
            self.german_name.setFocus()

    def copy_model(self) -> None:
        if self._may_leave():
            label = self._shown.label
            self._open(replace(self._shown, key="", label=Phrase(f"{label.en} (copy)", f"{label.de} (Kopie)")))
            self.german_name.setFocus()

    def save(self) -> bool:
        self.save_button.setFocus()  # Ends the editing of a cell.
        try:
            saved = save_model(self._workspace, self._edited())
            self._models = list(all_models(self._workspace).values())
        except KlauselError as error:
            self.status.show_error(error)
            return False
        self._open(saved)
        self.changed.emit()
        return True

    def delete(self) -> None:
        question = _("Delete the model “{name}”?").format(name=self._shown.label[interface_language()])
        if not confirm(self, question):
            return
        try:
            delete_model(self._workspace, self._shown.key)
        except KlauselError as error:
            self.status.show_error(error)
            return
        self._models = [model for model in self._models if model.key != self._shown.key]
        self._open(self._models[0])
        self.changed.emit()

    def done(self, result: int) -> None:
        if self._may_leave():
            super().done(result)

    def _choose(self, index: int) -> None:
        chosen = self._models[index]
        if self._may_leave():
            self._open(chosen)
        else:
            self._list_models()

    def _may_leave(self) -> bool:
        if not self._unsaved():
            return True
        answers = _Answer.Save | _Answer.Discard | _Answer.Cancel
        answer = QMessageBox.question(self, self.windowTitle(), _("Save the changes to this model?"), answers)
        return self.save() if answer == _Answer.Save else answer == _Answer.Discard

    def _unsaved(self) -> bool:
        edited = self._edited()
        return edited != self._shown or (not edited.key and bool(edited.attributes))

    def _edited(self) -> ContractModel:
        label = either_language(self.english_name.text(), self.german_name.text())
        return ContractModel(self._shown.key, label, self.tree.attributes(), self.contract_type.currentData())

    def _open(self, model: ContractModel) -> None:
        self._shown = model
        self.german_name.setText(model.label.de)
        self.english_name.setText(model.label.en)
        self.contract_type.setCurrentIndex(self.contract_type.findData(model.contract_type))
        self.tree.show_attributes(model.attributes, editable=model.key not in builtin_models())
        self._list_models()
        self._update_controls()

    def _list_models(self) -> None:
        with QSignalBlocker(self.model_list):
            self.model_list.clear()
            for index, model in enumerate(self._models):
                self.model_list.addItem(model.label[interface_language()])
                if model.key == self._shown.key:
                    self.model_list.setCurrentRow(index)

    def _update_controls(self) -> None:
        editable = self._shown.key not in builtin_models()
        for control in (self.german_name, self.english_name, self.contract_type, *self._tree_buttons):
            control.setEnabled(editable)
        self.delete_button.setEnabled(editable and bool(self._shown.key))
        self.save_button.setEnabled(self._unsaved())
        self.status.setText(
            _("Double-click a cell or press F2 to change it.")
            if editable
            else _("This model is built in. Copy it to make changes.")
        )

    def _lay_out(self) -> None:
        listing = QVBoxLayout()
        listing.addWidget(self.model_list)
        listing.addLayout(row(self.new_button, self.copy_button, self.delete_button))
        form = QFormLayout()
        form.addRow(_("&German name:"), self.german_name)
        form.addRow(_("&English name:"), self.english_name)
        form.addRow(_("Contract t&ype:"), self.contract_type)
        editing = QVBoxLayout()
        editing.addLayout(form)
        editing.addWidget(self.tree)
        editing.addLayout(row(*self._tree_buttons))
        columns = QHBoxLayout()
        columns.addLayout(listing, 1)
        columns.addLayout(editing, 5)
        buttons = close_box(self)
        buttons.addButton(self.save_button, QDialogButtonBox.ButtonRole.ApplyRole)
        layout = QVBoxLayout(self)
        layout.addLayout(columns)
        layout.addLayout(row(self.status, buttons, wide=self.status))
