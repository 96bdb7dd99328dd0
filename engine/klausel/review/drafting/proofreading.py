"""Runs the drafting checks, and turns what they find into findings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Literal

from klausel.document import Document, Span
from klausel.report import CheckRun, Finding, Report
from klausel.review.drafting import accounts, arithmetic, blanks, dates, hints, references, spelled
from klausel.review.drafting.draft import Draft, Slip, UncheckableError
from klausel.review.drafting.kinds import Kind, kinds

_CHECKS: Mapping[str, Callable[[Draft], Iterable[Slip]]] = {
    "words_against_digits": spelled.contradictions,
    "wrong_sum": arithmetic.miscalculations,
    "dangling_reference": references.dangling,
    "blank_left": blanks.unfilled,
    "alternative_left": blanks.unchosen,
    "wrong_iban": accounts.invalid_ibans,
    "impossible_date": dates.impossible,
    "date_order": dates.conflicts,
    "unused_definition": hints.unused_definitions,
    "missing_clause": hints.missing_clauses,
}
_DOUBTFUL_PAGES = ("ocr", "ocr_doubtful", "ocr_layer", "undecodable")


def proofread(document: Document, report: Report, switched_off: frozenset[str]) -> tuple[list[Finding], list[CheckRun]]:
    draft = Draft(document, report)
    findings: list[Finding] = []
    runs = []
    for kind in kinds():
        status: Literal["checked", "switched_off", "value_missing"] = "switched_off"
        if kind.name not in switched_off:
            try:
                findings += [_finding(kind, slip, document) for slip in _CHECKS[kind.name](draft)]
                status = "checked"
            except UncheckableError:
                status = "value_missing"
        runs.append(CheckRun(kind.name, kind.title.en, kind.title.de, status))
    return sorted(findings, key=lambda finding: finding.start), runs


def _finding(kind: Kind, slip: Slip, document: Document) -> Finding:
    place, *related = (Span(place.start, place.end) for place in (slip.place, *slip.related))
    wording = (kind.title.en, kind.title.de, slip.message.en, slip.message.de)
    finding = Finding(kind.category, kind.name, place.start, place.end, *wording, tuple(related), weight=kind.weight)
    if not any(_may_be_misread(span, document) for span in (place, *related)):
        return finding
    return replace(
        finding,
        category="hint",
        weight=1,
        message=f"{finding.message} This page may have been misread: check the original.",
        message_de=f"{finding.message_de} Diese Seite kann falsch gelesen worden sein: Prüfen Sie das Original.",
    )


def _may_be_misread(span: Span, document: Document) -> bool:
    if document.page_map is None:
        return False
    page = int(document.page_map.pages[span.start]) + 1
    return any(notice.kind in _DOUBTFUL_PAGES and page in notice.pages for notice in document.notices)
