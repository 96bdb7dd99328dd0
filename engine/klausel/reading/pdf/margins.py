"""Running headers and footers, page and line numbers, and footnotes, taken off the pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile, zip_longest

from klausel.reading.characters import raised
from klausel.reading.pdf.cues import cues
from klausel.reading.pdf.lines import Line
from klausel.reading.pdf.pages import Page

_DEPTH = 5
"""The rows from each edge that may belong to a header or footer."""
_DIGITS = re.compile(r"\d+")
_BARE_NUMBER = re.compile(r"\d{1,3}|[ivx]{1,5}|[A-Z]-\d{1,2}|\d{1,3} ?/ ?\d{1,3}")
_FOOTNOTE = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_MID_SENTENCE = re.compile(r"[a-zäöü]\w+ .{20}")
_MONEY = re.compile(r"\d[,–-]* ?(?:€|EUR|Euro\b)|(?:€|EUR) ?\d")
Row = list[Line]


def take_margins(pages: Sequence[Page]) -> None:
    """Moves them from each page's lines to its margins."""
    _drop_line_numbers(pages)
    for from_top in (True, False):
        edges = [_edge_rows(page, from_top) for page in pages]
        seen: dict[str, list[tuple[int, Line]]] = defaultdict(list)
        for index, rows in enumerate(edges):
            for line in (line for row in rows for line in row):
                seen[_pattern(line)].append((index, line))
        running = {line for places in seen.values() for line in _running(places, pages, from_top)}
        running -= _at_the_depth_of_the_body(running, edges, pages, from_top)
        for page, rows in zip(pages, edges, strict=True):
            taken = _outermost(page, rows, running, from_top)
            page.margins += [" ".join(line.text for line in row) for row in (taken if from_top else taken[::-1])]
            gone = {line for row in taken for line in row}
            page.lines = [line for line in page.lines if line not in gone]


def _drop_line_numbers(pages: Sequence[Page]) -> None:
    """They count in even steps left of all text and, unlike the numbers of items, also in mid-sentence."""
    numbers: list[Line] = []
    in_sentence = 0
    for page in pages:
        edge = min((line.left for line in page.lines if not line.text.isdecimal()), default=0)
        for line, beside in zip_longest(page.lines, page.lines[1:]):
            if line.right < edge and line.text.isdecimal() and len(line.text) < 6:
                numbers.append(line)
                in_sentence += bool(beside and beside.row == line.row and _MID_SENTENCE.match(beside.text))
    steps = Counter(int(after.text) - int(before.text) for before, after in pairwise(numbers))
    if in_sentence >= max(2, 0.1 * len(numbers)) and max(steps.values()) > max(1, 0.7 * len(numbers)):
        gone = set(numbers)
        for page in pages:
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
    """The lines that come again in the same place on one of the next two pages, the same but for a page number."""
    found = []
    # Two pages may begin alike by chance, as signature pages do.
    frequent = len(places) >= min(8, 0.4 * len(pages))
    for position, (index, line) in enumerate(places):
        depth = _depth(line, pages[index], from_top)
        for later, other in places[position + 1 : position + 6]:
            if not 0 < later - index <= 2 or abs(line.size - other.size) > 0.1 * line.size:
                continue
            numbers = zip(_DIGITS.findall(line.text), _DIGITS.findall(other.text), strict=False)
            steps = {int(second[:9]) - int(first[:9]) for first, second in numbers} - {0}
            counts_pages = steps == {later - index} and not cues().heading.match(line.text)
            in_place = depth < 0.16 and abs(depth - _depth(other, pages[later], from_top)) < 0.012
            # Pages converted from HTML end wherever their text does.
            trails = not from_top and counts_pages and frequent and len(places) > 2
            if trails or (in_place and (counts_pages or (frequent and not steps))):
                found += [line, other]
    return found


def _at_the_depth_of_the_body(
    running: set[Line], edges: list[list[Row]], pages: Sequence[Page], from_top: bool
) -> set[Line]:
    """A contract repeats its phrases. A header stands where the other pages have no text of their own."""
    at_depth: dict[tuple[int, int], list[Row]] = defaultdict(list)
    for page, rows in zip(pages, edges, strict=True):
        for row in rows:
            at_depth[round(200 * _depth(row[0], page, from_top)), round(row[0].size)].append(row)
    body = (rows for rows in at_depth.values() if 3 * sum(running.isdisjoint(row) for row in rows) > len(rows))
    return {line for rows in body for row in rows for line in row}


def _outermost(page: Page, rows: list[Row], running: set[Line], from_top: bool) -> list[Row]:
    """The rows up to the first that is the page's own, provided that a gap sets them off from it."""

    def is_marginal(row: Row) -> bool:
        # Sheets of one form begin alike. Only footers state an amount, the share capital.
        if from_top and any(_MONEY.search(line.text) for line in row):
            return False
        repeated = sum(len(line.text) for line in row if line in running)
        return 2 * repeated >= sum(len(line.text) for line in row) or _numbers_page(row, page, from_top)

    taken = list(takewhile(is_marginal, rows))
    if len(taken) == len(rows):  # the whole page comes again, as the copy for the other party does
        taken = [row for row in taken if _depth(row[0], page, from_top) < 0.07 or _numbers_page(row, page, from_top)]
    while taken and not (_numbers_page(taken[-1], page, from_top) or _set_off(taken[-1][0], page, from_top)):
        taken.pop()
    return taken


def _numbers_page(row: Row, page: Page, from_top: bool) -> bool:
    line = row[0]
    if any(cues().page_label.fullmatch(part.text) for part in row):
        return not from_top or _depth(line, page, from_top) < 0.1
    if len(row) > 1 or line.cell or not _BARE_NUMBER.fullmatch(line.text):
        return False
    centred = abs(line.left + line.right - page.upright_size[0]) < 4 * line.size
    outer = _depth(line, page, from_top) < (0.07 if from_top else 0.13)
    return (outer or (centred and not from_top)) and _set_off(line, page, from_top)


def _set_off(line: Line, page: Page, from_top: bool) -> bool:
    """Further from the text than that text's lines are from each other."""
    reach = sorted(other.top - line.top if from_top else line.bottom - other.bottom for other in page.lines)
    steps = [after - before for before, after in pairwise([0, *(r for r in reach if r > 0.5 * line.size)])]
    pitch = min((step for step in steps[1:8] if step > 0.9 * line.size), default=0)
    return not steps or steps[0] > max(1.6 * line.size, min(1.2 * pitch, 2.6 * line.size))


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
