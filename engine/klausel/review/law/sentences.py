"""Turns a contract into sentences that cues can be matched with."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from klausel.document import Document, Paragraph, Span
from klausel.entities.scanner import plain_text
from klausel.entities.tokens import split_sentences
from klausel.fields.cues import simplified
from klausel.report import Clause, Report
from klausel.review.law.catalogue import pattern_of
from klausel.review.law.wording import Quantity, Wording

_LONGEST_CLAUSE = 6000
_LONGEST_LEAD = 500
_LONGEST_LABEL = 60
_NEAR = 3
_AROUND = 6
"""Sentences on either side that stand in for the clause where there is none."""
_UNTICKED = re.compile(r"\W{0,3}(?:[\d.]+|\(?\w\))?\s*(?:[☐□]|\[ ?\]|\( ?\))[^☒☑✓✔]*$")
_MARKER = re.compile(r"[^\w\s]?(?:(?P<number>\d+)|(?P<letter>[a-z])\b)?")
_GOES_ON = re.compile(r"[a-zäöü]+\b(?![.)])")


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
    wording = Wording(text, report)
    refers_back = pattern_of("{refers_back}").match
    sentences: list[Sentence] = []
    lead: Sentence | None = None
    items = None
    for number, paragraph in enumerate(document.paragraphs):
        line = text[paragraph.start : paragraph.end]
        if paragraph.language != "de" or paragraph.style == "contents" or _UNTICKED.match(line):
            continue
        spans = [Span(paragraph.start + s.start, paragraph.start + s.end) for s in split_sentences(line, "de")]
        own = [Sentence(span, *wording.read(span), number) for span in spans]
        if not own:
            continue
        if paragraph.style in ("title", "heading") and not line.endswith("."):
            sentences += [replace(sentence, stands_alone=False) for sentence in own]
            lead = None
            continue
        if lead and sentences[-1] is lead:
            sentences[-1] = replace(lead, stands_alone=False)
            items = _kind_of_item(line)
        if lead and _kind_of_item(line) != items:
            lead = None
        if lead:
            own[0] = _joined(lead, own[0])
        sentences.append(own[0])
        for earlier, later in pairwise(own):
            sentences += [_joined(earlier, later), later] if refers_back(later.text) else [later]
        if _leads(text, paragraph, document.paragraphs[number + 1 : number + 2]):
            lead = own[-1] if len(own[-1].text) <= _LONGEST_LEAD else None
        elif lead and (line.endswith(".") or paragraph.cell or text[lead.span.end - 1] != ":"):
            lead = None
    return list(_in_context(sentences, report.clauses))


def _joined(lead: Sentence, rest: Sentence) -> Sentence:
    return replace(rest, text=f"{lead.text} {rest.text}", quantities=lead.quantities + rest.quantities, lead=lead.span)


def _kind_of_item(line: str) -> str | None:
    """A list ends where its way of numbering does."""
    marker = _MARKER.match(line)
    return marker and (marker.lastgroup or marker[0])


def _leads(text: str, paragraph: Paragraph, following: Sequence[Paragraph]) -> bool:
    """Whether the next paragraph goes on with this one: as a list, a broken line, or the cell beside a label."""
    if not following:
        return False
    cell, beside = paragraph.cell, following[0].cell
    if cell and beside and beside == replace(cell, column=cell.column + 1):
        return paragraph.end - paragraph.start <= _LONGEST_LABEL
    last = text[paragraph.end - 1]
    return last == ":" or (last not in ".;" and bool(_GOES_ON.match(text, following[0].start)))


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
