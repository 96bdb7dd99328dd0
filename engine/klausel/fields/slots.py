"""Fields from the slots of a template."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from klausel.document import Span
from klausel.entities.values import parse_value
from klausel.fields.candidates import ENTITY_TYPES
from klausel.fields.cues import term_for, written
from klausel.fields.party_names import find_names
from klausel.fields.ranking import qualifier
from klausel.fields.wording import Wording
from klausel.models import Attribute
from klausel.report import Field, Slot, Value

_ADDRESS_GAP = 40
_NAME_GAP = re.compile(r"[ \t]*|,? ?\s*(?P<reversed>Vorname)?(?:Nach|Familien)?(?:[nN]ame)?:?\s*")


def read_slots(wording: Wording, key: str, attribute: Attribute, slots: Sequence[Slot]) -> list[Field]:
    """A field for each value that the slots with this key hold, repetitions included."""
    filled = [slot for slot in slots if slot.key == key and slot.text and wording.text[slot.start : slot.end].strip()]
    fields = []
    for run in _runs(wording, attribute, sorted(filled, key=lambda slot: slot.start)):
        for span, value in _values(wording, attribute, run):
            text = wording.document.text[span.start : span.end]
            term = term_for(attribute, wording.contract_type, wording.paragraph_at(span.start).language)
            unsure = value is None and not written(term.references).search(text)
            field = Field(key, value, text, span.start, span.end, "template", unsure)
            fields.append(replace(field, qualifier=qualifier(wording, term, span.start, span.end)))
    return fields


def _runs(wording: Wording, attribute: Attribute, slots: list[Slot]) -> list[list[Slot]]:
    """Groups the slots that make one value together, such as street and town."""
    runs: list[list[Slot]] = []
    for slot in slots:
        if runs and _continues(wording, attribute, runs[-1], slot):
            runs[-1].append(slot)
        else:
            runs.append([slot])
    return runs


def _continues(wording: Wording, attribute: Attribute, run: list[Slot], slot: Slot) -> bool:
    gap = wording.text[run[-1].end : slot.start]
    if any(earlier.text == slot.text for earlier in run):
        return False
    if attribute.kind == "address":
        return len(gap) < _ADDRESS_GAP and not all(map(_has_postcode, (slot.text, " ".join(s.text for s in run))))
    if attribute.kind == "name":
        whole_names = " " in run[-1].text and " " in slot.text
        return bool(_NAME_GAP.fullmatch(gap)) and (gap == " " or not whole_names)
    return not gap.strip(" .,/")


def _values(wording: Wording, attribute: Attribute, run: list[Slot]) -> Iterator[tuple[Span, Value]]:
    span = Span(run[0].start, run[-1].end)
    kind, language = attribute.kind, wording.paragraph_at(span.start).language
    text = " ".join(wording.text[span.start : span.end].split())
    if kind in ENTITY_TYPES:
        # The entity also covers a currency or unit that the template prints beside the blank.
        entities = [e for e in wording.entities_in(span.start, span.end) if e.type == ENTITY_TYPES[kind]]
        if entities:
            yield Span(entities[0].start, entities[0].end), entities[0].value
        else:
            typed = run[0].value if run[0].type == ENTITY_TYPES[kind] else None
            yield span, parse_value(text, kind, language) or typed
    elif kind == "address":
        yield span, parse_value(_address([slot.text for slot in run]), kind, language)
    elif kind == "name" and len(run) > 1:
        gap = _NAME_GAP.fullmatch(wording.text[run[0].end : run[1].start])
        surname_first = gap and (gap["reversed"] or gap[0] == ", ")
        yield span, parse_value(" ".join(s.text for s in (run[::-1] if surname_first else run)), kind, language)
    elif kind == "name" and attribute.repeatable and len(names := _persons(wording, span)) > 1:
        yield from names
    else:
        yield span, parse_value(wording.document.text[span.start : span.end], kind, language)


def _persons(wording: Wording, span: Span) -> list[tuple[Span, Value]]:
    names = find_names(wording, span)
    return [(Span(name.start, name.end), name.value) for name in names if name.person and " " in name.value]


def _address(pieces: list[str]) -> str:
    """Street, number, postcode and town, from two to four blanks in any usual order."""
    lines: list[str] = []
    for piece in pieces:
        if lines and (re.fullmatch(r"\d{1,3} ?[a-z]?(?:[-/]\d+)?", piece) or re.fullmatch(r"\d{4,5}", lines[-1])):
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return "\n".join(sorted(lines, key=lambda line: bool(re.match(r"\d{4,5} ", line))))


def _has_postcode(text: str) -> bool:
    return bool(re.search(r"\b\d{4,5}\b", text))
