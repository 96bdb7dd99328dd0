"""The editable tree of a contract model's attributes."""

from collections.abc import Iterable
from enum import IntEnum
from typing import cast

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from klausel.messages import Phrase
from klausel.models import Attribute, ValueKind, key_for
from klausel_desktop.language import _

_VALUE = Qt.ItemDataRole.UserRole
_Index = QModelIndex | QPersistentModelIndex


class Column(IntEnum):
    GERMAN = 0
    ENGLISH = 1
    KIND = 2
    REPEATABLE = 3
    NAMES = 4
    UNIT = 5
    KEY = 6


def _kind_names() -> dict[ValueKind, str]:
    return {
        "text": _("Text"),
        "name": _("Person or company"),
        "address": _("Address"),
        "place": _("Place"),
        "date": _("Date"),
        "money": _("Amount"),
        "period": _("Period"),
        "number": _("Number"),
        "law": _("Legal system"),
        "identifier": _("Account or register number"),
    }


class _KindDelegate(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        editor = QComboBox(parent)
        for kind, name in _kind_names().items():
            editor.addItem(name, kind)
        return editor

    def setEditorData(self, editor: QWidget, index: _Index) -> None:
        box = cast(QComboBox, editor)
        box.setCurrentIndex(box.findData(index.data(_VALUE)))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: _Index) -> None:
        box = cast(QComboBox, editor)
        model.setData(index, box.currentData(), _VALUE)
        model.setData(index, box.currentText())


class AttributeTree(QTreeWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Terms of the model"))
        headers = [
            _("German label"),
            _("English label"),
            _("Kind"),
            _("Several"),
            _("Also called"),
            _("Unit"),
            _("Key"),
        ]
        self.setHeaderLabels(headers)
        self.headerItem().setToolTip(
            Column.NAMES, _("Other words for it in contracts and templates, separated by commas")
        )
        self.headerItem().setToolTip(Column.KEY, _("Its name in exports. Left empty, it is made from the label."))
        for column, width in zip(Column, (210, 170, 140, 65, 170, 55, 120), strict=True):
            self.setColumnWidth(column, width)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked | QAbstractItemView.EditTrigger.EditKeyPressed)
        self.setItemDelegateForColumn(Column.KIND, _KindDelegate(self))
        self.itemChanged.connect(self.edited)

    def show_attributes(self, attributes: Iterable[Attribute], editable: bool) -> None:
        self.clear()
        self.addTopLevelItems([_item(attribute, editable) for attribute in attributes])
        self.expandAll()

    def attributes(self) -> tuple[Attribute, ...]:
        return _children(self.invisibleRootItem())

    def add_term(self) -> None:
        self._add(self.invisibleRootItem())

    def add_part(self) -> None:
        if current := self.currentItem():
            self._add(current)

    def remove_current(self) -> None:
        if current := self.currentItem():
            (current.parent() or self.invisibleRootItem()).removeChild(current)
            self.edited.emit()

    def move_current(self, step: int) -> None:
        if current := self.currentItem():
            parent = current.parent() or self.invisibleRootItem()
            place = parent.indexOfChild(current) + step
            if 0 <= place < parent.childCount():
                parent.removeChild(current)
                parent.insertChild(place, current)
                self.setCurrentItem(current)
                self.edited.emit()

    def _add(self, parent: QTreeWidgetItem) -> None:
        item = _item(Attribute("", Phrase("", ""), "text"), editable=True)
        parent.addChild(item)
        parent.setExpanded(True)
        self.setCurrentItem(item)
        self.setFocus()
        self.editItem(item)
        self.edited.emit()


def _item(attribute: Attribute, editable: bool) -> QTreeWidgetItem:
    label, kind = attribute.label, _kind_names()[attribute.kind]
    item = QTreeWidgetItem([label.de, label.en, kind, "", ", ".join(attribute.names), attribute.unit, attribute.key])
    item.setData(Column.KIND, _VALUE, attribute.kind)
    item.setCheckState(Column.REPEATABLE, Qt.CheckState.Checked if attribute.repeatable else Qt.CheckState.Unchecked)
    flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
    item.setFlags(flags | Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsUserCheckable if editable else flags)
    item.addChildren([_item(part, editable) for part in attribute.parts])
    return item


def _children(parent: QTreeWidgetItem) -> tuple[Attribute, ...]:
    return tuple(_attribute(item) for index in range(parent.childCount()) if (item := parent.child(index)))


def _attribute(item: QTreeWidgetItem) -> Attribute:
    label = either_language(item.text(Column.ENGLISH), item.text(Column.GERMAN))
    return Attribute(
        key=item.text(Column.KEY).strip() or key_for(label.en),
        label=label,
        kind=item.data(Column.KIND, _VALUE),
        repeatable=item.checkState(Column.REPEATABLE) == Qt.CheckState.Checked,
        parts=_children(item),
        names=tuple(filter(None, map(str.strip, item.text(Column.NAMES).replace(";", ",").split(",")))),
        unit=item.text(Column.UNIT).strip(),
    )


def either_language(english: str, german: str) -> Phrase:
    """A label given in one language serves for both."""
    english, german = english.strip(), german.strip()
    return Phrase(english or german, german or english)
