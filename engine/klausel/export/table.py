"""The table of many contracts, with typed cells: a row for each contract, a column for each term."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from klausel.display import show_value
from klausel.export.request import Request
from klausel.export.wording import (
    CATEGORIES,
    Term,
    explanation,
    show_field,
    standing_findings,
    template_label,
    terms,
    type_label,
)
from klausel.places import clause_label
from klausel.report import Money, Report

Cell = str | int | float | Decimal | date | None
"""A Decimal is an amount of money."""

_FIRST_SPREADSHEET_DAY = date(1900, 3, 1)


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True, slots=True)
class _Column:
    heading: str
    key: str = ""
    """Tells two terms with one label apart."""
    optional: bool = False
    """Left out if it stays empty."""


def contract_table(request: Request) -> Table:
    file, remarks = _Column(request.say("File", "Datei")), _Column(request.say("Limits", "Einschränkungen"))
    duplicate = _Column(request.say("Duplicate of", "Duplikat von"), optional=True)
    first_with_text: dict[str, Report] = {}
    fronts: list[dict[_Column, Cell]] = []
    backs: list[dict[_Column, Cell]] = []
    for report in request.reports:
        first = first_with_text.setdefault("".join(report.text.split()), report)
        fronts.append({file: report.file, **dict(_term_cells(report, request))})
        backs.append(
            {
                **dict(_review_cells(report, request)),
                duplicate: None if first is report else first.file,
                remarks: " ".join(request.say(notice.message, notice.message_de) for notice in report.notices),
            }
        )
    for name, error in request.failures:
        fronts.append({file: name})
        backs.append({remarks: f"{request.say('Not analysed', 'Nicht analysiert')}: {error.phrase[request.language]}"})
    rows = [front | back for front, back in zip(fronts, backs, strict=True)]
    columns = [
        column
        for column in (*_in_order(fronts), *_in_order(backs))
        if not column.optional or any(row.get(column) not in (None, "") for row in rows)
    ]
    cells = [[row.get(column) for column in columns] for row in rows]
    return Table(request.say("Contracts", "Verträge"), [column.heading for column in columns], cells)


def findings_table(request: Request) -> Table:
    rows: list[list[Cell]] = []
    for report in request.reports:
        rows += [
            [
                report.file,
                clause_label(report, finding.start),
                CATEGORIES[finding.category][request.language],
                finding.weight,
                request.say(finding.title, finding.title_de),
                report.text[finding.start : finding.end],
                " ".join(explanation(finding, report, request)),
                request.say("accepted", "bestätigt")
                if finding.decision == "accepted"
                else request.say("open", "offen"),
            ]
            for finding in standing_findings(report)
        ]
    headings = request.say(
        "File;Clause;Category;Weight (1-3);Finding;Wording;Explanation;Decision",
        "Datei;Klausel;Kategorie;Gewicht (1-3);Befund;Wortlaut;Erläuterung;Entscheidung",
    )
    return Table(request.say("Findings", "Befunde"), headings.split(";"), rows)


def _in_order(rows: Sequence[Mapping[_Column, Cell]]) -> list[_Column]:
    """As they first appear, but with a party's address and other parts directly after the party."""
    groups: dict[object, list[_Column]] = {}
    for column in dict.fromkeys(column for row in rows for column in row):
        groups.setdefault(column.key.partition(".")[0] or column, []).append(column)
    return [column for group in groups.values() for column in group]


def _term_cells(report: Report, request: Request) -> Iterator[tuple[_Column, Cell]]:
    yield _Column(request.say("Contract type", "Vertragsart")), type_label(report, request)
    for term in terms(report, request):
        value, unit = _value_and_unit(term, request)
        yield _Column(term.label, term.key), value
        yield _Column(f"{term.label} ({request.say('detail', 'Zusatz')})", term.key, optional=True), unit


def _value_and_unit(term: Term, request: Request) -> tuple[Cell, str]:
    """One date or number stays one, and what qualifies it stands in a cell of its own. All else is text."""
    if len(term.fields) == 1 and not (field := term.fields[0]).unsure:
        match field.value:
            case Money(amount, currency, per):
                plain = show_value(Money(amount, currency), request.language)
                recurring = show_value(field.value, request.language).removeprefix(plain) if per else ""
                return Decimal(amount), f"{currency}{recurring} {field.qualifier}".strip()
            case int() | float():
                return field.value, f"{term.unit} {field.qualifier}".strip()
            case str() if term.kind in ("date", None) and (day := _day(field.value)):
                return day, field.qualifier
    return "; ".join(dict.fromkeys(show_field(field, term.unit, request) for field in term.fields)), ""


def _day(value: str) -> date | None:
    with suppress(ValueError):
        day = date.fromisoformat(value)
        # fromisoformat also takes a bare row of eight digits for a date.
        if day.isoformat() == value and day >= _FIRST_SPREADSHEET_DAY:
            return day
    return None


def _review_cells(report: Report, request: Request) -> Iterator[tuple[_Column, Cell]]:
    findings, match = standing_findings(report), report.template
    state = request.say("reviewed", "geprüft") if report.reviewed else request.say("open", "offen")
    yield _Column(request.say("Review", "Prüfung")), state
    yield _Column(request.say("Notes", "Notizen"), optional=True), "; ".join(note.text for note in report.notes)
    for category, label in CATEGORIES.items():
        yield _Column(label[request.language]), sum(finding.category == category for finding in findings)
    titles = dict.fromkeys(request.say(finding.title, finding.title_de) for finding in findings)
    yield _Column(request.say("Findings", "Befunde")), "; ".join(titles)
    compared: tuple[Cell, ...] = (None, None, None)
    if match:
        deviations = len(report.deviations) if match.fits else request.say("does not fit", "passt nicht")
        compared = (template_label(match.name, request), int(100 * match.degree), deviations)
    headings = request.say("Template;Match (%);Deviations", "Vorlage;Übereinstimmung (%);Abweichungen").split(";")
    yield from zip((_Column(heading, optional=True) for heading in headings), compared, strict=True)
