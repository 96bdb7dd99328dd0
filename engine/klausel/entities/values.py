"""The normal form of a text whose kind is known, such as what fills a blank or what the user typed."""

import re
from collections.abc import Sequence
from functools import cache

from klausel.document import Document, Paragraph
from klausel.entities.cues import either, folded, groups, words
from klausel.entities.roles import TITLES
from klausel.entities.rules import dates, money, periods
from klausel.entities.rules.numbers import FIRST_OF_NUMBER, plain_number, read_number
from klausel.entities.rules.organisations import LEGAL_FORM
from klausel.entities.scanner import Rule, Source, flattened, pattern, scan
from klausel.messages import Language
from klausel.models import ValueKind
from klausel.report import Entity, EntityType, Value

_MEASURES = (*dates.RULES, *money.RULES, *periods.RULES)
_TYPES: dict[ValueKind, EntityType] = {"date": "DATE", "money": "MONEY", "period": "DURATION"}


def parse_value(text: str, kind: ValueKind, language: Language) -> Value:
    """The first value of this kind in the text, or None. Money needs its currency, and a period its unit."""
    written = " ".join(text.split())
    plain = flattened(written)
    if not any(character.isalnum() for character in plain):
        return None
    if kind in _TYPES:
        hits = _scan(plain, language, _MEASURES)
        return next((hit.value for hit in hits if hit.type == _TYPES[kind] and hit.subtype != "time"), None)
    if kind == "number":
        return next((hit.value for hit in _scan(plain, language, [Rule(FIRST_OF_NUMBER, _number)])), None)
    if kind == "law":
        return _jurisdiction(plain)
    if kind == "address":
        written = ", ".join(" ".join(line.split()).strip(",") for line in text.splitlines() if line.strip())
        return re.sub(r"(?<=[\da-z])(?: in)? (?=(?:D-)?\d{5} [A-ZÄÖÜ])", ", ", written).strip(",; ")
    if kind == "name" and (title := pattern(TITLES).match(plain)):
        # A doctor's title is part of a firm's name.
        firm = pattern(rf"[^,]* (?:{LEGAL_FORM}|(?:&|und) (?:Partner|Kollegen|Söhne)\b)").match(plain)
        degree = firm and re.search(r"\b(?:Dr|Prof|Dipl|Ing)\b", title[0])
        written = written[degree.start() if degree else title.end() :]
    return written.strip(",; ") or None


def _scan(text: str, language: Language, rules: Sequence[Rule]) -> list[Entity]:
    return scan(Document(text, (Paragraph(0, len(text), language),)), text, rules)


def _number(source: Source, start: int) -> Entity | None:
    number = read_number(source, start)
    if not number or (number.in_words and source.at(number.end, r"\w")):
        return None
    rate = periods.percentage(source, start, number)
    value = None if number.value is None else plain_number(number.value)
    return rate or source.entity(start, number.end, "OTH", None, value)


def _jurisdiction(text: str) -> str | None:
    names = _jurisdictions()
    match = pattern(rf"(?i)\b({either(names)})(?:e[mnrs]?|s)?\b").search(text.replace("’", "'"))
    return next((english for name, english in names.items() if match and folded(name) == folded(match[1])), None)


@cache
def _jurisdictions() -> dict[str, str]:
    named = {name: english for english, names in groups("jurisdictions", "named").items() for name in (english, *names)}
    return named | {name: name for name in words("jurisdictions", "same")}
