"""What comes before the terms: title, party block and preamble."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from klausel.reading.clauses.cues import cue, either, is_only
from klausel.reading.clauses.lines import Line
from klausel.reading.clauses.numbers import DECIMAL, Number

_TITLE_LINES = 15
_PARTY_LINES = 30
_LOOSE_SENTENCES = 3


@dataclass(frozen=True, slots=True)
class Front:
    """Indices of lines."""

    title: int | None
    parties: range
    preamble: range
    """Empty or not, it ends where the terms begin."""


def find_front(lines: Sequence[Line]) -> Front:
    title = _title(lines)
    start = _terms_or_preamble(lines, title)
    first = next((i for i in range(start) if i != title and _concerns_parties(lines[i])), start)
    if title is not None and first < title and not any(_lists_parties(line) for line in lines[first:title]):
        first = next((i for i in range(title + 1, start) if _concerns_parties(lines[i])), start)  # A letterhead.
    if title is not None and first > title:
        first = next((i for i in range(title + 1, first) if _lists_parties(lines[i])), first)
    parties = range(first, title if title is not None and first < title else start)
    return Front(title, parties, range(start, _preamble_end(lines, start)))


@cache
def _title_word() -> re.Pattern[str]:
    return re.compile(rf"{either('title')}\b")


@cache
def _list_opener() -> re.Pattern[str]:
    return re.compile(rf"\b{either('parties_follow')}[ :,]*$")


def _title(lines: Sequence[Line]) -> int | None:
    for index, line in enumerate(lines[:_TITLE_LINES]):
        if line.paragraph.style == "title":
            return index
        if _names_contract(line):
            # Alone above a few sentences, it is the heading of a clause.
            return index if line.emphasised or not 1 < len(lines) <= _LOOSE_SENTENCES else None
        begins_terms = line.number or any(following.prose for following in lines[index + 1 : index + 2])
        names_parties = any(map(_concerns_parties, lines[index : index + (1 if line.number else 2)]))
        if line.headed and begins_terms and not names_parties:
            break
    if len(lines) < 2 or (first := lines[0]).number or first.prose or _concerns_parties(first):
        return None
    looks = [line.look for line in lines[1:] if line.headed]
    stands_out = first.emphasised and bool(looks) and first.look not in looks
    return 0 if not _starts_preamble(first) and (stands_out or _lists_parties(lines[1])) else None


def _names_contract(line: Line) -> bool:
    in_table = line.paragraph.cell and line.paragraph.cell.row > 1
    if line.number or line.prose or in_table or line.text[0].islower() or line.text[-1] in ",:":
        return False
    is_file_name = re.search(r"\w\.(?:docx?|html?|pdf|txt)\b", line.text)
    return bool(_title_word().search(line.text)) and not is_file_name and not _lists_parties(line)


def _lists_parties(line: Line) -> bool:
    return bool(_list_opener().search(line.text) or cue("parties_start").match(line.text))


def _defines_party(line: Line) -> bool:
    label = re.split(r"[:\t]", line.text, maxsplit=1)[0]
    labels = [label, *re.findall(r"\(([^()]{4,30})\)", line.text)]
    return (
        _lists_parties(line)
        or any(is_only("role", text) for text in labels)
        or bool(cue("party_definition").search(line.text))
    )


def _concerns_parties(line: Line) -> bool:
    return _defines_party(line) or bool(cue("party").search(line.text)) or (line.prose and " between " in line.text)


def _starts_preamble(line: Line) -> bool:
    if line.number:
        return not line.number.is_named and bool(cue("recital").match(line.number.rest))
    return is_only("preamble", line.text.partition(" / ")[0]) or bool(cue("recital").match(line.text))


def _terms_or_preamble(lines: Sequence[Line], title: int | None) -> int:
    """The first line after the party block."""
    opener = next((i for i, line in enumerate(lines[:_PARTY_LINES]) if _lists_parties(line) and not line.prose), -1)
    numbered = any(line.number and line.headed for line in lines)
    sentences: list[int] = []
    party: Number | None = None
    agreed = False
    for index, line in enumerate(lines):
        if title is not None and index <= title:
            continue
        if _starts_preamble(line) and index > opener:
            return index
        if line.number and (line.headed or index > opener):
            if agreed or not _is_party_item(line, line.number, lines[index - 1] if index else None, party):
                return sentences[0] if sentences and line.number.text.islower() else index
            party = line.number
        elif line.headed and index > opener and _heads_terms(lines, index, numbered):
            return index
        elif cue("terms_follow").search(line.text):
            agreed = True
            sentences.clear()
        elif index <= opener or (
            not agreed and (_defines_party(line) or (not sentences and _introduces(lines, index)))
        ):
            sentences.clear()
        elif line.prose:
            sentences.append(index)
            if len(sentences) == _LOOSE_SENTENCES and not numbered:
                break
    return sentences[0] if sentences else len(lines)


def _introduces(lines: Sequence[Line], index: int) -> bool:
    return _concerns_parties(lines[index]) and not (
        index and lines[index - 1].prose and lines[index - 1].text.endswith(".")
    )


def _is_party_item(line: Line, number: Number, before: Line | None, previous: Number | None) -> bool:
    if number.is_named or number.scheme == DECIMAL or (is_only("role", line.heading) and line.headed):
        return False
    if previous and previous.scheme == number.scheme and not number.is_first:
        return True
    names_party = bool(cue("party").search(number.rest[:80]))
    if before and _list_opener().search(before.text):
        return names_party or not line.headed or len(before.text) < 20 or "," in number.rest
    is_sentence = cue("verb").search(number.rest) or number.rest.endswith(".")
    return names_party and not line.headed and not is_sentence


def _heads_terms(lines: Sequence[Line], index: int, numbered: bool) -> bool:
    line = lines[index]
    following = lines[index + 1] if index + 1 < len(lines) else None
    if not following or _concerns_parties(line) or _lists_parties(following):
        return False
    if line.outline_level:
        return following.prose or following.headed or not _concerns_parties(following)
    names_party = cue("role").search(line.text) or _concerns_parties(following)
    has_entries = ": " in following.text and not names_party
    if numbered or not (following.prose or following.number or has_entries):
        return False
    seen_parties = any(_concerns_parties(earlier) for earlier in lines[max(0, index - _PARTY_LINES) : index])
    closes_parties = cue("terms_follow").search(following.text) and not following.text.endswith(".")
    return not closes_parties and (index == 0 or seen_parties or not _defines_party(following))


def _preamble_end(lines: Sequence[Line], start: int) -> int:
    if start == len(lines) or not _starts_preamble(lines[start]):
        return start
    numbered_later = any(line.number and line.heading and line.number.is_first for line in lines[start + 1 :])
    agreed = False
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if line.number and line.number.readings[0].path[0] and not _starts_preamble(line):
            counts_terms = line.number.scheme in ("1.", DECIMAL) and not numbered_later
            if agreed or line.heading or line.number.is_named or counts_terms:
                return index
        if not line.number and not _starts_preamble(line):
            if cue("terms_follow").search(line.text):
                agreed = True
            elif (line.headed and not numbered_later) or (agreed and line.prose):
                return index
    return min(start + 2, len(lines))
