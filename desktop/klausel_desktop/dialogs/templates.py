"""Lists, adds and removes templates, and links the blanks of each to its contract model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from klausel.messages import KlauselError
from klausel.templates import builtin_templates
from klausel.templates.template import attribute_labels
from klausel.workspace.database import Workspace
from klausel.workspace.links import Description, choose_link, choose_model, describe
from klausel.workspace.models import all_models
from klausel.workspace.templates import add_template, open_template, remove_template, template_names
from klausel_desktop.language import _, interface_language, ngettext
from klausel_desktop.workers import Worker

_DATA = Qt.ItemDataRole.UserRole
_CONTEXT_WORDS = 4


class TemplatesDialog(QDialog):
    def __init__(self, workspace: Workspace, selected: str | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._worker = Worker(self)
        self._shown: Description | None = None
        self.setWindowTitle(_("Templates"))
        self.resize(1080, 620)

        self.templates = QListWidget()
        self.templates.currentRowChanged.connect(self._open_current)
        self.add_button = QPushButton(_("&Add…"), autoDefault=False)
        self.add_button.clicked.connect(self._ask_for_file)
        self.remove_button = QPushButton(_("&Remove"), autoDefault=False)
        self.remove_button.clicked.connect(self._remove)
        self.model_box = QComboBox()
        self.model_box.addItem(_("By type of contract"), None)
        for key, model in all_models(workspace).items():
            self.model_box.addItem(model.label[interface_language()], key)
        self.model_box.activated.connect(lambda: self._change(choose_model, self.model_box.currentData()))
        self.blanks = QTreeWidget()
        self.blanks.setRootIsDecorated(False)
        self.blanks.setHeaderLabels([_("Blank"), _("Fills"), _("Wording")])
        self.blanks.setAccessibleName(_("Blanks"))
        self.blanks.currentItemChanged.connect(self._show_link)
        self.link_box = QComboBox(maxVisibleItems=20)
        self.link_box.activated.connect(self._link)
        self.status = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._lay_out()
        self.finished.connect(self._worker.cancel)
        self._list(selected)

    @property
    def selected(self) -> str | None:
        item = self.templates.currentItem()
        return item.data(_DATA) if item else None

    def add_file(self, path: Path) -> None:
        self._run(partial(add_template, self._workspace, path), self._list)

    def _lay_out(self) -> None:
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        grid = QGridLayout(self)
        grid.addWidget(_label(_("&Templates"), self.templates), 0, 0)
        grid.addWidget(self.templates, 1, 0)
        grid.addLayout(_row(self.add_button, self.remove_button), 2, 0)
        grid.addLayout(_row(_label(_("Contract &model"), self.model_box), self.model_box), 0, 1)
        grid.addWidget(self.blanks, 1, 1)
        grid.addLayout(_row(_label(_("The selected blank &fills"), self.link_box), self.link_box), 2, 1)
        footer = QHBoxLayout()
        footer.addWidget(self.status, 1)
        footer.addWidget(close)
        grid.addLayout(footer, 3, 0, 1, 2)
        grid.setColumnStretch(1, 1)

    def _list(self, selected: str | None) -> None:
        names = template_names(self._workspace)
        self.templates.blockSignals(True)
        self.templates.clear()
        for name in names:
            builtin = builtin_templates().get(name)
            item = QListWidgetItem(builtin.label[interface_language()] if builtin else name, self.templates)
            item.setData(_DATA, name)
        self.templates.blockSignals(False)
        self.templates.setCurrentRow(names.index(selected) if selected in names else 0)

    def _ask_for_file(self) -> None:
        file, _filter = QFileDialog.getOpenFileName(self, _("Add a template"))
        if file:
            self.add_file(Path(file))

    def _remove(self) -> None:
        question = _("Remove this template and its links? Its file is left alone.")
        if self.selected and QMessageBox.question(self, _("Remove"), question) == QMessageBox.StandardButton.Yes:
            self._run(partial(remove_template, self._workspace, self.selected), self._list)

    def _open_current(self) -> None:
        self.blanks.clear()
        self._shown = None
        self._change(None)

    def _link(self) -> None:
        if item := self.blanks.currentItem():
            self._change(choose_link, item.text(0), self.link_box.currentData())

    def _change(self, change: Callable[..., None] | None, *arguments: str | None) -> None:
        if name := self.selected:
            self.remove_button.setEnabled(name not in builtin_templates())
            self._run(partial(_changed, self._workspace, name, change, *arguments), self._show)

    def _run(self, job: Callable[[], object], done: Callable[..., None]) -> None:
        def failed(error: KlauselError) -> None:
            self.status.setText(error.phrase[interface_language()])

        self.status.setText(_("Reading…"))
        self._worker.run(job, on_result=done, on_error=failed)

    def _show(self, described: Description) -> None:
        template, row = described.template, max(self.blanks.currentIndex().row(), 0)
        if template.name != self.selected:
            return
        self._shown = described
        self.model_box.setCurrentIndex(max(self.model_box.findData(template.model), 0))
        labels = attribute_labels(described.model, interface_language())
        self.link_box.clear()
        self.link_box.addItem(_("What its name and context suggest"), None)
        for key, label in {"": _("Nothing"), **labels}.items():
            self.link_box.addItem(label, key)
        self.blanks.clear()
        text = template.document.text
        for blank, link in zip(template.blanks, described.links, strict=True):
            fills = labels.get(link.key, _("A term of its own")) if link else _("Nothing")
            before = text[text.rfind("\n", 0, blank.start) + 1 : blank.start].split()[-_CONTEXT_WORDS:]
            after = text[blank.end : blank.end + 200].partition("\n")[0].split()[:_CONTEXT_WORDS]
            QTreeWidgetItem(self.blanks, [blank.name, fills, " ".join([*before, "____", *after])])
        for column in (0, 1):
            self.blanks.setColumnWidth(column, min(self.blanks.sizeHintForColumn(column) + 16, 280))
        self.blanks.setCurrentIndex(self.blanks.model().index(row, 0))
        count = len(template.blanks)
        self.status.setText(
            ngettext("{count} blank", "{count} blanks", count).format(count=count)
            if count
            else _("No blanks. A contract is compared with it as with an earlier draft.")
        )

    def _show_link(self, item: QTreeWidgetItem | None) -> None:
        self.link_box.setEnabled(item is not None)
        if item and self._shown:
            self.link_box.setCurrentIndex(max(self.link_box.findData(self._shown.template.links.get(item.text(0))), 0))


def _changed(
    workspace: Workspace, name: str, change: Callable[..., None] | None, *arguments: str | None
) -> Description:
    """Runs in the worker."""
    if change:
        change(workspace, name, *arguments)
    return describe(workspace, open_template(workspace, name))


def _label(text: str, buddy: QWidget) -> QLabel:
    label = QLabel(text)
    label.setBuddy(buddy)
    buddy.setAccessibleName(text.replace("&", ""))
    return label


def _row(first: QWidget, second: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(first)
    row.addWidget(second, isinstance(first, QLabel))
    return row
