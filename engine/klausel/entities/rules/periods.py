"""Periods of time and percentages: a number with its unit."""

from decimal import Decimal

from klausel.entities.cues import any_in, either, folded, meanings, words
from klausel.entities.rules.numbers import FIRST_OF_NUMBER, Number, parse_digits, plain_number, read_number
from klausel.entities.scanner import Rule, Source
from klausel.report import Entity

_UNIT = (
    rf"(?i:(?P<half> halbe[mnrs]?)?(?:[-\x20]{either(words('quantities', 'period_adjectives'))}(?:e[mnrs]?)?){{0,2}}"
    rf"(?P<gap> ?-? ?)(?P<unit>{any_in('quantities', 'units', 'working_days')})(?:e[mnrs]?|[ns])?)"
    r"(?!\w|-\x20[uo]|(?<=[Tt]age)[-\x20]Woche)"
)
_PERCENT = rf" ?(?i:{any_in('quantities', 'percent')})(?:(?<=%)|(?!\w))"
_HALVES = {"P{}Y": "P6M", "PT{}H": "PT30M"}


def _period(source: Source, start: int, number: Number) -> Entity | None:
    match = source.at(number.end, _UNIT)
    if not match or (number.written.isdigit() and 1900 < int(number.written) < 2100 and "ahr" in match["unit"]):
        return None
    unit = folded(match["unit"])
    adjective = unit.endswith("ig")
    if number.in_words and not match["gap"] and not adjective:
        return None
    if number.in_words and number.value == 1 and not adjective and _is_article(source, start, number.written, unit):
        return None
    working = meanings("quantities", "working_days").get(unit)
    form = working or meanings("quantities", "units")[unit]
    value = None if number.value is None else form.format(plain_number(number.value))
    if match["half"]:
        value = _HALVES.get(form, form.format(0.5)) if number.value == 1 else None
    return source.entity(start, match.end(), "DURATION", "working_days" if working else None, value)


def _is_article(source: Source, start: int, word: str, unit: str) -> bool:
    previous = source.before(start, r"\b(?:(?:nach|vor) )?\w+")
    before = " ".join(previous[0].lower().split()) if previous else ""
    if word.lower() == "eines":
        return not before.endswith(words("quantities", "before_genitive_period"))
    return (
        before in words("quantities", "before_article")
        or (before == "auf" and unit.endswith("tag"))
        or (before in ("in", "für") and unit.startswith(("kalender", "geschäfts", "vertrags")))
    )


def percentage(source: Source, start: int, number: Number) -> Entity | None:
    match = source.at(number.end, _PERCENT)
    if not match:
        return None
    kind = meanings("quantities", "percent")[folded(match[0].strip())]
    value = number.value
    if value is not None and value >= 1000 and number.written[-4:-3] in (".", ",") and kind != "basis_points":
        # No rate is in the thousands: "4.125 %" has three decimals in any language.
        value = parse_digits(number.written + "0", source.language)
    if value is not None and kind == "basis_points":
        kind, value = "points", value / Decimal(100)
    subtype = "points" if kind == "points" else None
    return source.entity(start, match.end(), "PERCENT", subtype, None if value is None else plain_number(value))


def _measure(source: Source, start: int) -> Entity | None:
    number = read_number(source, start)
    return (_period(source, start, number) or percentage(source, start, number)) if number else None


RULES = (Rule(FIRST_OF_NUMBER, _measure),)
