"""Lists, adds and removes templates, and links the blanks of each to its contract model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QGridLayout,
    QHeaderView,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from klausel.document import Span
from klausel.templates import builtin_templates
from klausel.templates.template import attribute_labels
from klausel.workspace.database import Workspace
from klausel.workspace.links import Description, choose_link, choose_model, describe
from klausel.workspace.models import all_models
from klausel.workspace.templates import add_template, open_template, remove_template, template_names
from klausel_desktop.alerts import confirm
from klausel_desktop.choosers import template_label
from klausel_desktop.dialogs.controls import Status, button, close_box, row
from klausel_desktop.dialogs.template_preview import TemplatePreview
from klausel_desktop.language import _, interface_language, ngettext
from klausel_desktop.workers import Worker

_DATA = Qt.ItemDataRole.UserRole


class TemplatesDialog(QDialog):
    def __init__(self, workspace: Workspace, selected: str | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._worker = Worker(self)
        self._shown: Description | None = None
        self.setWindowTitle(_("Templates"))
        self.resize(1220, 640)

        self.templates = QListWidget()
        self.templates.currentRowChanged.connect(self._open_current)
        self.add_button = button(_("&Add…"), self._ask_for_file)
        self.remove_button = button(_("&Remove"), self._remove)
        self.model_box = QComboBox()
        self.model_box.addItem(_("By type of contract"), None)
        for key, model in all_models(workspace).items():
            self.model_box.addItem(model.label[interface_language()], key)
        self.model_box.activated.connect(lambda: self._change(choose_model, self.model_box.currentData()))
        self.blanks = QTreeWidget()
        self.blanks.setRootIsDecorated(False)
        self.blanks.setHeaderLabels([_("Blank"), _("Fills")])
        self.blanks.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.blanks.setAccessibleName(_("Blanks"))
        self.blanks.currentItemChanged.connect(self._show_link)
        self.link_box = QComboBox(maxVisibleItems=20)
        self.link_box.activated.connect(self._link)
        self.preview = TemplatePreview()
        self.status = Status()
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
        grid = QGridLayout(self)
        grid.addWidget(_label(_("&Templates"), self.templates), 0, 0)
        grid.addWidget(self.templates, 1, 0)
        grid.addLayout(row(self.add_button, self.remove_button), 2, 0)
        grid.addLayout(row(_label(_("Contract &model"), self.model_box), self.model_box, wide=self.model_box), 0, 1)
        grid.addWidget(self.blanks, 1, 1)
        grid.addLayout(
            row(_label(_("The selected blank &fills"), self.link_box), self.link_box, wide=self.link_box), 2, 1
        )
        grid.addWidget(_label(_("Wording"), self.preview), 0, 2)
        grid.addWidget(self.preview, 1, 2, 2, 1)
        grid.addLayout(row(self.status, close_box(self), wide=self.status), 3, 0, 1, 3)
        grid.setColumnStretch(1, 1)
        grid.setColumnStretch(2, 1)

    def _list(self, selected: str | None) -> None:
        names = template_names(self._workspace)
        with QSignalBlocker(self.templates):
            self.templates.clear()
            for name in names:
                QListWidgetItem(template_label(name), self.templates).setData(_DATA, name)
        self.templates.setCurrentRow(names.index(selected) if selected in names else 0)

    def _ask_for_file(self) -> None:
        file, _filter = QFileDialog.getOpenFileName(self, _("Add a template"))
        if file:
            self.add_file(Path(file))

    def _remove(self) -> None:
        question = _("Remove this template and its links? Its file is left alone.")
        if self.selected and confirm(self, question):
            self._run(partial(remove_template, self._workspace, self.selected), self._list)

    def _open_current(self) -> None:
        self.blanks.clear()
        self.preview.show_wording("", ())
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
        self.status.setText(_("Reading…"))
        self._worker.run(job, on_result=done, on_error=self.status.show_error)

    def _show(self, described: Description) -> None:
        template, current = described.template, max(self.blanks.currentIndex().row(), 0)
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
        self.preview.show_wording(template.document.text, [Span(blank.start, blank.end) for blank in template.blanks])
        for blank, link in zip(template.blanks, described.links, strict=True):
            fills = labels.get(link.key, _("A term of its own")) if link else _("Nothing")
            QTreeWidgetItem(self.blanks, [blank.name, fills])
        self.blanks.setCurrentIndex(self.blanks.model().index(current, 0))
        count = len(template.blanks)
        self.status.setText(
            ngettext("{count} blank", "{count} blanks", count).format(count=count)
            if count
            else _("No blanks. A contract is compared with it as with an earlier draft.")
        )

    def _show_link(self, item: QTreeWidgetItem | None) -> None:
        self.link_box.setEnabled(item is not None)
        if item and self._shown:
            self.preview.select_blank(self.blanks.indexOfTopLevelItem(item))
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
