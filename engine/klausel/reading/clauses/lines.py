"""The paragraphs that shape the tree, each with its number and heading."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby

from klausel.document import Document, Paragraph
from klausel.reading.clauses.cues import cue, is_only
from klausel.reading.clauses.headings import is_emphasised, is_prose, run_in_heading, whole_heading
from klausel.reading.clauses.numbers import DECIMAL, LARGEST_GAP, PLAIN, Number, parse_number

_LOOKED_AT = 600
_NO_HEADING = re.compile(r"\t|: \S|^[•☐☒\[-]|\d{3}|__")
_PAGE_NUMBER = re.compile(r"(?:\t|\.{4} ?|(?:\. ){3}|… ?)\d{1,4}$")


@dataclass(slots=True)
class Line:
    paragraph: Paragraph
    text: str
    """Of a long paragraph, only the start."""
    end: int
    """With its translation, if that stands beside it."""
    number: Number | None
    prose: bool
    emphasised: bool
    heading: str = ""
    headed: bool = False
    """It is a heading and nothing else."""
    continuing: "Line | None" = None
    """The next numbered line, if that continues a series."""

    @property
    def outline_level(self) -> int:
        return self.paragraph.level if self.paragraph.style == "heading" and self.headed else 0

    @property
    def look(self) -> tuple[int, bool, bool, bool]:
        return self.outline_level, self.paragraph.bold, self.paragraph.centred, self.heading.isupper()


def lines_of(document: Document) -> list[Line]:
    lines = _without_contents(_leading_language(document))
    lines = _with_headings(lines)
    _link_series(lines)
    return lines


def _link_series(lines: list[Line]) -> None:
    reached: dict[str, int] = {}
    previous = 0
    for index, line in enumerate(lines):
        if not (number := line.number):
            continue
        _settle_roman(lines[previous], number)
        steps = (reading.path[0] - reached[reading.scheme] for reading in number.readings if reading.scheme in reached)
        if not number.is_first and any(0 <= step <= LARGEST_GAP for step in steps):
            for earlier in lines[previous:index]:
                earlier.continuing = line
        reached |= {reading.scheme: reading.path[0] for reading in number.readings}
        previous = index


def _leading_language(document: Document) -> list[Line]:
    """Where two languages stand side by side, the left one gives the tree."""
    shares = Counter(paragraph.language for paragraph in document.paragraphs)
    bilingual = 4 * min(shares["de"], shares["en"]) > len(document.paragraphs)
    lines: list[Line] = []
    for paragraph in document.paragraphs:
        if paragraph.style in ("note", "contents"):
            continue
        if bilingual and lines and _translates(paragraph, lines[-1]):
            lines[-1].end = paragraph.end
            continue
        text = document.text[paragraph.start : min(paragraph.end, paragraph.start + _LOOKED_AT)]
        number = parse_number(text)
        rest = number.rest if number else text
        lines.append(Line(paragraph, text, paragraph.end, number, is_prose(rest), is_emphasised(paragraph, rest)))
    return lines


def _translates(paragraph: Paragraph, line: Line) -> bool:
    left, right = line.paragraph.cell, paragraph.cell
    if not left or not right or (line.number and not line.number.rest):
        return False
    beside = (left.table, left.row) == (right.table, right.row) and left.column < right.column
    return beside and paragraph.language != line.paragraph.language


def _without_contents(lines: list[Line]) -> list[Line]:
    """A table of contents is a run of short lines that have page numbers or come again further on."""
    keys = [_key(line) for line in lines]
    last = {key: index for index, key in enumerate(keys)}

    def is_entry(index: int) -> bool:
        line = lines[index]
        if not keys[index] or is_only("contents", line.text):
            return True
        return (last[keys[index]] > index and (not line.prose or line.text[-1].isdigit())) or bool(
            _PAGE_NUMBER.search(line.text[-12:])
        )

    kept: list[Line] = []
    for entries, indices in groupby(range(len(lines)), is_entry):
        run = [(lines[index], last[keys[index]] > index and bool(keys[index])) for index in indices]
        listed = [place for place, (line, again) in enumerate(run) if again and line.number]
        announced = next((place for place, (line, _) in enumerate(run) if is_only("contents", line.text)), None)
        is_contents = len(listed) >= 3 and not (
            kept and kept[-1].text.endswith(":") and kept[-1].prose and kept[-1].number
        )
        if entries and (is_contents or (announced is not None and sum(again for _, again in run) >= 2)):
            run = run[: listed[0] if announced is None else announced]
        kept += [line for line, _ in run]
    return kept


def _key(line: Line) -> str:
    """The number and first word, which an entry and its heading have in common."""
    word = re.search(r"[^\W\d_]+", line.number.rest if line.number else line.text)
    if not word:
        return ""
    if line.number:
        return f"{line.number.readings[0].path}{word[0].lower()}"
    return line.text.lower().rstrip("0123456789.… \t:")


def _with_headings(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    latest: list[Number] = []
    for index, line in enumerate(lines):
        before = kept[-1] if kept else None
        following = lines[index + 1] if index + 1 < len(lines) else None
        heading = whole_heading(line.paragraph, line.number.rest if line.number else line.text)
        if before and before.number and not before.number.rest and not before.headed and not line.number:
            if heading and not (line.paragraph.cell and before.number.scheme == PLAIN and not line.emphasised):
                before.heading, before.headed, before.end = heading, True, line.end
                continue
            if before.number.scheme == PLAIN:
                before.number = None
        if not line.number and not line.emphasised and heading[:1].islower():
            heading = ""
        if line.number and not _is_label(line, line.number, heading, before, following):
            line.number, heading = None, ""
        if line.number:
            line.headed = bool(heading) and _heads(line, line.number, before, following)
            line.heading = heading if line.headed else run_in_heading(line.number.rest)
        elif heading and _is_bare_heading(line, before, following):
            line.heading, line.headed = heading, True
        elif heading and line.paragraph.cell and not line.paragraph.cell.column:
            line.heading = heading  # The label of a row.
        elif not before and following and following.prose and not line.prose and line.text[-1].isalpha():
            line.heading, line.headed = line.text, True
        kept.append(line)
        if line.number and (inner := _inner_number(line.text, line.number)):
            if _only_repeats(line.number, inner, latest):
                line.number, line.heading, line.headed = inner, run_in_heading(inner.rest), False
            elif inner.is_first:
                _note(latest, line.number)
                kept.append(_split_off(line, line.number, inner))
        if kept[-1].number:
            _note(latest, kept[-1].number)
    return kept


def _inner_number(text: str, outer: Number) -> Number | None:
    """The "a)" of "3)a)" and the "(1)" of "§ 3 (1)"."""
    inner = parse_number(outer.rest)
    adjoins = inner and text.removeprefix(outer.text).lstrip(" ").startswith(inner.text)
    return inner if inner and adjoins and inner.text.endswith(")") else None


def _only_repeats(outer: Number, inner: Number, latest: list[Number]) -> bool:
    """In "3)b)" after "3)a)", and in "3)a)" after "3)", the "3)" opens nothing."""
    return any(outer.text == number.text for number in latest[-1 if inner.is_first else 0 :])


def _note(latest: list[Number], number: Number) -> None:
    """Keeps the latest number of each series, the very latest last."""
    latest[:] = [*(other for other in latest if other.scheme != number.scheme), number]


def _split_off(line: Line, outer: Number, inner: Number) -> Line:
    """Cuts "§ 3 (1) ..." after the first number, and returns the rest."""
    paragraph = replace(line.paragraph, start=line.paragraph.start + len(line.text) - len(outer.rest), level=0)
    rest = Line(paragraph, outer.rest, line.end, inner, line.prose, False, run_in_heading(inner.rest))
    line.heading, line.headed, line.end = "", False, line.paragraph.start + len(outer.text)
    return rest


def _is_label(line: Line, number: Number, heading: str, before: Line | None, following: Line | None) -> bool:
    """Tells clauses from "2 Schlüssel", "B. Meyer" and page numbers."""
    if line.paragraph.level or not any(reading.scheme in (PLAIN, "A.") for reading in number.readings):
        return True
    opens = bool(following and (following.prose or (following.number and following.number.scheme not in (PLAIN, "A."))))
    if number.scheme != PLAIN:
        return line.prose or line.emphasised or opens or len(number.text) > 2
    if not number.rest:
        return bool(line.paragraph.cell and following and following.emphasised and not following.number)
    in_list = bool(before and before.text.endswith(":") and before.number)
    if heading:
        return (line.emphasised or opens) and not in_list
    return line.text[len(number.text)] == "\t" and line.prose


def _heads(line: Line, number: Number, before: Line | None, following: Line | None) -> bool:
    """A short item of a list is no heading: a heading has something below it."""
    if line.emphasised or number.is_named:
        return True
    if not following or re.search(r"\t|: \S|\w{5}\. \w", number.rest):
        return False
    if below := following.number:
        deeper = below.scheme == DECIMAL and below.readings[0].path[:-1] == number.readings[0].path
        return deeper or below.is_named or (below.is_first and not line.text.endswith(":"))
    in_list = before and before.number and before.number.scheme == number.scheme and not before.headed
    return not (before and in_list and not before.prose and before.text[-1] not in ".,;")


def _is_bare_heading(line: Line, before: Line | None, following: Line | None) -> bool:
    if line.paragraph.style in ("heading", "title"):
        return True
    is_long_capitals = line.text.isupper() and len(line.text) > 60
    if not following or is_long_capitals or line.paragraph.cell or _NO_HEADING.search(line.text):
        return False
    if cue("salutation").match(line.text):
        return False
    previous = before.text if before else "."
    if not (following.prose or following.number or following.text.startswith(("•", "- "))):
        # In a form or term sheet, a heading stands above entries such as "Beginn: 1. Mai".
        heads_entries = ": " in following.text and (line.text.isupper() or ": " in previous)
        return heads_entries or (line.paragraph.bold and previous.endswith("."))
    if before and before.prose and previous[-1] not in '.!?)"“”:' and len(previous) < _LOOKED_AT:
        return False
    if before and before.number and previous.endswith(":"):
        return False
    return line.emphasised or not line.text.endswith(":") or (following.prose and line.text.count(" ") < 3)


def _settle_roman(line: Line, following: Number) -> None:
    """After "(h)", "(i)" is a letter, unless "(ii)" comes next."""
    number = line.number
    if number and len(number.readings) > 1 and number.readings[0].is_first:
        second = following.readings[0]
        if second.scheme == number.scheme and second.path == (2,):
            line.number = Number(number.text, number.rest, number.readings[:1])
