"""What the user has decided about the checks."""

from dataclasses import dataclass
from typing import Literal

from klausel.messages import Phrase
from klausel.models import ValueKind

Relation = Literal["at_least", "at_most", "is", "is_not", "stated"]


@dataclass(frozen=True, slots=True)
class OwnCheck:
    """A demand on one field, such as "notice period at least three months"."""

    model: str
    """The key of the contract model that it applies to; empty for every model."""
    key: str
    label: Phrase
    value_kind: ValueKind
    relation: Relation
    wanted: str = ""
    """As the user typed it."""
    id: int = 0
    """Given by the workspace."""

    @property
    def kind(self) -> str:
        return f"own_{self.id}"


@dataclass(frozen=True, slots=True)
class CheckSettings:
    switched_off: frozenset[str] = frozenset()
    """The kinds of the checks that are not to run."""
    own: tuple[OwnCheck, ...] = ()
