"""Expands the generator's grammar into text with marked names. `generator/README.md` gives the notation."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random

from klausel.entities.names.passages import CELL_BREAK
from klausel.messages import Language
from klausel_resources import ROOT

_WEIGHT = re.compile(r"(\d+)\* ")
_MARKED = re.compile(r"<([A-Z|?]+) ([^<>]*)>")
_CHANGES = {"upper": str.upper, "lower": str.lower}

Stretch = tuple[str, str | None]
"""Some text, and its class if it is a name."""


class Grammar:
    def __init__(self, rules: Mapping[str, Sequence[str]], random: Random) -> None:
        self._rules = rules
        self._random = random
        self._remembered: dict[str, str] = {}

    def generate(self, rule: str) -> list[Stretch]:
        self._remembered.clear()
        parts = _MARKED.split(self._choose(self._rules[rule]).replace("¦", CELL_BREAK))
        stretches: list[Stretch] = [(parts[0], None)]
        for label, name, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            stretches += [(name, label), (after, None)]
        return stretches

    def _choose(self, choices: Sequence[str]) -> str:
        return "".join(self._expand(part) for part in _parts(self._random.choice(choices)))

    def _expand(self, part: str) -> str:
        if not part.startswith("{"):
            return part
        inner = part[1:-1]
        change, _, rest = inner.partition(":")
        if change in _CHANGES:
            return _CHANGES[change](self._choose(_choices(rest)))
        if len(choices := _choices(inner)) > 1:
            return self._choose(choices)
        if inner.startswith("="):
            if inner not in self._remembered:
                self._remembered[inner] = self._choose(self._rules[inner[1:]])
            return self._remembered[inner]
        return self._choose(self._rules[inner])


def load_rules(language: Language) -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for folder in ("common", language):
        for path in sorted((ROOT / "generator" / folder).glob("*.toml")):
            for name, text in tomllib.loads(path.read_text("utf-8")).items():
                rules[name] = [choice for line in text.splitlines() if line for choice in _weighted(line)]
    return rules


def _weighted(line: str) -> list[str]:
    weight = _WEIGHT.match(line)
    return list(_choices(line[weight.end() :])) * int(weight[1]) if weight else list(_choices(line))


def _outside_braces(text: str) -> Iterator[tuple[int, str]]:
    """The bars and the outermost braces."""
    depth = 0
    for mark in re.finditer(r"[{}|]", text):
        depth -= mark[0] == "}"
        if depth == 0:
            yield mark.start(), mark[0]
        depth += mark[0] == "{"
    if depth:
        raise ValueError(f"unbalanced braces in {text!r}")


@cache
def _choices(text: str) -> tuple[str, ...]:
    bars = [at for at, mark in _outside_braces(text) if mark == "|"]
    return tuple(text[start + 1 : end] for start, end in zip([-1, *bars], [*bars, len(text)], strict=True))


@cache
def _parts(text: str) -> tuple[str, ...]:
    """Plain text and expressions in braces, in turn."""
    cuts = [at + (mark == "}") for at, mark in _outside_braces(text) if mark != "|"]
    return tuple(text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True) if start < end)
