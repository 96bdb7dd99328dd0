"""The cues in `cues/fields/`, whose notation docs/models.md explains."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from klausel.messages import Language
from klausel.models import Attribute
from klausel_resources import ROOT

Patterns = tuple[str, ...]

_FOLDER = ROOT / "cues" / "fields"
_GAP = "[^#@;]{0,110}?"
_SPELLING = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_TOKEN = re.compile(r"<\w+>|\w+|[@#;|%€]")


@dataclass(frozen=True, slots=True)
class Term:
    """How contracts in one language state one attribute."""

    key: str
    types: Patterns = ()
    decisive: Patterns = ()
    sure: Patterns = ()
    likely: Patterns = ()
    possible: Patterns = ()
    sole: Patterns = ()
    headings: Patterns = ()
    doubts: Patterns = ()
    never: Patterns = ()
    narrower: Mapping[str, list[str]] = field(default_factory=dict)
    lines: Patterns = ()
    values: Patterns = ()
    references: Patterns = ()
    mentions: Patterns = ()
    qualifiers: Patterns = ()
    latest: bool = False


def term_for(attribute: Attribute, contract_type: str, language: Language) -> Term:
    """The attribute's cues. Its labels and names are cues too, and the only ones of a user's own attribute."""
    called = "|".join(dict.fromkeys(filter(None, map(simplified, names_of(attribute)))))
    linking, allotting = ("|".join(cue_list(language, name)) for name in ("linking", "allotting"))
    following = rf"@( ({allotting})){{1,4}} ({called})\b"
    for term in _terms(language):
        if term.key == attribute.key and contract_type in (term.types or (contract_type,)):
            sure = (*term.sure, following) if attribute.kind == "money" else term.sure
            return replace(term, sure=sure, likely=(*term.likely, rf"(^|[|;#] )({called}) @"))
    return Term(
        attribute.key,
        sure=(rf"\b({called})[ens]?( ({linking}))* @",),
        likely=(rf"\b({called})[ens]?\b … @", following),
    )


def names_of(attribute: Attribute) -> tuple[str, ...]:
    return attribute.label.de, attribute.label.en, *attribute.names


def simplified(text: str) -> str:
    """What cues are matched with: words in lower case, single spaces, and no punctuation but semicolons."""
    return " ".join(_TOKEN.findall(text.lower().translate(_SPELLING)))


@cache
def cue(patterns: Patterns) -> re.Pattern[str]:
    """Matches simplified text."""
    return written(tuple(re.sub(" ?… ?", _GAP, pattern.translate(_SPELLING)) for pattern in patterns))


@cache
def written(patterns: Patterns) -> re.Pattern[str]:
    """Matches text as it is written."""
    return re.compile("|".join(patterns) or "(?!)", re.MULTILINE)


@cache
def cue_list(language: Language, name: str) -> Patterns:
    return _expanded(_file(f"{language}/lists")["lists"][name], language)


@cache
def party_cue(name: str) -> re.Pattern[str]:
    """One pattern for both languages, since party blocks mix them."""
    return re.compile("|".join(_file("party_block")[name]), re.IGNORECASE | re.MULTILINE)


@cache
def _terms(language: Language) -> tuple[Term, ...]:
    def read(entry: Any) -> Any:
        if isinstance(entry, dict):
            return {name: read(value) for name, value in entry.items()}
        return _expanded(entry, language) if isinstance(entry, list) else entry

    areas = sorted(path.stem for path in (_FOLDER / language).glob("*.toml"))
    terms = [Term(**read(entry)) for area in areas for entry in _file(f"{language}/{area}").get("term", ())]
    # Cues for a particular type of contract go before the general ones.
    return tuple(sorted(terms, key=lambda term: not term.types))


def _expanded(patterns: Iterable[str], language: Language) -> Patterns:
    def alternatives(name: re.Match[str]) -> str:
        return "(?:" + "|".join(cue_list(language, name[1])) + ")"

    return tuple(re.sub(r"\{([a-z_]+)\}", alternatives, pattern) for pattern in patterns)


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))
