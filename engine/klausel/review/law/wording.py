"""The wording as cues see it: simplified, with one word for synonyms and marks for parties and quantities."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from klausel.document import Span
from klausel.entities.values import parse_value
from klausel.fields.cues import simplified, written
from klausel.report import Entity, Money, Report
from klausel.review.law.catalogue import table
from klausel.review.measures import days, full_date

_GENDERED = re.compile(r"(?<=er)[/*:_(]-?in(?:nen)?\b\)?")
_NEUTRAL = re.compile(r"(?:(?<=[Mm]iet)|(?<=rbeitgeb)|(?<=rbeitnehm))enden? (?:Partei|Person|Seite)\b")
"""Makes "vermieter" of "vermietende Partei"."""
_POLITE = re.compile(r" (?:Sie|Ihnen)\b")
_SAYS_SIE = re.compile(r"[a-z] (?:Sie|Ihnen)\b")
_POLITE_FIRST = re.compile(rf"{_POLITE.pattern}|^Sie(?= (?!werden|betragen|gelten)\w+en\b)")
"""At the start of a sentence, "Sie" is the reader only in a contract that addresses one."""
_RESERVED = str.maketrans({"<": " ", "@": " ", "#": " ", "|": " ", ",": "|"})


@dataclass(frozen=True, slots=True)
class Quantity:
    unit: str
    """period (in days), hours, money, percent, times (monthly rents or salaries) or date (as an ordinal)."""
    number: float
    span: Span


class Wording:
    def __init__(self, text: str, report: Report) -> None:
        self._text = text
        self._polite = _POLITE_FIRST if _SAYS_SIE.search(text) else _POLITE
        self._synonyms = _synonyms(report.contract_type)
        self._marked: list[tuple[Span, str, Quantity | None]] = []
        quantities = [(quantity.span, quantity.unit, quantity) for quantity in _quantities(text, report.entities)]
        for entry in sorted([*quantities, *_parties(report)], key=lambda entry: entry[0].start):
            if not self._marked or self._marked[-1][0].end <= entry[0].start:
                self._marked.append(entry)

    def read(self, span: Span) -> tuple[str, tuple[Quantity, ...]]:
        """The range's words, and the quantities that its marks stand for."""
        first, last = (
            bisect_left(self._marked, end, key=lambda entry: entry[0].start) for end in (span.start, span.end)
        )
        inside, pieces, done = self._marked[first:last], [], span.start
        for place, mark, _ in inside:
            pieces += [self._text[done : place.start].translate(_RESERVED), f" <{mark}> "]
            done = place.end
        pieces.append(self._text[done : span.end].translate(_RESERVED))
        plain = _NEUTRAL.sub("er", _GENDERED.sub("", "".join(pieces)))
        words = simplified(self._polite.sub(" du", plain)).split()
        text = " ".join([self._synonyms.get(word, word) for word in words]).replace(" |", ",")
        return text, tuple(quantity for _, _, quantity in inside if quantity)


def _parties(report: Report) -> Iterator[tuple[Span, str, None]]:
    """Where a party is called by its name."""
    roles = {field.value: field.key for field in report.fields if field.key in table("words")["roles"]}
    for entity in report.entities:
        if role := roles.get(entity.party or entity.text):
            yield Span(entity.start, entity.end), role, None


def _quantities(text: str, entities: Sequence[Entity]) -> list[Quantity]:
    # An amount in words counts unless it only repeats one in digits.
    in_digits = {entity.value for entity in entities if isinstance(entity.value, Money) and entity.subtype != "words"}
    stated = (entity for entity in entities if entity.subtype != "words" or entity.value not in in_digits)
    found = [Quantity(*measure, Span(entity.start, entity.end)) for entity in stated if (measure := _measure(entity))]
    for match in written(tuple(table("words")["multiples"])).finditer(text):
        word = match[0].lower().partition("fach")[0]
        number = 0.5 if "halbe" in word else parse_value(word, "number", "de")
        if isinstance(number, int | float):
            found.append(Quantity("times", number, Span(*match.span())))
    return found


def _measure(entity: Entity) -> tuple[str, float] | None:
    value = entity.value
    if isinstance(value, Money):
        return "money", float(value.amount)
    if entity.type == "PERCENT" and isinstance(value, int | float):
        return "percent", value
    if entity.type == "DURATION" and (length := days(value)) is not None:
        return ("hours", round(length * 24, 2)) if str(value).startswith("PT") else ("period", length)
    if entity.type == "DATE" and (day := full_date(value)):
        return "date", day.toordinal()
    return None


@cache
def _synonyms(contract_type: str) -> dict[str, str]:
    words = table("words")
    roles = {f"<{role}>": words["roles"][role] for role in words["parties"][contract_type]}
    return {
        word: meaning if meaning in roles else simplified(meaning)
        for meaning, listed in (words["synonyms"] | roles).items()
        for word in simplified(listed).split()
    }
