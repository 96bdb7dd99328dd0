"""Types and normal forms as people read them. Babel loads with the first value, not with the window."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from klausel.messages import Language, Phrase
from klausel.report import Citation, EntityType, Money, Value

ENTITY_LABELS: Mapping[EntityType, Phrase] = {
    "PER": Phrase("Person", "Person"),
    "ORG": Phrase("Organisation", "Organisation"),
    "LOC": Phrase("Place", "Ort"),
    "DATE": Phrase("Date", "Datum"),
    "MONEY": Phrase("Amount", "Betrag"),
    "DURATION": Phrase("Period", "Frist"),
    "PERCENT": Phrase("Percentage", "Prozent"),
    "REF": Phrase("Citation", "Rechtsquelle"),
    "XREF": Phrase("Reference", "Verweis"),
    "ID": Phrase("Identifier", "Kennung"),
    "OTH": Phrase("Other name", "Sonstiger Name"),
}

_SIGNS = {"/__": "§", "/art_": "Art."}
_LOCALES = Phrase("en_GB", "de_DE")
_RECURRING = {
    "hour": Phrase("an hour", "pro Stunde"),
    "day": Phrase("a day", "pro Tag"),
    "week": Phrase("a week", "pro Woche"),
    "month": Phrase("a month", "pro Monat"),
    "quarter": Phrase("a quarter", "pro Quartal"),
    "year": Phrase("a year", "pro Jahr"),
}
_DATES = {
    re.compile(r"\d{4}-\d\d-\d\d"): ("{}", Phrase("d MMMM y", "d. MMMM y")),
    re.compile(r"\d{4}-\d\d"): ("{}-01", Phrase("MMMM y", "MMMM y")),
    # A leap year, which is not shown, lets 29 February through.
    re.compile(r"-(-\d\d-\d\d)"): ("2000{}", Phrase("d MMMM", "d. MMMM")),
}
_PERIOD = re.compile(r"P(T?)(\d+(?:\.\d+)?)([YMWDH])")
_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day", "TH": "hour", "TM": "minute"}


def show_value(value: Value, language: Language) -> str:
    from babel.numbers import format_currency, format_decimal

    locale = _LOCALES[language]
    match value:
        case None:
            return ""
        case Money(amount, currency, per):
            shown = format_currency(Decimal(amount), currency, locale=locale, decimal_quantization=False)
            return f"{shown} {_RECURRING[per][language]}" if per else shown
        case tuple():
            return "; ".join(map(show_citation, value))
        case str():
            return _show_date(value, language) or _show_period(value, locale) or value
        case _:
            return format_decimal(value, locale=locale, decimal_quantization=False)


def show_citation(citation: Citation) -> str:
    """A section as lawyers cite it. Its official address tells whether the law counts in sections or articles."""
    law, _, number = citation.id.rpartition(" ")
    sign = next((sign for part, sign in _SIGNS.items() if part in (citation.url or "")), None)
    return " ".join(filter(None, (sign, number, citation.detail, law) if sign else (citation.id, citation.detail)))


def show_law(value: Value, language: Language) -> str:
    """The normal form of a governing law is the country's English name."""
    from babel import Locale

    codes = {name: code for code, name in Locale("en").territories.items()}
    return str(Locale(language).territories.get(codes.get(value), show_value(value, language)))


def _show_date(value: str, language: Language) -> str | None:
    from babel.dates import format_date

    for form, (completion, pattern) in _DATES.items():
        if match := form.fullmatch(value):
            try:
                day = date.fromisoformat(completion.format(match[match.lastindex or 0]))
            except ValueError:
                return None  # a file number that only looks like a date
            return format_date(day, pattern[language], locale=_LOCALES[language])
    return None


def _show_period(value: str, locale: str) -> str | None:
    from babel.units import format_unit

    if (match := _PERIOD.fullmatch(value)) and (unit := _UNITS.get(match[1] + match[3])):
        return format_unit(Decimal(match[2]), f"duration-{unit}", locale=locale)
    return None
