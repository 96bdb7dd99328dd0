"""A contract's text as statements: sentences, each with the label, table header or list opening that leads to it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from klausel.document import Cell, Document, Paragraph, Span
from klausel.entities.boundaries import blanks
from klausel.entities.scanner import plain_text
from klausel.entities.tokens import split_sentences
from klausel.fields.cues import cue, cue_list, simplified
from klausel.fields.line_breaks import NUMBERING, rejoined
from klausel.report import Clause, Entity, EntityType, Report

Rivals = tuple[EntityType, ...]

LABEL_LENGTH = 100
LIST_LENGTH = 12
REACH = 320
"""How many characters on either side of a value can speak for it."""

_PLACEHOLDERS = {"DATE": "<date>", "MONEY": "<money>", "DURATION": "<period>", "PERCENT": "<percent>", "REF": "<ref>"}
_RUN_IN_HEADING = re.compile(r"(?:[^\s\d.:]+ ){0,3}[^\s\d.:]+[.:] ")
_FIGURES_ASIDE = re.compile(r"\([^()#]*#[^()]*\)")
_SPOKEN_FOR = re.compile(r"#[^#,;]{1,70}(?=(?:[,+=]|\b(?:und|sowie|plus|zzgl\.|zuzüglich|and))\s*$)")
_TICKED = re.compile(r"[☒☑✓✔]|\[ ?[xX] ?\]|\([xX]\)")
_EMPTY_BOX = r"(?:[☐□❑]|\[ {1,3}\]|\( {1,3}\))"
# The last box of a line may be followed by words that all options share, so only its first word goes.
_UNTICKED = re.compile(rf"{_EMPTY_BOX}[^\n☐□❑☒☑\[]*(?=[☐□❑☒☑\[])|^{_EMPTY_BOX}\n?.*|{_EMPTY_BOX} ?\w*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Statement:
    start: int
    end: int
    paragraph: Paragraph
    opening: tuple[Span, ...]
    """What introduces the list or heads the column that it stands in."""
    label: tuple[Span, ...]
    """What reads as its beginning: the cells to its left, the line above, or the sentence that it refers to."""
    headings: str
    """Of all clauses around it, simplified."""
    clause: Clause | None
    """The outermost of them."""


class Wording:
    """Statements are worked out when asked for, since most of a contract holds no value."""

    def __init__(self, document: Document, report: Report) -> None:
        self.document = document
        self.contract_type = report.contract_type
        self.clauses = report.clauses
        self.text = plain_text(document)
        if _TICKED.search(self.text):
            self.text = _UNTICKED.sub(lambda option: re.sub(".", " ", option[0]), self.text)
        entities = [entity for entity in report.entities if not self.text[entity.start].isspace()]
        self.text, self.paragraphs, self.entities = rejoined(document, self.text, entities)
        self._entity_ends = [entity.end for entity in self.entities]
        gaps = {gap for gap in blanks(document) if self._line(gap).strip() and not _TICKED.match(self.text, gap.start)}
        self._blanks = sorted(gaps, key=lambda gap: (gap.end, gap.start))
        self._paragraph_starts = [paragraph.start for paragraph in self.paragraphs]
        self._statements: dict[int, list[Statement]] = {}
        self._contexts: dict[tuple[int, int, Rivals], str] = {}
        self.cells: dict[Cell, Span] = {}
        for paragraph in document.paragraphs:
            if paragraph.cell:
                self.cells[paragraph.cell] = Span(self.cells.get(paragraph.cell, paragraph).start, paragraph.end)
        self._nestings: list[tuple[Clause, ...]] = []
        for clause in report.clauses:
            around = self._nestings[-1] if self._nestings else ()
            self._nestings.append((*(outer for outer in around if outer.end > clause.start), clause))

    def entities_in(self, start: int, end: int) -> Iterator[Entity]:
        """Those that overlap the range."""
        for index in range(bisect_right(self._entity_ends, start), len(self.entities)):
            if self.entities[index].start >= end:
                return
            yield self.entities[index]

    def blanks_in(self, start: int, end: int) -> list[Span]:
        """The unfilled blanks that overlap the range."""
        first = bisect_right(self._blanks, start, key=lambda blank: blank.end)
        return self._blanks[first : bisect_left(self._blanks, end, first, key=lambda blank: blank.start)]

    def paragraph_at(self, position: int) -> Paragraph:
        return self.paragraphs[self._paragraph_index(position)]

    def statement_at(self, position: int) -> Statement:
        index = self._paragraph_index(position)
        if index not in self._statements:
            self._statements[index] = list(self._split(index))
        statements = self._statements[index]
        return statements[max(0, bisect_right(statements, position, key=lambda statement: statement.start) - 1)]

    def context(self, start: int, end: int, rivals: Rivals) -> str:
        """The simplified statement, with @ for the range and # for each other entity of the types `rivals`."""
        if (start, end, rivals) not in self._contexts:
            self._contexts[start, end, rivals] = self._context(start, end, rivals)
        return self._contexts[start, end, rivals]

    def _context(self, start: int, end: int, rivals: Rivals) -> str:
        statement = self.statement_at(start)
        # A figure within a cell that labels the value is no rival of it.
        marked = () if statement.paragraph.cell and statement.start == statement.paragraph.start else rivals
        opening, label = (
            " ".join(self._abstracted(max(span.start, span.end - REACH), span.end, marked) for span in spans)
            for spans in (statement.opening, statement.label)
        )
        before = self._abstracted(max(statement.start, start - REACH), start, rivals)
        after = self._abstracted(end, min(statement.end, end + REACH), rivals, numbered=False)
        if "MONEY" in rivals:
            # In "800 euros rent and @", the word "rent" belongs to the amount before it.
            before = _SPOKEN_FOR.sub("# ", before)
            after = re.sub("^ ?,", " <comma> ", after)
        return simplified(f"{opening}{' | ' if opening else ''}{label} {before} @ {after}")

    def _abstracted(self, start: int, end: int, rivals: Rivals, numbered: bool = True) -> str:
        if numbered and (number := NUMBERING.match(self.text, start, end)):
            start = start if any(self.entities_in(start, number.end())) else number.end()
        pieces = []
        for entity in self.entities_in(start, end):
            mark = "#" if entity.type in rivals else _PLACEHOLDERS.get(entity.type)
            if mark and start <= entity.start and entity.end <= end:
                pieces += [_without_marks(self.text[start : entity.start]), mark]
                start = entity.end
        return _FIGURES_ASIDE.sub(" ", " ".join([*pieces, _without_marks(self.text[start:end])]))

    def _paragraph_index(self, position: int) -> int:
        return max(0, bisect_right(self._paragraph_starts, position) - 1)

    def _split(self, index: int) -> Iterator[Statement]:
        paragraph = self.paragraphs[index]
        line = self._line(paragraph)
        place = bisect_left(self.clauses, paragraph.start + 1, key=lambda clause: clause.start)
        around = [clause for clause in (self._nestings[place - 1] if place else ()) if clause.end >= paragraph.end]
        opening, label = self._lead(index)
        run_in = _RUN_IN_HEADING.match(line, number.end() if (number := NUMBERING.match(line)) else 0)
        titles = [*(clause.heading for clause in around), *(self.text[span.start : span.end] for span in label)]
        headings = simplified(" ".join([*titles, run_in[0] if run_in else ""]))
        refers_back = cue(cue_list(paragraph.language, "refers_back"))
        previous = None
        for sentence in split_sentences(line, paragraph.language) or [Span(0, len(line))]:
            span = Span(paragraph.start + sentence.start, paragraph.start + sentence.end)
            if previous:
                opening = ()
                label = (
                    (previous,) if refers_back.search(simplified(line[sentence.start : sentence.end][:REACH])) else ()
                )
            yield Statement(span.start, span.end, paragraph, opening, label, headings, around[0] if around else None)
            previous = span

    def _lead(self, index: int) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
        paragraph = self.paragraphs[index]
        opening, label = self._list_opening(index), self._line_above(index)
        if not (cell := paragraph.cell):
            return opening, label
        header = self.cells.get(Cell(cell.table, 0, cell.column)) if cell.row else None
        left = (self.cells.get(Cell(cell.table, cell.row, column)) for column in range(min(cell.column, 6)))
        labels = tuple(span for span in left if span and self._is_label(span))
        # Two columns are most often labels and values, whose first row heads nothing.
        heads = not labels or Cell(cell.table, 0, 2) in self.cells or (header and " " not in self._line(header))
        if heads and header and self._is_label(header) and not self._figures(header):
            return ((*opening, header), (*labels, *label)) if labels else (opening, (header, *label))
        return opening, (*labels, *label)

    def _is_label(self, span: Span) -> bool:
        text = self.text[span.start : span.end]
        return self._figures(span) * 2 < len(text) <= LABEL_LENGTH and bool(re.search(r"[^\W\d]{3}", text))

    def _figures(self, span: Span | Paragraph) -> int:
        """How many of the characters belong to dates, amounts and the like."""
        return sum(e.end - e.start for e in self.entities_in(span.start, span.end) if e.type in _PLACEHOLDERS)

    def _line_above(self, index: int) -> tuple[Span, ...]:
        """The line before, if this one carries it on."""
        paragraph, above = self.paragraphs[index], self.paragraphs[index - 1]
        line, previous = self._line(paragraph), self._line(above).rstrip()
        if not index or above.cell != paragraph.cell or previous.endswith((".", ";", "!")) or NUMBERING.match(line):
            return ()
        opens_with_value = any(self.entities_in(paragraph.start, paragraph.start + 1))
        short = len(line) <= LABEL_LENGTH and ":" not in line and "\t" not in line
        labels = previous.endswith(":") or not self._figures(above)
        return (self._last_sentence(above),) if line[0].islower() or ((short or opens_with_value) and labels) else ()

    def _list_opening(self, index: int) -> tuple[Span, ...]:
        paragraphs = self.paragraphs
        table = cell.table if (cell := paragraphs[index].cell) else None
        for place in range(index, max(0, index - LIST_LENGTH * (4 if cell else 1)), -1):
            item, above = paragraphs[place], paragraphs[place - 1]
            line = self._line(item)
            is_item = item.cell or len(line) <= LABEL_LENGTH or re.match(r"\(?[a-z]\)|[-•*·]|\d\.\s", line)
            if not is_item or item.style in ("heading", "title") or line.startswith("§"):
                break
            in_table = above.cell and above.cell.table == table
            if not in_table and re.search(r"(?::|\bfolgt\.?|\bfollows\.?)\s*$", self._line(above)[-12:]):
                return (self._last_sentence(above),)
        return ()

    def _last_sentence(self, paragraph: Paragraph) -> Span:
        start = max(paragraph.start, paragraph.end - REACH)
        sentences = split_sentences(self.text[start : paragraph.end], paragraph.language)
        return Span(start + sentences[-1].start if sentences else start, paragraph.end)

    def _line(self, span: Span | Paragraph) -> str:
        return self.text[span.start : span.end]


def _without_marks(text: str) -> str:
    return re.sub("[@#|]", " ", text)
