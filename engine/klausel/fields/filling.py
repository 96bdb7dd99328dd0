"""Fills a contract model: from a template's slots where there are any, and from the wording."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from klausel.document import Cell, Document, Span
from klausel.fields.cues import term_for
from klausel.fields.parties import read_parties, same_name
from klausel.fields.party_names import has_legal_form
from klausel.fields.ranking import read_terms
from klausel.fields.slots import read_slots
from klausel.fields.wording import Wording
from klausel.models import Attribute, ContractModel, builtin_models
from klausel.report import Field, Report, Slot

PART_REACH = 400
"""How far after a party's name its address and other parts may stand."""
PART_ROWS = 8


def fill(model: ContractModel, document: Document, report: Report) -> tuple[Field, ...]:
    """The fields in the order of the model, each followed by its parts."""
    if not document.paragraphs:
        return ()
    wording = Wording(document, report)
    sought = _sought(model, report.slots)
    roles = [attribute for attribute in sought if _is_role(attribute, report)]
    terms = [attribute for attribute in sought if attribute not in roles]
    worded = [*read_parties(wording, roles), *read_terms(wording, terms, Span(0, len(document.text)))]
    chosen = {a.key: _combined(a, read_slots(wording, a.key, a, report.slots), worded) for a in model.attributes}
    parts = _Parts(wording, report.slots, worded, [field for role in roles for field in chosen[role.key]])
    fields = [field for attribute in model.attributes for field in parts.with_parts(attribute, chosen[attribute.key])]
    filled = [slot for slot in report.slots if slot.text]
    # A value that stands in a blank comes from the template, even where only the wording told its key.
    return tuple(replace(f, origin="template") if any(_overlap(f, slot) for slot in filled) else f for f in fields)


def _sought(model: ContractModel, slots: Sequence[Slot]) -> list[Attribute]:
    """An attribute that stands only for a template's blank is not looked for elsewhere."""
    slotted = {slot.key for slot in slots}
    known = {attribute.key for builtin in builtin_models().values() for attribute in builtin.attributes}
    return [attribute for attribute in model.attributes if attribute.key in known or attribute.key not in slotted]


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


@dataclass(frozen=True)
class _Parts:
    """Finds the parts of a field in the text between it and the next field of its kind."""

    wording: Wording
    slots: Sequence[Slot]
    worded: Sequence[Field]
    parties: Sequence[Field]

    def with_parts(self, attribute: Attribute, fields: list[Field]) -> Iterator[Field]:
        starts = [0, *(field.start for field in fields[1:]), len(self.wording.text)]
        for field, start, end in zip(fields, starts, starts[1:], strict=False):
            yield field
            for part in attribute.parts:
                key = f"{field.key}.{part.key}"
                slots = [slot for slot in self.slots if start <= slot.start < end]
                slotted = read_slots(self.wording, key, part, slots)
                found = _combined(part, slotted, self._worded(part, key, field, end), key)
                yield from self.with_parts(part, [replace(child, parent=field.start) for child in found])

    def _worded(self, part: Attribute, key: str, field: Field, next_start: int) -> list[Field]:
        if part.key == "representative":
            return [f for f in self.worded if f.key == key and field.start <= (f.parent or 0) < field.end]
        # A couple shares the address that follows the second name.
        ends = [] if part.kind == "address" else [next_start]
        for span in self._own_column(field) or [self._stretch(field, ends)]:
            if found := [replace(f, key=key) for f in read_terms(self.wording, [part], span) if not f.unsure]:
                return found
        return []

    def _own_column(self, field: Field) -> list[Span]:
        """The cells under a party that stands beside another in a table."""
        cell = self.wording.paragraph_at(field.start).cell
        others = (self.wording.paragraph_at(party.start).cell for party in self.parties)
        if not cell or not any(
            other and other != cell and replace(other, column=cell.column) == cell for other in others
        ):
            return []
        below = (self.wording.cells.get(Cell(cell.table, cell.row + step, cell.column)) for step in range(1, PART_ROWS))
        return [Span(field.end, self.wording.cells[cell].end), *filter(None, below)]

    def _stretch(self, field: Field, ends: list[int]) -> Span:
        reach = min(field.end + PART_REACH, len(self.wording.text))
        ends = [*ends, reach, *(party.start for party in self.parties if party.key != field.key)]
        # What follows a firm that represents the party is that firm's.
        ends += (f.start for f in self.worded if f.parent is not None and has_legal_form(f.text))
        statement = self.wording.statement_at(field.start)
        if statement.clause and statement.clause.kind in ("clause", "parties"):
            ends.append(statement.clause.end)
        elif field not in self.parties:
            ends.append(statement.paragraph.end)
        return Span(field.end, min(end for end in ends if end >= field.end))
