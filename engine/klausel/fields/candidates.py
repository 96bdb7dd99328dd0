"""The places in a contract that could be an attribute's value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from klausel.document import Span
from klausel.entities.cues import either
from klausel.entities.values import parse_value
from klausel.fields.cues import Term, cue_list, names_of, party_cue, written
from klausel.fields.wording import LABEL_LENGTH, Wording
from klausel.messages import Language
from klausel.models import Attribute, ValueKind
from klausel.report import Entity, EntityType, Value

ENTITY_TYPES: dict[ValueKind, EntityType] = {"date": "DATE", "money": "MONEY", "period": "DURATION"}

_NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*")
_BARE_AMOUNT = re.compile(r"(?:^|\t|: )(?P<figure>\d[\d.,']*[.,](?:\d\d|--?))$", re.MULTILINE)
_CURRENCY = re.compile(r"[€$£]|\b(?:EUR|Euro|CHF|USD|GBP)\b")
_STREET = re.compile(
    r"[^\d-] ?\d{1,4} ?[a-zA-Z]?(?: ?[-/] ?\d{1,3}[a-z]?)?$|^(?!\d{4,5} \S+(?: [a-z(].*)?$|\d{5} )\d+\w? "
)
_POSTCODE = re.compile(r"(?:[A-Z]{1,2}-)?\d{4,5} ")
MOST_BLANKS = 500
"""A blank only marks a term as unsure, which is not worth weighing thousands of them."""
_ADDRESS_GAP = 60
_WORDS_GAP = 30


@dataclass(frozen=True, slots=True)
class Candidate:
    start: int
    end: int
    value: Value
    form: Literal["value", "reference", "blank"] = "value"


def find_candidates(
    wording: Wording, attribute: Attribute, term: Term, language: Language, span: Span
) -> list[Candidate]:
    """Within the span, and only in paragraphs of the language."""
    kind = attribute.kind
    ranges = [*_found(wording, term.values, span), *_labelled(wording, attribute, language, span)]
    ranges = [(start, end) for start, end in ranges if not wording.blanks_in(start, end)]
    if kind == "number" and not term.values:
        ranges += _numbers(wording, span)
    found = [Candidate(start, end, _parsed(wording, start, end, kind, language)) for start, end in ranges]
    found = [candidate for candidate in found if candidate.value is not None]
    if kind == "money":
        found += _bare_amounts(wording, language, span)
    if kind in ENTITY_TYPES or not term.values:
        found += _from_entities(wording, kind, span)
    found += (Candidate(start, end, None, "reference") for start, end in _found(wording, term.references, span))
    if kind in ENTITY_TYPES:
        blanks = wording.blanks_in(span.start, span.end)[:MOST_BLANKS]
        found += (Candidate(blank.start, blank.end, None, "blank") for blank in blanks)
    return [candidate for candidate in found if wording.paragraph_at(candidate.start).language == language]


def _parsed(wording: Wording, start: int, end: int, kind: ValueKind, language: Language) -> Value:
    text = " ".join(wording.document.text[start:end].split())
    if kind == "period":
        for meaning in cue_list(language, "worded_periods"):
            value, _, pattern = meaning.partition(" = ")
            if re.fullmatch(pattern, text, re.IGNORECASE):
                return value
    return parse_value(text, kind, language)


def _found(wording: Wording, patterns: tuple[str, ...], span: Span) -> Iterator[tuple[int, int]]:
    for pattern in patterns:
        for match in written((pattern,)).finditer(wording.text, span.start, span.end):
            yield match.span("value" if "value" in match.re.groupindex else 0)


def _labelled(wording: Wording, attribute: Attribute, language: Language, span: Span) -> Iterator[tuple[int, int]]:
    """What follows the attribute's label in a form or table, for kinds that no entity stands for."""
    if attribute.kind not in ("text", "name", "place", "law", "identifier") or attribute.parts:
        return
    label = rf"^(?:§ )?(?:[-•\d.()]{{1,5}} )?(?i:{either(names_of(attribute))})(?P<gap> ?[:\t]\s*|\n)"
    for match in written((rf"{label}(?P<value>[^\n;]{{2,{LABEL_LENGTH}}})(?:;|$)",)).finditer(
        wording.text, span.start, span.end
    ):
        start, end = match.span("value")
        if match["gap"] != "\n" or attribute.kind == "place" or wording.paragraph_at(start).cell:
            statement = wording.statement_at(start)
            value = re.sub(r"(?<=\w{4})\.$", "", wording.text[start : min(end, statement.end)])
            wordy = attribute.kind == "place" and value.count(" ") > 4
            if not wordy and not written(cue_list(language, "finite_verbs")).search(value):
                yield start, start + len(value)


