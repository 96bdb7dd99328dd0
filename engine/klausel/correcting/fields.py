"""Fields that the user has set, removed or confirmed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from klausel.correcting.typed import read_typed
from klausel.corrections import ConfirmField, Correction, RemoveField, SetField, overlap
from klausel.document import Document, Notice
from klausel.fields.slots import read_slots
from klausel.fields.wording import Wording
from klausel.messages import KlauselError
from klausel.models import Attribute, ContractModel
from klausel.report import Field, Report, Slot


def correct_fields(
    model: ContractModel, document: Document, report: Report, corrections: Sequence[Correction]
) -> Report:
    relevant = [item for item in corrections if isinstance(item, SetField | RemoveField | ConfirmField)]
    if not relevant:
        return report
    attributes, fields, homeless = model.by_key(), list(report.fields), []
    wording = cache(partial(Wording, document, report))
    for correction in relevant:
        key = correction.key if isinstance(correction, SetField) else correction.field.key
        attribute = attributes.get(key)
        if isinstance(correction, RemoveField):
            fields = [field for field in fields if not _same(field, correction.field)]
        elif attribute is None:
            homeless.append(key)
        elif isinstance(correction, ConfirmField):
            old = correction.field
            confirmed = replace(old, text=report.text[old.start : old.end], unsure=False, confirmed=True)
            fields = _put(fields, [confirmed], attribute, old)
        else:
            if correction.typed is None:
                new = _selected(correction, attribute, wording())
            else:
                new = [_typed(correction, attribute, report, fields)]
            fields = _put(fields, new, attribute, correction.replaces)
    notices = (*report.notices, _without_attribute(homeless)) if homeless else report.notices
    return replace(report, fields=tuple(_in_order(model.attributes, fields)), notices=notices)


def _same(one: Field, other: Field) -> bool:
    """Typed values may share a place, or have none, and so differ only in their value."""
    typed_apart = one.origin == other.origin == "user" and one.value != other.value
    return one.key == other.key and overlap(one, other) and not typed_apart


def _selected(wanted: SetField, attribute: Attribute, wording: Wording) -> list[Field]:
    """A selection is read like a filled blank. If it holds no value, it gives the term by reference."""
    text = wording.document.text[wanted.start : wanted.end]
    slot = Slot("", wanted.start, wanted.end, text, key=wanted.key)
    fields = read_slots(wording, wanted.key, attribute, [slot]) or [Field(wanted.key, None, text, slot.start, slot.end)]
    return [replace(field, origin="user", unsure=False, confirmed=True) for field in fields]


def _typed(wanted: SetField, attribute: Attribute, report: Report, fields: Sequence[Field]) -> Field:
    old = wanted.replaces or next((field for field in fields if field.key == wanted.key), None)
    field = Field(wanted.key, None, report.text[wanted.start : wanted.end], wanted.start, wanted.end, "user")
    try:
        value = read_typed(wanted.typed or "", attribute.kind, report, old.value if old else None)
    except KlauselError:
        return replace(field, unsure=True)
    qualifier = old.qualifier if old and overlap(old, field) else ""
    return replace(field, value=value, qualifier=qualifier, confirmed=True)


def _put(fields: list[Field], new: list[Field], attribute: Attribute, old: Field | None) -> list[Field]:
    first = new[0]
    parent = _parent(fields, first, old)
    new = [replace(field, parent=parent) for field in new]

    def gives_way(field: Field) -> bool:
        if field.key != first.key or field.parent != parent:
            return False
        return not attribute.repeatable or any(_same(field, other) for other in ([*new, old] if old else new))

    # A corrected name keeps its address. Another party does not inherit it.
    heirs = {f.start for f in fields if gives_way(f) and (overlap(f, first) or first.start == first.end)}
    kept = [field for field in fields if not gives_way(field)]
    adopted = [replace(f, parent=first.start) if _whole(f) == first.key and f.parent in heirs else f for f in kept]
    return adopted + new


def _whole(field: Field) -> str:
    return field.key.rpartition(".")[0]


def _parent(fields: Sequence[Field], part: Field, old: Field | None) -> int | None:
    """That of the field which it replaces, or else the nearest before it."""
    if old:
        # A couple's shared address is there twice, in the same place.
        parents = [field.parent for field in fields if _same(field, old)]
        if parents:
            return min(parents, key=lambda parent: abs((parent or 0) - (old.parent or 0)))
    starts = [field.start for field in fields if field.key == _whole(part)]
    return max((start for start in starts if start <= part.start), default=min(starts, default=None))


def _in_order(attributes: Sequence[Attribute], fields: Sequence[Field], whole: Field | None = None) -> Iterator[Field]:
    """The model's order, each field followed by its parts. Of parts without their whole, only the user's stay."""
    for attribute in attributes:
        key = f"{whole.key}.{attribute.key}" if whole else attribute.key
        own = [field for field in fields if field.key == key and (not whole or field.parent == whole.start)]
        for field in sorted(own, key=lambda field: field.start):
            yield field
            yield from _in_order(attribute.parts, fields, field)
        if not whole:
            starts = {field.start for field in own}
            orphans = (f for f in fields if _whole(f) == key and f.parent not in starts and f.confirmed)
            yield from (replace(orphan, parent=None) for orphan in orphans)


def _without_attribute(keys: Sequence[str]) -> Notice:
    listed = ", ".join(dict.fromkeys(keys))
    return Notice(
        "corrections_of_other_model",
        f"You have set terms that the chosen contract type does not have: {listed}. They are kept, but not shown.",
        f"Sie haben Angaben festgelegt, die die gewählte Vertragsart nicht kennt: {listed}. "
        "Sie bleiben gespeichert, werden aber nicht angezeigt.",
    )
