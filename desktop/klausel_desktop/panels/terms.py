"""The filled contract model. Each value leads to its place in the text."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from klausel.display import show_law, show_value
from klausel.document import Span
from klausel.models import Attribute, ContractModel
from klausel.report import Field, Report
from klausel_desktop import colours
from klausel_desktop.language import _, interface_language
from klausel_desktop.panels.outline import place_label

_TERM, _VALUE, _PLACE = range(3)


class TermItem(QTreeWidgetItem):
    def __init__(self, parent: QTreeWidgetItem, key: str, attribute: Attribute, field: Field | None) -> None:
        super().__init__(parent, [attribute.label[interface_language()]])
        self.key, self.attribute, self.field = key, attribute, field


class _WrappingDelegate(QStyledItemDelegate):
    """A tree would cut a long value short instead of giving it a second line."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        if index.column() == _PLACE:
            return QSize()
        indent = self._tree.indentation() if index.column() == _TERM and index.parent().isValid() else 0
        option.rect = QRect(0, 0, self._tree.columnWidth(index.column()) - indent, 1)
        return super().sizeHint(option, index) + QSize(0, 3)


class TermsPanel(QTreeWidget):
    chosen = Signal(Span)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Terms"))
        self.setHeaderLabels([_("Term"), _("Value"), _("Source")])
        self.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(12)
        self.setAlternatingRowColors(True)
        self.setWordWrap(True)
        self.setItemDelegate(_WrappingDelegate(self))
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(_VALUE, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(_TERM, 24 * self.fontMetrics().horizontalAdvance("n"))
        self.setColumnWidth(_PLACE, 17 * self.fontMetrics().horizontalAdvance("n"))
        self.header().sectionResized.connect(self.scheduleDelayedItemsLayout)
        self.terms: list[TermItem] = []
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)

    @property
    def current_term(self) -> TermItem | None:
        item = self.currentItem()
        return item if isinstance(item, TermItem) else None

    def show_model(self, report: Report, model: ContractModel | None) -> None:
        scrolled, current = self.verticalScrollBar().value(), self.current_term
        row = self.terms.index(current) if current else None
        self.blockSignals(True)
        self.clear()
        self.terms = []
        for attribute in model.attributes if model else ():
            self._add(self.invisibleRootItem(), report, attribute.key, attribute, None)
        self.expandAll()
        if row is not None and row < len(self.terms):
            self.setCurrentItem(self.terms[row])
        self.blockSignals(False)
        self.verticalScrollBar().setValue(scrolled)

    def _add(
        self, parent: QTreeWidgetItem, report: Report, key: str, attribute: Attribute, owner: Field | None
    ) -> None:
        fields = [f for f in report.fields if f.key == key and (owner is None or f.parent in (owner.start, None))]
        # A party's missing parts would only clutter the list.
        rows: Sequence[Field | None] = fields or ([] if owner else [None])
        for field in rows:
            item = TermItem(parent, key, attribute, field)
            self.terms.append(item)
            if field is None:
                item.setText(_VALUE, _("not stated"))
                item.setForeground(_VALUE, colours.muted())
                continue
            _describe(item, field, report)
            for part in attribute.parts:
                self._add(item, report, f"{key}.{part.key}", part, field)

    def _choose(self) -> None:
        if (term := self.current_term) and term.field:
            self.chosen.emit(Span(term.field.start, term.field.end))


def _describe(item: TermItem, field: Field, report: Report) -> None:
    show = show_law if item.attribute.kind == "law" else show_value
    value = show(field.value, interface_language())
    if field.unsure:
        shown = _("unsure, please read the clause")
    elif value:
        shown = f"{value} {item.attribute.unit}".strip()
    else:
        shown = _("“{wording}”").format(wording=" ".join(field.text.split()))
    shown += f" ({field.qualifier})" if field.qualifier else ""
    faulty = any(
        f.category != "hint" and f.decision != "dismissed" and f.start <= field.start < f.end for f in report.findings
    )
    item.setText(_VALUE, "✓ " * field.confirmed + "⚠ " * faulty + shown)
    if faulty or field.unsure:
        item.setForeground(_VALUE, colours.severity("law" if faulty else "drafting"))
    origin = {"template": _("Template"), "wording": "", "user": _("You")}[field.origin]
    place = place_label(report, field.start) if field.start < field.end else ""
    item.setText(_PLACE, " · ".join(filter(None, (place, origin))))
    item.setForeground(_PLACE, colours.muted())
    item.setData(_VALUE, Qt.ItemDataRole.ToolTipRole, f"<p>{escape(field.text)}</p>")
