"""The contract as the drafting checks see it, and what they find in it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import Protocol, TypeVar

from klausel.document import Document, Paragraph, Span
from klausel.entities.cues import words
from klausel.entities.scanner import Source, paragraph_at, plain_text
from klausel.entities.tokens import split_sentences
from klausel.messages import Phrase
from klausel.report import ClauseKind, Entity, EntityType, Field, Report


class Placed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


P = TypeVar("P", bound=Placed)


@dataclass(frozen=True, slots=True)
class Slip:
    place: Placed
    message: Phrase
    related: Sequence[Placed] = ()


class UncheckableError(Exception):
    """The contract lacks what a check needs."""


@cache
def cue(name: str, template: str = "{}") -> re.Pattern[str]:
    """A list in `cues/drafting.toml` as one pattern, which takes the place of "{}" in the template."""
    return re.compile(template.replace("{}", f"(?:{'|'.join(words('drafting', name))})"), re.IGNORECASE)


def within(items: Sequence[P], start: int, end: int) -> Sequence[P]:
    """Of items in reading order, those that start in the range."""
    return items[bisect_left(items, start, key=_start) : bisect_left(items, end, key=_start)]


def around(items: Sequence[P], position: int) -> P | None:
    """Of items in reading order and without overlaps, the one at the position."""
    index = bisect_right(items, position, key=_start)
    return items[index - 1] if index and position < items[index - 1].end else None


def _start(item: Placed) -> int:
    return item.start


class Draft:
    def __init__(self, document: Document, report: Report) -> None:
        self.document = document
        self.report = report
        self.text = plain_text(document)
        self._sentences: dict[Span, list[Span]] = {}
        # Where nothing is numbered, each line is a clause, but together they may be one list.
        self._parts = [
            clause
            for clause in report.clauses
            if clause.level == 1
            and (clause.number or clause.kind != "clause" or clause.end > self.line(clause.start).end)
        ]

    def __getitem__(self, place: Placed) -> str:
        return self.text[place.start : place.end]

    def quote(self, place: Placed) -> str:
        """The wording on one line, cut short for a message."""
        written = " ".join(self.document.text[place.start : place.end].split())
        return written if len(written) <= 90 else written[:89] + "…"

    def before(self, place: Placed, reach: int) -> str:
        return self.text[max(self.line(place.start).start, place.start - reach) : place.start]

    def after(self, place: Placed, reach: int) -> str:
        return self.text[place.end : min(self.line(place.start).end, place.end + reach)]

    def source(self, position: int) -> Source:
        return Source(self.text, paragraph_at(self.document, position).language)

    def entities(self, *types: EntityType) -> list[Entity]:
        return [entity for entity in self.report.entities if entity.type in types]

    def field(self, key: str) -> Field | None:
        return next((field for field in self.report.fields if field.key == key and field.value is not None), None)

    @cached_property
    def lines(self) -> list[Span]:
        """The paragraphs, with each row of a table as one."""

        def row(paragraph: Paragraph) -> tuple[int, ...]:
            return (paragraph.cell.table, paragraph.cell.row) if paragraph.cell else (paragraph.start,)

        rows = (list(cells) for _, cells in groupby(self.document.paragraphs, row))
        # A long row is running text that is laid out as a table.
        return [
            line
            for cells in rows
            for line in (
                [Span(cells[0].start, cells[-1].end)]
                if cells[-1].end - cells[0].start < 300
                else [Span(cell.start, cell.end) for cell in cells]
            )
        ]

    def line(self, position: int) -> Span:
        return around(self.lines, position) or Span(position, position)

    def sentence(self, position: int) -> Span:
        """A row of a table counts as one sentence."""
        line = self.line(position)
        if line not in self._sentences:
            text = self[line]
            spans = [] if "\n" in text or "\t" in text[8:] else split_sentences(text, self.source(position).language)
            self._sentences[line] = [Span(line.start + span.start, line.start + span.end) for span in spans]
        return around(self._sentences[line], position) or line

    def section(self, position: int) -> Span:
        """The outermost clause, or else all the text between two clauses."""
        if clause := around(self._parts, position):
            return Span(clause.start, clause.end)
        index = bisect_right(self._parts, position, key=_start)
        start = self._parts[index - 1].end if index else 0
        return Span(start, self._parts[index].start if index < len(self._parts) else len(self.text))

    def part(self, position: int) -> ClauseKind:
        clause = around(self._parts, position)
        return clause.kind if clause else "clause"