def _numbers(wording: Wording, span: Span) -> Iterator[tuple[int, int]]:
    for number in _NUMBER.finditer(wording.text, span.start, span.end):
        if all(entity.type in ("DURATION", "PERCENT") for entity in wording.entities_in(*number.span())):
            yield number.span()


def _bare_amounts(wording: Wording, language: Language, span: Span) -> Iterator[Candidate]:
    """Figures at the end of a line whose label or column header names the currency."""
    for figure in _BARE_AMOUNT.finditer(wording.text, span.start, span.end):
        start, end = figure.span("figure")
        if not any(wording.entities_in(start, end)):
            statement = wording.statement_at(start)
            lead = " ".join(wording.text[s.start : s.end] for s in (*statement.opening, *statement.label))
            if currency := _CURRENCY.search(f"{lead} {wording.text[statement.start : start]}"):
                yield Candidate(start, end, parse_value(f"{figure['figure']} {currency[0]}", "money", language))


def _from_entities(wording: Wording, kind: ValueKind, span: Span) -> Iterator[Candidate]:
    entities = list(wording.entities_in(span.start, span.end))
    if kind == "address":
        yield from _addresses(wording, [entity for entity in entities if entity.type == "LOC"])
    elif kind in ENTITY_TYPES:
        previous = None
        for entity in entities:
            if entity.type == ENTITY_TYPES[kind] and entity.subtype != "time":
                repeats = entity.subtype == "words" and previous and entity.start - previous.end < _WORDS_GAP
                if str(entity.value).startswith("--"):
                    yield from _with_year(wording, entity)
                elif not repeats:
                    yield Candidate(entity.start, entity.end, entity.value)
                previous = entity
    else:
        types = {"name": ("PER", "ORG"), "place": ("LOC",), "identifier": ("ID",)}.get(kind, ())
        for entity in entities:
            if entity.type in types and not (kind == "name" and party_cue("authorities").match(entity.text)):
                yield Candidate(entity.start, entity.end, entity.party or entity.text)


def _with_year(wording: Wording, day: Entity) -> Iterator[Candidate]:
    """A day without a year counts only as the start of a range, as in "1 April to 31 October 2025"."""
    for last in wording.entities_in(day.end, day.end + 12):
        dated = re.fullmatch(r"(\d{4})(-\d\d-\d\d)", str(last.value))
        if dated and re.fullmatch(r" ?(?:-|bis(?: zum)?|to|until) ?", wording.text[day.end : last.start]):
            month_and_day = str(day.value)[1:]
            yield Candidate(day.start, day.end, f"{int(dated[1]) - (month_and_day > dated[2])}{month_and_day}")


def _addresses(wording: Wording, places: list[Entity]) -> Iterator[Candidate]:
    """Each street with the town after it, or else with the town before it, or alone if its form is plain."""
    taken = 0
    for index, street in enumerate(places):
        if street.start < taken or not _is_street(street):
            continue
        following = [town for town in places[index + 1 : index + 3] if _POSTCODE.match(town.text)]
        near = [*following[:1], *places[index + 1 : index + 2], *places[max(0, index - 1) : index]]
        town = next((town for town in near if town.start >= taken and _completes(wording.text, street, town)), None)
        start, taken = min(street.start, (town or street).start), max(street.end, (town or street).end)
        if town:
            yield Candidate(start, taken, f"{street.text}, {town.text}")
        elif street.recogniser == "rules":
            yield Candidate(start, taken, street.text)


def _completes(text: str, street: Entity, town: Entity) -> bool:
    gap = text[min(street.end, town.end) : max(street.start, town.start)]
    if _POSTCODE.match(town.text):
        return len(gap) < _ADDRESS_GAP and not re.search(r"\w{5}\.\s", gap)
    return not _is_street(town) and gap.strip() in ("", ",", "in")


def _is_street(place: Entity) -> bool:
    return bool(_STREET.search(place.text))
