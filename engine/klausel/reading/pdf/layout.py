"""The paragraphs of all pages in reading order, with their tables."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby

from klausel.document import Cell
from klausel.reading.pdf.columns import Row, find_bands, read_band
from klausel.reading.pdf.cues import cues
from klausel.reading.pdf.geometry import BOTTOM, LEFT, TOP, as_boxes, centred_in
from klausel.reading.pdf.lines import Line, merge
from klausel.reading.pdf.margins import take_footnotes
from klausel.reading.pdf.pages import Page
from klausel.reading.pdf.paragraphs import Passage, Typesetting, is_unfinished, runs_on, split
from klausel.reading.pdf.tables import Grid

_BARE_MARKER = re.compile(r"\d{1,2}|o|\ufffd")


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[Row]


Part = Table | list[Passage]
"""A table, or the paragraphs of one column of one page."""


def arrange(pages: Sequence[Page], setting: Typesetting) -> list[Passage]:
    for page in pages:
        page.lines = _with_markers_attached(page.lines)
    usual = _usual_edges(pages)
    parts: list[Part] = []
    notes: list[Passage] = []
    for page in pages:
        left, right = _edges(page, usual)
        notes += split(take_footnotes(page, setting.size), left, right, setting)
        earlier = len(parts)
        for index, part in enumerate(_parts(page, left, right, setting)):
            in_earlier_table = 0 < len(parts) == earlier and isinstance(parts[-1], Table)
            if not parts or not _absorb(parts[-1], part, new_page=index == 0 or in_earlier_table):
                parts.append(part)
    for note in notes:
        note.note = True
    for number, table in enumerate(part for part in parts if isinstance(part, Table)):
        for row, cells in enumerate(table.rows):
            for column, passages in enumerate(cells):
                for passage in passages:
                    passage.cell = Cell(number, row, column)
    flat = (chain.from_iterable(chain(*part.rows)) if isinstance(part, Table) else part for part in parts)
    return [*chain.from_iterable(flat), *notes]


def _with_markers_attached(lines: list[Line]) -> list[Line]:
    """A number that hangs before its paragraph is no column."""
    attached: list[Line] = []
    for line in lines:
        last = attached[-1] if attached else None
        if last and last.row == line.row and line.left - last.right < 7 * line.size and _is_marker(last, line):
            attached[-1] = merge([last, line], " ")
            attached[-1].hanging = True
        else:
            attached.append(line)
    return attached


def _is_marker(line: Line, before: Line) -> bool:
    if line.text in ("(", "["):
        return True  # an empty tick box
    if cues().marker.fullmatch(line.text):
        return not before.text[0].isdigit()
    return (
        bool(_BARE_MARKER.fullmatch(line.text))
        and before.text[0].isalpha()
        and before.left - line.right < 4 * line.size
    )


def _usual_edges(pages: Sequence[Page]) -> dict[int, tuple[float, float]]:
    """The left and right edge of the text, for each width of page."""
    found: dict[int, list[Line]] = defaultdict(list)
    for page in pages:
        found[round(page.upright_size[0])] += page.lines
    return {width: _extent(lines) for width, lines in found.items() if lines}


def _extent(lines: list[Line]) -> tuple[float, float]:
    """A line or two may stick out."""
    long = [line for line in lines if len(line.text) > 25 and not line.cell]
    lefts, rights = (
        sorted(line.left for line in lines),
        sorted(line.right for line in (long if len(long) > 5 else lines)),
    )
    return lefts[len(lefts) // 40], rights[-1 - len(rights) // 25]


def _edges(page: Page, usual: dict[int, tuple[float, float]]) -> tuple[float, float]:
    if not page.lines:
        return 0, page.upright_size[0]
    width = page.upright_size[0]
    left, right = _extent(page.lines)
    left, right = min(left, usual[round(width)][0]), max(right, usual[round(width)][1])
    # Where no line wraps, the longest says nothing about the edge, but the left margin does.
    return left, right if right > 0.8 * width else max(right, width - max(left, 72))


def _parts(page: Page, left: float, right: float, setting: Typesetting) -> Iterator[Part]:
    in_cell = {cell: list(lines) for cell, lines in groupby(page.lines, lambda line: line.cell)}
    free = in_cell.get(0, [])
    first_cell = 1
    ruled = []
    for grid in page.grids:
        ruled.append((grid, _ruled_table(grid, first_cell, in_cell, page.turned, setting)))
        first_cell += len(grid.cells)
    for grid, table in sorted(ruled, key=lambda item: (item[0].box[TOP], item[0].box[LEFT])):
        if table.rows:
            above = {
                line
                for line in free
                if line.top < grid.box[TOP] or (line.top < grid.box[BOTTOM] and line.right < grid.box[LEFT])
            }
            yield from _open_parts([line for line in free if line in above], left, right, setting)
            free = [line for line in free if line not in above]
            yield table
    yield from _open_parts(free, left, right, setting)
    for line in page.turned:
        if page.lines and len(line.text) < 200 and (line.right < left or line.left > right):
            page.margins.append(line.text)
        else:
            yield [Passage([line], 0, float("inf"))]


def _ruled_table(
    grid: Grid, first_cell: int, in_cell: dict[int, list[Line]], turned: list[Line], setting: Typesetting
) -> Table:
    """Takes the lines that stand in its cells out of `turned`."""
    rows: dict[int, Row] = defaultdict(lambda: [[] for _ in range(max(column for _, column in grid.places) + 1)])
    for number, (box, (row, column)) in enumerate(zip(grid.cells, grid.places, strict=True), first_cell):
        left, _, right, _ = box.tolist()
        if lines := in_cell.get(number):
            padding = min(max(min(line.left for line in lines) - left, 0), 8)
            rows[row][column] = split(lines, left + padding, right - padding, setting)
        for line in [
            line for line in turned if centred_in(as_boxes((line.left, line.top, line.right, line.bottom)), box)[0]
        ]:
            rows[row][column].append(Passage([line], left, right))
            turned.remove(line)
    return Table(list(rows.values()))


def _open_parts(lines: list[Line], left: float, right: float, setting: Typesetting) -> Iterator[Part]:
    for band in find_bands(lines):
        if not band.gutters:
            yield split(band.lines, left, right, setting)
            continue
        rows, flowing = read_band(band, left, right, setting)
        if flowing:
            for column, (first, *_) in zip(band.columns(), rows[0], strict=True):
                yield from _open_parts(column, first.left, first.right, setting)
            continue
        # A row with nothing beside its first column is a heading or a sentence between two tables.
        for tabular, run in groupby(rows, lambda row: any(row[1:])):
            own = list(run)
            yield Table(own) if tabular else [passage for row in own for passage in row[0]]


def _absorb(before: Part, part: Part, new_page: bool) -> bool:
    """Joins what a page or column break has cut in two, and tells whether nothing is left of `part`."""
    if isinstance(before, Table):
        if isinstance(part, Table):
            return new_page and _continue_table(before, part)
        return new_page and _continue_cell(before.rows[-1], part)
    if isinstance(part, Table):
        return False
    if (new_page or part[0].lines[0].top < before[-1].lines[-1].top) and runs_on(before[-1], part[0]):
        _extend(before[-1], part.pop(0))
    before += part
    return True


def _continue_table(table: Table, rest: Table) -> bool:
    if len(table.rows[0]) != len(rest.rows[0]):
        return False
    rows = rest.rows[1:] if len(rest.rows) > 1 and _wording(rest.rows[0]) == _wording(table.rows[0]) else rest.rows
    if _is_one_row(table.rows[-1], rows[0]):
        for above, below in zip(table.rows[-1], rows.pop(0), strict=True):
            if above and below and _is_cut(above[-1], below[0]):
                _extend(above[-1], below.pop(0))
            above += below
    table.rows.extend(rows)
    return True


def _continue_cell(row: Row, passages: list[Passage]) -> bool:
    """Without rules, the rest of a single cell looks like ordinary text."""
    first = passages[0]
    for above in (cell[-1] for cell in row if cell):
        in_column = abs(above.lines[-1].left - first.lines[0].left) < first.lines[0].size
        if in_column and _is_cut(above, first) and _breaks_sentence(above, first):
            _extend(above, passages.pop(0))
            break
    return not passages


def _is_one_row(upper: Row, lower: Row) -> bool:
    pairs = [(above[-1], below[0]) for above, below in zip(upper, lower, strict=True) if above and below]
    cut = [pair for pair in pairs if _is_cut(*pair)]
    if any(_breaks_sentence(*pair) for pair in cut):
        return True
    return bool(pairs) and cut == pairs and not all(_ends_unnumbered_paragraph(above) for above, _ in pairs)


def _is_cut(above: Passage, below: Passage) -> bool:
    """A short entry fills its cell too, so there must be some sign of running text."""
    last = above.lines[-1].text
    return (len(last) > 25 or len(above.lines) > 1 or is_unfinished(last)) and runs_on(above, below)


def _breaks_sentence(above: Passage, below: Passage) -> bool:
    return is_unfinished(above.lines[-1].text) or below.lines[0].text[0].islower()


def _ends_unnumbered_paragraph(passage: Passage) -> bool:
    return passage.lines[-1].text.endswith(".") and not cues().marker.match(passage.lines[0].text)


def _extend(passage: Passage, rest: Passage) -> None:
    passage.lines += rest.lines
    passage.left, passage.right = rest.left, rest.right


def _wording(row: Row) -> list[str]:
    return [line.text for cell in row for passage in cell for line in passage.lines]
