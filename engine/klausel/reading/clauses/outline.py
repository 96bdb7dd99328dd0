"""Nests numbered paragraphs and headings by the series that they start or continue."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from klausel.reading.clauses.lines import Line
from klausel.reading.clauses.numbers import DECIMAL, LARGEST_GAP, PART, PLAIN, SECTION, Reading

_DEEPEST = 9
_DIVIDERS = (PART, "I.", "A.")
_UNNUMBERED = Reading("", (0,))


@dataclass(frozen=True, slots=True)
class _Open:
    line: Line
    reading: Reading


def outline(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """The index of each line that starts a clause, and its depth from 0."""
    tree = _Tree()
    for index, line in enumerate(lines):
        depth = tree.add(line, lines[index - 1] if index else None)
        if depth is not None:
            yield index, depth


class _Tree:
    def __init__(self) -> None:
        self._open: list[_Open] = []
        self._last: dict[str, tuple[int, ...]] = {}

    def add(self, line: Line, before: Line | None) -> int | None:
        if self._open and not self._open[0].line.number and not self._open[0].line.headed:
            if not line.number and not line.headed and not _stands_alone(line, before):
                return None
            if line.headed or not line.number or not (len(self._open) > 1 or (before and before.text.endswith(":"))):
                self._open.clear()
        place = self._numbered(line, line.number.readings, before) if line.number else self._unnumbered(line)
        if place is None:
            return None
        depth, reading = min(place[0], _DEEPEST), place[1]
        self._open[depth:] = [_Open(line, reading)]
        self._last[reading.scheme] = reading.path
        return depth

    def _numbered(self, line: Line, readings: tuple[Reading, ...], before: Line | None) -> tuple[int, Reading] | None:
        if readings[0].scheme == DECIMAL:
            return self._decimal(line, readings[0])
        kin = [
            (reading.path[0] - entry.reading.path[0], depth, entry, reading)
            for depth, entry in reversed(list(enumerate(self._open)))
            for reading in readings
            if reading.scheme == entry.reading.scheme
        ]
        if any(step == 0 and _translates(line, entry.line) for step, _, entry, _ in kin):
            return None  # The same clause again, translated.
        kin.sort(key=lambda match: match[2].line.headed != line.headed)
        next_ones = [(depth, reading) for step, depth, _, reading in kin if step == 1]
        if next_ones:
            return next_ones[0]
        for reading in readings:
            if reading.is_first:
                same = next(((depth, entry) for _, depth, entry, own in kin if own is reading), None)
                return (same[0] if same and not _nests(same[1], line, before) else self._below(line, reading)), reading
        for step, depth, _, reading in kin:
            if 0 <= step <= LARGEST_GAP or line.paragraph.level or (line.headed and reading.scheme in (SECTION, PART)):
                return depth, reading
        for reading in readings:
            if self._resumes(line, reading):
                return self._below(line, reading), reading
        return None

    def _resumes(self, line: Line, reading: Reading) -> bool:
        """Whether a series may go on, or set in, with a number other than its first."""
        if self._last.get(reading.scheme) == (reading.path[0] - 1,) or line.paragraph.level or not self._open:
            return True
        if reading.scheme in (SECTION, PART):
            return line.headed
        if reading.scheme == PLAIN or reading.scheme.endswith("."):
            return line.headed and line.emphasised
        return line.prose or reading.path[0] <= LARGEST_GAP

    def _below(self, line: Line, reading: Reading) -> int:
        """The depth of a series that starts here."""
        for depth, entry in enumerate(self._open):
            if not _holds(entry, line, reading):
                return depth
        return len(self._open)

    def _decimal(self, line: Line, reading: Reading) -> tuple[int, Reading] | None:
        path = reading.path
        numbered = [(depth, e.reading) for depth, e in enumerate(self._open) if not e.reading.scheme.endswith(")")]
        decimals = [(depth, other.path) for depth, other in numbered if other.scheme == DECIMAL]
        if any(other == path and _translates(line, self._open[d].line) for d, other in decimals):
            return None
        for depth, other in reversed(decimals):
            if other == path[: len(other)] and other != path:
                return depth + 1, reading
            if other[: len(path) - 1] == path[:-1] and len(other) == len(path):
                return depth, reading
        first_decimal = decimals[0][0] if decimals else len(self._open)
        above = [(depth, other) for depth, other in numbered if depth < first_decimal and other is not _UNNUMBERED]
        parents = [depth for depth, other in above if other.path == path[:1]]
        if parents:
            headed = [depth for depth in parents if self._open[depth].line.headed]
            return (headed or parents)[-1] + 1, reading
        if decimals:
            previous = decimals[0][1]
            if not (0 <= path[0] - previous[0] <= LARGEST_GAP or reading.is_first or line.paragraph.level):
                return None
            # Its own heading is missing, so it does not belong under that of the previous number.
            orphaned = above and above[-1][1].path == previous[:1] != path[:1]
            return (above[-1][0] if orphaned else first_decimal), reading
        if path[-1] <= 1 or line.prose or line.headed:
            return next((d for d, entry in enumerate(self._open) if not entry.line.headed), len(self._open)), reading
        return None

    def _unnumbered(self, line: Line) -> tuple[int, Reading] | None:
        if not line.headed:
            return None if self._open else (0, _UNNUMBERED)
        if line.outline_level:
            outer = (0 < entry.line.outline_level < line.outline_level for entry in self._open)
            return next((depth for depth, holds in enumerate(outer) if not holds), len(self._open)), _UNNUMBERED
        headings = [(depth, entry.line) for depth, entry in enumerate(self._open) if entry.line.headed]
        interrupts = bool(line.continuing and not line.continuing.headed)
        if not headings:
            return (0, _UNNUMBERED) if line.emphasised or not interrupts or not self._open else None
        depth, top = headings[0]
        if not top.number:
            return (
                (depth, _UNNUMBERED) if line.look == top.look or (line.emphasised and not top.outline_level) else None
            )
        return (depth, _UNNUMBERED) if line.emphasised and line.look == top.look and not interrupts else None


def _translates(line: Line, other: Line) -> bool:
    return line.paragraph.language != other.paragraph.language


def _stands_alone(line: Line, before: Line | None) -> bool:
    """Where there are no headings, each paragraph of sentences and each row of a table is a clause."""
    cell, previous = line.paragraph.cell, before.paragraph.cell if before else None
    if cell:
        return not previous or (cell.table, cell.row) != (previous.table, previous.row)
    return line.prose and (line.text[0] not in "•-" or line.text[2:3].isupper())


def _nests(entry: _Open, line: Line, before: Line | None) -> bool:
    """Whether "1." opens a list within the "4." before it, or starts that series anew."""
    if entry.reading.scheme in (SECTION, PART):
        return False
    if entry.line.paragraph.level and line.paragraph.level > entry.line.paragraph.level:
        return True
    return not line.headed and (
        entry.line.headed or bool(before and before.text.endswith(":") and before is entry.line)
    )


def _holds(entry: _Open, line: Line, reading: Reading) -> bool:
    """Whether an open clause goes on when a new series starts."""
    outer = entry.line
    if outer.outline_level and line.outline_level and outer.outline_level != line.outline_level:
        return outer.outline_level < line.outline_level
    if reading.scheme == PART:
        return False
    if reading.scheme == SECTION:
        return entry.reading.scheme in _DIVIDERS and (outer.headed or entry.reading.scheme == PART)
    if not outer.number:
        return not line.headed or (outer.look != line.look and not line.emphasised) or reading.scheme.endswith(")")
    return outer.headed or not line.outline_level
