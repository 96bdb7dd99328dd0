"""Turns an analysis into a row of the table."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import cast, get_args

from klausel.document import Document
from klausel.export.request import Request
from klausel.export.wording import Term, quoted, show_field, standing_findings, template_label, terms, type_label
from klausel.messages import Language
from klausel.models import ContractModel
from klausel.places import clause_label
from klausel.portfolio.packing import pack
from klausel.portfolio.table import Cell, Column, Row, Scale
from klausel.portfolio.wordings import find_wordings
from klausel.report import Money, Report, Value
from klausel.review.measures import days, monthly


def make_row(
    path: Path, name: str, document: Document, report: Report, model: ContractModel, language: Language
) -> Row:
    report = replace(report, file=name)
    request = Request([report], {report.model: model}, language)
    cells = dict(_review_cells(report, request))
    for term in terms(report, request):
        scale = cast("Scale", term.kind if term.kind in get_args(Scale) else "text")
        cells[Column(term.key, term.label, scale)] = _term_cell(term, scale, report, request)
    return Row(
        path,
        name,
        hashlib.sha256("".join(report.text.split()).encode()).hexdigest(),
        report.reviewed,
        any(finding.category != "hint" for finding in standing_findings(report)),
        tuple(cells),
        {column.key: cell for column, cell in cells.items()},
        pack(report),
        pack(tuple(find_wordings(document, report, language))),
    )


def _review_cells(report: Report, request: Request) -> Iterator[tuple[Column, Cell]]:
    say = request.say
    state = say("reviewed", "geprüft") if report.reviewed else say("open", "offen")
    yield Column("#review", say("Review", "Prüfung")), Cell(state, state="confirmed" if report.reviewed else "stated")
    yield Column("#findings", say("Findings", "Befunde"), "number"), _findings_cell(report, request)
    if match := report.template:
        percent = int(100 * match.degree)
        differing = say(f"deviations: {len(report.deviations)}", f"Abweichungen: {len(report.deviations)}")
        text = f"{percent} %, {differing if match.fits else say('does not fit', 'passt nicht')}"
        start, end = (report.deviations[0].start, report.deviations[0].end) if report.deviations else (0, 0)
        detail = template_label(match.name, request)
        yield Column("#template", say("Template", "Vorlage"), "number"), Cell(text, percent, start, end, detail=detail)
    yield Column("#type", say("Contract type", "Vertragsart")), Cell(type_label(report, request))


def _findings_cell(report: Report, request: Request) -> Cell:
    """Notices go here too, so that "0" on a poor scan does not pass for "all in order"."""
    faults = [finding for finding in standing_findings(report) if finding.category != "hint"]
    titles = list(dict.fromkeys(request.say(finding.title, finding.title_de) for finding in faults))
    notices = [request.say(notice.message, notice.message_de) for notice in report.notices]
    limited = request.say(" (see limits)", " (eingeschränkt)") if notices else ""
    text, detail = f"{len(faults)}{limited}", "\n".join([*titles, *notices])
    if not faults:
        return Cell(text, 0, detail=detail)
    return Cell(f"{text}: {'; '.join(titles)}", len(faults), faults[0].start, faults[0].end, "alarming", detail)


def _term_cell(term: Term, scale: Scale, report: Report, request: Request) -> Cell:
    if not term.fields:
        return Cell(request.say("not stated", "nicht gefunden"), state="not_stated")
    first = term.fields[0]
    text = "; ".join(dict.fromkeys(show_field(field, term.unit, request) for field in term.fields))
    source = f"{clause_label(report, first.start)} {quoted(first.text, request, 200)}".strip() if first.text else ""
    cell = Cell(" ".join(text.split()), _magnitude(first.value, scale), first.start, first.end, detail=source)
    if any(field.unsure for field in term.fields):
        return cell._replace(state="unsure", magnitude=None)
    return cell._replace(state="confirmed") if all(field.confirmed for field in term.fields) else cell


def _magnitude(value: Value, scale: Scale) -> float | None:
    match value:
        case Money():
            return monthly(value) or float(value.amount)
        case int() | float():
            return value
        case str() if scale == "date":
            # A month without a day counts from its first.
            with suppress(ValueError):
                return date.fromisoformat(f"{value}-01"[:10]).toordinal()
    return days(value) if scale == "period" else None
