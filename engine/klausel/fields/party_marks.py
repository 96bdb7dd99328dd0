"""The words that order a party block: roles, short names, and where the list of parties opens and closes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from klausel.document import Span
from klausel.entities.cues import either
from klausel.entities.roles import is_role
from klausel.fields.cues import names_of, party_cue
from klausel.fields.wording import Wording
from klausel.models import Attribute

_LINE_REACH = 40
_ASIDE = re.compile(r"\((?:\w{3} )?(\w+)\)|(?<!\S)- (?:\w{3} )?(\w+) -")
_AFTER_ARTICLE = re.compile(r"\b(?i:d(?:ie|as|e[mnrs])|the) ([A-ZÄÖÜ]\w+)")


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    kind: Literal["before", "after", "either", "opens", "closes"]
    """For a role or short name: on which side of its names it stands."""
    role: str | None = None
    alias: str = ""


class RoleWords:
    """What contracts call the roles of a model, in any gender and case."""

    def __init__(self, roles: Sequence[Attribute]) -> None:
        self.keys = [role.key for role in roles]
        called = "|".join(f"({either(names_of(role))}|{_neutral(role)})" for role in roles)
        endings = r"(?:in|innen|n|s|e|partei|seite)?(?:/-?in|[*:_]in|\(in\))?"
        self.pattern = re.compile(rf"(?<![\w-])(?:{called}){endings}(?!\w)", re.IGNORECASE)

    def role_in(self, text: str) -> str | None:
        word = self.pattern.search(text)
        return self.keys[word.lastindex - 1] if word and word.lastindex else None


def _neutral(role: Attribute) -> str:
    """A pattern for the role's gender-neutral forms, such as "mietende Partei"."""
    stems = either(name.removesuffix("er").replace("äu", "au") for name in names_of(role))
    return rf"{stems}enden? (?:Partei|Person|Seite)"


def find_marks(wording: Wording, head: Span, roles: RoleWords) -> list[Mark]:
    definitions = list(party_cue("definitions").finditer(wording.text, head.start, head.end))
    words = [
        word
        for word in roles.pattern.finditer(wording.text, head.start, head.end)
        if not any(definition.start() <= word.start() < definition.end() for definition in definitions)
    ]
    return [
        *filter(None, (_short_name(definition, roles) for definition in definitions)),
        *filter(None, (_role(wording, word, roles.role_in(word[0])) for word in words)),
        *(Mark(*cue.span(), "before") for cue in party_cue("other_roles").finditer(wording.text, head.start, head.end)),
        *_bare_short_names(wording, head, roles),
        *_bounds(wording, head, roles),
    ]


def _short_name(definition: re.Match[str], roles: RoleWords) -> Mark | None:
    alias = next(filter(None, definition.groups()), "").strip()
    # "Receiving Party" is a role, but "Company Information" is none.
    if party_cue("no_name").search(alias) and all(word.end() < len(alias) for word in roles.pattern.finditer(alias)):
        return None
    return Mark(*definition.span(), "after", roles.role_in(alias) or roles.role_in(definition[0]), alias)


def _role(wording: Wording, word: re.Match[str], role: str | None) -> Mark | None:
    start, end = word.span()
    line = wording.paragraph_at(start)
    before = wording.text[max(line.start, start - _LINE_REACH) : start]
    shape = f"{before}@{wording.text[end : min(line.end, end + _LINE_REACH)]}"
    if party_cue("role_after").search(shape):
        return Mark(start, end, "after", role, word[0])
    if label := party_cue("role_before").search(shape):
        return Mark(start, end + label.end() - len(before) - 1, "before", role, word[0])
    if party_cue("role_alone").search(shape):
        return Mark(start, end, "before" if line.cell and not line.cell.column else "either", role)
    named = any(entity.type in ("PER", "ORG") for entity in wording.entities_in(end + 1, end + 14))
    return Mark(start, end, "before", role, word[0]) if named and party_cue("role_with_name").search(shape) else None


def _bare_short_names(wording: Wording, head: Span, roles: RoleWords) -> Iterator[Mark]:
    """A word in brackets is one if it is a role that the model lacks, or if the contract goes on to use it."""
    used = Counter(_AFTER_ARTICLE.findall(wording.text, head.start, head.end))
    for aside in _ASIDE.finditer(wording.text, head.start, head.end):
        word = aside[1] or aside[2]
        if (is_role(word) or (used[word] > 1 and not party_cue("no_name").search(word))) and not roles.role_in(word):
            yield Mark(*aside.span(), "after", None, word)


def _bounds(wording: Wording, head: Span, roles: RoleWords) -> Iterator[Mark]:
    yield from (Mark(*cue.span(), "opens") for cue in party_cue("opens").finditer(wording.text, head.start, head.end))
    yield from (Mark(*cue.span(), "closes") for cue in party_cue("closes").finditer(wording.text, head.start, head.end))
    for line in wording.paragraphs:
        if line.start < head.end and line.style == "heading" and not roles.role_in(wording.text[line.start : line.end]):
            yield Mark(line.start - 1, line.start - 1, "closes")
