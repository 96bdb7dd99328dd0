"""Fills a contract model: from a template's slots where there are any, and from the wording."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from klausel.document import Document, Span
from klausel.fields.cues import term_for
from klausel.fields.parties import read_parties, same_name
from klausel.fields.ranking import read_terms
from klausel.fields.slots import read_slots
from klausel.fields.wording import Wording
from klausel.models import Attribute, ContractModel, builtin_models
from klausel.report import Field, Report, Slot

PART_REACH = 400
"""How far after a party's name its address and other parts may stand."""


def fill(model: ContractModel, document: Document, report: Report) -> tuple[Field, ...]:
    """The fields in the order of the model, each followed by its parts."""
    if not document.paragraphs:
        return ()
    wording = Wording(document, report)
    # An attribute that stands only for a blank is not looked for elsewhere.
    blanks = {slot.key for slot in report.slots} - {
        key for known in builtin_models().values() for key in known.by_key()
    }
    sought = [attribute for attribute in model.attributes if attribute.key not in blanks]
    roles = [attribute for attribute in sought if _is_role(attribute, report)]
    terms = [attribute for attribute in sought if attribute not in roles]
    worded = [*read_parties(wording, roles), *read_terms(wording, terms, Span(0, len(document.text)))]
    chosen = {a.key: _combined(a, read_slots(wording, a.key, a, report.slots), worded) for a in model.attributes}
    party_starts = sorted(field.start for role in roles for field in chosen[role.key])
    fields: list[Field] = []
    for attribute in model.attributes:
        parts = _Parts(wording, report.slots, worded, party_starts if attribute in roles else [])
        fields += parts.with_parts(attribute, chosen[attribute.key])
    filled = [slot for slot in report.slots if slot.text]
    # A value that stands in a blank comes from the template, even where only the wording told its key.
    return tuple(replace(f, origin="template") if any(_overlap(f, slot) for slot in filled) else f for f in fields)


def _is_role(attribute: Attribute, report: Report) -> bool:
    return attribute.kind == "name" and not term_for(attribute, report.contract_type, report.language).values


def _combined(attribute: Attribute, slotted: list[Field], worded: Sequence[Field], key: str = "") -> list[Field]:
    """What a slot states wins over the wording, and each value is given once."""
    worded = [field for field in worded if field.key == (key or attribute.key)]
    stated = [field for field in slotted if field.value is not None]
    if not stated:
        certain = [field for field in worded if field.value is not None]
        return certain or slotted[:1] or worded
    if not attribute.repeatable:
        # Where blanks of one key disagree, as the steps of a graduated rent do, the wording tells which is meant.
        agreeing = (field for field in stated if any(_overlap(field, other) for other in worded))
        return [next(agreeing, stated[0])]
    kept: list[Field] = []
    for field in [*stated, *(field for field in worded if field.value is not None)]:
        if not any(_overlap(field, other) or _same(attribute, field, other) for other in kept):
            kept.append(field)
    return sorted(kept, key=lambda field: field.start)


def _overlap(one: Field, other: Field | Slot) -> bool:
    return one.start < other.end and other.start < one.end


def _same(attribute: Attribute, one: Field, other: Field) -> bool:
    return same_name(str(one.value), str(other.value)) if attribute.kind == "name" else one.value == other.value


class _Parts:
    """Finds the parts of a field in the text between it and the next field of its kind."""

    def __init__(self, wording: Wording, slots: Sequence[Slot], worded: list[Field], limits: list[int]) -> None:
        self.wording, self.slots, self.worded, self.limits = wording, slots, worded, limits

    def with_parts(self, attribute: Attribute, fields: list[Field]) -> Iterator[Field]:
        for index, field in enumerate(fields):
            yield field
            siblings = [other.start for other in fields[index + 1 :]]
            for part in attribute.parts:
                key = f"{field.key}.{part.key}"
                slotted = [
                    slot
                    for slot in read_slots(self.wording, key, part, self.slots)
                    if (not index or slot.start > field.start) and slot.start < min(siblings, default=slot.end)
                ]
                found = _combined(part, slotted, self._worded(part, key, field, siblings), key)
                yield from self.with_parts(part, [replace(child, parent=field.start) for child in found])

    def _worded(self, part: Attribute, key: str, field: Field, siblings: list[int]) -> list[Field]:
        if part.key == "representative":
            return [
                f for f in self.worded if f.key == key and f.parent is not None and field.start <= f.parent < field.end
            ]
        statement = self.wording.statement_at(field.start)
        ends = [field.end + PART_REACH, len(self.wording.text), *(at for at in self.limits if at not in siblings)]
        if not self.limits or (statement.clause and statement.clause.kind == "clause"):
            ends.append(statement.clause.end if statement.clause else statement.paragraph.end)
        ends += (clause.start for clause in self.wording.clauses if clause.kind == "clause" and clause.heading)
        # A couple shares the address that follows the second name.
        ends += siblings if part.kind != "address" else ()
        span = Span(field.end, min((end for end in ends if end >= field.end), default=field.end))
        return [replace(found, key=key) for found in read_terms(self.wording, [part], span) if not found.unsure]
