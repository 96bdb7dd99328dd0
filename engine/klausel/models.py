"""Contract models: the typed attributes that a kind of contract is expected to state."""

from dataclasses import dataclass
from typing import Literal

from klausel.messages import Phrase

ValueKind = Literal["name", "address", "place", "text", "date", "money", "period", "number", "law", "identifier"]


@dataclass(frozen=True, slots=True)
class Attribute:
    key: str
    label: Phrase
    kind: ValueKind
    repeatable: bool = False
    parts: tuple["Attribute", ...] = ()
    """Nested attributes, such as a party's address. Their fields have keys like "tenant.address"."""
    names: tuple[str, ...] = ()
    """What templates call a blank for it, besides its key and labels."""
    unit: str = ""


@dataclass(frozen=True, slots=True)
class ContractModel:
    key: str
    """For a built-in model, the contract type."""
    label: Phrase
    attributes: tuple[Attribute, ...]
    contract_type: str = "other"
    """The built-in type whose cues, checks and commentary apply."""
