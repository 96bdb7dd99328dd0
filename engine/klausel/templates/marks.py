"""Finds the places that a document marks for filling in, by any convention."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from typing import Literal

from klausel.document import Document, Paragraph, Span
from klausel.entities.cues import either, words

TICK = r"[☐□❏❑▢◻○☒☑⊠✓✔✗✘]|\[ *[xX] *\]|\[ +\]|\( +\)|\( *X *\)|\( x \)"
TICKED = re.compile("[xX☒☑⊠✓✔✗✘]")
_LINE = r"(?:_(?:[ ]?_(?!_))++(?!_)|_{2,}|[.…]*…[.…]*|\.{4,}|(?<![\w.])\.{3}|\.(?: \.){3,})"
_CONDITION_END = r"\{\{?\s*(?:/[^{}\n]*|END-(?:IF|FOR)[^{}\n]*)\}\}?|\{%[^%\n]*?\bend\w+\s*%\}"
_CONDITION = r"\{\{?\s*(?:[#^]|IF |FOR )[^{}\n]*\}\}?|\{%[^%\n]*%\}"
_NAMED = r"""
    \{\{[^{}\n]{1,120}\}\} | \$?\{[^{}\n]{1,120}\} | \[\[[^\[\]\n]{1,120}\]\]
  | \[(?!\d{1,3}\]|sic\b)(?:[^\[\]\n]|\[[^\[\]\n]{1,200}\]){1,600}\]
  | (?:(?<![\w-])|(?<=\w--))(?:--|––)[^\W\d](?:(?!--)[\w ./-]){0,60}(?<!\ )(?:--|––)
  | <<[^<>\n]{1,80}>> | <[^\W\d][^<>@:\n]{1,60}> | %[A-Z][A-Z_]{1,40}%
  | (?<![\w.,!?])«[^«»\n]{1,80}»
