"""The user's own checks on fields. What they find is a hint: it breaks the firm's policy, not the law."""

import re
from collections.abc import Mapping, Sequence

from klausel.document import Span
from klausel.entities.values import parse_value
from klausel.messages import KlauselError, Phrase
from klausel.models import ValueKind
from klausel.report import CheckRun, Field, Finding, Money, Report, Value
from klausel.review.measures import days, monthly
from klausel.review.settings import CheckSettings, OwnCheck, Relation

RELATIONS: Mapping[Relation, Phrase] = {
    "at_least": Phrase("must be at least", "muss mindestens sein"),
    "at_most": Phrase("must be at most", "darf höchstens sein"),
    "is": Phrase("must be", "muss lauten"),
    "is_not": Phrase("must not be", "darf nicht lauten"),
    "stated": Phrase("must be stated", "muss angegeben sein"),
}
_EXAMPLES: Mapping[ValueKind, Phrase] = {
    "date": Phrase("1 March 2025", "01.03.2025"),
    "money": Phrase("EUR 1,000.00", "1.000,00 €"),
    "period": Phrase("3 months", "3 Monate"),
    "number": Phrase("30", "30"),
    "law": Phrase("Germany", "Deutschland"),
}
_ORDERED = ("date", "money", "period", "number")


def relations_for(kind: ValueKind) -> list[Relation]:
    return [relation for relation in RELATIONS if kind in _ORDERED or relation not in ("at_least", "at_most")]


def title_of(check: OwnCheck) -> Phrase:
    relation, wanted = RELATIONS[check.relation], f": {check.wanted}" if check.relation != "stated" else ""
    return Phrase(f"{check.label.en} {relation.en}{wanted}", f"{check.label.de} {relation.de}{wanted}")


def wanted_value(check: OwnCheck) -> Value:
    """The value that the check compares with, typed in either language."""
    if check.relation == "stated":
        return None
    value = parse_value(check.wanted, check.value_kind, "de")
    if value is None:
        value = parse_value(check.wanted, check.value_kind, "en")
    if value is None or check.relation not in relations_for(check.value_kind):
        example = _EXAMPLES.get(check.value_kind, Phrase("Berlin", "Berlin"))
        raise KlauselError(
            f"“{check.label.en}” cannot be compared with “{check.wanted}”. Enter a value such as {example.en}.",
            f"„{check.label.de}“ lässt sich nicht mit „{check.wanted}“ vergleichen. "
            f"Bitte geben Sie einen Wert wie {example.de} ein.",
        )
    return value


def check_own(report: Report, settings: CheckSettings) -> tuple[list[Finding], list[CheckRun]]:
    findings: list[Finding] = []
    runs = []
    for check in settings.own:
        if check.model not in ("", report.model, report.contract_type):
            continue
        title = title_of(check)
        if check.kind in settings.switched_off:
            runs.append(CheckRun(check.kind, title.en, title.de, "switched_off"))
            continue
        found = _faults(check, [field for field in report.fields if field.key == check.key], report.text)
        runs.append(CheckRun(check.kind, title.en, title.de, "value_missing" if found is None else "checked"))
        findings += [
            Finding("hint", check.kind, place.start, place.end, title.en, title.de, said.en, said.de, weight=2)
            for place, said in found or ()
        ]
    return findings, runs


def _faults(check: OwnCheck, fields: Sequence[Field], text: str) -> list[tuple[Span, Phrase]] | None:
    """None where the contract gives nothing to compare."""
    if check.relation == "stated":
        first_line = Span(0, len(text.partition("\n")[0]))
        absent = Phrase("Your own check: no such term was found.", "Eigene Prüfung: Die Angabe wurde nicht gefunden.")
        return [] if fields else [(first_line, absent)]
    wanted = wanted_value(check)
    verdicts = [(field, _meets(field.value, check, wanted)) for field in fields if field.value is not None]
    if all(met is None for _, met in verdicts):
        return None
    return [
        (
            Span(field.start, field.end),
            Phrase(
                f"Your own check is not met: the contract says “{field.text}”.",
                f"Eigene Prüfung nicht erfüllt: Im Vertrag steht „{field.text}“.",
            ),
        )
        for field, met in verdicts
        if met is False
    ]


def _meets(value: Value, check: OwnCheck, wanted: Value) -> bool | None:
    if check.value_kind not in _ORDERED:
        # "Berlin" is met by "Landgericht Berlin".
        named = re.search(rf"(?<!\w){re.escape(str(wanted).casefold())}(?!\w)", str(value).casefold())
        return bool(named) == (check.relation == "is")
    excess = _excess(value, wanted)
    if excess is None:
        return None
    return {"at_least": excess >= 0, "at_most": excess <= 0, "is": excess == 0, "is_not": excess != 0}[check.relation]


def _excess(value: Value, wanted: Value) -> float | None:
    """Above 0 where the value is the greater; None where the two cannot be compared."""
    stated: float | None
    limit: float | None
    match value, wanted:
        case Money(), Money() if value.currency == wanted.currency:
            as_written = wanted.per in (None, value.per)
            stated, limit = (float(money.amount) if as_written else monthly(money) for money in (value, wanted))
        case int() | float(), int() | float():
            stated, limit = value, wanted
        case str(), str() if value[:1].isdigit() and len(value) == len(wanted):
            return (value > wanted) - (value < wanted)
        case _:
            stated, limit = days(value), days(wanted)
    return None if stated is None or limit is None else round(stated - limit, 2)
