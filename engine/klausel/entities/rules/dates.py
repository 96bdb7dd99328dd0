"""Calendar dates and times of day. Nothing is completed from the clock."""

import re
from datetime import date

from klausel.entities.cues import any_in, either, folded, meanings, words
from klausel.entities.scanner import LETTER, Rule, Source
from klausel.report import Entity

_DAY_WORDS = {word: day for key in ("days_de", "days_en") for day, word in enumerate(words("dates", key), 1)}
_FIRST_OF_DAY = "(?i:" + either(word.split("-")[0] for word in _DAY_WORDS) + "(?:e[mnrs]?)?)"
_FIRST_OF_MONTH = f"(?i:{any_in('dates', 'months')})"

_ALONE = r"(?<![\w/])(?<!\d[.,:-])"
_END = r"(?![\d/]|[.,]\d| ?(?:%|€|EUR\b|Euro\b)(?! ?\d))"
_YEAR = rf"(?P<year>(?:1[89]|2[01])\d\d){_END}"
_MONTH = rf"(?P<month>{LETTER}{{3,9}})(?!{LETTER})"
_ORDINAL = r"(?i:st|nd|rd|th)"
_AFTER_DAY = rf"(?:(?i: day)?(?i: of) | ?){_MONTH}(?:\.?,? ?{_YEAR})?"
_DAY_IN_DIGITS = rf"(?<![\w/])(?<!\d[.,:])(?P<day>\d\d?)(?:\.|{_ORDINAL})?{_AFTER_DAY}"
_DAY_IN_WORDS = rf"(?P<day>(?i:{either(_DAY_WORDS)}))(?:e[mnrs]?)?\b{_AFTER_DAY}"
_DASHED = rf"{_ALONE}(?P<day>\d\d?)-{_MONTH}-(?P<year>\d\d(?:\d\d)?){_END}"
_MONTH_FIRST = rf"{_MONTH}\.?(?: (?P<day>\d\d?){_ORDINAL}?(?!\w|[.:/]\d))?(?:(?: ?,| of)? ?{_YEAR})?"
_NUMERIC = (
    rf"(?<![\dA-Z/])(?<!\d[.,:])(?P<day>\d\d?)(?:\x20(?=\.))?(?P<mark>[./-])\x20?(?P<month>\d\d?)\x20?(?P=mark)"
    rf"(?:\x20?(?=(?:19|2[01])\d\d)|(?=\d))(?P<year>\d{{4}}|\d\d){_END}"
)
_ISO = rf"{_ALONE}(?P<year>(?:19|2[01])\d\d)[-/](?P<month>[01]\d)[-/](?P<day>[0-3]\d)(?!\d|-\d)"
_WITHOUT_YEAR = r"(?<![\w.])(?P<day>[0-3]?\d)\.\x20?(?P<month>[01]?\d)\.(?!\d)"
_WITHOUT_DAY = rf"{_ALONE}(?P<month>0[1-9]|1[0-2])[./](?P<year>(?:19|20)\d\d){_END}(?!-\d)"
_BEFORE_DAY = rf"\b(?i:{either(words('dates', 'before_day'))}):?|\d\.(?:,| ?-)"

_CLOCK = r"([0-2]?\d)(?:[:.]([0-5]\d))?"
_TIME = rf"{_ALONE}(?:{_CLOCK}(?: ?-| bis| und) ?)?{_CLOCK} ?Uhr\b"
_TIME_EN = rf"(?<![\w.:,]){_CLOCK} ?(?:o['’]clock ?)?(?i:([ap])(?:\.\x20?m\.|m\b))"


def _date(source: Source, start: int, end: int, year: str | None, month: int, day: int | None) -> Entity:
    """An impossible date is still an entity, but has no value."""
    number = int(year) if year else None
    if year and number is not None and len(year) == 2:
        born = source.before(start, r"(?i:geb\.|geboren|geburtsdatum|born)[^\d]{0,8}")
        number += 1900 if number >= (25 if born else 50) else 2000
    try:
        iso = date(number or 2000, month, 1 if day is None else day).isoformat()
    except ValueError:
        return source.entity(start, end, "DATE", None, None)
    value = iso[:7] if day is None else iso if year else "-" + iso[4:]
    return source.entity(start, end, "DATE", None, value)


