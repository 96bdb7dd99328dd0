"""What the user can say about an analysed contract. Offsets count code points in the current text."""

from dataclasses import dataclass, replace
from typing import Protocol

from klausel.document import Span
from klausel.report import EntityType, Field, Finding, Verdict


@dataclass(frozen=True, slots=True)
class SetEntity:
    """Adds, retypes or resizes an entity: it replaces whatever it overlaps."""

    start: int
    end: int
    type: EntityType


@dataclass(frozen=True, slots=True)
class RemoveEntity:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class SetField:
    """A value read from the range, or typed. For a key that is not repeatable, it replaces the others."""

    key: str
    start: int
    end: int
    """A typed value that stands nowhere in the text has an empty range."""
    typed: str | None = None
    replaces: Field | None = None


@dataclass(frozen=True, slots=True)
class RemoveField:
    field: Field


@dataclass(frozen=True, slots=True)
class ConfirmField:
    """The value stays as it is, whatever a later analysis finds."""

    field: Field


@dataclass(frozen=True, slots=True)
class DecideFinding:
    finding: Finding
    decision: Verdict


@dataclass(frozen=True, slots=True)
class SetNote:
    """Replaces the note on the same range. An empty text removes it."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class SetReviewed:
    reviewed: bool


Correction = SetEntity | RemoveEntity | SetField | RemoveField | ConfirmField | DecideFinding | SetNote | SetReviewed


class Placed(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


def overlap(one: Placed, other: Placed) -> bool:
    """Two empty ranges in the same place overlap too."""
    return (one.start < other.end and other.start < one.end) or (one.start, one.end) == (other.start, other.end)


def places(correction: Correction) -> list[Span]:
    """The ranges that a correction refers to, its own first."""
    match correction:
        case SetReviewed():
            return []
        case RemoveField(part) | ConfirmField(part) | DecideFinding(part):
            return [Span(part.start, part.end)]
        case SetField(replaces=Field() as old):
            return [Span(correction.start, correction.end), Span(old.start, old.end)]
        case _:
            return [Span(correction.start, correction.end)]


def moved(correction: Correction, to: list[Span]) -> Correction:
    """The correction with other `places`. Without a second one, it no longer names a field to replace."""
    if isinstance(correction, SetReviewed):
        return correction
    start, end = to[0].start, to[0].end
    match correction:
        case RemoveField(field) | ConfirmField(field):
            return replace(correction, field=replace(field, start=start, end=end))
        case DecideFinding(finding):
            return replace(correction, finding=replace(finding, start=start, end=end))
        case SetField(replaces=Field() as old):
            replaces = replace(old, start=to[1].start, end=to[1].end) if to[1:] else None
            return replace(correction, start=start, end=end, replaces=replaces)
        case _:
            return replace(correction, start=start, end=end)
