"""Fills a contract model: from a template's slots where there are any, and from the wording."""

from collections.abc import Sequence

from klausel.document import Document
from klausel.fields.contract_type import detect_type
from klausel.models import ContractModel
from klausel.report import ChangedTerm, Field, Report, Value

__all__ = ["changed_terms", "detect_type", "fill"]


def fill(model: ContractModel, document: Document, report: Report) -> tuple[Field, ...]:
    fields = {
        (slot.key, slot.value): Field(slot.key, slot.value, slot.text, slot.start, slot.end, "template")
        for slot in report.slots
        if slot.key and slot.text
    }
    return tuple(fields.values())


def changed_terms(before: Sequence[Field], after: Sequence[Field]) -> tuple[ChangedTerm, ...]:
    """The keys whose values differ between two drafts. A term given by reference is compared by its wording."""
    old, new = _values(before), _values(after)
    return tuple(
        ChangedTerm(key, old.get(key, ()), new.get(key, ()))
        for key in new | old
        if set(old.get(key, ())) != set(new.get(key, ()))
    )


def _values(fields: Sequence[Field]) -> dict[str, tuple[Value, ...]]:
    values: dict[str, tuple[Value, ...]] = {}
    for field in fields:
        values[field.key] = (*values.get(field.key, ()), field.text if field.value is None else field.value)
    return values
