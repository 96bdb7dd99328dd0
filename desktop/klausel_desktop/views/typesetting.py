"""Sets a Document as rich text. The only place that converts between code points and Qt's UTF-16 positions."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTableFormat,
)

from klausel.document import Cell, Document, Paragraph
from klausel.places import paragraph_index
from klausel.report import Clause
from klausel_desktop import colours

_CELLS_AT_A_TIME = 120
"""A longer table is set in pieces, since Qt lays out a table as a whole."""
_INDENT = 18


class Typesetter:
    """Works a few paragraphs at a time, so that a long contract never blocks the window."""

    def __init__(self, document: Document, clauses: Sequence[Clause], target: QTextDocument) -> None:
        self._document = document
        self._cursor = QTextCursor(target)
        self._openings = {clause.start: clause for clause in clauses}
        self._groups = _groups(document.paragraphs)
        self._positions: list[int] = []
        """Where Qt has each paragraph that is set so far."""
        self._block_is_free = True
        self._depth = 0

    @property
    def finished(self) -> bool:
        return len(self._positions) == len(self._document.paragraphs)

    def advance(self, paragraphs: int) -> None:
        goal = len(self._positions) + paragraphs
        self._cursor.beginEditBlock()
        while len(self._positions) < goal and (group := next(self._groups, None)):
            if group[0].cell:
                self._set_table(group)
            else:
                self._set_paragraph(group[0])
        self._cursor.endEditBlock()
        if self.finished:
            self._strike_out()

    def position(self, offset: int) -> int:
        index = paragraph_index(self._document, offset)
        # One paragraph more, since a cursor at the very end would travel with all that is set later.
        if index + 1 >= len(self._positions) and not self.finished:
            self.advance(index + 2 - len(self._positions))
        paragraph = self._document.paragraphs[index]
        before = self._document.text[paragraph.start : min(offset, paragraph.end)]
        return self._positions[index] + len(before.encode("utf-16-le")) // 2

    def offset(self, position: int) -> int:
        index = max(bisect_right(self._positions, position) - 1, 0)
        paragraph = self._document.paragraphs[index]
        units = max(position - self._positions[index], 0)
        before = self._document.text[paragraph.start : paragraph.end].encode("utf-16-le")[: 2 * units]
        return paragraph.start + len(before.decode("utf-16-le", "ignore"))

    def _set_paragraph(self, paragraph: Paragraph) -> None:
        text = self._document.text[paragraph.start : paragraph.end]
        if self._block_is_free:
            self._block_is_free = False
        else:
            self._cursor.insertBlock()
        block, characters = self._formats(paragraph, text)
        self._cursor.setBlockFormat(block)
        self._positions.append(self._cursor.position())
        self._cursor.insertText(text, characters)

    def _formats(self, paragraph: Paragraph, text: str) -> tuple[QTextBlockFormat, QTextCharFormat]:
        clause = self._openings.get(paragraph.start)
        if clause:
            self._depth = max(clause.level - 2, 0)
        is_title = paragraph.style == "title" or bool(clause and clause.kind == "title" and len(text) < 120)
        is_heading = paragraph.style == "heading" or bool(clause and clause.heading and text.endswith(clause.heading))
        block, characters = QTextBlockFormat(), QTextCharFormat()
        block.setLineHeight(118, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        block.setBottomMargin(2 if paragraph.cell else 6)
        if not paragraph.cell:
            block.setTopMargin(14 if is_heading or (clause and clause.kind == "signatures") else 0)
            block.setLeftMargin(_INDENT * min(self._depth, 4))
        if paragraph.centred or is_title:
            block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        if is_title or is_heading or paragraph.bold:
            characters.setFontWeight(QFont.Weight.Bold)
        # Relative sizes follow the zoom.
        size = 2 if is_title else -1 if paragraph.style == "note" else 0
        characters.setProperty(QTextCharFormat.Property.FontSizeAdjustment, size)
        return block, characters

    def _set_table(self, paragraphs: Sequence[Paragraph]) -> None:
        places = [(p.cell.row, p.cell.column) for p in paragraphs if p.cell]
        rows, columns = (sorted(set(numbers)) for numbers in zip(*places, strict=True))
        style = QTextTableFormat()
        style.setBorder(1)
        style.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
        style.setTopMargin(6)
        style.setBottomMargin(8)
        style.setBorderBrush(colours.translucent(colours.muted(), 0.5))
        style.setBorderCollapse(True)
        style.setCellPadding(4)
        style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        table = self._cursor.insertTable(len(rows), len(columns), style)
        for paragraph, place, previous in zip(paragraphs, places, [None, *places], strict=False):
            if place != previous:
                self._cursor.setPosition(table.cellAt(rows.index(place[0]), columns.index(place[1])).firstPosition())
                self._block_is_free = True
            self._set_paragraph(paragraph)
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._block_is_free = True

    def _strike_out(self) -> None:
        struck, cursor = QTextCharFormat(), QTextCursor(self._cursor)
        struck.setFontStrikeOut(True)
        for span in self._document.struck:
            cursor.setPosition(self.position(span.start))
            cursor.setPosition(self.position(span.end), QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(struck)


def _groups(paragraphs: Sequence[Paragraph]) -> Iterator[list[Paragraph]]:
    """Single paragraphs, and runs of cells that Qt can set as one table in the order of the text."""
    group: list[Paragraph] = []
    for paragraph in paragraphs:
        if group and not _continues(group[-1].cell, paragraph.cell, len(group) >= _CELLS_AT_A_TIME):
            yield group
            group = []
        group.append(paragraph)
    yield group


def _continues(previous: Cell | None, cell: Cell | None, full: bool) -> bool:
    if previous is None or cell is None or cell.table != previous.table:
        return False
    return cell.column >= previous.column if cell.row == previous.row else cell.row > previous.row and not full
