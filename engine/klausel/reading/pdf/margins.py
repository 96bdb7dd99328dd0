"""Running headers and footers, page numbers and footnotes, taken off the pages."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from klausel.reading.characters import raised
from klausel.reading.pdf.cues import cues
from klausel.reading.pdf.lines import Line
from klausel.reading.pdf.pages import Page

_DEPTH = 5
"""The rows from each edge that may belong to a header or footer."""
_DIGITS = re.compile(r"\d+")
_FOOTNOTE = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
Row = list[Line]


def take_margins(pages: Sequence[Page]) -> None:
    """Moves them from each page's lines to its margins."""
    for from_top in (True, False):
        edges = [_edge_rows(page, from_top) for page in pages]
        seen: dict[str, list[tuple[int, Line]]] = defaultdict(list)
        for index, rows in enumerate(edges):
            for line in (line for row in rows for line in row):
                seen[_pattern(line)].append((index, line))
        running = {line for places in seen.values() for line in _running(places, pages, from_top)}
        for page, rows in zip(pages, edges, strict=True):
            taken = _outermost(page, rows, running, from_top)
            page.margins += [" ".join(line.text for line in row) for row in (taken if from_top else taken[::-1])]
            gone = {line for row in taken for line in row}
            page.lines = [line for line in page.lines if line not in gone]


def _pattern(line: Line) -> str:
    return _DIGITS.sub("#", line.text.replace(" ", ""))


def _edge_rows(page: Page, from_top: bool) -> list[Row]:
    """From the edge inwards. A ruled table counts only if it is as small as a letterhead."""
    height = page.upright_size[1]
    large = [grid.box for grid in page.grids if 0.14 * height < grid.box[3] and grid.box[1] < 0.88 * height]
    rows: list[Row] = []
    for line in sorted(page.lines, key=lambda line: line.top, reverse=not from_top):
        if line.cell and any(box[1] <= line.bottom and line.top <= box[3] for box in large):
            break
        if rows and abs(line.top - rows[-1][0].top) < 0.5 * line.size:
            rows[-1].append(line)
        elif len(rows) < _DEPTH:
            rows.append([line])
        else:
            break
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _depth(line: Line, page: Page, from_top: bool) -> float:
    """The distance from the edge, as a share of the page's height."""
    height = page.upright_size[1]
    return line.top / height if from_top else 1 - line.bottom / height


def _running(places: list[tuple[int, Line]], pages: Sequence[Page], from_top: bool) -> list[Line]:
    """The lines that come again on one of the next two pages, the same but for a page number."""
    found = []
    for position, (index, line) in enumerate(places):
        depth = _depth(line, pages[index], from_top)
        for later, other in places[position + 1 : position + 6]:
            if not 0 < later - index <= 2:
                continue
            numbers = zip(_DIGITS.findall(line.text), _DIGITS.findall(other.text), strict=False)
            steps = {int(second[:9]) - int(first[:9]) for first, second in numbers} - {0}
            counts_pages = steps == {later - index} and not cues().marker.match(line.text)
            in_place = depth < 0.16 and abs(depth - _depth(other, pages[later], from_top)) < 0.012
            if in_place and (counts_pages or not steps) and _is_frequent(places, pages, depth):
                found += [line, other]
            elif not from_top and counts_pages and (cues().page_number.fullmatch(line.text) or len(places) > 4):
                found += [line, other]  # pages converted from HTML end wherever their text does
    return found


def _is_frequent(places: list[tuple[int, Line]], pages: Sequence[Page], depth: float) -> bool:
    """Where the body may already have begun, two like lines may be chance."""
    return depth < 0.075 or len(places) >= min(4, len(pages) - 1)


def _outermost(page: Page, rows: list[Row], running: set[Line], from_top: bool) -> list[Row]:
    """The rows up to the first that is the page's own, provided that a gap sets them off from it."""
    count = 0
    for row in rows:
        numbered = _depth(row[0], page, from_top) < (0.08 if from_top else 0.13) and any(
            _is_page_number(line, alone=len(row) == 1) for line in row
        )
        if not numbered and 2 * sum(len(line.text) for line in row if line in running) < sum(
            len(line.text) for line in row
        ):
            break
        count += 1
    while count and not _set_off(rows[count - 1], page, from_top):
        count -= 1
    return rows[:count]


def _is_page_number(line: Line, alone: bool) -> bool:
    return cues().page_number.fullmatch(line.text) is not None and (alone or len(line.text) > 5)


def _set_off(row: Row, page: Page, from_top: bool) -> bool:
    line = row[0]
    if len(row) == 1 and _is_page_number(line, alone=True):
        return True
    gaps = [other.top - line.bottom if from_top else line.top - other.bottom for other in page.lines]
    return min((gap for gap in gaps if gap > -0.5 * line.size), default=line.size) > 0.6 * line.size


def take_footnotes(page: Page, body_size: float) -> list[Line]:
    """Small print at the foot of the page that begins with a raised number which also stands in the text above."""
    free = [line for line in page.lines if not line.cell]
    small = next((list(run) for key, run in groupby(free[::-1], lambda line: line.size < 0.93 * body_size) if key), [])
    if not small or small[0] is not free[-1]:
        return []
    small.reverse()
    for index, line in enumerate(small):
        mark = re.match(r"\d{1,2}\b|[⁰¹²³⁴⁵⁶⁷⁸⁹]+", line.text)
        above = (other for other in page.lines if other.bottom < line.top)
        if mark and any(raised(mark[0]) in _FOOTNOTE.findall(other.text[1:]) for other in above):
            notes = small[index:]
            page.lines = [other for other in page.lines if other not in notes]
            return notes
    return []
