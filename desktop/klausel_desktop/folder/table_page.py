"""The table of contracts with its filter, and beneath it the files that were not analysed."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QLabel, QListWidget, QTableView, QVBoxLayout, QWidget

from klausel.messages import KlauselError
from klausel.portfolio.table import Column, Row
from klausel_desktop.folder.filter_bar import FilterBar
from klausel_desktop.folder.model import ContractsModel
from klausel_desktop.language import _, interface_language, ngettext

_CHARACTERS = {"text": 26, "date": 18, "money": 22, "period": 24, "number": 16}
_CHARACTERS |= {"#review": 11, "#findings": 32, "#template": 22}
_LISTED_FAILURES = 4


class TablePage(QWidget):
    source_requested = Signal(Path, int, int)

    def __init__(self) -> None:
        super().__init__()
        self._columns: list[Column] = []
        self._failures: Sequence[tuple[str, KlauselError]] = []
        self.model = ContractsModel(self)
        self.filters = FilterBar()
        self.table = QTableView(wordWrap=False)
        self.table.setAlternatingRowColors(True)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName(_("Contracts"))
        self.table.setModel(self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.setCornerButtonEnabled(False)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.setSortingEnabled(True)
        self.failures_label = QLabel()
        self.failures = QListWidget()
        self.failures.setUniformItemSizes(True)
        self.failures_label.setBuddy(self.failures)
        layout = QVBoxLayout(self)
        for widget in (self.filters, self.table, self.failures_label, self.failures):
            layout.addWidget(widget, int(widget is self.table))
        self._show_failures([])

        self.filters.changed.connect(self.model.set_filter)
        self.table.clicked.connect(self._request_source)
        self.table.verticalHeader().sectionClicked.connect(
            lambda row: self.source_requested.emit(self.model.shown[row].path, 0, 0)
        )
        for keys, action in (
            (["Return", "Enter"], lambda: self._request_source(self.table.currentIndex())),
            (["Space"], self._sort_by_current),
        ):
            shortcut = QShortcut(self.table)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.setKeys([QKeySequence(key) for key in keys])
            shortcut.activated.connect(action)
        self.table.setAccessibleDescription(_("Enter opens the source of a cell. Space sorts by its column."))

    def show_rows(self, rows: Sequence[Row], failures: Sequence[tuple[str, KlauselError]]) -> None:
        widths = {column.key: self.table.columnWidth(index) for index, column in enumerate(self._columns)}
        self.model.set_rows(rows)
        if self.model.columns != self._columns:
            self._columns = self.model.columns
            self.filters.offer(self._columns)
            for index, column in enumerate(self._columns):
                self.table.setColumnWidth(index, widths.get(column.key) or self._width(column))
            header = self.table.horizontalHeader()
            header.setSortIndicator(self.model.sorted_column, header.sortIndicatorOrder())
        if failures != self._failures:
            self._show_failures(failures)

    def _width(self, column: Column) -> int:
        characters = _CHARACTERS.get(column.key) or _CHARACTERS[column.scale]
        metrics = self.table.fontMetrics()
        return max(metrics.averageCharWidth() * characters, metrics.horizontalAdvance(f"{column.label[:40]}MMM"))

    def _show_failures(self, failures: Sequence[tuple[str, KlauselError]]) -> None:
        self._failures, count, language = failures, len(failures), interface_language()
        heading = ngettext("{count} file was &not analysed:", "{count} files were &not analysed:", count)
        self.failures_label.setText(heading.format(count=count))
        self.failures.clear()
        self.failures.addItems([f"{name}: {error.phrase[language]}" for name, error in failures])
        lines = min(count, _LISTED_FAILURES) + 1
        self.failures.setFixedHeight(lines * max(self.failures.sizeHintForRow(0), self.fontMetrics().height()))
        for widget in (self.failures_label, self.failures):
            widget.setVisible(bool(failures))

    def _request_source(self, index: QModelIndex) -> None:
        if index.isValid():
            cell = self.model.cell(index)
            start, end = (cell.start, cell.end) if cell else (0, 0)
            self.source_requested.emit(self.model.shown[index.row()].path, start, end)

    def _sort_by_current(self) -> None:
        column = self.table.currentIndex().column()
        order = self.table.horizontalHeader().sortIndicatorOrder()
        reverse = column == self.model.sorted_column and order == Qt.SortOrder.AscendingOrder
        self.table.sortByColumn(column, Qt.SortOrder.DescendingOrder if reverse else Qt.SortOrder.AscendingOrder)
