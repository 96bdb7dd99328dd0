"""The table's rows for Qt. It sorts and filters itself, since a proxy model would call into Python for every pair."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont

from klausel.portfolio.table import Cell, Column, Filter, Row, columns_of, duplicates, filtered, ordered
from klausel_desktop import colours
from klausel_desktop.language import _

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_SHOWN_ROLES = frozenset(map(int, (_Role.DisplayRole, _Role.ToolTipRole, _Role.ForegroundRole, _Role.FontRole)))
_HEADER_ROLES = frozenset(map(int, (_Role.DisplayRole, _Role.ToolTipRole)))
_LONGEST_NAME = 36


class ContractsModel(QAbstractTableModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.shown: list[Row] = []
        self._rows: Sequence[Row] = ()
        self._duplicates: dict[str, str] = {}
        self._filter = Filter()
        self._sorting: str | None = None
        self._descending = False

    def set_rows(self, rows: Sequence[Row]) -> None:
        self._rows, self._duplicates = rows, duplicates(rows)
        self._arrange(columns_of(rows))

    def set_filter(self, wanted: Filter) -> None:
        self._filter = wanted
        self._arrange(self.columns)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = self.columns[column].key if 0 <= column < len(self.columns) else None
        self._descending = order == Qt.SortOrder.DescendingOrder
        self._arrange(self.columns)

    @property
    def sorted_column(self) -> int:
        return next((index for index, column in enumerate(self.columns) if column.key == self._sorting), -1)

    def cell(self, index: Index) -> Cell | None:
        return self.shown[index.row()].cells.get(self.columns[index.column()].key)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        # Qt asks for seven roles of every visible cell, so an unused role must cost nothing.
        if role not in _SHOWN_ROLES or (cell := self.cell(index)) is None:
            return None
        if role == _Role.DisplayRole:
            return f"✓ {cell.text}" if cell.state == "confirmed" else cell.text
        if role == _Role.ToolTipRole:
            return _tooltip(cell.text, cell.detail)
        if role == _Role.ForegroundRole:
            category = {"alarming": "law", "unsure": "drafting"}.get(cell.state)
            return colours.severity(category) if category else colours.muted() if cell.state == "not_stated" else None
        if cell.state != "not_stated":
            return None
        font = QFont()
        font.setItalic(True)
        return font

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if role not in _HEADER_ROLES:
            return None
        if orientation == Qt.Orientation.Horizontal:
            label = self.columns[section].label
            return _tooltip(label) if role == _Role.ToolTipRole else label
        name = self.shown[section].name
        original = self._duplicates.get(name)
        if role == _Role.ToolTipRole:
            return _tooltip(name, _("Same text as {name}").format(name=original) if original else "")
        short = name if len(name) <= _LONGEST_NAME else f"{name[:12]}…{name[13 - _LONGEST_NAME :]}"
        return _("{name} (duplicate)").format(name=short) if original else short

    def _arrange(self, columns: list[Column]) -> None:
        """While rows only arrive or move, the selection and a half-made click survive."""
        rows = filtered(self._rows, self._filter)
        if self._sorting:
            rows = ordered(rows, self._sorting, descending=self._descending)
        position = {row.name: index for index, row in enumerate(rows)}
        if columns != self.columns or any(row.name not in position for row in self.shown):
            self.beginResetModel()
            self.columns, self.shown = columns, rows
            self.endResetModel()
            return
        known = {row.name for row in self.shown}
        if new := [row for row in rows if row.name not in known]:
            self.beginInsertRows(_ROOT, len(self.shown), len(rows) - 1)
            self.shown = self.shown + new
            self.endInsertRows()
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        moved = [self.index(position[self.shown[index.row()].name], index.column()) for index in held]
        self.shown = rows
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()


def _tooltip(*parts: str) -> str:
    return "".join(f"<p>{escape(line)}</p>" for part in parts for line in part.splitlines())
