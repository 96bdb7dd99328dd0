"""Numbers that are written twice, in words and in digits, and differ."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from klausel.document import Span
from klausel.entities.rules.money import read_amount
from klausel.entities.rules.numbers import read_single
from klausel.messages import Phrase
from klausel.report import Entity, EntityType, Money
from klausel.review.drafting.draft import Draft, Placed, Slip, around, cue, within
from klausel.review.drafting.figures import is_in_words, shown

_BRACKETED = re.compile(r"\( ?(?:(?:in Worten|i\. ?W\.|in words):? )?[$£€]?(\w[\w., -]{0,80}?) ?%? ?\)")
_PERIOD = re.compile(r"PT?([\d.]+)(\w)")
_MEASURES: tuple[EntityType, ...] = ("MONEY", "DURATION", "PERCENT")
_REACH = 200


@dataclass(frozen=True, slots=True)
class _Number:
    start: int
    end: int
    value: Decimal
    in_words: bool
    unit: str = ""


def contradictions(draft: Draft) -> Iterator[Slip]:
    measures = [number for entity in draft.entities(*_MEASURES) if (number := _measure(entity))]
    seen = set()
    for pair in (*_repeated_measures(draft, measures), *_announced(draft, measures), *_repeated_numbers(draft)):
        digits, spelled = sorted(pair, key=lambda number: number.in_words)
        if digits.start in seen or _agree(digits, spelled) or _is_fragment(draft, spelled):
            continue
        seen.add(digits.start)
        figure, wording, value = draft.quote(digits), draft.quote(spelled), shown(spelled.value)
        message = Phrase(
            f"The digits say {figure}, but the words say “{wording}” ({value.en}).",
            f"In Ziffern steht {figure}, in Worten aber „{wording}“ ({value.de}).",
        )
        yield Slip(digits, message, (spelled,))


def _measure(entity: Entity) -> _Number | None:
    if isinstance(entity.value, Money):
        value, unit = entity.value.amount, entity.value.currency
    elif isinstance(entity.value, int | float):
        value, unit = str(entity.value), "%"
    elif isinstance(entity.value, str) and (period := _PERIOD.fullmatch(entity.value)):
        value, unit = period[1], f"P{period[2]}{entity.subtype or ''}"
    else:
        return None
    return _Number(entity.start, entity.end, Decimal(value), is_in_words(entity.text), unit)


def _agree(digits: _Number, spelled: _Number) -> bool:
    """Words often leave out the cents."""
    return spelled.value in (digits.value, int(digits.value))


def _is_fragment(draft: Draft, spelled: Placed) -> bool:
    return bool(cue("number_goes_on", r"(?:\b{},? |\w- ?|[\d/] ?)$").search(draft.before(spelled, 30)))


def _repeated_measures(draft: Draft, measures: list[_Number]) -> Iterator[tuple[_Number, _Number]]:
    """As in "500 € (fünfhundert Euro)" and "five percent (5%)"."""
    for first, second in pairwise(measures):
        if (
            first.in_words != second.in_words
            and first.unit == second.unit
            and cue("amount_asides", r"(?: {})*\s?[(\[] ?").fullmatch(draft.text, first.end, second.start)
            and cue("amount_asides", r"(?: {})* ?[)\]]").match(draft.text, second.end)
        ):
            yield first, second


def _announced(draft: Draft, measures: list[_Number]) -> Iterator[tuple[_Number, _Number]]:
    """As in "500 € im Monat, in Worten: fünfhundert", where other amounts may stand between the two."""
    for found in cue("in_words", r"{}[:,]?[\s-]*(?:(?:euro?|us-dollar|€|chf|usd) )?").finditer(draft.text):
        spelled = read_amount(draft.source(found.start()), found.end())
        if not spelled or not spelled.in_words or spelled.value is None:
            continue
        whole = around(measures, found.end())
        if not whole and not re.match(
            r"(?i)euro|\s?(?:[^\w\s]|\d\d/100|\n|$)", draft.text[spelled.end : spelled.end + 8]
        ):
            continue
        number = whole or _Number(found.end(), spelled.end, spelled.value, in_words=True)
        earlier = within(measures, max(found.start() - _REACH, draft.line(found.start() - 3).start), found.start())
        if not whole and re.search(r"\d[^\d€]{0,12}$", draft.before(Span(*found.span()), 14)):
            earlier = [other for other in earlier if found.start() - other.end < 14]
        fitting = [other for other in earlier if not other.in_words and number.unit in ("", other.unit)]
        if fitting and not any(_agree(other, number) for other in fitting):
            yield fitting[-1], number


def _repeated_numbers(draft: Draft) -> Iterator[tuple[_Number, _Number]]:
    """As in "thirty (30) days", "3 (drei) Schlüssel" and "EUR 500 (fünfhundert)"."""
    for found in _BRACKETED.finditer(draft.text):
        second = _number_at(draft, found.start(1), found.end(1))
        first = second and _number_before(draft, Span(*found.span()))
        if not first or not second or first.in_words == second.in_words:
            continue
        # In "Year Two (1999)", "a new one (2) repair it" and "§ 5 (one)", the bracket repeats nothing.
        if re.fullmatch(r"(?:19|20)\d\d", found[1]) or re.match(
            r"(?i) (?:milli|thousand)", draft.after(Span(*found.span()), 9)
        ):
            continue
        entity = around(draft.report.entities, first.start)
        if entity.type in _MEASURES if entity else first.value != 1:
            yield first, second


def _number_before(draft: Draft, bracket: Span) -> _Number | None:
    lead = draft.before(bracket, 100)
    offset = bracket.start - len(lead)
    end = offset + len(re.sub(r"(?:,-+)? ?(?:€|EUR|Euro)? ?$", "", lead))
    starts = (offset + word.start() for word in re.finditer(r"(?<![\w.,/])\w", lead))
    return next(filter(None, (_number_at(draft, start, end) for start in starts)), None)


def _number_at(draft: Draft, start: int, end: int) -> _Number | None:
    number = read_single(draft.source(start), start)
    if not number or number.end != end or number.value is None:
        return None
    return _Number(start, end, number.value, number.in_words)
