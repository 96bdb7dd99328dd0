"""The number at the start of a line, and the series that it may belong to."""

import re
from dataclasses import dataclass
from functools import cache

from klausel.reading.clauses.cues import cue, either
from klausel.reading.clauses.headings import ADJECTIVE_AND_NOUN
from klausel.reading.numerals import letters, number_words, roman

PART, SECTION, DECIMAL, PLAIN = "part", "section", "1.1", "1"
LARGEST_GAP = 5
"""How far a series may jump where clauses were deleted."""
_NUMERAL = r"\d{1,3}[a-z]?|[A-Za-z]{1,7}"
_DECIMAL = r"\d{1,3}(?:\.\d{1,2}[a-z]?){1,6}"
_BARE = re.compile(
    rf"(?P<decimal>{_DECIMAL}|[A-Z](?:\.\d{{1,2}}){{1,4}})\.?(?=[\s(A-ZÄÖÜ]|$|(?<=\.)[a-z]\))"
    rf"|(?P<open>\()?(?P<numeral>{_NUMERAL})(?P<close>\.?\)|\.(?=\s|$|(?<=\d\.)(?:[A-ZÄÖÜ][^\W\d]|\(?[a-z]\))))"
    r"|(?P<plain>\d{1,2})[a-z]?(?=\s|$)"
)
_SEPARATOR = " \t:.-–—"


@dataclass(frozen=True, slots=True)
class Reading:
    scheme: str
    """The first number of its series, as in "(a)" or "I.", or one of the constants above."""
    path: tuple[int, ...]

    @property
    def is_first(self) -> bool:
        return all(step <= 1 for step in self.path)


@dataclass(frozen=True, slots=True)
class Number:
    text: str
    rest: str
    readings: tuple[Reading, ...]
    """Two for "(i)", which is a letter or a Roman one."""

    @property
    def scheme(self) -> str:
        return self.readings[0].scheme

    @property
    def is_named(self) -> bool:
        return self.scheme in (PART, SECTION)

    @property
    def is_first(self) -> bool:
        return any(reading.is_first for reading in self.readings)


def parse_number(line: str) -> Number | None:
    """None also for a date, a quantity or a citation at the start of a sentence."""
    if found := _named().match(line):
        return _named_number(found, line[found.end() :])
    if not (found := _BARE.match(line)):
        return None
    rest = line[found.end() :].lstrip()
    if found["decimal"]:
        readings: tuple[Reading, ...] = (Reading(DECIMAL, _path(found["decimal"])),)
    elif found["plain"]:
        rest = re.sub(r"^[-–—] (?=[A-ZÄÖÜ])", "", rest)
        readings = (Reading(PLAIN, (int(found["plain"]),)),)
    else:
        close = found["close"][-1]
        readings = tuple(
            Reading(f"{found['open'] or ''}{first}{close}", (n,)) for first, n in _values(found["numeral"])
        )
    if not readings or (not found[0].endswith(")") and _is_no_label(found[0], rest)):
        return None
    return Number(found[0], rest, readings)


def _is_no_label(number: str, rest: str) -> bool:
    if number[0].isalpha():
        return bool(re.match(r"[^\W\d]\.", rest))  # "z. B.", "M. J. Meyer"
    if re.fullmatch(r"\d\d?\.\d\d\.\d\d", number) and "0" in (number[0], number[-5]):  # "01.03.25"
        return True
    return bool(cue("month").match(rest) or (cue("quantity").match(rest) and not number.endswith(".")))


@cache
def _named() -> re.Pattern[str]:
    ordinals = "|".join(number_words("de", "ordinal"))
    numeral = rf"{_DECIMAL}|\d{{1,3}}(?:[a-z]| [a-z](?= [A-ZÄÖÜ]))?|[A-Za-z]{{1,9}}"
    return re.compile(
        rf"(?:(?P<part>{either('part')})|{either('section')})(?:\s|(?=\d))(?P<numeral>{numeral})(?:\b|(?<=\d)(?=[A-ZÄÖÜ][a-zäöü]))"
        rf"|(?P<ordinal>(?i:{ordinals})(?=[rsRS] )|\d\d?(?=\.)|[IVX]+(?=\.)). {either('part')}\b"
    )


def _named_number(found: re.Match[str], tail: str) -> Number | None:
    rest = tail.lstrip(_SEPARATOR)
    numeral = found["numeral"] or found["ordinal"]
    runs_on = rest[:1].islower() and not ADJECTIVE_AND_NOUN.fullmatch(rest)
    if tail.startswith((",", "(")) or runs_on or cue("citation").match(rest) or _cites_law(rest):
        return None
    if "." in numeral:
        return Number(found[0], rest, (Reading(DECIMAL, _path(numeral)),))
    scheme = PART if found["part"] or found["ordinal"] else SECTION
    values = [_words()[numeral.lower()]] if numeral.lower() in _words() else [n for _, n in _values(numeral)]
    return Number(found[0], rest, tuple(Reading(scheme, (n,)) for n in values)) if values else None


def _cites_law(rest: str) -> bool:
    """As in "§ 545 BGB gilt nicht" and "§ 4 (2) gilt entsprechend"."""
    return bool(re.match(r"(?:[A-Z][A-Za-z]{0,6}[GOBV]|\(\w{1,3}\))(?:[,;]| [a-zäöü])|(?:BGB|HGB|ZPO|DSGVO)\b", rest))


def _path(decimal: str) -> tuple[int, ...]:
    return tuple(_values(step)[-1][1] for step in decimal.split("."))


def _values(numeral: str) -> list[tuple[str, int]]:
    """For each way to read the numeral: the first of its series, and its place in it."""
    if digits := re.match(r"\d+", numeral):
        return [("1", int(digits[0]))]
    return _lettered().get(numeral, [])


@cache
def _lettered() -> dict[str, list[tuple[str, int]]]:
    table: dict[str, list[tuple[str, int]]] = {}
    series = [("I", roman(n), n) for n in range(1, 50)] + [("A", letters(n), n) for n in range(1, 79)]
    # Below "a)", German drafters count "aa)", "bb)".
    series += [("AA", letters(n) * 2, n) for n in range(1, 27)]
    for first, numeral, place in series:
        table.setdefault(numeral, []).append((first, place))
        table.setdefault(numeral.lower(), []).append((first.lower(), place))
    return table


@cache
def _words() -> dict[str, int]:
    series = (number_words("en", "cardinal"), number_words("de", "cardinal"), number_words("de", "ordinal"))
    return {word: place for words in series for place, word in enumerate(words, 1)}
