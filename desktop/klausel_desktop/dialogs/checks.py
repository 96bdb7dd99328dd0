"""Switches checks on and off, and adds the user's own checks on terms."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QGroupBox,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from klausel.messages import KlauselError, Phrase
from klausel.models import Attribute
from klausel.review import drafting
from klausel.review.law.catalogue import AREAS, Check, checks_for
from klausel.review.own import RELATIONS, relations_for, title_of
from klausel.review.settings import OwnCheck
from klausel.workspace.checks import add_own_check, delete_own_check, load_check_settings, switch_check
from klausel.workspace.database import Workspace
from klausel.workspace.models import all_models
from klausel_desktop.dialogs.controls import Status, button, row
from klausel_desktop.language import _, interface_language

_KIND, _EXPLANATION = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


class ChecksDialog(QDialog):
    """Every change is saved at once."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._models = all_models(workspace)
        self._own: dict[str, OwnCheck] = {}
        self._items: list[QTreeWidgetItem] = []
        self.setWindowTitle(_("Checks"))
        self.resize(1100, 640)

        self.search = QLineEdit(placeholderText=_("Find a check"), clearButtonEnabled=True)
        self.search.setAccessibleName(_("Find a check"))
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName(_("Checks"))
        self.explanation = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.explanation.setAccessibleName(_("What the check looks for"))
        self.model, self.term, self.relation, self.wanted = QComboBox(), QComboBox(), QComboBox(), QLineEdit()
        self.add_button = button(_("&Add"), self.add)
        self.delete_button = button(_("&Delete"), self.delete)
        self.status = Status()
        self._lay_out()

        self.search.textChanged.connect(self._filter)
        self.tree.itemChanged.connect(self._switch)
        self.tree.currentItemChanged.connect(self._explain)
        self.model.currentIndexChanged.connect(self._list_terms)
        self.term.currentIndexChanged.connect(self._list_relations)
        self.relation.currentIndexChanged.connect(
            lambda: self.wanted.setEnabled(self.relation.currentData() != "stated")
        )
        self.wanted.returnPressed.connect(self.add)
        self.model.addItem(_("Every contract"), "")
        for key, model in self._models.items():
            self.model.addItem(model.label[interface_language()], key)
        self._list_checks()

    def items_of(self, kind: str) -> list[QTreeWidgetItem]:
        """A check that applies to several types of contract is listed under each."""
        return [item for item in self._items if item.data(0, _KIND) == kind]

    def add(self) -> None:
        key, relation = self.term.currentData(), self.relation.currentData()
        term, wanted = self._terms()[key], self.wanted.text().strip() if self.wanted.isEnabled() else ""
        check = OwnCheck(self.model.currentData(), key, term.label, term.kind, relation, wanted)
        if self._save(lambda: add_own_check(self._workspace, check)):
            self.wanted.clear()
            self.search.clear()
            self._list_checks()
            self.tree.setCurrentItem(self.items_of(list(self._own)[-1])[0])

    def delete(self) -> None:
        check = self._own[self._current_kind()]
        if self._save(lambda: delete_own_check(self._workspace, check)):
            self._list_checks()

    def _switch(self, item: QTreeWidgetItem) -> None:
        kind, on = item.data(0, _KIND), item.checkState(0) == Qt.CheckState.Checked
        saved = self._save(lambda: switch_check(self._workspace, kind, on=on))
        with QSignalBlocker(self.tree):
            for listed in self.items_of(kind):
                listed.setCheckState(0, Qt.CheckState.Checked if on == saved else Qt.CheckState.Unchecked)

    def _save(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except KlauselError as error:
            self.status.show_error(error)
            return False
        self.status.clear()
        self.changed.emit()
        return True

    def _list_checks(self) -> None:
        settings = load_check_settings(self._workspace)
        self._own = {check.kind: check for check in settings.own}
        language = interface_language()

        def group(name: str, checks: Iterable[tuple[str, Phrase, str]]) -> QTreeWidgetItem:
            heading = QTreeWidgetItem(self.tree, [name])
            for kind, title, explanation in checks:
                item = QTreeWidgetItem(heading, [title[language]])
                item.setData(0, _KIND, kind)
                item.setData(0, _EXPLANATION, f"{title[language]}\n\n{explanation}")
                off = kind in settings.switched_off
                item.setCheckState(0, Qt.CheckState.Unchecked if off else Qt.CheckState.Checked)
                self._items.append(item)
            return heading

        with QSignalBlocker(self.tree):
            self._items = []
            self.tree.clear()
            own = ((check.kind, title_of(check), self._scope(check)) for check in settings.own)
            group(_("Your own checks"), own).setExpanded(True)
            for contract_type in AREAS:
                legal = ((check.kind, check.title, _explanation(check)) for check in checks_for(contract_type))
                group(self._models[contract_type].label[language], legal)
            group(
                _("Drafting"), ((kind, title, _("Applies to every contract.")) for kind, title in drafting.catalogue())
            )
        self._filter()
        self._explain()

    def _scope(self, check: OwnCheck) -> str:
        if not check.model:
            return _("Applies to every contract.")
        model = self._models.get(check.model)
        return _("Applies to: {model}").format(model=model.label[interface_language()] if model else check.model)

    def _filter(self) -> None:
        sought = self.search.text().strip().casefold()
        for item in self._items:
            item.setHidden(sought not in item.data(0, _EXPLANATION).casefold())
        if sought:
            self.tree.expandAll()

    def _explain(self) -> None:
        item = self.tree.currentItem()
        general = _("Untick a check to switch it off. Reports then list it as not checked.")
        self.explanation.setPlainText((item.data(0, _EXPLANATION) if item else "") or general)
        self.delete_button.setEnabled(self._current_kind() in self._own)

    def _current_kind(self) -> str:
        item = self.tree.currentItem()
        return str(item.data(0, _KIND)) if item else ""

    def _terms(self) -> dict[str, Attribute]:
        chosen = self.model.currentData()
        models = [self._models[chosen]] if chosen else self._models.values()
        return {attribute.key: attribute for model in models for attribute in model.attributes}

    def _list_terms(self) -> None:
        labels = {key: term.label[interface_language()] for key, term in self._terms().items()}
        with QSignalBlocker(self.term):
            self.term.clear()
            for key in sorted(labels, key=labels.__getitem__):
                self.term.addItem(labels[key], key)
        self._list_relations()

    def _list_relations(self) -> None:
        term = self._terms().get(self.term.currentData())
        self.relation.clear()
        for relation in relations_for(term.kind) if term else ():
            self.relation.addItem(RELATIONS[relation][interface_language()], relation)
        for control in (self.add_button, self.wanted):
            control.setEnabled(term is not None)

    def _lay_out(self) -> None:
        listing = QVBoxLayout()
        listing.addWidget(self.search)
        listing.addWidget(self.tree)
        new = QGroupBox(_("New check of your own"))
        form = QFormLayout(new)
        form.addRow(_("Applies t&o:"), self.model)
        form.addRow(_("&Term:"), self.term)
        form.addRow(_("&Condition:"), self.relation)
        form.addRow(_("&Value:"), self.wanted)
        form.addRow(self.add_button)
        details = QVBoxLayout()
        details.addWidget(self.explanation)
        details.addWidget(new)
        columns = QHBoxLayout()
        columns.addLayout(listing, 1)
        columns.addLayout(details, 1)
        # A button box would make Close the default, and Enter in a field would close the dialog.
        close = button(_("Close"), self.reject)
        layout = QVBoxLayout(self)
        layout.addLayout(columns)
        layout.addLayout(row(self.delete_button, self.status, close, wide=self.status))


def _explanation(check: Check) -> str:
    language = interface_language()
    parts = [check.rule[language], check.consequence[language]]
    if check.standard_terms:
        parts.append(_("Presumes standard terms (AGB)."))
    parts.append(_("Sources: {sources}").format(sources="; ".join((*check.norms, *check.decisions))))
    parts.append(_("Example: {wording}").format(wording=check.void[0]))
    return "\n\n".join(parts)
