"""What an analysis found. These classes are the JSON report, key for key.

Offsets count code points in `Report.text`, end excluded.
"""

from dataclasses import dataclass
from typing import Literal

from klausel.document import Notice, Span
from klausel.messages import Language

SCHEMA_VERSION = 1

EntityType = Literal["PER", "ORG", "LOC", "DATE", "MONEY", "DURATION", "PERCENT", "REF", "XREF", "ID", "OTH"]
ClauseKind = Literal["title", "parties", "preamble", "clause", "signatures", "annex"]
Origin = Literal["template", "wording", "user"]
Verdict = Literal["open", "accepted", "dismissed"]


@dataclass(frozen=True, slots=True)
class Money:
    amount: str
    """A decimal with at least two places, as in "1250.00"."""
    currency: str
    per: Literal["hour", "day", "week", "month", "quarter", "year"] | None = None


@dataclass(frozen=True, slots=True)
class Citation:
    """One cited section, act or decision."""

    id: str
    """As in "BGB 551", "BetrKV" or "BGH VIII ZR 185/14"."""
    detail: str = ""
    """What narrows it, as in "Abs. 1 Satz 2"."""
    url: str | None = None


Value = Money | tuple[Citation, ...] | int | float | str | None
"""A normal form. Dates, times and periods are ISO 8601 strings."""


@dataclass(frozen=True, slots=True)
class Passage:
    """A piece of commentary or statute that bears on a clause."""

    id: str
    title: str
    excerpt: str
    score: float
    norms: tuple[str, ...] = ()
    """The sections that it treats, as in "BGB 551", the main one first."""
    source: str = ""
    """The book or law, with its date or page."""


@dataclass(frozen=True, slots=True)
class Clause:
    """A node of the clause tree, in reading order. Its range includes its sub-clauses."""

    number: str
    """As written, as in "§ 4", "(2)" or "7.1"; empty for a bare heading."""
    heading: str
    level: int
    """From 1."""
    start: int
    end: int
    kind: ClauseKind = "clause"
    commentary: tuple[Passage, ...] = ()


@dataclass(frozen=True, slots=True)
class Entity:
    start: int
    end: int
    text: str
    type: EntityType
    subtype: str | None = None
    value: Value = None
    recogniser: str = "rules"
    confidence: float = 1.0
    target: Span | None = None
    """For an internal reference: the clause that it points to, if that exists."""
    party: str | None = None
    """The full name shared by all mentions of one person or organisation."""
    uri: str | None = None


@dataclass(frozen=True, slots=True)
class Field:
    """One value of the contract model. What the contract does not state has no field."""

    key: str
    value: Value
    """Null where the term is given only by reference ("three rents"), or is unsure."""
    text: str
    start: int
    end: int
    origin: Origin = "wording"
    unsure: bool = False
    """The contract treats the term here, but its value could not be told."""
    qualifier: str = ""
    """Wording that qualifies the value, as in "zum Quartalsende"."""
    parent: int | None = None
    """For a part of another field, such as a party's address: that field's `start`."""
    confirmed: bool = False
    """The user has set or confirmed it."""


@dataclass(frozen=True, slots=True)
class Slot:
    """What the contract has where its template has a blank."""

    name: str
    start: int
    end: int
    text: str
    """Empty if left blank."""
    type: EntityType | None = None
    value: Value = None
    key: str | None = None
    """The attribute of the contract model that it fills."""


@dataclass(frozen=True, slots=True)
class Edit:
    """Changed words within a deviation: the range stands where the template has `template_text`."""

    start: int
    end: int
    template_text: str


@dataclass(frozen=True, slots=True)
class Deviation:
    kind: Literal["added", "removed", "changed", "moved"]
    start: int
    end: int
    template_text: str
    edits: tuple[Edit, ...] = ()


@dataclass(frozen=True, slots=True)
class TemplateMatch:
    name: str
    degree: float
    """The share of the wording that contract and template have in common, from 0 to 1."""
    fits: bool
    """A template that does not fit supplies no slot, value or deviation."""


@dataclass(frozen=True, slots=True)
class ChangedTerm:
    """A value that differs from the earlier draft chosen as the template."""

    key: str
    before: tuple[Value, ...]
    after: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Finding:
    category: Literal["law", "drafting", "hint"]
    kind: str
    start: int
    end: int
    title: str
    title_de: str
    message: str
    message_de: str
    related: tuple[Span, ...] = ()
    sources: tuple[Citation, ...] = ()
    article: str | None = None
    """The id of the guide's article on the matter."""
    weight: int = 1
    """From 1 (minor) to 3 (grave)."""
    presumes_standard_terms: bool = False
    decision: Verdict = "open"


@dataclass(frozen=True, slots=True)
class CheckRun:
    """Whether a check was made, so that a report without findings never reads as "all in order"."""

    kind: str
    title: str
    title_de: str
    status: Literal["checked", "switched_off", "value_missing", "not_in_force"]


@dataclass(frozen=True, slots=True)
class Note:
    """The user's remark on a passage."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    schema_version: int = SCHEMA_VERSION
    offset_unit: Literal["code_point"] = "code_point"
    file: str
    sha256: str
    language: Language
    contract_type: str = "other"
    model: str = "other"
    """The contract model whose attributes `fields` fills."""
    text: str
    margins: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()
    clauses: tuple[Clause, ...] = ()
    entities: tuple[Entity, ...] = ()
    fields: tuple[Field, ...] = ()
    template: TemplateMatch | None = None
    slots: tuple[Slot, ...] = ()
    deviations: tuple[Deviation, ...] = ()
    changed_terms: tuple[ChangedTerm, ...] = ()
    findings: tuple[Finding, ...] = ()
    checks: tuple[CheckRun, ...] = ()
    notes: tuple[Note, ...] = ()
    reviewed: bool = False
    """The user has marked the contract as reviewed."""
