"""Turns a contract into sentences that cues can be matched with."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from klausel.document import Document, Paragraph, Span
from klausel.entities.scanner import plain_text
from klausel.entities.tokens import split_sentences
from klausel.entities.values import parse_value
from klausel.fields.cues import simplified, written
from klausel.report import Clause, Entity, Money, Report
from klausel.review.law.catalogue import table
from klausel.review.measures import days, full_date

_LONGEST_CLAUSE = 6000
_LONGEST_LEAD = 500
_LONGEST_LABEL = 60
_NEAR = 3
_AROUND = 6
"""Sentences on either side that stand in for the clause where there is none."""
_UNTICKED = re.compile(r"\W{0,3}(?:[\d.]+|\(?\w\))?\s*(?:[☐□]|\[ ?\]|\( ?\))[^☒☑✓✔]*$")
_GENDERED = re.compile(r"(?<=er)(?:[/*:_(]-?in(?:nen)?\b\)?)")
_GOES_ON = re.compile(r"[a-zäöü]+\b(?![.)])")


@dataclass(frozen=True, slots=True)
class Quantity:
    unit: str
    """period (in days), hours, money, percent, times (monthly rents or salaries) or date (as an ordinal)."""
    number: float
    span: Span


@dataclass(frozen=True, slots=True)
class Sentence:
    span: Span
    text: str
    """Simplified, with marks such as <tenant> and <period>. An item of a list begins with the list's lead."""
    quantities: tuple[Quantity, ...]
    paragraph: int
    lead: Span | None = None
    stands_alone: bool = True
    """False for headings and leads, which are only the context of other sentences."""
    heading: str = ""
    near: range = range(0)
    clause: range = range(0)


def read_sentences(document: Document, report: Report) -> list[Sentence]:
    """The German sentences, without those that are struck out or not ticked."""
    text = plain_text(document)
    quantities = _quantities(text, report.entities)
    sentences: list[Sentence] = []
    lead: Sentence | None = None
    for number, paragraph in enumerate(document.paragraphs):
        line = text[paragraph.start : paragraph.end]
        if paragraph.language != "de" or paragraph.style == "contents" or _UNTICKED.match(line):
            continue
        spans = [Span(paragraph.start + s.start, paragraph.start + s.end) for s in split_sentences(line, "de")]
        own = [_sentence(text, span, quantities, number) for span in spans]
        if not own:
            continue
        if paragraph.style in ("title", "heading") and not line.endswith("."):
            sentences += [replace(sentence, stands_alone=False) for sentence in own]
            lead = None
            continue
        if lead:
            if sentences[-1] is lead:
                sentences[-1] = replace(lead, stands_alone=False)
            joined = f"{lead.text} {own[0].text}"
            own[0] = replace(own[0], text=joined, quantities=lead.quantities + own[0].quantities, lead=lead.span)
        sentences += own
        if _leads(text, paragraph, document.paragraphs[number + 1 : number + 2]):
            lead = own[-1] if len(own[-1].text) <= _LONGEST_LEAD else None
        elif line.endswith(".") or len(own) > 1 or paragraph.cell:
            lead = None
    return list(_in_context(sentences, report.clauses))


def _leads(text: str, paragraph: Paragraph, following: Sequence[Paragraph]) -> bool:
    """Whether the next paragraph goes on with this one: as a list, a broken line, or the cell beside a label."""
    if not following:
        return False
    cell, beside = paragraph.cell, following[0].cell
    if cell and beside and beside == replace(cell, column=cell.column + 1):
        return paragraph.end - paragraph.start <= _LONGEST_LABEL
    last = text[paragraph.end - 1]
    return last == ":" or (last not in ".;" and bool(_GOES_ON.match(text, following[0].start)))


def _sentence(text: str, span: Span, quantities: Sequence[Quantity], paragraph: int) -> Sentence:
    first, last = (bisect_left(quantities, place, key=lambda q: q.span.start) for place in (span.start, span.end))
    pieces, done = [], span.start
    for quantity in quantities[first:last]:
        pieces += [text[done : quantity.span.start].replace("<", " "), f" <{quantity.unit}> "]
        done = quantity.span.end
    marked = "".join([*pieces, text[done : span.end].replace("<", " ")]).replace("@", " ")
    roles = _roles()
    words = simplified(_GENDERED.sub("", marked).replace(",", "|")).split()
    plain = " ".join([roles.get(word, word) for word in words]).replace(" |", ",")
    return Sentence(span, plain, tuple(quantities[first:last]), paragraph)


def _quantities(text: str, entities: Sequence[Entity]) -> list[Quantity]:
    found = [Quantity(*measure, Span(entity.start, entity.end)) for entity in entities if (measure := _measure(entity))]
    for match in written(tuple(table("words")["multiples"])).finditer(text):
        word = match[0].lower().partition("fach")[0]
        number = 0.5 if "halbe" in word else parse_value(word, "number", "de")
        if isinstance(number, int | float):
            found.append(Quantity("times", number, Span(*match.span())))
    apart: list[Quantity] = []
    for quantity in sorted(found, key=lambda quantity: quantity.span.start):
        if not apart or apart[-1].span.end <= quantity.span.start:
            apart.append(quantity)
    return apart


def _measure(entity: Entity) -> tuple[str, float] | None:
    value = entity.value
    if isinstance(value, Money) and entity.subtype != "words":
        return "money", float(value.amount)
    if entity.type == "PERCENT" and isinstance(value, int | float):
        return "percent", value
    if entity.type == "DURATION" and (length := days(value)) is not None:
        return ("hours", round(length * 24, 2)) if str(value).startswith("PT") else ("period", length)
    if entity.type == "DATE" and (day := full_date(value)):
        return "date", day.toordinal()
    return None


def _in_context(sentences: Sequence[Sentence], clauses: Sequence[Clause]) -> Iterator[Sentence]:
    """Gives each sentence its headings, its neighbours in the paragraph, and the widest clause under one heading."""
    starts = [sentence.span.start for sentence in sentences]
    headings = [""] * len(sentences)
    ranges: dict[int, range] = {}
    for clause in clauses:
        if clause.kind == "clause" and clause.heading:
            inside = range(bisect_left(starts, clause.start), bisect_left(starts, clause.end))
            heading = simplified(clause.heading)
            for index in inside:
                headings[index] += f"{heading}; "
                if clause.end - clause.start <= _LONGEST_CLAUSE:
                    ranges.setdefault(index, inside)
    for _, group in groupby(range(len(sentences)), key=lambda index: sentences[index].paragraph):
        paragraph = list(group)
        for index in paragraph:
            around = range(max(0, index - _AROUND), min(len(sentences), index + _AROUND + 1))
            near = range(max(paragraph[0], index - _NEAR), min(paragraph[-1], index + _NEAR) + 1)
            yield replace(sentences[index], heading=headings[index], near=near, clause=ranges.get(index, around))


@cache
def _roles() -> dict[str, str]:
    roles = table("words")["roles"]
    return {word: f"<{role}>" for role, words in roles.items() for word in simplified(words).split()}
