"""Contract models: the typed attributes that a kind of contract is expected to state."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Literal

from klausel.messages import Phrase
from klausel_resources import ROOT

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

    def by_key(self) -> dict[str, Attribute]:
        """Every attribute and part, in order, under the key that its fields have."""
        return dict(_walk(self.attributes, ""))


def key_for(label: str) -> str:
    """A key made from a label, as "parking_rent" from "Parking rent"."""
    return "_".join(re.findall(r"[^\W_]+", label.lower()))


def _walk(attributes: Sequence[Attribute], prefix: str) -> Iterator[tuple[str, Attribute]]:
    for attribute in attributes:
        yield prefix + attribute.key, attribute
        yield from _walk(attribute.parts, f"{prefix}{attribute.key}.")


@cache
def builtin_models() -> Mapping[str, ContractModel]:
    """One model for each contract type."""
    catalogue, models = (
        tomllib.loads((ROOT / "models" / name).read_text("utf-8")) for name in ("attributes.toml", "models.toml")
    )

    def attribute(name: str) -> Attribute:
        entry = catalogue[name]
        return Attribute(
            key=entry.get("key", name),
            label=Phrase(**entry["label"]),
            kind=entry["kind"],
            repeatable=entry.get("repeatable", False),
            parts=tuple(map(attribute, entry.get("parts", ()))),
            names=tuple(entry.get("names", ())),
            unit=entry.get("unit", ""),
        )

    return MappingProxyType(
        {
            key: ContractModel(key, Phrase(**entry["label"]), tuple(map(attribute, entry["attributes"])), key)
            for key, entry in models.items()
        }
    )
