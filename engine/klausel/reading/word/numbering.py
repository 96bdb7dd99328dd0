"""The numbers that Word computes and does not store."""

import re
from dataclasses import dataclass, replace

from klausel.messages import Language
from klausel.reading.characters import from_font, normalise
from klausel.reading.numerals import integer, letters, number_words, roman
from klausel.reading.word.markup import Element, W, child, switch, value
from klausel.reading.word.styles import Font, Layout

_COUNTER = re.compile(r"%([1-9])")
_MAX_PATTERN = 100
_FIELD_NAME = re.compile(r'\s*\w+\s+"?([^\s"\\]+)')
_FIELD_SWITCH = re.compile(r'\\([ls])\s*"?(\d{1,4})', re.IGNORECASE)
_FORMATS = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_OUTLINE = "I. A. 1. a) (1) (a) (i) (a) (i)"
_LEGAL = " ".join("1." * depth for depth in range(1, 10))
_FIELD_LISTS = {
    "autonum": "1.",
    "autonumlgl": _LEGAL,
    "autonumout": _OUTLINE,
    "numberdefault": "1) a) i) (1) (a) (i) 1. a. i.",
    "legaldefault": _LEGAL,
    "outlinedefault": _OUTLINE,
}
"""The lists that Word has built in for fields, by the first number of each level."""
_GERMAN_NAMES = {
    "nummerstandard": "numberdefault",
    "dezimalstandard": "legaldefault",
    "gliederungstandard": "outlinedefault",
}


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
        self._named = {name: _built_in(firsts) for name, firsts in _FIELD_LISTS.items()}
        self._latest = self._named["numberdefault"], 0
        for instance in (instance for root in roots for instance in root.iterchildren(f"{W}num")):
            definition = definitions.get(value(instance, "abstractNumId"))
            if definition is not None:
                definition = by_style.get(value(definition, "numStyleLink") or "", definition)
                self._lists[instance.get(f"{W}numId", "")] = _list(
                    instance, definition, counts.setdefault(definition, {})
                )
                if name := value(definition, "name"):
                    self._named[name.lower()] = self._lists[instance.get(f"{W}numId", "")]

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
        if items.levels[depth].format != "bullet":
            self._latest = items, depth + 1
        return self._counted(items, depth), depth + 1

    def of_field(self, kind: str, instruction: str, layout: Layout) -> str:
        """Counts a LISTNUM or AUTONUM field, and returns its number; "" if its list is unknown."""
        switches = {name.lower(): int(number) for name, number in _FIELD_SWITCH.findall(instruction)}
        if kind != "LISTNUM":
            items, depth = self._named.get(kind.lower()), 0 if kind == "AUTONUM" else max(layout.outline_level - 1, 0)
        elif named := _FIELD_NAME.match(instruction):
            items = self._named.get(_GERMAN_NAMES.get(named[1].lower(), named[1].lower()))
            depth = self._latest[1] if items is self._latest[0] else 0
        else:
            items, depth = self._latest
        depth = switches.get("l", depth + 1) - 1
        if items is None or depth not in items.levels:
            return ""
        if "s" in switches:
            items.counts[depth] = switches["s"] - 1
        if kind == "LISTNUM":
            self._latest = items, depth
        return self._counted(items, depth)

    def _counted(self, items: _List, depth: int) -> str:
        _count(items, depth)
        level = items.levels[depth]
        if level.format == "bullet":
            return level.pattern

        def counter(found: re.Match[str]) -> str:
            shown = int(found[1]) - 1
            if shown not in items.counts or shown not in items.levels:
                return ""
            format = items.levels[shown].format
            return self._spell(items.counts[shown], "decimal" if level.legal and format != "decimalZero" else format)

        return _COUNTER.sub(counter, level.pattern).strip()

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


def _built_in(firsts: str) -> _List:
    levels = {}
    for depth, first in enumerate(firsts.split()):
        numeral = first.strip("(.)")
        if "." in numeral:
            numeral, pattern = "1", "".join(f"%{outer + 1}." for outer in range(depth + 1))
        else:
            pattern = first.replace(numeral, f"%{depth + 1}")
        levels[depth] = _Level(1, _FORMATS[numeral], pattern, depth, False, None)
    return _List(levels, {}, set())


def _depth(element: Element) -> int:
    return integer(element.get(f"{W}ilvl"), 0)


def _level(element: Element) -> _Level:
    format, pattern = value(element, "numFmt") or "decimal", (value(element, "lvlText") or "")[:_MAX_PATTERN]
    return _Level(
        start=integer(value(element, "start"), 0),
        format=format,
        pattern=_bullet(pattern, Font().changed_by(child(element, "rPr")).family) if format == "bullet" else pattern,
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


def _bullet(glyph: str, font: str) -> str:
    """In Wingdings, "§" is a square and "Ø" an arrow."""
    glyph = normalise(from_font(glyph, font)).strip()
    return "•" if glyph == "o" or "\ue000" <= glyph <= "\uf8ff" else glyph
