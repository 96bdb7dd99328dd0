"""The numbers that Word computes and does not store."""

import re
from dataclasses import dataclass, replace

from klausel.messages import Language
from klausel.reading.characters import normalise
from klausel.reading.numerals import integer, letters, number_words, roman
from klausel.reading.word.markup import Element, W, child, switch, value
from klausel.reading.word.styles import Layout

_COUNTER = re.compile(r"%([1-9])")
_MAX_PATTERN = 100


@dataclass(frozen=True, slots=True)
class _Level:
    start: int
    format: str
    pattern: str
    restart_after: int
    """It restarts after each item of a level below this one."""
    legal: bool
    style_id: str | None


@dataclass(frozen=True, slots=True)
class _List:
    levels: dict[int, _Level]
    counts: dict[int, int]
    """Shared by all lists with the same definition, which continue each other."""
    restarts: set[int]
    """The levels that start anew at their first item in this list."""


class Numbering:
    def __init__(self, roots: list[Element], language: Language) -> None:
        self._language = language
        definitions = {d.get(f"{W}abstractNumId"): d for root in roots for d in root.iterchildren(f"{W}abstractNum")}
        by_style = {style: d for d in definitions.values() if (style := value(d, "styleLink"))}
        counts: dict[Element, dict[int, int]] = {}
        self._lists: dict[str | None, _List] = {}
        for instance in (instance for root in roots for instance in root.iterchildren(f"{W}num")):
            definition = definitions.get(value(instance, "abstractNumId"))
            if definition is not None:
                definition = by_style.get(value(definition, "numStyleLink") or "", definition)
                self._lists[instance.get(f"{W}numId", "")] = _list(
                    instance, definition, counts.setdefault(definition, {})
                )

    def next(self, layout: Layout) -> tuple[str, int]:
        """Counts a paragraph, and returns its number and its level from 1; "" and 0 if it is in no list."""
        items = self._lists.get(layout.list_id)
        if items is None:
            return "", 0
        depth = layout.list_level
        if depth is None:
            depth = next((d for d, level in items.levels.items() if level.style_id == layout.style_id), 0)
        if depth not in items.levels:
            return "", 0
        _count(items, depth)
        level = items.levels[depth]
        if level.format == "bullet":
            return _bullet(level.pattern), depth + 1

        def counter(found: re.Match[str]) -> str:
            shown = int(found[1]) - 1
            if shown not in items.counts or shown not in items.levels:
                return ""
            format = items.levels[shown].format
            return self._spell(items.counts[shown], "decimal" if level.legal and format != "decimalZero" else format)

        return _COUNTER.sub(counter, level.pattern).strip(), depth + 1

    def _spell(self, number: int, format: str) -> str:
        match format:
            case "none" | "bullet":
                return ""
            case "upperRoman" | "lowerRoman" | "upperLetter" | "lowerLetter":
                numeral = roman(number) if format.endswith("Roman") else letters(number)
                return numeral if format.startswith("upper") else numeral.lower()
            case "decimalZero":
                return f"{number:02}"
            case "ordinal" if self._language == "de":
                return f"{number}."
            case "ordinal":
                last = 0 if number // 10 % 10 == 1 else number % 10
                return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"
            case "cardinalText" | "ordinalText":
                words = number_words(self._language, format.removesuffix("Text"))
                return words[number - 1].capitalize() if 0 < number <= len(words) else str(number)
        return str(number)


def _list(instance: Element, definition: Element, counts: dict[int, int]) -> _List:
    elements = [*definition.iterchildren(f"{W}lvl"), *instance.iter(f"{W}lvl")]
    levels = {_depth(element): _level(element) for element in elements}
    restarts = set()
    for override in instance.iterchildren(f"{W}lvlOverride"):
        depth = _depth(override)
        if depth in levels and child(override, "startOverride") is not None:
            levels[depth] = replace(levels[depth], start=integer(value(override, "startOverride"), 1))
            restarts.add(depth)
    return _List(levels, counts, restarts)


def _depth(element: Element) -> int:
    return integer(element.get(f"{W}ilvl"), 0)


def _level(element: Element) -> _Level:
    return _Level(
        start=integer(value(element, "start"), 0),
        format=value(element, "numFmt") or "decimal",
        pattern=(value(element, "lvlText") or "")[:_MAX_PATTERN],
        restart_after=min(integer(value(element, "lvlRestart"), _depth(element)), _depth(element)),
        legal=switch(element, "isLgl"),
        style_id=value(element, "pStyle"),
    )


def _count(items: _List, depth: int) -> None:
    for other, level in items.levels.items():
        if other < depth:
            items.counts.setdefault(other, level.start)
        elif other == depth:
            continues = depth in items.counts and depth not in items.restarts
            items.counts[depth] = items.counts[depth] + 1 if continues else level.start
            items.restarts.discard(depth)
        elif depth < level.restart_after:
            items.counts.pop(other, None)


def _bullet(glyph: str) -> str:
    glyph = normalise(glyph).strip()
    return "•" if glyph == "o" or "\ue000" <= glyph <= "\uf8ff" else glyph
