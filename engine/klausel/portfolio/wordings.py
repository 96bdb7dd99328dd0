"""Cuts a contract into the clauses that are compared, and takes out what is filled in."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from klausel.document import Document, Span
from klausel.entities.scanner import plain_text
from klausel.messages import Language
from klausel.portfolio.table import PLACEHOLDER, Wording
from klausel.report import Clause, Report

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_NAMES = ("PER", "ORG", "LOC")
_BETWEEN_NAMES = re.compile(r",? ?| (?:und|and|in) ")
_WORDING = ("DURATION", "PERCENT", "REF")
"""Another period, rate or statute always makes another clause."""


def find_wordings(document: Document, report: Report, language: Language) -> Iterator[Wording]:
    """One for each clause that is at the top level or has a heading, up to the next such clause."""
    text = plain_text(document).replace(PLACEHOLDER, "?")
    blanks = _blanks(text, report)
    starts = [blank.start for blank in blanks]
    heads = [clause for clause in report.clauses if clause.level == 1 or clause.heading]
    for clause, following in zip(heads, [*heads[1:], None], strict=False):
        end = min(clause.end, following.start) if following else clause.end
        start = _after_heading(text, clause, end)
        if clause.kind in ("title", "parties", "signatures") or not text[start:end].strip():
            continue
        pattern, fillings = _masked(
            text, Span(start, end), blanks[bisect_left(starts, start) : bisect_left(starts, end)]
        )
        findings = tuple(
            (finding.kind, finding.title_de if language == "de" else finding.title, finding.decision == "open")
            for finding in report.findings
            if clause.start <= finding.start < end and finding.start < finding.end
        )
        label = f"{clause.number} {clause.heading}".strip()
        yield Wording(label, clause.heading, clause.start, end, pattern, fillings, findings)


def _after_heading(text: str, clause: Clause, end: int) -> int:
    """Renumbering makes no variant."""
    head = re.compile(rf"\s*(?:{re.escape(clause.number)})?\W*?(?:{re.escape(clause.heading)})[.:]?\s*")
    match = head.match(text, clause.start, end)
    return match.end() if match else clause.start


def _blanks(text: str, report: Report) -> list[Span]:
    """Names, dates, amounts, other figures and a template's filled blanks, in reading order and without overlaps."""
    offers: list[tuple[int, int, str | None]] = [
        *((slot.start, slot.end, slot.type) for slot in report.slots if slot.text),
        *((e.start, e.end, e.type) for e in report.entities if e.type not in ("XREF", "OTH")),
        *((*match.span(), None) for match in _FIGURE.finditer(text)),
    ]
    blanks: list[Span] = []
    done, after_name = 0, False
    for start, end, kind in sorted(offers, key=lambda offer: (offer[0], -offer[1])):
        if start < done:
            continue
        # An address is two or three entities, and a couple two.
        if after_name and kind in _NAMES and _BETWEEN_NAMES.fullmatch(text, done, start):
            start = blanks.pop().start
        if kind not in _WORDING:
            blanks.append(Span(start, end))
        done, after_name = end, kind in _NAMES
    return blanks


def _masked(text: str, body: Span, blanks: Sequence[Span]) -> tuple[str, tuple[str, ...]]:
    starts, ends = [body.start, *(blank.end for blank in blanks)], [*(blank.start for blank in blanks), body.end]
    pattern = PLACEHOLDER.join(text[start:end] for start, end in zip(starts, ends, strict=True))
    return " ".join(pattern.split()), tuple(" ".join(text[blank.start : blank.end].split()) for blank in blanks)
