"""The wording of a template, with its blanks tinted."""

from collections.abc import Sequence

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from klausel.document import Span
from klausel_desktop.colours import tint
from klausel_desktop.language import _


class TemplatePreview(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(_("The template"))
        self._blanks: list[Span] = []
        """In Qt's positions, which count some characters twice."""

    def show_wording(self, text: str, blanks: Sequence[Span]) -> None:
        self.clear()
        self._blanks = []
        plain, tinted = QTextCharFormat(), QTextCharFormat()
        tinted.setBackground(tint("DATE"))
        cursor, done = self.textCursor(), 0
        cursor.beginEditBlock()
        for blank in blanks:
            cursor.insertText(text[done : blank.start], plain)
            start, done = cursor.position(), blank.end
            cursor.insertText(text[blank.start : blank.end], tinted)
            self._blanks.append(Span(start, cursor.position()))
        cursor.insertText(text[done:], plain)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def select_blank(self, index: int) -> None:
        if 0 <= index < len(self._blanks):
            cursor = self.textCursor()
            cursor.setPosition(self._blanks[index].start)
            cursor.setPosition(self._blanks[index].end, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
            self.centerCursor()
