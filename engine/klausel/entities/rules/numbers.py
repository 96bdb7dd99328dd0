"""Numbers in digits and in words."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from text_to_num import text2num

from klausel.entities.cues import either, words
from klausel.entities.scanner import LETTER, Source
from klausel.messages import Language

_NUMERAL = either(words("quantities", "numerals"))
FIRST_OF_NUMBER = rf"\d+|(?i:{_NUMERAL}\w*)"

_DIGITS = (
    r"(?:[1-9]\d{0,2}(?P<mark>[.,'’\x20])\d{3}(?:(?P=mark)\d{3}){0,4}(?!\d)|\d{1,15})(?:[.,]\d{1,6})?(?!\d|[.,]\d)"
)
_FIGURE = rf"(?<![\d_])(?<!\d[.,:/]){_DIGITS}"
# A free-standing "und" joins only after hundreds: "zwischen fünf und zwanzig Tagen" has two numbers.
_JOINT = r"(?:(?:(?<=dert|send|dred|sand)|(?<=lion)),? (?:[ua]nd )?|und|[-\x20])?"
_WORDS = rf"(?<!\w)(?i:(?:{_NUMERAL}{_JOINT}){{1,30}})(?<={LETTER})(?<!\x20[ua]nd)"
_HALF = r"(?i: (?:and (?:a|one)[-\x20]half)\b)| ?½|[-\x20]1/2\b"


@dataclass(frozen=True, slots=True)
class Number:
    end: int
    value: Decimal | None
    """None where words and digits contradict each other."""
    written: str
    in_words: bool = False


def read_number(source: Source, start: int) -> Number | None:
    """The number at `start`, with its repetition in brackets: "thirty (30)", "3 (drei)"."""
    number = read_single(source, start)
    if number and (bracket := source.at(number.end, r" ?\( ?(?:(?:in Worten|i\. ?W\.):? )?")):
        again = read_single(source, bracket.end())
        if again and again.in_words != number.in_words and (closing := source.at(again.end, r" ?\)")):
            return Number(closing.end(), number.value if number.value == again.value else None, number.written)
    return number


def parse_digits(digits: str, language: Language) -> Decimal:
    """Only a lone mark before three digits is in doubt, and there the language decides."""
    groups = re.split(r"[.,]", re.sub(r"['’ ]", "", digits))
    marks = re.findall(r"[.,]", digits)
    grouping = "." if language == "de" else ","
    whole = not marks or (
        len(groups[-1]) == 3
        and len(set(marks)) == 1
        and len(groups[0]) <= 3
        and groups[0] != "0"
        and (len(marks) > 1 or marks[0] == grouping or groups[-1] == "000")
    )
    return Decimal("".join(groups) if whole else "".join(groups[:-1]) + "." + groups[-1])


def plain_number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def read_single(source: Source, start: int) -> Number | None:
    in_words = not source.text[start : start + 1].isdigit()
    match = source.at(start, _WORDS if in_words else _FIGURE)
    if not match:
        return None
    value = _parse_words(match[0]) if in_words else parse_digits(match[0], source.language)
    if value is None:
        return None
    if half := source.at(match.end(), _HALF):
        return Number(half.end(), value + Decimal("0.5"), match[0], in_words)
    return Number(match.end(), value, match[0], in_words)


@lru_cache(maxsize=4096)
def _parse_words(written: str) -> Decimal | None:
    spelled = written.lower().replace(",", "").replace("fuenf", "fünf").replace("oelf", "ölf")
    spelled = re.sub(
        r"(?<=ein)(?:e[mnrs]?|s)\b|(?<=zwei|drei)er$|(?<=ein)e(?=milli)",
        "",
        spelled.replace("anderthalb", "eineinhalb"),
    )
    spelled, halves = re.subn(r"(?:und)?einhalb$", "", spelled)
    german = re.sub(r" ?(milli(?:onen|on|arden|arde)) ?", r" \1 ", re.sub(r"[-\s]", "", spelled))
    for text, language in ((german, "de"), (spelled, "en")):
        try:
            return int(text2num(text.strip(), language)) + Decimal("0.5") * halves
        except ValueError:
            continue
    return None
