"""Reads a value that the user has typed."""

from collections import Counter
from dataclasses import replace

from klausel.entities.values import parse_value
from klausel.messages import KlauselError, Phrase
from klausel.models import ValueKind
from klausel.report import Money, Report, Value

_EXAMPLES = {
    "date": Phrase("1 March 2025", "01.03.2025"),
    "money": Phrase("EUR 1,250.00", "1.250,00 €"),
    "period": Phrase("3 months", "3 Monate"),
    "number": Phrase("38.5", "38,5"),
    "law": Phrase("Germany", "Deutschland"),
}


def read_typed(typed: str, kind: ValueKind, report: Report, before: Value = None) -> Value:
    """An amount keeps the currency and recurrence of the one `before`, unless it names its own."""
    value = parse_value(typed, kind, report.language)
    if kind == "money":
        value = value or parse_value(f"{typed} {_currency(report, before)}", kind, report.language)
        if isinstance(value, Money) and isinstance(before, Money):
            value = replace(value, per=value.per or before.per)
    if value is None:
        example = _EXAMPLES.get(kind)
        raise KlauselError(
            f"“{typed}” cannot be read as this kind of value." + (f" Write it like {example.en}." if example else ""),
            f"„{typed}“ lässt sich nicht als Wert dieser Art lesen." + (f" Beispiel: {example.de}" if example else ""),
        )
    return value


def _currency(report: Report, before: Value) -> str:
    values = [before] if isinstance(before, Money) else [entity.value for entity in report.entities]
    currencies = Counter(value.currency for value in values if isinstance(value, Money))
    return max(currencies, key=currencies.__getitem__, default="")
