"""Legend, notices, text and original pages, with one selection between them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QLabel, QTabWidget, QToolTip, QVBoxLayout, QWidget

from klausel.document import Document, Span
from klausel.places import START, entity_at
from klausel.report import Entity, Finding, Report
from klausel_desktop.jobs import Analysis
from klausel_desktop.language import _, phrase
from klausel_desktop.views.legend import Legend
from klausel_desktop.views.marks import Marks
from klausel_desktop.views.original_view import OriginalView
from klausel_desktop.views.text_view import TextView

_Item = TypeVar("_Item", Entity, Finding)


class ContractView(QWidget):
    selected = Signal(Span)
    entity_clicked = Signal(Entity)
    menu_requested = Signal(QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.marks = Marks(self)
        self.legend = Legend()
        self.text = TextView(self.marks)
        self.original = OriginalView(self.marks)
        self.original.setParent(self)
        self.original.hide()
        self.notices = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=6)
        self.notices.setStyleSheet("background: rgba(230, 159, 0, 60)")
        self.tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self.tabs.addTab(self.text, _("Text"))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(1)
        for widget in (self.notices, self.legend, self.tabs):
            layout.addWidget(widget)

        self.legend.hidden_changed.connect(self.marks.hide_types)
        self.text.selected.connect(self._follow)
        self.original.selected.connect(partial(self.text.select, scroll=False))
        self.tabs.currentChanged.connect(lambda: self.jump(self.text.selection()))
        for view in (self.text, self.original):
            view.viewport().installEventFilter(self)
            view.clicked.connect(self._click)
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            view.customContextMenuRequested.connect(partial(self._open_menu, view))

    def show_analysis(self, analysis: Analysis, password: str | None) -> None:
        document, report, shown = analysis.document, analysis.report, self.marks.report
        if shown is None or shown.sha256 != report.sha256:
            self._show_document(document, report)
            self.original.show_pages(document.page_map, analysis.path, password)
        self.marks.show(report)
        self.legend.count_entities(report.entities)
        self.notices.setText("\n".join(phrase(notice.message, notice.message_de) for notice in report.notices))
        self.notices.setVisible(bool(report.notices))

    def clear(self) -> None:
        self.marks.show(None)
        self.text.clear_document()

    def jump(self, span: Span) -> None:
        self.text.select(span)
        self.original.select(span)

    def jump_to_finding(self, finding: Finding) -> None:
        self.jump(Span(finding.start, finding.end))
        self.marks.emphasise(finding.related)

    def step(self, items: Sequence[_Item], forwards: bool) -> _Item | None:
        """Selects the item after or before the selection, wrapping round at the ends."""
        if not items:
            return None
        here = self.text.selection().start
        index = bisect_right(items, here, key=START) if forwards else bisect_left(items, here, key=START) - 1
        item = items[index % len(items)]
        self.jump(Span(item.start, item.end))
        return item

    def find_words(self, words: str, *, step: int = 0) -> tuple[int, int]:
        """Selects the match at the selection, or one further on or back. Returns its number and the count."""
        text = self.marks.report.text if self.marks.report and words.strip() else ""
        pattern = r"\s+".join(map(re.escape, words.split()))
        matches = [Span(*match.span()) for match in re.finditer(pattern, text, re.IGNORECASE)] if text else []
        if not matches:
            self.marks.emphasise(())
            return 0, 0
        here = self.text.selection()
        index = bisect_left(matches, here.start, key=START)
        index = (index + (step if step < 0 or matches[index % len(matches)] == here else 0)) % len(matches)
        self.jump(matches[index])
        self.marks.emphasise(matches)
        return index + 1, len(matches)

    def zoom(self, steps: int) -> None:
        (self.original if self.tabs.currentWidget() is self.original else self.text).zoom(steps)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return False
        offset = (self.text if watched is self.text.viewport() else self.original).offset_at(event.pos())
        QToolTip.showText(event.globalPos(), "" if offset is None else self.marks.describe(offset), self)
        return True

    def _show_document(self, document: Document, report: Report) -> None:
        self.text.show_document(document, report)
        if document.page_map is None:
            self.tabs.removeTab(1)
        elif self.tabs.count() == 1:
            self.tabs.addTab(self.original, _("Original"))

    def _follow(self, span: Span) -> None:
        self.original.select(span, scroll=False)
        entity = entity_at(self.marks.entities, span.start)
        party = entity.party if entity else None
        self.marks.emphasise([Span(e.start, e.end) for e in self.marks.entities if e.party == party] if party else ())
        self.selected.emit(span)

    def _click(self, offset: int) -> None:
        if entity := entity_at(self.marks.entities, offset):
            self.entity_clicked.emit(entity)

    def _open_menu(self, view: TextView | OriginalView, point: QPoint) -> None:
        offset, selection = view.offset_at(point), self.text.selection()
        if offset is not None and not selection.start <= offset < selection.end:
            entity = entity_at(self.marks.entities, offset)
            self.jump(Span(entity.start, entity.end) if entity else Span(offset, offset))
        self.menu_requested.emit(view.viewport().mapToGlobal(point))
