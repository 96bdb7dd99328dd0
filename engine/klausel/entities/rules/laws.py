"""Laws, EU acts, standards and collective agreements by name or abbreviation, and their official pages."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache

from klausel.entities.cues import either, words
from klausel.entities.scanner import Rule, Source, pattern
from klausel.report import Citation, Entity
from klausel_resources import ROOT

_GERMAN_SITE = "https://www.gesetze-im-internet.de"
_TABLES = tomllib.loads((ROOT / "laws.toml").read_text("utf-8"))
_CLASS = {law: name for name in ("GS", "VO", "EUN", "VS", "VT") for law in _TABLES[name]}
_SPELLINGS = {spelling: law for law, name in _CLASS.items() for spelling in (law, *_TABLES[name][law])}

_NOUN = r"[A-ZÄÖÜ]\w*(?:-\w+)*"
_ADJECTIVES = (
    r"(?:(?!(?:die|de[nrs]|eine|seine|ihre|diese|finde|gelte|werde|bleibe|sowie)\w?\b)[a-zäöü]{4,}e[nrs]? ){0,2}"
)
_PHRASE = rf"(?:[a-zäöü]+(?:lich|isch|ig) )?{_ADJECTIVES}(?:{_NOUN}-(?:,| und| oder) ){{0,4}}{_NOUN}"
_LINK = (
    r"(?:von|vor|für|in(?: der)?|im|des|der|und)(?: d(?:ie|as|en))? "
    r"(?!jeweil|Anwendung|(?:\w+ ){0,2}(?:Fassung|Version)|Kraft|Sinne|Übrigen|Regel\b|Anlage)"
)
_SUBJECT = (
    rf"(?: d(?:ie|as|e[mnrs]))? (?!Anwendung|Verfügung|Zeit\b|Fassung){_PHRASE}"
    rf"(?: {_LINK}{_PHRASE}){{0,3}}"
)
_PREFIXES = r"(?:[A-Z][\w-]+ische[mnrs]? )?(?:[A-ZÄÖÜ]\w*-(?:,? und |, )?){0,4}"
_KIND = r"(?i:gesetz(?:buch)?(?:e?s)?|(?P<ordinance>verordnung|bauordnung)|gerichtsordnung)"
_COMPOUND = rf"{_PREFIXES}(?:[A-ZÄÖÜ]\w+|(?<=-)|(?=Bauordnung)){_KIND}\b(?!-\w)"
_TITLED = rf"(?:Gesetz(?:es)?|(?P<ordinance>Verordnung)) (?:über|zur|zum|gegen|betreffend){_SUBJECT}"
_COLLECTIVE = (
    rf"{_PREFIXES}(?:[A-Z]\w*t|T)arifvertrag(?:e?s)? (?:für|über|zur|der|des|im)(?! (?:der )?jeweil){_SUBJECT}"
    rf"(?: (?!Anwendung|Bezug|Geltung){_NOUN})?"
)
_STANDARD = r"(?:(?:DIN|EN|ISO|IEC|VDE|VDI)[\x20/-]){1,4}\d{2,6}(?:[-:]\d{1,4}){0,2}(?!\w)|(?i:Incoterms)®? ?20[012]0"
_EU = r"(?:E[UGC]|EWG|EEC)"
_EU_ACT = (
    r"(?:E[UG][-\x20]|Council |Commission |Delegierten? )?"
    r"(?:(?P<regulation>(?:Durchführungsv|V)erordnung|VO|Regulation|Reg\.)|"
    rf"Richtlinie|RL|Directive)(?: \(?{_EU}\)?)?(?P<counted> N[ro]\.?)? ?"
    rf"(?P<first>\d{{1,4}}) ?/ ?(?P<second>\d{{1,4}})(?: ?/ ?{_EU})?\b"
)
_ENGLISH_NAME = r"(?:(?:U\.S\.|[A-Z][\w'’-]*|\([A-Z][\w\x20]{2,40}\)|19[34]\d),? (?:(?:and|of|on|in|&) )?){1,8}?"
_ENGLISH_KIND = (
    r"(?P<kind>Act|ACT(?= OF \d)|Code|Regulations|Ordinance|Corporation Law)\b(?! of (?:God|Conduct|Ethics)| on the)"
)
_ENGLISH_ACT = rf"{_ENGLISH_NAME}{_ENGLISH_KIND}(?P<year>(?:,? (?i:of)|,)? (?:1[89]|20)\d\d\b)?"
_BEFORE_ENGLISH_NAME = rf"\b{either(words('references', 'before_english_law'))} |(?<!Food|\w{{2}}ht),(?! and) "
_BOOK = r"(?:SGB|Sozialgesetzbuch(?:e?s)?)[\x20-]?(?:\(SGB\) )?(?P<book>XI[IV]?|X|IX|IV|VI{0,3}|I{1,3})\b"
_ABBREVIATION = r"(?:[A-ZÄÖÜ][a-zäöüß\d]*-?){1,7}[A-ZÜ][a-z]{0,4}(?![\w-])"
_ABBREVIATED_LAW = r"(?=\w*[a-z]|\w{3,5}$).*(?:[GVOÜ]|GB)|.*-RL|.*-?[TS]t?V|.*TV.*"


@dataclass(frozen=True, slots=True)
class Law:
    name: str
    """Its abbreviation where it has a known one, else its name as written."""
    kind: str
    """Its class in the LER corpus."""
    end: int
    url: str | None = None
    certain: bool = True
    """False where only its shape suggests a law."""


def citation(law: str, section: str = "", detail: str = "", *, article: bool = False) -> Citation:
    """A law or one of its sections, with the official page where that is known."""
    folder = _folders().get(_TABLES["listed_as"].get(law, law))
    url = _TABLES["addresses"].get(law)
    if folder:
        inner = re.match(r"§ (\w+)", detail) if article else None
        page = f"art_{section}{f'__{inner[1]}' if inner else ''}.html" if article else f"__{section}.html"
        url = f"{_GERMAN_SITE}/{folder}/{page if re.fullmatch('[0-9]+[a-z]?', section) else ''}"
    return Citation(f"{law} {section}".strip(), detail, url)


def read_law(source: Source, start: int, *, after_section: bool) -> Law | None:
    """The longest name of a law at `start`. After a section number, an unknown abbreviation counts too."""
    if match := source.at(start, _BOOK):
        return Law(f"SGB {match['book']}", "GS", match.end())
    if law := _eu_act(source, start) or _listed(source, start):
        year = source.at(law.end, r"(?<=Act)(?: of)? \d{4}\b")
        return replace(law, end=year.end()) if year else law
    if source.language == "en":
        law = _english(source, start)
    elif (match := source.at(start, _TITLED) or source.at(start, _COMPOUND)) and _is_particular(match[0]):
        law = Law(
            re.sub(r"(?<=esetz)es\b|(?<=buch)e?s$", "", match[0]), "VO" if match["ordinance"] else "GS", match.end()
        )
    elif match := source.at(start, _COLLECTIVE):
        law = Law(re.sub(r"(?<=vertrag)e?s\b", "", match[0]), "VT", match.end())
    return law or (_abbreviated(source, start) if after_section else None)


def _is_particular(name: str) -> bool:
    return re.sub(r"e?s$", "", name.lower()) not in words("references", "no_laws")


def _stem(word: str) -> str:
    """Abbreviations stay as they are; other words lose their case and ending."""
    is_word = len(word) > 8 or word[1:].islower()
    return re.sub(r"e[mnrs]?$|s$", "", word.lower()) if is_word else word


@cache
def _by_stems() -> dict[str, str]:
    return {" ".join(map(_stem, re.findall(r"\w+", spelling))): law for spelling, law in _SPELLINGS.items()}


@cache
def _beginnings() -> frozenset[str]:
    return frozenset(name[: gap.start()] for name in _by_stems() for gap in re.finditer(" ", name))


@cache
def _folders() -> dict[str, str]:
    lines = (ROOT / "laws.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))


def _listed(source: Source, start: int) -> Law | None:
    found, stems, end = None, "", start
    while (not stems or stems in _beginnings()) and (word := source.at(end, r"[-./]? ?(\w+)")):
        stems, end = f"{stems} {_stem(word[1])}".strip(), word.end()
        if (law := _by_stems().get(stems)) and not source.at(end, r"-\w"):
            found = Law(law, _CLASS[law], end)
    return found


def _abbreviated(source: Source, start: int) -> Law | None:
    match = source.at(start, _ABBREVIATION)
    if not match or match[0] in ("AGB", "AVB"):
        return None
    known = match[0] in _folders()
    if not known and not re.fullmatch(_ABBREVIATED_LAW, match[0]):
        return None
    kind = "VT" if "TV" in match[0] else "VO" if match[0].endswith(("V", "VO")) else "GS"
    return Law(match[0], kind, match.end(), certain=known and not match[0].isupper())


def _eu_act(source: Source, start: int) -> Law | None:
    match = source.at(start, _EU_ACT)
    if not match:
        return None
    year, number = match["first"], match["second"]
    # Until 2014 a regulation's number stood before its year.
    if match["regulation"] and not (2015 <= int(year) < 2100 and not match["counted"]):
        year, number = number, year
    year = year if len(year) == 4 else f"19{year}"
    url = f"https://eur-lex.europa.eu/eli/{'reg' if match['regulation'] else 'dir'}/{year}/{int(number)}/oj"
    known = next((law for law, address in _TABLES["addresses"].items() if address == url), None)
    name = known or f"{'VO' if match['regulation'] else 'RL'} {match['first']}/{match['second']}"
    return Law(name, "EUN", match.end(), url if 1951 < int(year) < 2100 else None)


def _english(source: Source, start: int) -> Law | None:
    match = source.at(start, _ENGLISH_ACT)
    if not match or match[0].split()[0] in words("references", "before_english_law"):
        return None
    vague = match["kind"] in ("Code", "Regulations") and not match["year"]
    if vague and not set(match[0].split()) & set(words("references", "english_laws")):
        return None
    return Law(" ".join(match[0].split()), "GS", match.end())


def _entity(source: Source, start: int, law: Law | None) -> Entity | None:
    if not law or source.text[start : law.end] in words("references", "not_alone"):
        return None
    cited = Citation(law.name, url=law.url) if law.url else citation(law.name)
    return source.entity(start, law.end, "REF", law.kind, (cited,))


def _named(source: Source, start: int) -> Entity | None:
    prefixes = source.before(start, rf"(?<![\w-])(?=[A-ZÄÖÜ]){_PREFIXES}(?<=[-\x20])", reach=80)
    law = prefixes and read_law(source, prefixes.start(), after_section=False)
    if prefixes and law and law.end > start:
        return _entity(source, prefixes.start(), law)
    law = read_law(source, start, after_section=False)
    # Any other English name is read from its last word, as it may begin further left.
    unlisted = law and source.language == "en" and law.kind == "GS" and " " in law.name and law.name not in _CLASS
    return None if unlisted else _entity(source, start, law)


def start_of_english_name(source: Source, last_word: int) -> int | None:
    """Reads back from a word like "Act" to where the name begins."""
    name = source.before(last_word, rf"(?<![\w.-]){_ENGLISH_NAME}", reach=120) if source.language == "en" else None
    if not name:
        return None
    openers = pattern(_BEFORE_ENGLISH_NAME).finditer(name[0])
    begin = name.start() + max((opener.end() for opener in openers), default=0)
    return begin if begin < last_word else None


def _english_act(source: Source, start: int) -> Entity | None:
    begin = start_of_english_name(source, start)
    return None if begin is None else _entity(source, begin, read_law(source, begin, after_section=False))


def _standard(source: Source, start: int) -> Entity | None:
    match = source.at(start, _STANDARD)
    return source.entity(start, match.end(), "REF", "VS", (Citation(match[0]),)) if match else None


_LONG_NAMES = {_stem(parts[0]) for spelling in _SPELLINGS if (parts := re.findall(r"[^\W\d]+", spelling))[1:]}
_FIRST_OF_NAME = (
    r"[A-ZÄÖÜ]\w*(?:[A-Z]\w?|(?i:gesetz(?:buch)?(?:e?s)?|ordnung|arifvertrag(?:e?s)?))|Gesetze?s?|Richtlinie|Directive|"
    rf"Regulation|Council|(?=[A-ZÄÖÜ])(?i:{either(_LONG_NAMES)}(?:e[mnrs]?|s)?)"
)
RULES = (
    Rule(_FIRST_OF_NAME, _named),
    Rule("Act|ACT|Code|Regulations|Ordinance|Law", _english_act),
    Rule("DIN|EN|ISO|IEC|VD[EI]|Incoterms|INCOTERMS", _standard),
)
