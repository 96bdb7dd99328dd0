"""Amounts of money, with the currency before or after the number."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from klausel.entities.cues import any_in, either, folded, groups, meanings
from klausel.entities.rules.numbers import FIRST_OF_NUMBER, Number, parse_digits, read_number
from klausel.entities.scanner import LETTER, Rule, Source
from klausel.report import Entity, Money

_NAMES = [name for names in groups("quantities", "currencies").values() for name in names]
_CURRENCY = rf" ?(?P<name>(?i:{either(_NAMES)}))(?:(?<!{LETTER})|(?!{LETTER}|-{LETTER}))"
_FIRST_OF_CURRENCY = "(?i:" + either(re.findall(r"\w+|.", name)[0] for name in _NAMES) + ")"
_SCALE = rf" ?(?P<name>(?i:{any_in('quantities', 'scales')}))(?![\w²³])"
_NO_CENTS = r"[.,]\x20?(?:-{1,3}|=)"
_HUNDREDTHS = r" (?:(?i:[ua]nd) )?(?P<cents>\d\d|(?i:no|xx))/100(?:ths)?"
_ASIDE = r"(?: ?\([^()\n]{1,120}\)|\)| (?:brutto|netto|gross|net|pauschal|(?:zzgl|inkl)\. (?:MwSt|USt)\.?))"
_PER_UNIT = (
    rf"(?:(?:pro|je|im|per|an?|each) (?:\w+e[nmr]? |calendar )?|/ ?)(?P<unit>{any_in('quantities', 'per_unit')})(?!\w)"
)
_PER_ADVERB = rf"(?P<adverb>{any_in('quantities', 'per_adverb')})"
_PER_AFTER = rf"{_ASIDE}{{0,3}} ?(?i:{_PER_UNIT}|{_PER_ADVERB}(?!\w))"
_PAY = r"\w*(?:gehalt|lohn|miete|mietzins|pacht|vergütung|entgelt|satz|honorar|pauschale|rate|beitrag|gebühr)"
_PER_BEFORE = (
    rf"(?i:\b(?:{_PER_UNIT}(?=[^\n]{{0,25}}\Z)|{_PER_ADVERB}(?:e[mnrs]?)?|(?:brutto|netto)?"
    rf"(?P<compound>{any_in('quantities', 'per_compound')}){_PAY})(?!\w))(?:[^\d,;.\n]|\.(?!\x20[A-Z])){{0,70}}"
)


def read_amount(source: Source, start: int) -> Number | None:
    """A number as it stands in a sum of money: "1.250,-", "2,5 Mio.", "Ten and 50/100"."""
    number = read_number(source, start)
    if number is None or number.value is None:
        return number
    if dash := source.at(number.end, _NO_CENTS):
        return replace(number, end=dash.end())
    if scale := source.at(number.end, _SCALE):
        factor = int(meanings("quantities", "scales")[folded(scale["name"])])
        return replace(number, end=scale.end(), value=number.value * factor, written=number.written + scale[0])
    if number.in_words and (part := source.at(number.end, _HUNDREDTHS)):
        cents = Decimal(part["cents"]) if part["cents"].isdigit() else 0
        return replace(number, end=part.end(), value=number.value + cents / Decimal(100))
    return number


def _amount_first(source: Source, start: int) -> Entity | None:
    amount = read_amount(source, start)
    currency = amount and source.at(amount.end, _CURRENCY)
    if not amount or not currency:
        return None
    if currency["name"].lower() == "pounds" and "£" not in source.text and "GBP" not in source.text:
        return None
    # In "ab 2026 EUR 500" the currency belongs to the second number.
    following = source.at(currency.end(), r"\x20?(?=\d)")
    if following and amount.written.isdigit() and not _continues(source, following.end()):
        return None
    end = currency.end()
    joint = source.at(end, r" (?:(?i:[ua]nd) )?")
    cents = joint and read_number(source, joint.end())
    if cents and cents.value and amount.value and (unit := source.at(cents.end, r" (?i:cents?)\b")):
        amount, end = replace(amount, value=amount.value + cents.value / 100), unit.end()
    return _money(source, start, end, amount, currency["name"])


def _continues(source: Source, start: int) -> bool:
    """Whether the number at `start` has a unit of its own."""
    amount = read_amount(source, start)
    return not amount or bool(source.at(amount.end, _CURRENCY) or source.at(amount.end, r" ?%|\.\x20[A-Z]\w+ \d"))


def _currency_first(source: Source, start: int) -> Entity | None:
    currency = source.at(start, _CURRENCY)
    gap = currency and source.at(currency.end(), r"(?: ?[$€£])? ?")
    amount = gap and read_amount(source, gap.end())
    if not currency or not amount or source.at(amount.end, rf"{LETTER}| ?%"):
        return None
    if currency["name"].lower().startswith(("cent", "ct", "pounds")):
        return None
    if (amount.in_words and amount.value == 1) or source.at(amount.end, rf" ?(?:-|bis|to) ?[\d.,]+{_SCALE}"):
        return None  # In "EUR 5 bis 8 Millionen" nothing costs five euros.
    name, end = currency["name"], amount.end
    if name == "$" and (code := source.at(end, r"\x20(USD|CAD|AUD|NZD|SGD|HKD)\b")):
        name, end = code[1], code.end()
    return _money(source, start, end, amount, name)


def _money(source: Source, start: int, end: int, amount: Number, name: str) -> Entity:
    subtype = "words" if amount.in_words else None
    if amount.value is None:
        return source.entity(start, end, "MONEY", subtype, None)
    currency = meanings("quantities", "currencies")[folded(name)]
    value = amount.value
    if currency == "EUR" and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", amount.written):
        value = parse_digits(amount.written, "de")  # English versions of German contracts keep the German figures.
    if currency in ("USD", "GBP") and re.fullmatch(r"[1-9]\d{0,2},\d{3}", amount.written):
        value = parse_digits(amount.written, "en")
    if name.lower().startswith("cent") and source.language == "en" and "$" in source.text:
        currency = "USD"
    value *= Decimal(meanings("quantities", "currency_factors").get(folded(name), 1))
    places = max(2, -int(value.normalize().as_tuple().exponent))
    return source.entity(start, end, "MONEY", subtype, Money(f"{value:.{places}f}", currency, _per(source, start, end)))


def _per(source: Source, start: int, end: int) -> Any:
    """The `Money.per` that the wording after the amount, or else before it, states."""
    cue = source.at(end, _PER_AFTER) or source.before(start, _PER_BEFORE, reach=100)
    for kind, word in cue.groupdict().items() if cue else ():
        if word:
            return meanings("quantities", f"per_{kind}")[folded(word)]
    return None


RULES = (Rule(FIRST_OF_NUMBER, _amount_first), Rule(_FIRST_OF_CURRENCY, _currency_first))
