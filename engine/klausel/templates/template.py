"""A template: a document, and the blanks in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from klausel.document import Document, Span
from klausel.models import ValueKind

BlankKind = ValueKind | Literal["percent", "tick", "choice", "signature"]
FEWEST_BLANKS_OF_A_FORM = 3


@dataclass(frozen=True, slots=True)
class Blank:
    start: int
    end: int
    name: str
    """Blanks share a name only where the template asks for the same thing again."""
    kind: BlankKind | None = None
    """What it asks for, if its name or surroundings tell."""
    placeholder: str = ""
    """The name that the template itself gives it."""


@dataclass(frozen=True, slots=True)
class Template:
    name: str
    document: Document
    blanks: tuple[Blank, ...]
    directives: tuple[Span, ...] = ()
    """Marks that steer the filling and never reach the contract, such as `{#if}` or "Alternativ:"."""
    options: tuple[tuple[Span, ...], ...] = ()
    """Passages that filling may delete. Of a group with several, one must stay."""
    model: str | None = None
    """The key of its contract model; without one, that of the contract's type applies."""
    links: Mapping[str, str] = field(default_factory=dict)
    """The user's links, from a blank's name to an attribute's key; "" for none."""

    @property
    def is_draft(self) -> bool:
        """Whether this is an earlier version of a contract, which may still have a place and date to fill in."""
        blanks = [blank for blank in self.blanks if blank.kind not in ("tick", "choice", "signature")]
        return len(blanks) <= len(self.document.paragraphs) // 10 or len(blanks) < FEWEST_BLANKS_OF_A_FORM
