"""Cuts a document into the passages that a tagger reads at once."""

from collections.abc import Iterator

from klausel.document import Document, Paragraph

LINE_BREAK = "¶"
CELL_BREAK = "|"
SHORT_LINE = 90
_LONGEST_BLOCK = 400


def passages(document: Document) -> Iterator[list[Paragraph]]:
    """Short lines stay together: in an address block, a table or a signature, the neighbours say what a name is."""
    block: list[Paragraph] = []
    for paragraph in document.paragraphs:
        if block and not _continues(block, paragraph):
            yield block
            block = []
        block.append(paragraph)
    if block:
        yield block


def separator(before: Paragraph, after: Paragraph) -> str:
    """The word that stands for the gap between two paragraphs of a passage."""
    left, right = before.cell, after.cell
    beside = left and right and (left.table, left.row) == (right.table, right.row) and left != right
    return CELL_BREAK if beside else LINE_BREAK


def _continues(block: list[Paragraph], paragraph: Paragraph) -> bool:
    last = block[-1]
    if paragraph.language != last.language:
        return False
    if separator(last, paragraph) == CELL_BREAK:
        return paragraph.start - block[0].start < 2 * _LONGEST_BLOCK
    short = all(line.end - line.start <= SHORT_LINE for line in (last, paragraph))
    return short and paragraph.end - block[0].start <= _LONGEST_BLOCK
