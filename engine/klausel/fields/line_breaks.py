"""Mends sentences that a page break or a hard line break has cut in two. Offsets stay the same."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from klausel.document import Document, Paragraph
from klausel.entities.merging import settle
from klausel.entities.rules import dates, money, periods
from klausel.entities.scanner import scan
from klausel.report import Entity

LONG_LINE, FULL_LINE = 50, 90
LONGEST_VALUE = 40
LEAST_WRAPPED_LINES = 8

NUMBERING = re.compile(r"\s*(?:(?:§ ?\d+|\(?\w{1,2}\)|\d{1,2}(?:\.\d{1,2}){0,2}\.?|[IVX]+\.|[a-z]\.|[-•*·])\s+)+")
_NEW_LINE = re.compile(r"(?:und|and|Für|By)\b|[-•_*]|[^\n.,:]{2,40}[:\t]|[^\n.,]{2,30}, (?:den |am )?\d")
_LOWER_CASE = re.compile(r"[a-zäöü]{2,}\b(?![.)])")


def rejoined(document: Document, text: str, entities: list[Entity]) -> tuple[str, list[Paragraph], list[Entity]]:
    """The text and paragraphs without such breaks, and the entities with the values that ran across them."""
    wrapped = _is_wrapped(document.paragraphs, text)
    joined, characters, line_ends = list(document.paragraphs[:1]), list(text), []
    for above, below in pairwise(document.paragraphs):
        if above.style == below.style == "body" and above.cell == below.cell and _is_cut(text, above, below, wrapped):
            joined[-1] = replace(joined[-1], end=below.end)
            characters[above.end] = " "
            line_ends.append(replace(above, start=max(above.start, above.end - LONGEST_VALUE)))
        else:
            joined.append(below)
    mended = "".join(characters)
    values = scan(replace(document, paragraphs=tuple(line_ends)), mended, [*dates.RULES, *periods.RULES, *money.RULES])
    cut = [value for value in values if "\n" in text[value.start : value.end]]
    return mended, joined, settle(len(text), cut, entities) if cut else entities


def _is_wrapped(paragraphs: Sequence[Paragraph], text: str) -> bool:
    """Whether lines end where the page did, so that many begin within a sentence."""
    following = [below for above, below in pairwise(paragraphs) if above.end - above.start > LONG_LINE]
    within = sum(bool(_LOWER_CASE.match(text, below.start)) for below in following)
    return within >= max(LEAST_WRAPPED_LINES, len(following) / 4)


def _is_cut(text: str, above: Paragraph, below: Paragraph, wrapped: bool) -> bool:
    length, last_words = above.end - above.start, text[max(above.start, above.end - 20) : above.end]
    if wrapped and length > LONG_LINE / 2 and _LOWER_CASE.match(text, below.start):
        return True
    if length <= LONG_LINE:
        return False
    mid_sentence = re.search(r" [a-zäöü]+$", last_words)
    if _NEW_LINE.match(text, below.start) or NUMBERING.match(text, below.start):
        # As in "for two | (2) years", but not in "; and | (2) the rest".
        return bool(wrapped and mid_sentence and mid_sentence[0] not in (" and", " or", " und", " oder"))
    is_title = text[above.start : above.end].isupper() and not text[below.start : below.end].isupper()
    full = length > FULL_LINE or (wrapped and not is_title)
    return bool(mid_sentence or (full and re.search(r"[\w,&)”]$", last_words)))
