"""The word lists in `cues/`, and how they become patterns."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

from klausel_resources import ROOT


@cache
def _topic(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / "cues" / f"{name}.toml").read_text("utf-8"))


@cache
def words(topic: str, key: str) -> tuple[str, ...]:
    """A list of phrases, or a text whose words are the list."""
    return tuple(_listed(_topic(topic)[key]))


def groups(topic: str, key: str) -> dict[str, list[str]]:
    """A table of word lists, each under its meaning."""
    return {meaning: _listed(entry) for meaning, entry in _topic(topic)[key].items()}


@cache
def meanings(topic: str, key: str) -> dict[str, str]:
    """The same table turned round, to be asked with `folded` words."""
    return {folded(word): meaning for meaning, listed in groups(topic, key).items() for word in listed}


def folded(word: str) -> str:
    """The word without case, spaces and full stops. Patterns that ignore case take the Turkish ı and İ for i."""
    return "".join(word.casefold().replace("ı", "i").replace("\u0307", "").replace(".", "").split())


def either(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, the longest first. A space may follow a full stop inside one."""
    ordered = sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    escaped = (re.escape(phrase).replace("\\ ", " ") for phrase in ordered)
    return "(?:" + "|".join(re.sub(r"\\\.(?=\w)", r"\\. ?", phrase) for phrase in escaped) + ")"


def any_in(topic: str, *keys: str) -> str:
    """A pattern for any word of these tables."""
    return either(word for key in keys for listed in groups(topic, key).values() for word in listed)


def _listed(entry: str | list[str]) -> list[str]:
    return entry.split() if isinstance(entry, str) else entry
