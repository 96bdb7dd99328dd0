"""Counting in Roman numerals, letters and words."""

import tomllib
from functools import cache

from klausel.messages import Language
from klausel_resources import ROOT

_ROMAN = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL"),
    (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip
_LARGEST = 3999


def roman(number: int) -> str:
    if not 0 < number <= _LARGEST:
        return str(number)
    numeral = ""
    for value, digits in _ROMAN:
        times, number = divmod(number, value)
        numeral += digits * times
    return numeral


def letters(number: int) -> str:
    """A to Z, then AA, BB and so on, as Word and lawyers count."""
    if not 0 < number <= _LARGEST:
        return str(number)
    rounds, letter = divmod(number - 1, 26)
    return chr(ord("A") + letter) * (rounds + 1)


@cache
def number_words(language: Language, kind: str) -> tuple[str, ...]:
    """The "cardinal" or "ordinal" words from one upwards."""
    cues = tomllib.loads((ROOT / "cues" / "languages_numbers.toml").read_text("utf-8"))
    return tuple(cues[language][kind].split())


def integer(text: str | None, default: int) -> int:
    """A count that a file states in an attribute."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else default
