"""The legal checks in `checks/law/`, whose notation docs/checks.md explains."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import date
from functools import cache
from typing import Any

from klausel.fields.cues import cue
from klausel.messages import Phrase
from klausel_resources import ROOT

FOLDER = ROOT / "checks" / "law"
AREAS: Mapping[str, tuple[str, ...]] = {
    "residential_lease": ("residential", "leases", "general"),
    "commercial_lease": ("commercial", "leases", "general"),
    "employment": ("employment", "general"),
}
"""The folders whose checks apply to each type of contract."""

_SHORT_GAP = "[^,;]{0,80}?"

Cues = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Case:
    """One way of putting a thing. A sentence is such a case if it meets every condition."""

    about: Cues = ()
    """Parts of words, one of which stands in the clause. Only then is any pattern compiled."""
    fact: str = ""
    limit: str = ""
    """Which quantities the cues see as `@`, as in "period < P3M"."""
    says: Cues = ()
    but_not: Cues = ()
    follows: Cues = ()
    near: Cues = ()
    unless: Cues = ()
    given: Cues = ()
    lacking: Cues = ()


@dataclass(frozen=True, slots=True)
class Check:
    kind: str
    title: Phrase
    rule: Phrase
    consequence: Phrase
    norms: tuple[str, ...]
    article: str
    cases: tuple[Case, ...]
    decisions: tuple[str, ...] = ()
    weight: int = 2
    standard_terms: bool = False
    since: date = date.min
    exempt: tuple[str, ...] = ()
    """Facts that take the contract out of the rule's reach."""
    compute: str = ""
    void: tuple[str, ...] = ()
    valid: tuple[str, ...] = ()


@cache
def checks_for(contract_type: str) -> tuple[Check, ...]:
    return tuple(_check(entry, contract_type) for file in _files(contract_type) for entry in file.get("check", ()))


@cache
def facts_for(contract_type: str) -> Mapping[str, tuple[Case, ...]]:
    """What a contract may state without fault, such as a stepped rent, and checks build on."""
    return {entry["name"]: _cases(entry) for file in _files(contract_type) for entry in file.get("fact", ())}


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def expanded(cue: str) -> str:
    """The cue with each {name} replaced by the alternatives of that list."""
    return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{expanded('|'.join(table('words')['lists'][name[1]]))})", cue)


@cache
def pattern_of(element: str) -> re.Pattern[str]:
    alternatives = re.sub(r"\n *", "|", element.lstrip())
    source = re.sub(" ?~ ?", _SHORT_GAP, expanded(alternatives)).replace("$", "( ;|$)")
    # Groups that capture nothing compile and run faster.
    return cue((re.sub(r"\((?!\?)", "(?:", source),))


def _files(contract_type: str) -> list[dict[str, Any]]:
    areas = AREAS.get(contract_type, ())
    return [table(f"{area}/{path.stem}") for area in areas for path in sorted((FOLDER / area).glob("*.toml"))]


def _check(entry: Mapping[str, Any], contract_type: str) -> Check:
    texts = {name: Phrase(**entry[name]) for name in ("title", "rule", "consequence")}
    article = entry["article"] if isinstance(entry["article"], str) else entry["article"][contract_type]
    return Check(**{**_entries_of(Check, entry), **texts, "article": article, "cases": _cases(entry)})


def _cases(entry: Mapping[str, Any]) -> tuple[Case, ...]:
    """Conditions that stand with the check itself hold for each of its cases."""
    shared = _entries_of(Case, entry)

    def case(own: Mapping[str, Any]) -> Case:
        added = {key: (*shared.get(key, ()), *value) for key, value in own.items() if isinstance(value, list)}
        return Case(**{**shared, **own, **added})

    return tuple(map(case, entry.get("case", [{}] if shared else [])))


def _entries_of(record: type, entry: Mapping[str, Any]) -> dict[str, Any]:
    names = {field.name for field in fields(record)}
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items() if key in names}
