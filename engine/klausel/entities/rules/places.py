"""Postal addresses: a street with its number is one entity, a postcode with its town another."""

import re

from klausel.entities.cues import either, words
from klausel.entities.scanner import Rule, Source
from klausel.report import Entity


def _any(key: str) -> str:
    return either(words("organisations", key))


_WORD = r"[A-ZÄÖÜ][^\W\d]+(?:-[^\W\d]+)*"
TOWN = (
    rf"(?:{_any('before_town')} )?{_WORD}(?<!-Nr)"
    rf"(?: (?:am|an der|im|in der|in|ob der|vor der|unter|[ai]\. ?(?:d\.)?) ?{_any('after_town')}(?!\w)|"
    rf" ?/ ?{_any('after_town')}(?!\w)| \({_any('after_town')}\)| (?:a\. ?M|i\. ?Br|a\. ?Rh)\.|"
    r" (?:am|an der) [A-Z]\w+(?<!tag)(?=\n|\Z))?"
)
_POSTCODE = rf"(?<![\w/.-])(?:(?:D|DE)-)?(?!\d\d000)\d{{5}} (?P<town>{TOWN})"
_FOREIGN_POSTCODE = rf"(?:(?:A|AT|CH|FL|L)-)?[1-9]\d{{3}} (?P<town>{TOWN})"
_HOUSE = r"[1-9]\d{0,3}(?:\x20?[a-h]\b(?!\.\w)|[A-H]\b)?(?:\x20?[-/]\x20?\d{1,3}[a-h]?\b)?(?!\w|[.,]\d{1,3}\b)"
_TO_POSTCODE = r"(?: ?[,·•|-] ?| in | |,?\n)(?:[A-Z]{1,2}-)?(?:\d{5}|(?<=,\x20|[A-Z]-)\d{4}) [A-ZÄÖÜ]"
_NAME = r"(?:(?:Dr|St|Prof)\.-)*[A-ZÄÖÜ][\w'’]*(?:\.?-[\w'’]+)*"
_PREPOSITION = r"(?:Am|An|Im|In|Auf|Zum|Zur|Zu|Unter|Hinter|Vor|Bei|Beim)(?: de[mnr])?"
_STREET = (
    rf"(?<![\w.-])(?:(?:Straße|Platz|Allee) de[rs] (?:\d\d?\. )?(?:{_WORD} )?{_WORD}|"
    rf"(?:{_any('before_street')} |{_WORD}er (?=Land|Haupt))?{_NAME}(?i:{_any('streets')})|"
    rf"(?:(?:Am|An der|Zum|Zur) |{_any('before_street')} )?{_NAME} (?=[A-Z])(?i:{_any('streets')}))(?: Nr\.)?"
)
_ANY_STREET = (
    rf"(?<![\w.-])(?:{_PREPOSITION} (?:{_WORD}e[nr] )?|{_any('before_street')} |"
    rf"(?:(?<=,\x20)|(?<=\n)){_WORD}er |{_WORD}er (?=Ring|Markt|Tor|Berg|Wall|Graben))?{_NAME}\.?"
)
_ENGLISH_STREET = (
    r"(?<![\w.,$/-])\d{1,5}[A-Za-z]?(?:-\d{1,4})? (?:(?:(?:[NSEW]\.?){1,2}|[A-Z][a-z'’]+|\d{1,3}(?:st|nd|rd|th)) ){1,4}"
    rf"{_any('english_streets')}(?!\w)(?:,? [NS][EW]\b)?"
)
_ENGLISH_TOWN = rf"(?<![\w.-])(?:(?:St\.|(?!{_any('english_streets')}|Floor)[A-Z][a-z]+) ){{0,2}}[A-Z][a-z]+"
_STATE = r"(?:[A-Z]{2}|(?!Suite|Box|Unit|Room)(?:New |North |South |West |Rhode )?[A-Z][a-z]{3,})"


def is_town(name: str) -> bool:
    return not name.lower().endswith(words("organisations", "not_towns")) and not name[:4].isupper()


def _street(source: Source, start: int) -> Entity | None:
    house = source.at(start, rf"(?:(?<=[^\W\d]\x20)|(?<=\.\x20)|(?<=tr\.)){_HOUSE}")
    if not house:
        return None
    name = None
    if source.before(start, r"(?:[eßrgzmd]|r\.|[it]|Nr\.)", reach=5):
        name = source.before(start, _STREET, reach=70)
    if not name and source.at(house.end(), _TO_POSTCODE):
        name = source.before(start, _ANY_STREET, reach=70)
    if not name or name[0].lower().split()[0].endswith(words("organisations", "not_streets")):
        return None
    if re.match(r"(?:D(?:ie|er|as)|Eine?|Nr\.|Anlage) ", name[0]):
        return None
    return source.entity(name.start(), house.end(), "LOC", "STR", None)


def _block(source: Source, start: int) -> Entity | None:
    """The centre of Mannheim has numbered blocks in place of streets."""
    match = source.at(start, rf"[A-U]\x20?\d\d?(?:, ?| ){_HOUSE}(?=(?:,| in)?\s{{1,3}}(?:68\d{{3}} )?Mannheim)")
    return source.entity(start, match.end(), "LOC", "STR", None) if match else None


def _town(source: Source, start: int) -> Entity | None:
    match = source.at(start, _POSTCODE)
    if match and not (source.starts_line(start) or source.before(start, r"[,:(·•|-]|\bin|\d\w?|\t")):
        return None
    if not match and (not source.text[start].isdigit() or source.before(start, r"[a-zß.] \d{1,3}[a-h]?,")):
        match = source.at(start, _FOREIGN_POSTCODE) if source.language == "de" else None
    if not match or not is_town(match["town"]):
        return None
    return source.entity(start, match.end(), "LOC", "ST", None)


def _english_street(source: Source, start: int) -> Entity | None:
    match = source.at(start, _ENGLISH_STREET)
    return source.entity(start, match.end(), "LOC", "STR", None) if match else None


def _american_town(source: Source, start: int) -> Entity | None:
    code = source.at(start, r"(?<=\x20)\d{5}(?:-\d{4})?\b") if source.language == "en" else None
    town = code and source.before(start, rf"{_ENGLISH_TOWN}(?:, {_STATE}| [A-Z]{{2}}),?", reach=60)
    return source.entity(town.start(), code.end(), "LOC", "ST", None) if code and town else None


def _british_town(source: Source, start: int) -> Entity | None:
    code = source.at(start, r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b")
    town = code and source.before(start, rf"{_ENGLISH_TOWN},?", reach=50)
    return source.entity(town.start(), code.end(), "LOC", "ST", None) if code and town else None


RULES = (
    Rule(r"\d{1,4}", _street),
    Rule("[A-U]", _block),
    Rule(r"\d{4,5}|DE?|AT?|CH|F?L", _town),
    Rule(r"\d{1,5}", _english_street),
    Rule(r"\d{5}", _american_town),
    Rule("[A-Z]{1,2}", _british_town),
)
