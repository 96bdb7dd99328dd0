"""Names that their wording gives away: firms by a legal form, public bodies by a place, people by a title."""

import re

from klausel.entities.cues import either, folded, words
from klausel.entities.roles import TITLES, is_generic, is_role
from klausel.entities.rules.places import TOWN, is_town
from klausel.entities.scanner import Rule, Source
from klausel.report import Entity

_FORMS = words("organisations", "legal_forms")
_PARTNERSHIP = r" (?:&|\+|und|u\.) (?:Co|CO)\.?(?: ?(?:\w+ )?(?:KGaA|KG|OHG|oHG))?"
LEGAL_FORM = rf"{either(_FORMS)}(?:{_PARTNERSHIP})?(?: i\. ?(?:L|Gr?)\.)?(?![\w-])"

_WORD = r"(?:[A-ZÄÖÜÉ\d][\w'’&+]*|[a-z]+[A-Z\d]\w*|[a-z]{3,}\.[a-z]+)(?:[-./][\w'’&+]+)*"
_ABBREVIATED = r"(?:[A-Z]\.){1,3}|(?:Dr|St|Gebr|Co|Bros|Ing|Prof)\."
_NAME = rf"(?<![\w./@-])(?:(?:{_ABBREVIATED}|{_WORD}) (?:(?:&|\+|für) )?|{_WORD}- und ){{0,6}}(?:{_WORD}|Co\.)[,-]?"
_SEAT = r"(?:(?<=kammer\x20|...IHK\x20)(?:[A-ZÄÖÜ][\w-]+ )?zu )?"
_PERSON = r"(?:[A-ZÄÖÜÀ-ÞĀ-Ž](?:\.|[^\W\d]+(?:[-'’][^\W\d]+)*))"
_AREA = rf"\b(?i:{either(words('organisations', 'areas'))})(?: de[mrs])?"
_PARTICLES = either(word for word in words("parties", "particles") if word not in ("der", "den", "und", "zum", "zur"))


def _firm(source: Source, start: int) -> Entity | None:
    form = source.at(start, rf"(?<=[-\x20]){LEGAL_FORM}")
    name = form and source.before(start, _NAME, reach=120)
    if not form or not name or ("," in name[0] and form[0][0] not in "ILNPC"):
        return None
    if len(form[0]) > 6 and form[0][:3].lower() in ("lim", "cor", "inc") and source.at(form.end(), r" (?:[A-Z]|to\b)"):
        return None
    begin = name.start()
    for word in re.finditer(r"\S+\s+", name[0]):
        bare = word[0].rstrip(" \t,.")
        leading = begin == name.start() + word.start()
        numbering = re.fullmatch(r"[\d.]+|für|&", bare) or is_role(bare)
        if (leading and numbering) or (bare in words("organisations", "before_firm") and "." not in word[0]):
            begin = name.start() + word.end()
    if name[0].endswith("-") and (" " not in source.text[begin:start] or not form[0].startswith(("AG", "GmbH"))):
        return None  # "die Komplementär-GmbH"
    if begin >= start or source.before(begin, r"\b(?:[Aa]n?|[Ee]iner?)", reach=8):
        return None
    if form[0] in ("AG", "AB", "SE") and (source.text[begin:start].isupper() and source.at(form.end(), r" [A-Z\d]")):
        return None
    if form[0] == "AG" and source.at(form.end(), rf" {TOWN},? ?HR[AB]") and "egister" in name[0]:
        return None
    commercial = folded(form[0]) not in map(folded, words("organisations", "non_commercial"))
    return source.entity(begin, form.end(), "ORG", "UN" if commercial else "ORG", None)


def _court(source: Source, start: int) -> Entity | None:
    match = source.at(start, rf"(?P<kind>\w+?)(?:e?s)? {_SEAT}(?P<town>{TOWN})(?: I{{1,2}}\b)?")
    if not match or not is_town(match["town"]) or is_role(match["town"]) or match["town"].startswith("Amtsgericht"):
        return None
    if match["kind"] == "AG" and not source.at(match.end(), r"[,:]? ?\(?(?:unter (?:der )?)?(?:HR[AB]|VR|GnR|PR)\b"):
        return None
    if source.before(start, r"- und", reach=8):
        start = (source.before(start, r"\b\w+- und") or match).start()
    kind = "GRT" if match["kind"] in words("organisations", "courts") else "INN"
    return source.entity(start, match.end(), "ORG", kind, None)


def _municipality(source: Source, start: int) -> Entity | None:
    match = source.at(start, rf"\w+\x20(?P<town>{TOWN})")
    if not match or not is_town(match["town"]) or is_generic(match["town"]) or source.before(start, _AREA):
        return None
    return source.entity(start, match.end(), "ORG", "INN", None)


def _person(source: Source, start: int) -> Entity | None:
    match = source.at(
        start, rf"{TITLES}(?P<name>(?:{_PARTICLES} )?{_PERSON}(?:\x20(?:{_PARTICLES} (?:der )?)?{_PERSON}){{0,2}})"
    )
    if not match or any(map(is_role, match["name"].split())):
        return None
    return source.entity(match.start("name"), match.end(), "PER", "PER", None)


_OFFICES = either([*words("organisations", "courts"), *words("organisations", "authorities")])
RULES = (
    Rule(either(re.findall(r"\w+", form)[0] for form in _FORMS), _firm),
    Rule(rf"{_OFFICES}(?:e?s)?", _court),
    Rule(either(words("organisations", "municipalities")) + "(?:es)?", _municipality),
    Rule("Herrn?|Frau|Eheleuten?|Mrs?|Ms|Dr|Prof", _person),
)
