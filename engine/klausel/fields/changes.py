"""Compares the terms of two drafts."""

from collections.abc import Sequence

from klausel.report import ChangedTerm, Field, Value


def changed_terms(before: Sequence[Field], after: Sequence[Field]) -> tuple[ChangedTerm, ...]:
    """The keys whose values differ. A term given by reference is compared by its wording; an unsure one is not."""
    unsure = {field.key for field in (*before, *after) if field.unsure}
    old, new = _values(before), _values(after)
    return tuple(
        ChangedTerm(key, old.get(key, ()), new.get(key, ()))
        for key in new | old
        if key not in unsure and set(old.get(key, ())) != set(new.get(key, ()))
    )


def _values(fields: Sequence[Field]) -> dict[str, tuple[Value, ...]]:
    values: dict[str, tuple[Value, ...]] = {}
    for field in fields:
        values[field.key] = (*values.get(field.key, ()), field.text if field.value is None else field.value)
    return values
