"""Finds a passage again in a text that another reader, or an edit, has changed."""

import re
from array import array
from dataclasses import dataclass
from functools import cached_property

from klausel.document import Span

CONTEXT = 50
ENOUGH = 60
"""So many characters of quotation and context must agree, which for a short value takes both sides."""
# Readers differ in white space and in the hyphens at line ends.
_SIGNIFICANT = re.compile(r"[^\s-]+")


@dataclass(frozen=True, slots=True)
class Anchor:
    before: str
    quotation: str
    after: str
    twins: int = 1
    """How often the text has this quotation in this context."""
    twin: int = 0
    """Which of those is meant."""
    unique: bool = False
    """Whether the quotation stands nowhere else, in any context."""


class Haystack:
    def __init__(self, text: str) -> None:
        self.text = text

    def anchor(self, span: Span) -> Anchor:
        first = max(span.start - CONTEXT, 0)
        before, after = self.text[first : span.start], self.text[span.end : span.end + CONTEXT]
        quotation = self.text[span.start : span.end]
        starts = _occurrences(before + quotation + after, self.text)
        unique = self.text.count(quotation) == 1
        return Anchor(before, quotation, after, len(starts), starts.index(first), unique)

    def find(self, anchor: Anchor, *, edited: bool = False) -> Span | None:
        """None where the place is gone or in doubt. Unless the file was edited, a unique quotation needs no context."""
        if not anchor.before and not anchor.quotation:
            return Span(0, 0)
        return self._verbatim(anchor) or self._closest(anchor, edited)

    def _verbatim(self, anchor: Anchor) -> Span | None:
        starts = _occurrences(anchor.before + anchor.quotation + anchor.after, self.text)
        if len(starts) != anchor.twins:
            return None
        start = starts[anchor.twin] + len(anchor.before)
        return Span(start, start + len(anchor.quotation))

    def _closest(self, anchor: Anchor, edited: bool) -> Span | None:
        before, quotation, after = map(_squeezed, (anchor.before, anchor.quotation, anchor.after))
        if not quotation:
            # What never stood in the text, such as a missing clause, needs no place.
            return None if anchor.quotation else Span(0, 0)
        text, offsets = self._squeezed
        agreement = {
            start: _agreeing(before[::-1], text[max(start - CONTEXT, 0) : start][::-1])
            + _agreeing(after, text[start + len(quotation) : start + len(quotation) + CONTEXT])
            for start in _occurrences(quotation, text)
        }
        most = max(agreement.values(), default=0)
        best = [start for start, agreeing in agreement.items() if agreeing == most]
        stands = most >= min(ENOUGH - len(quotation), len(before) + len(after))
        if len(best) != anchor.twins or not (stands or (anchor.unique and len(agreement) == 1 and not edited)):
            return None
        start = best[anchor.twin]
        return Span(offsets[start], offsets[start + len(quotation) - 1] + 1)

    @cached_property
    def _squeezed(self) -> tuple[str, "array[int]"]:
        """The significant characters, and where each stands."""
        offsets = array("l")
        for match in _SIGNIFICANT.finditer(self.text):
            offsets.extend(range(*match.span()))
        return _squeezed(self.text), offsets


def _squeezed(text: str) -> str:
    return "".join(_SIGNIFICANT.findall(text))


def _agreeing(one: str, other: str) -> int:
    """The length of their common beginning."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def _occurrences(part: str, text: str) -> list[int]:
    starts = [text.find(part)]
    while starts[-1] >= 0:
        starts.append(text.find(part, starts[-1] + 1))
    return starts[:-1]
