"""Glyphs to lines: stretches of one row of text, cut at wide gaps and at the borders of cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from klausel.reading.pdf.geometry import BOTTOM, LEFT, RIGHT, TOP, Boxes, Indices, Mask, heights
from klausel.reading.pdf.glyphs import SUPERSCRIPTS, Glyphs, among, blank_glyphs, joined, text_of

_WIDEST_SPACE = 0.75
"""In ems, unless the line is justified."""
_LETTER_SPACED = re.compile(r"(?:§ ?\d+\w? )?((?:[^\W\d] ){4,}[^\W\d])(?: ?:)?")


@dataclass(slots=True, eq=False)
class Line:
    text: str
    glyphs: Glyphs
    """One for each character of the text, spaces included."""
    left: float
    top: float
    right: float
    bottom: float
    bold: bool
    order: int
    row: int
    """Lines of one row of a page stand beside each other."""
    cell: int
    """1 + the index of the ruled cell that it stands in, or 0."""
    hanging: bool = False
    """It begins with a number or bullet that a tab sets off."""

    @property
    def size(self) -> float:
        return self.bottom - self.top

    @property
    def page(self) -> int:
        return int(self.glyphs["page"][0])

    def word_width(self) -> float:
        """The room that its first word would have needed on the line before."""
        word = re.match(r"[^\s-]*-?", self.text)
        return float(self.glyphs["box"][max(1, word.end() if word else 1) - 1, RIGHT]) - self.left


def merge(parts: Sequence[Line], separators: Sequence[str]) -> Line:
    """Lines of one row as one."""
    first, main = parts[0], max(parts, key=lambda part: len(part.text))
    glyphs = [first.glyphs]
    for separator, part in zip(separators, parts[1:], strict=True):
        glyphs += [blank_glyphs(separator), part.glyphs]
    merged = joined(glyphs)
    bold = all(part.bold for part in parts if any(map(str.isalpha, part.text))) and main.bold
    right = max(part.right for part in parts)
    return Line(
        text_of(merged),
        merged,
        first.left,
        main.top,
        right,
        main.bottom,
        bold,
        first.order,
        first.row,
        first.cell,
        first.hanging,
    )


def build_lines(glyphs: Glyphs, cells: Indices) -> list[Line]:
    """By cell, then from the top and from the left, whatever the order in which the file draws them."""
    if not len(glyphs):
        return []
    boxes, sizes = glyphs["box"], heights(glyphs["box"])
    gaps = np.append(np.zeros(1), boxes[1:, LEFT] - boxes[:-1, RIGHT])
    shifts = np.abs(np.diff(boxes[:, TOP] + boxes[:, BOTTOM], prepend=-np.inf)) / 2
    # A ligature's letters share one box, so a step back is normal within a word.
    backwards = np.diff(boxes[:, LEFT], prepend=0) < -0.3 * sizes
    larger = np.maximum(sizes, np.roll(sizes, 1))
    jumps = (shifts > 0.55 * larger) | backwards | (gaps > 0.8 * larger) | (np.diff(cells, prepend=-1) != 0)
    rows = _rows(glyphs, jumps, cells)

    word_starts = jumps | glyphs["spaced"] | (gaps > 0.4 * sizes)
    word_lefts = boxes[word_starts, LEFT][np.cumsum(word_starts) - 1]
    order = np.lexsort((word_lefts, rows))
    in_turn = np.append(False, np.diff(order) == 1)
    followed = in_turn & ~jumps[order]
    glyphs, rows, cells = glyphs.take(order), rows[order], cells[order]
    once = ~_overprinted(glyphs, word_starts[order], rows)
    return _cut(glyphs[once], rows[once], cells[once], in_turn[once], followed[once])


def _rows(glyphs: Glyphs, jumps: Mask, cells: Indices) -> Indices:
    """The row of each glyph. What the file draws in one stretch stays together, as on a skewed scan."""
    starts = np.flatnonzero(jumps)
    lengths = np.diff(starts, append=len(glyphs))
    tops, bottoms = (np.add.reduceat(glyphs["box"][:, side], starts) / lengths for side in (TOP, BOTTOM))
    middles, sizes = ((tops + bottoms) / 2).tolist(), (bottoms - tops).tolist()
    rows = np.zeros(len(starts), np.intp)
    row, row_cell, row_middle, row_size, row_length = 0, -1, 0.0, 0.0, 0
    for index in np.lexsort((middles, cells[starts])).tolist():
        cell, middle, size = cells[starts[index]], middles[index], sizes[index]
        if cell != row_cell or middle - row_middle > 0.5 * min(max(size, row_size), 1.6 * min(size, row_size)):
            row, row_cell, row_length = row + 1, cell, 0
        if lengths[index] > row_length:
            row_middle, row_size, row_length = middle, size, lengths[index]
        rows[index] = row
    return rows.repeat(lengths)


def _overprinted(glyphs: Glyphs, word_starts: Mask, rows: Indices) -> Mask:
    """Some programs draw a word twice, a hair apart, for bold type or a shadow."""
    repeated = np.zeros(len(glyphs), bool)
    starts = np.flatnonzero(word_starts)
    ends, boxes, codes = np.append(starts[1:], len(glyphs)), glyphs["box"][starts], glyphs["code"]
    close = (np.diff(boxes[:, LEFT]) < 0.12 * heights(boxes[1:])) & (np.diff(rows[starts]) == 0)
    for word in np.flatnonzero(close).tolist():
        first, second = slice(starts[word], ends[word]), slice(ends[word], ends[word + 1])
        repeated[second] = np.array_equal(codes[first], codes[second])
    return repeated


def _cut(glyphs: Glyphs, rows: Indices, cells: Indices, in_turn: Mask, followed: Mask) -> list[Line]:
    """`in_turn` glyphs are drawn right after their left neighbours; `followed` ones also stand close to them."""
    boxes, sizes = glyphs["box"], heights(glyphs["box"])
    new_row = np.diff(rows, prepend=-1) != 0
    gaps = np.append(np.zeros(1), boxes[1:, LEFT] - boxes[:-1, RIGHT]) / sizes.clip(1)
    new_input = (np.diff(glyphs["input"], prepend=0) != 0) & ~among(glyphs, ".,;:)")
    spaced = np.where(followed, glyphs["spaced"] | (gaps > 0.6), (gaps > 0.15) | (gaps < -0.5) | new_input)
    lefts = np.minimum(glyphs["blank"][:, 0], boxes[:, LEFT])
    rights = np.maximum(glyphs["blank"][:, 1], boxes[:, RIGHT])
    clear = np.append(np.zeros(1), lefts[1:] - rights[:-1]) / sizes.clip(1)
    cuts = new_row | _wide(clear, spaced & in_turn & ~new_row, rows)
    cuts |= ~in_turn & (clear > 0.4)
    cuts |= _at_column_edges(lefts, cuts & ~new_row, clear > _WIDEST_SPACE)
    starts = np.flatnonzero(cuts)
    lengths = np.diff(starts, append=len(glyphs))
    middles = starts + lengths // 2
    # The type of a line is that of its middle, or of its end if the middle is a footnote mark.
    typical = np.where(sizes[middles] < 0.8 * sizes[starts], starts, middles)
    _raise_digits(glyphs, typical.repeat(lengths))
    weak = ~glyphs["bold"] & (glyphs["code"] >= ord("A"))
    bold = ~np.logical_or.reduceat(weak, starts) & np.logical_or.reduceat(glyphs["bold"], starts)

    places = np.arange(len(glyphs)) + np.cumsum(spaced & ~cuts)
    written = blank_glyphs(" " * (places[-1] + 1))
    written.put(places, glyphs)
    text = text_of(written)
    facts = zip(
        pairwise([*places[starts].tolist(), len(written)]),
        np.minimum.reduceat(lefts, starts).tolist(),
        boxes[typical, TOP].tolist(),
        np.maximum.reduceat(rights, starts).tolist(),
        boxes[typical, BOTTOM].tolist(),
        bold.tolist(),
        glyphs["order"][starts].tolist(),
        rows[starts].tolist(),
        cells[starts].tolist(),
        strict=True,
    )
    return [_closed_up(Line(text[start:end], written[start:end], *rest)) for (start, end), *rest in facts]


def _wide(gaps: Boxes, spaced: Mask, rows: Indices) -> Mask:
    """Gaps, in ems, that are more than the spaces of a justified line, which stretch alike."""
    wide: Mask = gaps > _WIDEST_SPACE
    spaces = np.flatnonzero(spaced)
    alike = (np.abs(np.diff(gaps[spaces])) < 0.12) & (np.diff(rows[spaces]) == 0)
    stretched = np.append(alike, False) | np.append(False, alike)
    if len(spaces):
        wide[spaces[stretched & (gaps[spaces] < 2.5)]] = False
    return wide


def _at_column_edges(lefts: Boxes, column_starts: Mask, after_gap: Mask) -> Mask:
    """A gutter may be just as wide as the stretched spaces beside it, but ends where it does in the other rows."""
    edges, counts = np.unique(lefts[column_starts].round(1), return_counts=True)
    return after_gap & np.isin(lefts.round(1), edges[counts > 5])


def _raise_digits(glyphs: Glyphs, typical: Indices) -> None:
    """A footnote mark or sentence number must not become part of the number before it."""
    boxes, sizes = glyphs["box"], heights(glyphs["box"])
    digits = (glyphs["code"] >= ord("0")) & (glyphs["code"] <= ord("9"))
    high = (
        digits & (sizes < 0.85 * sizes[typical]) & (boxes[:, BOTTOM] < boxes[typical, BOTTOM] - 0.22 * sizes[typical])
    )
    glyphs["code"][high] = SUPERSCRIPTS[glyphs["code"][high] - ord("0")]


def _closed_up(line: Line) -> Line:
    """Undoes the spaces that PDFium sees between the letters of a heading with wide letter spacing."""
    if match := _LETTER_SPACED.fullmatch(line.text):
        spaces = np.arange(match.start(1) + 1, match.end(1), 2)
        gaps = line.glyphs["box"][spaces + 1, LEFT] - line.glyphs["box"][spaces - 1, RIGHT]
        line.glyphs = np.delete(line.glyphs, spaces[gaps < 1.5 * np.median(gaps)])
        line.text = text_of(line.glyphs)
    return line
