"""The contract's text, set like a document."""

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QMouseEvent, QResizeEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextEdit

from klausel.document import Document, Span
from klausel.report import Report
from klausel_desktop.language import _
from klausel_desktop.views.marks import Mark, Marks
from klausel_desktop.views.scroll_marks import MarkedScrollBar
from klausel_desktop.views.typesetting import Typesetter

_PARAGRAPHS_AT_A_TIME = 80
_OVERSCAN = 3000
"""Characters marked beyond the visible ones, since a table's row may begin above the view."""
_UNDERLINES = {
    "wave": QTextCharFormat.UnderlineStyle.WaveUnderline,
    "line": QTextCharFormat.UnderlineStyle.SingleUnderline,
}


class TextView(QTextEdit):
    selected = Signal(Span)
    clicked = Signal(int)

    def __init__(self, marks: Marks) -> None:
        super().__init__(readOnly=True)
        self.setAcceptDrops(False)
        self.setFrameShape(QTextEdit.Shape.NoFrame)
        self.setAccessibleName(_("Contract text"))
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setFont(QFont(["Georgia", "Cambria", "Noto Serif", "Liberation Serif", "serif"], 11))
        self._marks = marks
        self._typesetter: Typesetter | None = None
        self._length = 1
        self._typesetting = QTimer(self, interval=0)
        self._typesetting.timeout.connect(self._typeset)
        self._marking = QTimer(self, interval=0, singleShot=True)
        self._marking.timeout.connect(self._mark_visible)
        self.setVerticalScrollBar(MarkedScrollBar(marks, lambda offset: offset / self._length))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().valueChanged.connect(self._mark_soon)
        marks.changed.connect(self._mark_soon)
        for signal in (self.cursorPositionChanged, self.selectionChanged):
            signal.connect(lambda: self.selected.emit(self.selection()))

    def show_document(self, document: Document, report: Report) -> None:
        self.clear_document()
        self._length = len(document.text)
        self._typesetter = Typesetter(document, report.clauses, self.document())
        self.blockSignals(True)
        self._typeset()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.blockSignals(False)
        self._typesetting.start()

    def clear_document(self) -> None:
        # Selections must not outlive the text that they point into.
        self.setExtraSelections([])
        self._typesetter = None
        previous, fresh = self.document(), QTextDocument(self, undoRedoEnabled=False, documentMargin=28)
        fresh.setDefaultFont(self.font())
        own = previous.parent() is self
        self.blockSignals(True)
        self.setDocument(fresh)
        self.blockSignals(False)
        if own:
            previous.deleteLater()

    def selection(self) -> Span:
        if self._typesetter is None:
            return Span(0, 0)
        cursor = self.textCursor()
        return Span(self._typesetter.offset(cursor.selectionStart()), self._typesetter.offset(cursor.selectionEnd()))

    def select(self, span: Span, *, scroll: bool = True) -> None:
        if self._typesetter is None:
            return
        bar = self.verticalScrollBar()
        before = bar.value()
        cursor = self._cursor(self._typesetter, span.end, span.start)
        was_visible = self.viewport().rect().adjusted(0, 0, 0, -60).contains(self.cursorRect(cursor))
        self.setTextCursor(cursor)
        if was_visible or not scroll:
            bar.setValue(before)
        else:
            bar.setValue(bar.value() + self.cursorRect().top() - self.viewport().height() // 4)

    def offset_at(self, point: QPoint) -> int | None:
        """The character under a point of the viewport."""
        inside = point + QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        position = self.document().documentLayout().hitTest(inside, Qt.HitTestAccuracy.ExactHit)
        return self._typesetter.offset(position) if self._typesetter and position >= 0 else None

    def zoom(self, steps: int) -> None:
        font = self.font()
        font.setPointSize(min(max(font.pointSize() + steps, 7), 36))
        self.setFont(font)
        self._mark_soon()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        offset = self.offset_at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and offset is not None and not self.textCursor().hasSelection():
            self.clicked.emit(offset)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._mark_soon()

    def _typeset(self) -> None:
        if self._typesetter is None or self._typesetter.finished:
            self._typesetting.stop()
            self._mark_soon()
        else:
            self._typesetter.advance(_PARAGRAPHS_AT_A_TIME)

    def _mark_soon(self) -> None:
        self._marking.start()

    def _mark_visible(self) -> None:
        if typesetter := self._typesetter:
            corners = QPoint(0, 0), self.viewport().rect().bottomRight()
            start, end = (typesetter.offset(self.cursorForPosition(corner).position()) for corner in corners)
            marks = self._marks.within(start - _OVERSCAN, end + _OVERSCAN)
            self.setExtraSelections([self._extra_selection(typesetter, mark) for mark in marks])

    def _extra_selection(self, typesetter: Typesetter, mark: Mark) -> QTextEdit.ExtraSelection:
        style = QTextCharFormat()
        if mark.style == "tint":
            style.setBackground(mark.colour)
        else:
            style.setUnderlineStyle(_UNDERLINES[mark.style])
            style.setUnderlineColor(mark.colour)
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = self._cursor(typesetter, mark.start, mark.end), style
        return selection

    def _cursor(self, typesetter: Typesetter, anchor: int, head: int) -> QTextCursor:
        positions = typesetter.position(anchor), typesetter.position(head)
        cursor = QTextCursor(self.document())
        cursor.setPosition(positions[0])
        cursor.setPosition(positions[1], QTextCursor.MoveMode.KeepAnchor)
        return cursor
