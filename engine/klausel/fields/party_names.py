"""Names in a party block. Its structure mends those that the recogniser missed or cut wrongly."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from klausel.document import Span
from klausel.entities.roles import TITLES, is_generic
from klausel.entities.rules.organisations import LEGAL_FORM
from klausel.fields.cues import party_cue, written
from klausel.fields.wording import Wording

LONGEST_FIRST_NAME = 11

_CAPITAL = r"[^\W_a-zß-ÿ]"
_WORD = rf"(?:(?:Dr|St)\.|(?:{_CAPITAL}\.)+(?!\w)|{_CAPITAL}[\w'’&/¢-]*(?:\.com)?|[a-z]+[A-Z-]\w+)"
_PARTICLE = r"(?:&|\+|von|vom|van|de[nr]?|di|da|del|la|le|zu[mr]?|[ai]m|für|el|al|bin|of|of the)"
_FORM = rf"(?:,? (?:{LEGAL_FORM}|incorporated|Co\.|Company\b))"
_INSERT = r"(?: \([A-Z][a-z]+\))?"
_DUE_NAME = (
    rf"[\s:]*(?:\(?\w[.)]\s)?(?P<article>(?i:de[mnr]|die|the) )?(?P<title>{TITLES})?"
    rf"(?P<name>(?:{_WORD}|(?P<brand>[a-z]{{5,}}))"
    rf"(?:(?: {_PARTICLE}){{0,2}}{_INSERT} (?!{LEGAL_FORM}|Co\.){_WORD}){{0,8}}(?:{_INSERT}{_FORM}){{0,3}})"
)
_NO_ROLES = re.compile("(?!)")
# Within a sentence, a capital shows that the article belongs to the name.
_OWN_ARTICLE = re.compile(r"(?<=[a-z,] )The \Z")
_INVERTED = re.compile(r"([\w-]+), ([^\W\d]+(?:[- ][^\W\d]+)?)$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Name:
    start: int
    end: int
    value: str
    person: bool


def find_names(
    wording: Wording, span: Span, places: Iterable[int] = (), roles: re.Pattern[str] = _NO_ROLES
) -> list[Name]:
    """The recognised names in the span, and those that stand at `places`, where a party's name is due."""
    names = [
        Name(entity.start, entity.end, entity.text, entity.type == "PER")
        for entity in wording.entities_in(span.start, span.end)
        if entity.type in ("PER", "ORG") and not _is_common(entity.text, roles)
    ]
    due = [*places, *(opener.end() for opener in party_cue("before_name").finditer(wording.text, span.start, span.end))]
    names += filter(None, (_name_at(wording, place, roles) for place in due))
    # A word before a colon is a label, and a title names no party.
    names = [
        n for n in names if wording.text[n.end : n.end + 1] != ":" and wording.paragraph_at(n.start).style != "title"
    ]
    return list(_completed(wording.text, list(_merged(wording, names))))


def _is_common(text: str, roles: re.Pattern[str]) -> bool:
    return bool(roles.fullmatch(text) or is_generic(text) or party_cue("no_name").search(text))


def _name_at(wording: Wording, place: int, roles: re.Pattern[str]) -> Name | None:
    match = written((_DUE_NAME,)).match(wording.text, place)
    if not match or _is_common(match["name"], roles) or roles.match(match["name"]):
        return None
    start, end = match.span("name")
    if has_legal_form(match["name"]) and not (match["brand"] and match["name"].endswith("Company")):
        return Name(start, end, match["name"], False)
    calling = match["article"] or len(match["name"].split()[0].partition("-")[0]) > LONGEST_FIRST_NAME
    if calling and any(entity.type == "PER" for entity in wording.entities_in(start, end)):
        return None  # As in "die Landwirtin Eva Roth" or "Herrn Tischlermeister Jan Roth".
    address = any(re.search(r"\d", entity.text) for entity in wording.entities_in(start, end))
    whole = " " in match["name"] or match["title"] or _can_stand_alone(wording, start, end)
    ends = party_cue("after_name").match(wording.text, end) and not wording.blanks_in(start, end + 2)
    return Name(start, end, match["name"], True) if whole and ends and not address and not match["brand"] else None


def _can_stand_alone(wording: Wording, start: int, end: int) -> bool:
    """Whether what surrounds a single word shows it to be a name."""
    first_name = re.match(rf" und {_WORD} {_WORD}", wording.text[end : end + 60])
    defined = wording.document.language == "en" and wording.text.startswith((" (", ", a"), end)
    addressed = party_cue("full_address").match(wording.text, end)
    return bool(first_name or defined or addressed) or _is_labelled(wording.text, start)


def _is_labelled(text: str, start: int) -> bool:
    return text[max(0, start - 9) : start].lower().rstrip(":) \t\n").endswith("name")


def _merged(wording: Wording, names: list[Name]) -> Iterator[Name]:
    """Names that overlap become one, and so do the pieces of a firm's name."""
    merged: list[Name] = []
    for name in sorted(names, key=lambda name: (name.start, -name.end)):
        if merged and (name.start < merged[-1].end or _is_cut(wording.text, merged[-1], name)):
            last = merged.pop()
            name = Name(last.start, max(last.end, name.end), "", last.person and name.person)
        form = written((_FORM,)).match(wording.text, name.end)
        name = replace(name, end=form.end(), person=False) if form else name
        article = not name.person and _OWN_ARTICLE.search(wording.text, max(0, name.start - 8), name.start)
        merged.append(replace(name, start=article.start()) if article else name)
    return (replace(name, value=wording.document.text[name.start : name.end].replace("\n", " ")) for name in merged)


def _is_cut(text: str, first: Name, second: Name) -> bool:
    gap = text[first.end : second.start].lower()
    if has_legal_form(text[first.start : first.end]):
        return False
    if has_legal_form(text[second.start : second.end]):
        return gap in (" ", " & ") or (gap in (" und ", " and ") and not first.person)
    return gap == " " and (text[second.start].islower() or " " not in text[second.start : second.end])


def has_legal_form(name: str) -> bool:
    return bool(written((rf"{_FORM}$",)).search(name))


def _completed(text: str, names: list[Name]) -> Iterator[Name]:
    """Gives "Anna" in "Anna und Jan Roth" her surname, and joins the two name lines of a form."""
    joined = None
    for name, following in pairwise([*names, None]):
        if not name or name is joined:
            continue
        gap = text[name.end : following.start] if following and name.person and " " not in name.value else None
        if name.person and (couple := re.fullmatch(r"(\w+) (?:und|and|&) (\w+) (.+)", name.value)):
            yield Name(name.start, name.start + couple.end(1), f"{couple[1]} {couple[3]}", True)
            yield Name(name.start + couple.start(2), name.end, f"{couple[2]} {couple[3]}", True)
        elif following and gap and re.fullmatch(rf" (?:und|u\.|and|&) (?:{TITLES})?", gap) and " " in following.value:
            shares = following.person and not re.search(r"(?:Herrn?|Frau|Mrs?\.?) $", text[: name.start][-6:])
            yield replace(name, value=f"{name.value} {following.value.split(' ', 1)[1]}") if shares else name
        elif name.person and _is_labelled(text, name.start) and (inverted := _INVERTED.match(text, name.start)):
            joined = following if following and following.start < inverted.end() else None
            yield Name(name.start, inverted.end(), f"{inverted[2]} {inverted[1]}", True)
        elif following and gap and (label := party_cue("name_parts").fullmatch(gap)):
            first, last = (following, name) if label["first"] else (name, following)
            joined = following
            yield Name(name.start, following.end, f"{first.value} {last.value}", True)
        else:
            yield name
