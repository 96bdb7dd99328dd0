"""Text that stands side by side without rules: columns of prose, party and signature blocks, and open tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from klausel.reading.languages import languages_of
from klausel.reading.pdf.cues import cues
from klausel.reading.pdf.lines import Line
from klausel.reading.pdf.paragraphs import Passage, Typesetting, is_unfinished, split, whole_rows

Gap = tuple[float, float]
Strip = list[Line]
"""Lines that overlap in height, so that no level cut parts them."""
Row = list[list[Passage]]
"""The paragraphs of each cell."""
_TOWN = re.compile(r"(?:[A-Z]{1,2}-)?\d{5} [A-ZÄÖÜ][a-zäöüß]")
_SIGNATURE_LINE = re.compile(r"[_.…]{5}")


@dataclass(frozen=True, slots=True)
class Band:
    """A stretch of the page through which the same gutters run; there may be none."""

    strips: list[Strip]
    gutters: list[Gap]

    @property
    def lines(self) -> list[Line]:
        return sorted((line for strip in self.strips for line in strip), key=lambda line: (line.row, line.left))

    def column_of(self, line: Line) -> int:
        return sum(line.left >= end - 0.01 for _, end in self.gutters)

    def columns(self) -> list[list[Line]]:
        columns: list[list[Line]] = [[] for _ in range(len(self.gutters) + 1)]
        for line in self.lines:
            columns[self.column_of(line)].append(line)
        return columns


def find_bands(lines: Sequence[Line]) -> Iterator[Band]:
    """Two columns of prose are looked for first, as each may hold tables and signature blocks of its own."""
    middle = _middle_gutter(lines)
    plain: list[Strip] = []
    for crossed, run in groupby(_strips(lines), lambda strip: any(line.left < middle < line.right for line in strip)):
        band = Band(list(run), [(middle, middle)])
        if crossed or min(map(len, band.columns())) < 8 or not _is_prose([whole_rows(c) for c in band.columns()]):
            plain += band.strips
            continue
        first, *rest = band.strips
        if plain and rest and len(first) == 1 and _distance(plain[-1], first) + 0.3 < _distance(first, rest[0]):
            plain.append(band.strips.pop(0))  # the short last line of the paragraph above
        yield from _grown_bands(plain)
        yield band
        plain = []
    yield from _grown_bands(plain)


def _middle_gutter(lines: Sequence[Line]) -> float:
    """The place near the middle, just before some line, that the fewest lines cross."""
    left, right = min((line.left for line in lines), default=0), max((line.right for line in lines), default=0)
    starts = sorted({line.left - 0.5 for line in lines if 0.42 < (line.left - left) / max(right - left, 1) < 0.62})
    return min(starts[:40], key=lambda x: sum(line.left < x < line.right for line in lines), default=float("inf"))


def _grown_bands(strips: list[Strip]) -> Iterator[Band]:
    done = index = 0
    while index < len(strips):
        band = _grow(strips, index) if len(strips[index]) > 1 else None
        if band is None or (len(band.strips) == 1 and _is_within_paragraph(strips, index)):
            index += 1
            continue
        start = index
        while start > done and _heads_a_later_column(strips[start - 1], strips[start], band.gutters):
            start -= 1
        if start > done:
            yield Band(strips[done:start], [])
        yield Band(strips[start:index] + band.strips, band.gutters)
        done = index = index + len(band.strips)
    if done < len(strips):
        yield Band(strips[done:], [])


def _strips(lines: Sequence[Line]) -> list[Strip]:
    strips: list[Strip] = []
    bottom = float("-inf")
    for line in sorted(lines, key=lambda line: line.top):
        if line.top + 0.2 * line.size > bottom and not (strips and strips[-1][-1].row == line.row):
            strips.append([])
        strips[-1].append(line)
        bottom = max(bottom, line.bottom)
    return strips


def _narrowed(gaps: list[Gap], strip: Strip) -> list[Gap]:
    for line in strip:
        parts = [part for a, b in gaps for part in ((a, min(b, line.left)), (max(a, line.right), b))]
        gaps = [(a, b) for a, b in parts if b - a > 0.7 * min(line.size, 10)]
    return gaps


def _distance(above: Strip, below: Strip) -> float:
    """In ems."""
    return (below[0].top - max(line.bottom for line in above)) / max(below[0].size, 1)


def _is_within_paragraph(strips: list[Strip], index: int) -> bool:
    """The row is justified like its neighbours, or its sentence runs on from above or to below."""
    strip = strips[index]
    left, right = min(line.left for line in strip), max(line.right for line in strip)
    stretched = right - left - sum(line.right - line.left for line in strip) < 8 * strip[0].size
    near = [other[0] for other in strips[max(0, index - 3) : index + 4] if len(other) == 1]
    if stretched and any(abs(line.right - right) < 0.3 and abs(line.left - left) < 0.3 for line in near):
        return True
    for above in strips[max(0, index - 1) : index]:
        reaches = len(above) == 1 and above[0].right > right - 3 * above[0].size
        if reaches and _distance(above, strip) < 0.7 and not above[0].text.endswith((".", ":")):
            return True
    return any(_distance(strip, below) < 0.7 and below[0].text[0].islower() for below in strips[index + 1 : index + 2])


def _heads_a_later_column(strip: Strip, below: Strip, gutters: list[Gap]) -> bool:
    return all(line.left >= gutters[0][1] - 0.01 for line in strip) and _distance(strip, below) < 2


def _grow(strips: list[Strip], start: int) -> Band | None:
    gaps = _narrowed([(float("-inf"), float("inf"))], strips[start])
    band = Band([strips[start]], gaps[1:-1])
    for above, strip in pairwise(strips[start:]):
        gaps = _narrowed(gaps, strip)
        grown = Band([*band.strips, strip], gaps[1:-1])
        kept = sum(any(a <= c and d <= b for c, d in grown.gutters) for a, b in band.gutters)
        columns = {grown.column_of(line) for line in strip}
        # A wide space in a justified line looks like a gutter until the next line closes it.
        closes = kept < len(band.gutters) and (len(columns) == 1 or len(band.strips) > 1)
        opens = len(columns) == 1 and len(grown.gutters) > kept
        apart = columns == {0} and (_distance(above, strip) > 0.9 or cues().marker.match(strip[0].text) is not None)
        if not kept or opens or ((closes or apart) and not _goes_on(band, strip, apart and not closes)):
            break
        band = grown
    return band if band.gutters and _is_more_than_a_wide_space(band) else None


def _goes_on(band: Band, strip: Strip, in_first_column: bool) -> bool:
    """Whether the strip belongs to the band in spite of a break in its look."""
    first = band.columns()[0]
    drawn_before = max(line.order for line in strip) < min(line.order for line in band.columns()[-1])
    fills = len(strip[0].text) > 25 and band.gutters[0][1] - strip[0].right < 6 * strip[0].size
    return _is_running(first) or (in_first_column and (drawn_before or fills))


def _is_more_than_a_wide_space(band: Band) -> bool:
    lines = band.lines
    widest = max(end - start for start, end in band.gutters) / max(lines[0].size, 1)
    columns = band.columns()
    if min(map(len, columns)) >= 3 or (len(columns[-1]) == 2 and abs(columns[-1][0].left - columns[-1][1].left) < 0.3):
        return True
    labelled = len(columns) == 2 and len(columns[1]) == 1 and columns[0][0].text.endswith(":")
    return widest > 2 and not (labelled and not columns[1][0].text.endswith(":"))


def _width(column: list[Line]) -> float:
    return max(line.right for line in column) - min(line.left for line in column)


def _is_running(column: list[Line]) -> bool:
    """Several lines of running text."""
    least = 0.7 * _width(column)
    full = sum(line.right - line.left > least and len(line.text) > 22 and " " in line.text for line in column)
    return full > 8 or (full >= max(2, 0.3 * len(column)) and any(line.text[0].islower() for line in column[1:]))


def _is_prose(columns: list[list[Line]]) -> bool:
    """Running text in columns of one width; the last may hold just the end of it."""
    first, last = columns[0], columns[-1]
    short_end = len(first) > max(12, 2 * len(last)) and last[0].top < first[0].bottom and len(last[0].text) > 12
    full = columns[:-1] if short_end and _width(last) < 1.3 * _width(first) else columns
    return all(map(_is_running, full)) and min(map(_width, full)) > 0.7 * max(map(_width, full))


def read_band(band: Band, left: float, right: float, setting: Typesetting) -> tuple[list[Row], bool]:
    """The band as rows of cells, and whether its columns are rather one text that flows on."""
    columns = band.columns()
    prose = _is_prose([whole_rows(column) for column in columns])
    lefts = [min(line.left for line in column) for column in columns]
    rights = [max(line.right for line in column) for column in columns]
    if prose:
        rights[-1] = max(rights[-1], min(right, lefts[-1] + rights[0] - lefts[0]))
    else:
        rights = [max(own, limit - setting.size) for own, limit in zip(rights, [*lefts[1:], right], strict=True)]

    def cells(part: Band) -> Row:
        return [split(column, a, b, setting) for column, a, b in zip(part.columns(), lefts, rights, strict=True)]

    if prose:
        languages = languages_of(*(" ".join(line.text for line in column[:12]) for column in columns))
        if len(set(languages)) > 1 or _drawn_cell_by_cell(band):
            return _rows(cells(band)), False
        return [cells(band)], len(band.lines) > 16 or not _are_parties(columns)
    if lefts[-1] > left + 0.35 * (right - left) and len(columns) <= 3 and _are_parties(columns):
        return [cells(band)], False
    return [row for part in _records(band) for row in _rows(cells(part))], False


def _records(band: Band) -> Iterator[Band]:
    """Cuts an open table where a label and its value begin afresh, as short entries fill their column too."""
    start, by_cell = 0, _drawn_cell_by_cell(band)
    for index, (above, strip) in enumerate(pairwise(band.strips), 1):
        columns = {band.column_of(line) for line in strip}
        wraps = by_cell and min(line.order for line in strip) < max(line.order for line in above)
        lower = all(line.text[0].islower() for line in strip)
        if 0 in columns and len(columns) > 1 and not (wraps or lower or any(is_unfinished(a.text) for a in above)):
            yield Band(band.strips[start:index], band.gutters)
            start = index
    yield Band(band.strips[start:], band.gutters)


def _drawn_cell_by_cell(band: Band) -> bool:
    """Word processors draw a table's cells in turn, but each column of prose whole."""
    order = [band.column_of(line) for line in sorted(band.lines, key=lambda line: line.order)]
    returns = sum(after < before for before, after in pairwise(order))
    return 0 < returns < 0.9 * (min(map(len, band.columns())) - 1)


