"""The templates that come with the program."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from klausel.messages import Phrase
from klausel_resources import ROOT


@dataclass(frozen=True, slots=True)
class BuiltinTemplate:
    label: Phrase
    path: Path
    contract_type: str


@cache
def builtin_templates() -> Mapping[str, BuiltinTemplate]:
    """By name, which is the contract type."""
    folder = ROOT / "templates"
    labels = tomllib.loads((folder / "labels.toml").read_text("utf-8"))
    return {name: BuiltinTemplate(Phrase(**label), folder / f"{name}.md", name) for name, label in labels.items()}
