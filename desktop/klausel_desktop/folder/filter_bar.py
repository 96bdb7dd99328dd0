"""The controls that narrow the table. A bound is entered as what it is: a date, an amount, a number of months."""

from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QComboBox, QDateEdit, QDoubleSpinBox, QHBoxLayout, QLabel, QLineEdit, QWidget

from klausel.portfolio.table import DAYS_IN_MONTH, Column, Filter
from klausel_desktop.language import _


class FilterBar(QWidget):
    changed = Signal(Filter)

    def __init__(self) -> None:
        super().__init__()
        self._columns: Sequence[Column] = ()
        self.state = QComboBox()
        for text, state in (
            (_("All contracts"), "all"),
            (_("Not yet reviewed"), "open"),
            (_("Reviewed"), "reviewed"),
            (_("With findings"), "findings"),
            (_("With unsure terms"), "unsure"),
            (_("Duplicates"), "duplicates"),
        ):
            self.state.addItem(text, state)
        self.column = QComboBox(maxVisibleItems=25, minimumContentsLength=18)
        self.column.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.condition = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.words = QLineEdit(clearButtonEnabled=True)
        self.words.setMaximumWidth(260)
        self.number = QDoubleSpinBox(maximum=1e12)
        self.number.setGroupSeparatorShown(True)
        self.day = QDateEdit(QDate.currentDate())
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat("dd.MM.yyyy")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for text, buddy in ((_("&Show"), self.state), (_("&where"), self.column)):
            layout.addWidget(label := QLabel(text))
            layout.addWidget(buddy)
            label.setBuddy(buddy)
        for widget, name in (
            (self.condition, _("Condition")),
            (self.words, _("Words")),
            (self.number, _("Number")),
            (self.day, _("Date")),
        ):
            widget.setAccessibleName(name)
            layout.addWidget(widget)
        layout.addStretch()
        self.offer([])
        self.column.currentIndexChanged.connect(self._offer_conditions)
        for signal in (
            self.state.currentIndexChanged,
            self.condition.currentIndexChanged,
            self.words.textChanged,
            self.number.valueChanged,
            self.day.dateChanged,
        ):
            signal.connect(self._announce)

    def offer(self, columns: Sequence[Column]) -> None:
        """Keeps the chosen column, if it is still there."""
        chosen, self._columns = self.column.currentData(), columns
        is_first = not self.column.count()
        self.column.blockSignals(True)
        self.column.clear()
        self.column.addItem(_("any column"), None)
        for column in columns:
            self.column.addItem(column.label, column.key)
        self.column.setCurrentIndex(max(self.column.findData(chosen), 0))
        self.column.blockSignals(False)
        if is_first or self.column.currentData() != chosen:
            self._offer_conditions()

    def reset(self) -> None:
        self.state.setCurrentIndex(0)
        self.column.setCurrentIndex(0)
        self.words.clear()

    def _chosen(self) -> Column:
        index = self.column.currentIndex()
        return self._columns[index - 1] if index > 0 else Column("", "")

    def _offer_conditions(self) -> None:
        column, conditions = self._chosen(), {}
        if column.scale == "date":
            conditions = {"at_least": _("is on or after"), "at_most": _("is on or before")}
        elif column.scale != "text":
            conditions = {"at_least": _("is at least"), "at_most": _("is at most")}
        conditions["contains"] = _("contains")
        if column.is_term:
            conditions |= {"not_stated": _("is not stated"), "unsure": _("is unsure")}
        self.condition.blockSignals(True)
        self.condition.clear()
        for condition, label in conditions.items():
            self.condition.addItem(label, condition)
        self.condition.blockSignals(False)
        self.number.setSuffix(" " + _("months") if column.scale == "period" else "")
        self.number.setToolTip(_("A recurring amount counts per month.") if column.scale == "money" else "")
        self._announce()

    def _announce(self) -> None:
        column, condition = self._chosen(), self.condition.currentData()
        has_bound = condition in ("at_least", "at_most")
        self.words.setVisible(condition == "contains")
        self.day.setVisible(has_bound and column.scale == "date")
        self.number.setVisible(has_bound and column.scale != "date")
        bound = self.number.value() * (DAYS_IN_MONTH if column.scale == "period" else 1)
        if column.scale == "date":
            day = self.day.date()
            bound = date(day.year(), day.month(), day.day()).toordinal()
        self.changed.emit(Filter(self.state.currentData(), column.key or None, condition, self.words.text(), bound))