def _are_parties(columns: list[list[Line]]) -> bool:
    """Some row begins in each column with a role, a signature line or the same word; or each has an address."""
    if all(any(_TOWN.match(line.text) for line in column) for column in columns):
        return True
    for line in columns[0]:
        row = [
            line,
            *(other for column in columns[1:] for other in column if abs(other.top - line.top) < line.size / 2),
        ]
        texts = [other.text for other in row]
        if len(row) == len(columns) and (
            all(map(cues().party.match, texts))
            or all(map(_SIGNATURE_LINE.match, texts))
            or (len({text.split()[0] for text in texts}) == 1 and texts[0][0].isalpha())
        ):
            return True
    return False


def _rows(cells: list[list[Passage]]) -> list[Row]:
    """A row begins with paragraphs that nothing above reaches into: in the first column, or in several at once."""
    placed = [(passage, column) for column, passages in enumerate(cells) for passage in passages]
    groups: list[list[tuple[Passage, int]]] = []
    bottom = float("-inf")
    for passage, column in sorted(placed, key=lambda item: item[0].lines[0].top):
        if passage.lines[0].top + 0.3 * passage.lines[0].size > bottom:
            groups.append([])
        groups[-1].append((passage, column))
        bottom = max(bottom, passage.lines[-1].bottom)
    rows: list[Row] = []
    for group in groups:
        fresh = {column for passage, column in group if not passage.lines[0].text[0].islower()}
        if not rows or any(column == 0 for _, column in group) or len(fresh) == len(group) > 1:
            rows.append([[] for _ in cells])
        for passage, column in group:
            rows[-1][column].append(passage)
    return rows
