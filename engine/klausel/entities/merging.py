"""Settles between the recognisers, so that no two entities overlap."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace

from klausel.document import Document
from klausel.entities.boundaries import blanks, tidied
from klausel.entities.mentions import carried, occurrences
from klausel.entities.scanner import flattened
from klausel.report import Entity, EntityType

_SURE_OF_BOUNDARY = 0.8
_SUBTYPE_OF_KNOWN: dict[EntityType, str] = {"PER": "PER", "ORG": "ORG"}


def merge(
    document: Document,
    text: str,
    *,
    values: Sequence[Entity],
    patterned: Sequence[Entity],
    learned: Sequence[Entity],
    known_names: Iterable[tuple[str, EntityType]],
) -> list[Entity]:
    """Joins the values and names that rules found with those of a model and of the user's list.

    What rules and the user know outranks the model. Among equals, the longest wins.
    """
    open_places = bytearray(len(text))
    for blank in blanks(document):
        open_places[blank.start : blank.end] = b"\1" * (blank.end - blank.start)

    def filled(names: Iterable[Entity]) -> list[Entity]:
        return [name for name in names if 1 not in open_places[name.start : name.end]]

    guessed = settle(len(text), filled(tidied(learned, text)))
    # A title shows where a person's name begins, but not where it ends.
    titled = filled(name for name in patterned if name.type == "PER")
    shaped = filled(_agreed(name, guessed, text) for name in patterned if name.type != "PER")
    certain = [*_known(known_names, text), *values, *shaped]
    found = settle(len(text), certain, guessed, titled)
    repeated = filled(carried([entity for entity in found if entity.type in ("PER", "ORG", "LOC", "OTH")], text))
    return settle(len(text), certain, _revised(guessed, repeated), titled)


def settle(length: int, *ranks: Iterable[Entity]) -> list[Entity]:
    """Entities in reading order. Of two that overlap, the higher rank wins, then the longer, then the first."""
    taken = bytearray(length)
    kept = []
    for rank in ranks:
        for entity in sorted(rank, key=lambda entity: entity.start - entity.end):
            if 1 not in taken[entity.start : entity.end]:
                taken[entity.start : entity.end] = b"\1" * (entity.end - entity.start)
                kept.append(entity)
    return sorted(kept, key=lambda entity: entity.start)


def _known(names: Iterable[tuple[str, EntityType]], text: str) -> Iterable[Entity]:
    listed: dict[str, Entity] = {}
    for written, kind in names:
        name = " ".join(flattened(written).split())
        model = Entity(0, 0, name, kind, _SUBTYPE_OF_KNOWN.get(kind), recogniser="known_names")
        listed |= {name.title(): model, name: model}
    return occurrences(text, listed)


def _agreed(name: Entity, guessed: Sequence[Entity], text: str) -> Entity:
    """A rule is sure of the legal form or the house number; the model knows better where the rest begins or ends."""
    at = bisect_left(guessed, name.end, key=lambda other: other.start) - 1
    other = guessed[at] if at >= 0 else None
    if not other or other.end <= name.start or other.type != name.type or other.confidence < _SURE_OF_BOUNDARY:
        return name
    start, end = name.start, name.end
    if name.subtype in ("UN", "ORG", "STR"):
        alone = at == 0 or guessed[at - 1].end <= name.start
        shorter = alone and name.subtype != "STR" and " " in other.text and other.end >= name.end - 1
        if other.start < start or shorter:
            start = other.start
    elif other.start == start:
        end = max(end, other.end)
    added = text[start : name.start] + text[name.end : end]
    if name.type == "LOC" and any(sign.isdigit() or sign == "," for sign in added):
        return name
    return replace(name, start=start, end=end, text=text[start:end])


def _revised(guessed: Sequence[Entity], repeated: Sequence[Entity]) -> list[Entity]:
    """The model's own finds and the repeated names. On the same words, the type of most mentions prevails."""
    same = {(name.start, name.end, name.type): name for name in guessed}
    return [*(same.get((name.start, name.end, name.type), name) for name in repeated), *guessed]
