"""A template: a document, and the blanks in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from klausel.document import Document, Span
from klausel.messages import Language
from klausel.models import ContractModel, ValueKind

BlankKind = ValueKind | Literal["percent", "tick", "choice", "signature"]
CLOSING = 12
"""The last paragraphs, where even a finished draft has lines for place, date and signatures."""
PARAGRAPHS_PER_OPEN_POINT = 30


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
class Link:
    key: str
    basis: Literal["user", "name", "context", "own"]
    """With "own", the blank itself has added the attribute to the model."""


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
        paragraphs = self.document.paragraphs
        closing = paragraphs[-CLOSING].start if len(paragraphs) > 2 * CLOSING else len(self.document.text) + 1
        asking = (blank for blank in self.blanks if blank.kind not in ("tick", "choice", "signature"))
        return sum(blank.start < closing for blank in asking) <= len(paragraphs) // PARAGRAPHS_PER_OPEN_POINT


def attribute_labels(model: ContractModel, language: Language) -> dict[str, str]:
    """By key. A part is named with what it belongs to, as in "Mieter, Anschrift"."""
    labels: dict[str, str] = {}
    for key, attribute in model.by_key().items():
        whole = labels.get(key.rpartition(".")[0])
        labels[key] = f"{whole}, {attribute.label[language]}" if whole else attribute.label[language]
    return labels
