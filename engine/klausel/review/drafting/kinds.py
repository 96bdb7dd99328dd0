"""The kinds of drafting finding."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Literal

from klausel.messages import Phrase
from klausel_resources import ROOT

FOLDER = ROOT / "checks" / "drafting"


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    title: Phrase
    category: Literal["drafting", "hint"] = "drafting"
    weight: int = 1


@cache
def kinds() -> tuple[Kind, ...]:
    entries = tomllib.loads((FOLDER / "kinds.toml").read_text("utf-8"))
    return tuple(Kind(name, **entry | {"title": Phrase(**entry["title"])}) for name, entry in entries.items())
