"""Tells a contract's type from its title and its vocabulary."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from math import sqrt

from klausel.document import Document
from klausel_resources import ROOT

SAMPLE_LENGTH = 30_000
OPENING_LENGTH = 600
TITLE_PARAGRAPHS = 15
TITLE_LENGTH = 120
LEAST_EVIDENCE = 3.0
_CALLS_ITSELF = re.compile(
    r"vertrag|vereinbarung|erklärung|satzung|protokoll|schuldschein|"
    r"agreement|contract|lease|letter|offer|articles| nda | note "
)


@dataclass(frozen=True, slots=True)
class _TypeCues:
    title: list[str]
    words: list[str]
    needs: list[str] | None = None


def detect_type(document: Document) -> str:
    sample = _words(document.text[:SAMPLE_LENGTH])
    types = {key: cues for key, cues in _type_cues().items() if any(word in sample for word in cues.needs or [""])}
    # The root lets many different words outweigh one that is repeated. The opening names the roles, so it counts more.
    evidence = {
        key: sum(sqrt(sample.count(word)) + (word in sample[:OPENING_LENGTH]) / 2 for word in cues.words)
        for key, cues in types.items()
    }
    for title in _titles(document):
        places = {
            key: min(found)
            for key, cues in types.items()
            if (found := [title.index(word) for word in cues.title if word in title])
        }
        if places:
            return min(places, key=lambda key: (places[key], -evidence[key]))
    best = max(evidence, key=evidence.__getitem__)
    return best if evidence[best] >= LEAST_EVIDENCE else "other"


def _titles(document: Document) -> list[str]:
    """Lines that call the document a contract of some kind, then any that is set as its title."""
    short = [p for p in document.paragraphs[:TITLE_PARAGRAPHS] if p.end - p.start <= TITLE_LENGTH]
    lines = [_words(document.text[p.start : p.end]) for p in short]
    set_off = [line for line, paragraph in zip(lines, short, strict=True) if paragraph.style == "title"]
    return [*filter(_CALLS_ITSELF.search, lines), *set_off]


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.lower())) + " "


@cache
def _type_cues() -> dict[str, _TypeCues]:
    entries = tomllib.loads((ROOT / "cues" / "fields" / "types.toml").read_text("utf-8"))
    return {key: _TypeCues(**entry) for key, entry in entries.items()}