"""
_STAND_IN = (
    r"\b(?:(?:[xX]{2,4}|TT|DD|MM|YYYY|JJJJ)[./-]){2}(?:[xX]{2,4}|TT|DD|YY|YYYY|JJ|JJJJ|20[xX]{2})\b|\b[xX]{3,}\b"
)
LONGEST_LABEL = 5


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    kind: Literal["text", "tick", "choice", "opening", "closing", "alternative", "instruction"] = "text"
    placeholder: str = ""


def find_marks(document: Document) -> list[Mark]:
    """In order and without overlaps. The conventions come in order of precedence."""
    taken = bytearray(len(document.text) + 1)
    marks = []
    for mark in (*_controls(document), *written_marks(document.text), *_choices(document.text)):
        if not any(taken[mark.start : mark.end]):
            taken[mark.start : mark.end] = b"\1" * (mark.end - mark.start)
            marks.append(mark)
    marks += [Mark(label.end, label.end) for label in _bare_labels(document) if not taken[label.end - 1]]
    return sorted(marks, key=lambda mark: mark.start)


def written_marks(text: str) -> list[Mark]:
    marks = []
    for found in _pattern().finditer(text):
        start, end = found.span()
        if found.lastgroup == "named":
            name = found[0].strip("{}[]«»<>$%-–_.…●•* ")
            if found[0][0] != "«" or not _is_quotation(text, found):
                marks.append(Mark(start, end, placeholder=name))
        elif found.lastgroup == "capitals":
            marks.append(Mark(start, end, placeholder=found[0]))
        elif found.lastgroup in ("tick", "opening", "closing", "alternative", "instruction"):
            marks.append(Mark(start, end, found.lastgroup))  # type: ignore[arg-type]
        else:
            marks.append(Mark(start, end))
    return marks


def find_options(document: Document, marks: list[Mark]) -> list[tuple[Span, ...]]:
    """Conditional passages, runs of paragraphs with a tick box, and paragraphs with their marked alternative."""
    options: list[tuple[Span, ...]] = []
    opened = []
    for mark in marks:
        if mark.kind == "opening":
            opened.append(mark.end)
        elif mark.kind == "closing" and opened:
            options.append((Span(opened.pop(), mark.start),))
    kinds = {mark.start: mark.kind for mark in marks}
    ticks = [mark.start for mark in marks if mark.kind == "tick"]

    def boxes(paragraph: Paragraph) -> list[int]:
        return ticks[bisect_left(ticks, paragraph.start) : bisect_left(ticks, paragraph.end)]

    for has_boxes, run in groupby(document.paragraphs, lambda paragraph: bool(boxes(paragraph))):
        if has_boxes:
            options.append(tuple(Span(*ends) for line in run for ends in pairwise([*boxes(line), line.end])))
    options += [
        (Span(first.start, first.end), Span(second.start, second.end))
        for first, second in pairwise(document.paragraphs)
        if kinds.get(second.start) == "alternative"
    ]
    return options


@cache
def _pattern() -> re.Pattern[str]:
    capitals = either(word.upper() for word in words("blanks", "stand_ins"))
    return re.compile(
        rf"(?P<tick>{TICK})|(?P<closing>{_CONDITION_END})|(?P<opening>{_CONDITION})"
        rf"|(?P<instruction>[\[(]\*? ?(?i:{either(words('blanks', 'strike_out'))})[\w !]{{0,30}}[\])])"
        rf"|(?P<named>(?x:{_NAMED}))"
        rf"|(?P<alternative>(?im:^{either(words('blanks', 'alternatives'))}(?: \w)?:))"
        # A date or an amount may be ruled in parts: "__.__.20__", "___,__" and "___,00".
        rf"|{_LINE}(?:[.,/](?:20)?_{{2,6}}(?!_)|,00\b)*|{_STAND_IN}"
        rf"|(?P<capitals>(?<![A-Z] )\b{capitals}(?: {capitals})*\b(?!:| [A-Z]{{2}}))"
    )


def _is_quotation(text: str, found: re.Match[str]) -> bool:
    """Swiss drafting quotes its defined terms with the marks that Word shows around a merge field."""
    before, after = text[max(found.start() - 40, 0) : found.start()], text[found.end() : found.end() + 12]
    announced = re.search(rf"\b(?i:{either(words('blanks', 'defining'))})(?: [a-z]+){{0,2}}:? $", before)
    return bool(announced) or after.startswith((" genannt", " bezeichnet"))


def _controls(document: Document) -> list[Mark]:
    """A field's prompt names it where the file's own name for it says nothing."""
    texts = [control for control in document.controls if control.kind == "text"]
    values = [document.text[control.start : control.end] for control in texts if control.filled]
    # A form that has been filled in is a draft: its values are wording, so that a change in them shows.
    is_filled_in = 2 * len(values) > len(texts) and any(re.search(r"\d\d", value) for value in values)
    marks = []
    for control in document.controls:
        if is_filled_in and control.filled and control.kind == "text":
            continue
        shown = "" if control.filled else document.text[control.start : control.end].strip("{}[]«»<>$_.… ")
        name = next((name for name in (control.name, shown) if not _is_meaningless(name)), "")
        marks.append(Mark(control.start, control.end, "tick" if control.kind == "checkbox" else "text", name))
    return marks


def _is_meaningless(name: str) -> bool:
    return re.fullmatch(rf"(?i)[\W\d_]*|{either(words('blanks', 'field_names'))}(?:[\W\d_].*)?", name) is not None


def _choices(text: str) -> list[Mark]:
    """Words joined by a slash, where they read as alternatives or the form says to strike one out."""
    to_strike = re.search(rf"(?i){either(words('blanks', 'strike_out'))}", text) is not None
    marks = []
    for found in re.finditer(r"(?<![\w/.@-])[^\W\d_]{2,40}(?: ?/ ?[^\W\d_]{2,40})+(?![\w/@]|\.\w)(?: ?\*+\)?)?", text):
        options = re.findall(r"\w+", found[0].casefold())
        alike = len({option[:4] for option in options}) == 1 or len({option[-4:] for option in options}) == 1
        listed = set(options) <= set(words("blanks", "choices"))
        if (to_strike or alike or listed or "*" in found[0]) and not set(options) & set(words("blanks", "no_choices")):
            marks.append(Mark(*found.span(), "choice", "/".join(re.findall(r"\w+", found[0]))))
    return marks


def _bare_labels(document: Document) -> list[Paragraph]:
    """Labels with nothing after them: one of several in a row, or one beside an empty cell."""
    paragraphs = document.paragraphs

    def is_label(index: int) -> bool:
        text = document.text[paragraphs[index].start : paragraphs[index].end] if 0 <= index < len(paragraphs) else ""
        return text.endswith(":") and len(text.split()) <= LONGEST_LABEL and not text[0].islower()

    labels = []
    for index, paragraph in enumerate(paragraphs):
        cell, last = paragraph.cell, index + 1 == len(paragraphs)
        following = None if last else paragraphs[index + 1].cell
        ends_row = cell is not None and (
            following is None or (following.table, following.row) != (cell.table, cell.row)
        )
        in_list = is_label(index - 1) and ":" in document.text[paragraph.end : paragraph.end + 30]
        if is_label(index) and (
            last or is_label(index + 1) or in_list or (ends_row and cell is not None and cell.column == 0)
        ):
            labels.append(paragraph)
    return labels