def _with_month_name(source: Source, match: re.Match[str] | None) -> Entity | None:
    month = match and meanings("dates", "months").get(folded(match["month"]))
    if not match or not month or not (match["day"] or match["year"]):
        return None
    if match["month"].islower() and (match["month"] in ("may", "march", "mar") or not match["year"]):
        return None
    written = match["day"]
    day = None if not written else int(written) if written.isdigit() else _DAY_WORDS.get(written.lower())
    if day is not None and not 0 < day < 40:
        return None
    end = match.end("month") if match.end() == match.end("month") + 1 else match.end()
    return _date(source, match.start(), end, match["year"], int(month), day)


def _day_first(source: Source, start: int) -> Entity | None:
    return _with_month_name(source, source.at(start, _DAY_IN_DIGITS) or source.at(start, _DASHED))


def _day_in_words(source: Source, start: int) -> Entity | None:
    return _with_month_name(source, source.at(start, _DAY_IN_WORDS))


def _month_first(source: Source, start: int) -> Entity | None:
    match = source.at(start, _MONTH_FIRST)
    if match and match["day"] and not match["year"] and source.language == "de":
        return None
    return _with_month_name(source, match)


def _numeric(source: Source, start: int) -> Entity | None:
    match = source.at(start, _NUMERIC)
    if not match or (len(match["year"]) == 2 and _is_numbering(source, match)):
        return None
    day, month = int(match["day"]), int(match["month"])
    if len(match["year"]) == 4 and not 1800 < int(match["year"]) < 2200:
        return None
    if match["mark"] != "." and source.language == "en":
        if day != month and max(day, month) <= 12 and source.month_first is None:
            return source.entity(start, match.end(), "DATE", "ambiguous", None)
        if month > 12 >= day or (day <= 12 and source.month_first):
            day, month = month, day
    elif source.language == "en" and month > 12 >= day and source.month_first is not False:
        day, month = month, day
    if len(match["year"]) == 2 and not (0 < day < 32 and 0 < month < 13):
        return None
    return _date(source, start, match.end(), match["year"], month, day) if day and month else None


def _is_numbering(source: Source, match: re.Match[str]) -> bool:
    """Whether something like "3.1.12" numbers a clause or an article."""
    if match["mark"] == "/" or (match["mark"] == "." and "0" in (match["day"][0], match["month"][0])):
        return False
    heads_line = source.starts_line(match.start()) and source.at(match.end(), r"\.?[\x20\t]+\S")
    labelled = source.before(match.start(), r"(?i:version|nr\.|no\.|v\.?)")
    return bool(heads_line or labelled or match["mark"] == "-" or source.language == "en")


def _partly_numeric(source: Source, start: int) -> Entity | None:
    if match := source.at(start, _ISO):
        return _date(source, start, match.end(), match["year"], int(match["month"]), int(match["day"]))
    if (match := source.at(start, _WITHOUT_DAY)) and not source.before(start, r"(?i:n[ro]\.|nummer|\)):?"):
        return _date(source, start, match.end(), match["year"], int(match["month"]), None)
    match = source.at(start, _WITHOUT_YEAR)
    if not match or source.language != "de" or not (0 < int(match["month"]) < 13 and 0 < int(match["day"]) < 32):
        return None
    if not source.before(start, _BEFORE_DAY) and not (match["month"][0] == "0" and len(match["day"]) == 2):
        return None
    return _date(source, start, match.end(), None, int(match["month"]), int(match["day"]))


def _time(source: Source, start: int) -> Entity | None:
    if match := source.at(start, _TIME):
        times = [(int(hour), minute) for hour, minute in (match.group(1, 2), match.group(3, 4)) if hour]
    elif (match := source.at(start, _TIME_EN)) and source.language == "en" and int(match[1]) <= 12:
        times = [(int(match[1]) % 12 + 12 * (match[3] in "pP"), match[2])]
    else:
        return None
    value = "/".join(f"{hour:02}:{minute or '00'}" for hour, minute in times)
    return source.entity(start, match.end(), "DATE", "time", value if all(hour <= 24 for hour, _ in times) else None)


RULES = (
    Rule(r"\d\d?", _day_first),
    Rule(r"\d\d?", _numeric),
    Rule(r"\d\d?|\d{4}", _partly_numeric),
    Rule(r"\d\d?", _time),
    Rule(_FIRST_OF_DAY, _day_in_words),
    Rule(_FIRST_OF_MONTH, _month_first),
)
