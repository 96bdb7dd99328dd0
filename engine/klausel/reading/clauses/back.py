"""What comes after the terms: signatures and annexes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from klausel.reading.clauses.cues import cue, either, is_only
from klausel.reading.clauses.lines import Line

_RULE = re.compile(r"[_.…\s-]{8,}")
_LEAD_IN = 8
_LONG = 150


@dataclass(frozen=True, slots=True)
class Annex:
    number: str
    heading: str


@cache
def _annex() -> re.Pattern[str]:
    numeral = r"(?:N[or]\.? ?)?[\"“]?(?:\d{1,3}[a-z]?|[IVX]{1,5}|[A-Z]\d?)(?:[.-]\d{1,2})*(?:\(\w{1,3}\))?[\"”]?"
    return re.compile(rf"({either('annex')}(?: ?{numeral})?)(?:$|\s*[:.–—-]\s*|\s+)")


@cache
def _place_and_date() -> re.Pattern[str]:
    blank = r"[_.…]{3,}|\[[^]]*\]|\{.*\}"
    date = (
        rf"\d\d?\. ?\d\d?\. ?\d{{2,4}}|\d{{4}}-\d\d-\d\d|(?:\d\d?\.? )?{either('month')}\.? (?:\d\d?, )?\d{{4}}|{blank}"
    )
    place = rf"[A-ZÄÖÜ][^\s:,]*(?: [^\s:,]+){{0,3}}|{blank}"
    return re.compile(rf"(?:{place})(?: ?, ?(?:(?:den|am|im|d\.) ?)?| den )(?:{date})\.?(?:$|\t| _| [A-ZÄÖÜ]\w+, )")


def annex_at(lines: Sequence[Line], index: int) -> Annex | None:
    """The annex that starts at a line. An entry in a list of annexes starts none."""
    line = lines[index]
    annex = _annex_heading(line)
    if not annex or index + 1 == len(lines) or (line.continuing and line.continuing.headed and not line.emphasised):
        return None
    before, following = lines[index - 1], lines[index + 1]
    listed = _annex_heading(before)
    if _annex_heading(following) or _opens_signatures(lines, index + 1) or (before.text.endswith(":") and before.prose):
        return None
    if listed and listed.number < annex.number and before.emphasised == line.emphasised:
        return None
    if not annex.heading and not following.number and not following.prose and not following.text[0].islower():
        return Annex(annex.number, following.text)
    return annex


def _annex_heading(line: Line) -> Annex | None:
    found = _annex().match(line.text)
    if not found or len(line.text) > _LONG:
        return None
    rest = line.text[found.end() :]
    if not line.emphasised and (cue("verb").search(rest) or rest.endswith((".", ",", ";"))):
        return None
    has_number = not is_only("annex", found[1])
    in_table = line.paragraph.cell and not line.outline_level
    if not has_number and (
        in_table
        or (rest and not found[0].strip().endswith((":", "–", "-")) and not rest.lower().startswith(("zu", "to ")))
    ):
        return None
    return Annex(found[1], rest)


def signatures_in(lines: Sequence[Line]) -> list[range]:
    """The blocks of signatures in the terms or in one annex."""
    blocks: list[range] = []
    index = 1
    while index < len(lines):
        if _opens_signatures(lines, index):
            start = _with_lead_in(lines, index, blocks[-1].stop if blocks else 0)
            index = next((i for i in range(index + 1, len(lines)) if _resumes_terms(lines, i)), len(lines))
            blocks.append(range(start, index))
        index += 1
    return blocks


def _opens_signatures(lines: Sequence[Line], index: int) -> bool:
    line = lines[index]
    if line.number or line.continuing:
        return False
    if cue("signatures").match(line.text):
        return True
    following = lines[index + 1 : index + 4]
    if len(line.text) > _LONG or sum(len(other.text) > _LONG for other in following) > 1:
        return False
    if _RULE.fullmatch(line.text):
        return bool(
            following and not following[0].prose and cue("role").search(following[0].text) and not following[0].number
        )
    captions = line.text.split("\t")
    return bool(_place_and_date().match(line.text)) or (
        len(captions) == 2 and all(is_only("role", c) for c in captions)
    )


def _with_lead_in(lines: Sequence[Line], index: int, limit: int) -> int:
    """Names and captions may stand between the last sentence and the first cue."""
    start, cell = index, lines[index].paragraph.cell
    for earlier in range(index - 1, max(limit, index - _LEAD_IN), -1):
        line = lines[earlier]
        if lines[index].prose or line.prose or line.number or line.text[0] in "•-☐☒" or _annex().match(line.text):
            break
        same_table = cell and line.paragraph.cell and line.paragraph.cell.table == cell.table
        if same_table or _RULE.fullmatch(line.text) or cue("role").search(line.text) or cue("party").search(line.text):
            start = earlier
    return start


def _resumes_terms(lines: Sequence[Line], index: int) -> bool:
    line = lines[index]
    following = lines[index + 1] if index + 1 < len(lines) else None
    if line.number:
        return line.number.is_first and (
            len(line.text) > _LONG or (line.headed and bool(following and (following.prose or following.number)))
        )
    if not following or not line.headed or not line.emphasised or cue("party").search(line.text):
        return False
    return (following.prose and len(following.text) > _LONG) or bool(following.number and following.headed)
