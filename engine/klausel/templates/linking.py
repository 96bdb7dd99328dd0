"""Links blanks to the attributes of a contract model: as the user chose, by name, or by context."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from klausel.entities.cues import either, groups, words
from klausel.messages import Phrase
from klausel.models import Attribute, ContractModel, ValueKind, key_for
from klausel.templates.naming import GAP, Surroundings, is_generic, listed, masked_lines, name_words, surroundings
from klausel.templates.template import Blank, BlankKind, Link, Template

_FAMILIES = ({"number", "period", "percent"}, {"address", "place"}, {"place", "law", "name"})
_ENDINGS = ("", "s", "es", "n", "en", "in")
LONGEST_OPENING = 60
"""Paragraphs. The parties are introduced no later than this."""


def link_blanks(template: Template, model: ContractModel) -> list[Link | None]:
    """The link of each blank. A wrong link is worse than none, so context counts only where it is plain."""
    own = {own_attribute(blank) for blank in template.blanks}
    base = replace(model, attributes=tuple(attribute for attribute in model.attributes if attribute not in own))
    vocabulary, known = _Vocabulary(base), model.by_key()
    around = list(surroundings(template.document, template.blanks))
    named = [vocabulary.key_named(blank.placeholder, blank.kind) for blank in template.blanks]
    in_blocks = dict(_party_blocks(template, around, vocabulary))
    taken = {*named, *template.links.values()}
    links: list[Link | None] = []
    for index, blank in enumerate(template.blanks):
        chosen, fallback = template.links.get(blank.name), own_attribute(blank)
        if chosen == "" or chosen in known:
            links.append(Link(chosen, "user") if chosen else None)
        elif key := named[index]:
            links.append(Link(key, "name"))
        elif key := in_blocks.get(index):
            links.append(Link(key, "context"))
        elif (key := vocabulary.key_implied(blank, around[index])) and key not in taken:
            taken.add(key)
            links.append(Link(key, "context"))
        else:
            links.append(Link(fallback.key, "own") if fallback and known.get(fallback.key) == fallback else None)
    return links


def extended_model(template: Template, base: ContractModel) -> ContractModel:
    known = base.by_key()
    for blank, link in zip(template.blanks, link_blanks(template, base), strict=True):
        if link is None and template.links.get(blank.name) != "" and (attribute := own_attribute(blank)):
            known.setdefault(attribute.key, attribute)
    return replace(base, attributes=(*base.attributes, *list(known.values())[len(base.by_key()) :]))


def own_attribute(blank: Blank) -> Attribute | None:
    if blank.kind == "signature" or not key_for(blank.name):
        return None
    kind: ValueKind = "text"
    if blank.kind == "percent":
        kind = "number"
    elif blank.kind not in (None, "tick", "choice"):
        kind = blank.kind
    unit = "%" if blank.kind == "percent" else ""
    return Attribute(key_for(blank.name), Phrase(blank.name, blank.name), kind, repeatable=True, unit=unit)


class _Vocabulary:
    """The names of a model's attributes, each written as one word."""

    def __init__(self, model: ContractModel) -> None:
        self.attributes = model.by_key()
        self._names = _names(model.attributes)
        self._roles = _names([attribute for attribute in model.attributes if attribute.parts])

    def key_named(self, name: str, kind: BlankKind | None) -> str | None:
        said = name_words(name)
        if is_generic(name) or kind in ("tick", "choice", "signature"):
            return None
        neutral = listed("generic") | listed("neutral")
        for run, rest in _runs(said):
            for attribute in self._names.get(run, ()):
                if not attribute.parts and neutral.issuperset(rest) and _fits(kind, attribute):
                    return attribute.key
        for role, rest in self.roles_in(said):
            if key := self.part_named(role, rest):
                return key
        return None

    def key_implied(self, blank: Blank, around: Surroundings) -> str | None:
        """By its label, or by the words that lead up to it, as in "Die Kaution beträgt"."""
        if not is_generic(blank.placeholder) or blank.kind in ("tick", "choice", "signature"):
            return None
        if around.is_dateline and "signing_date" in self.attributes:
            return "signing_date"
        if not re.search(r"\w{5}", around.before.replace(around.label, "")):
            key = self.key_named(around.label, blank.kind)
            if key and not self.attributes[key.partition(".")[0]].parts:
                return key
        lead = around.sentence.split(GAP)[-1].rstrip(": ")
        if lead.endswith("(") or around.after.startswith((" je q", " pro q", "/", " je m²", " pro m²")):
            return None
        said = _last_words(lead)
        while said and said[-1] in listed("linking"):
            said.pop()
        found = [*self._names.get("".join(said[-2:]), ()), *self._names.get("".join(said[-1:]), ())]
        found += [
            self.attributes[k]
            for k, leads in groups("blanks", "leads").items()
            if lead.endswith(tuple(leads)) and k in self.attributes
        ]
        plain = (a for a in found if not a.parts and a.kind not in ("text", "address") and _fits(blank.kind, a))
        return next((attribute.key for attribute in plain), None)

    def roles_in(self, said: Sequence[str]) -> Iterator[tuple[Attribute, list[str]]]:
        """Each role among the words, with the other words. "Mietername" holds a role as well."""
        for run, rest in _runs(said):
            for cut in range(len(run), 3, -1):
                roles = self._roles.get(run[:cut], ())
                if len(roles) == 1:
                    yield roles[0], rest if run[cut:] in _ENDINGS else [*rest, run[cut:]]

    def role_of(self, text: str) -> Attribute | None:
        """The role, if the text says nothing else."""
        allowed = listed("name_parts") | {"angaben", "innen"}
        return next((role for role, rest in self.roles_in(name_words(text)) if allowed.issuperset(rest)), None)

    def part_named(self, role: Attribute, said: Sequence[str]) -> str | None:
        rest = [word for word in said if word not in listed("name_parts")]
        if not rest:
            return role.key
        for part in role.parts:
            names = {"".join(name_words(name)) for name in _called(part)}
            if ("".join(rest) in names or names.issuperset(rest)) and (part.kind == "name" or "name" not in said):
                return f"{role.key}.{part.key}"
        return None


def _party_blocks(
    template: Template, around: Sequence[Surroundings], vocabulary: _Vocabulary
) -> Iterator[tuple[int, str]]:
    """The keys of the blanks that introduce a party, by their index."""
    introduced: set[str] = set()
    for index, role in _roles(template, around, vocabulary):
        blank, place = template.blanks[index], around[index]
        lead = place.before.split(GAP)[-1]
        is_first = role.key not in introduced and GAP not in place.before
        label = "" if vocabulary.role_of(place.label) or GAP in place.before.split(":")[-1] else place.label
        if blank.kind in ("tick", "choice", "signature"):
            continue
        if re.search(rf"(?i){either(words('blanks', 'representing'))}", f"{label} {lead}"):
            key = vocabulary.part_named(role, ["representative"]) if blank.kind in (None, "name") else None
            introduced.add(role.key)
        elif asked := f"{label} {blank.placeholder}".strip():
            key = vocabulary.part_named(role, name_words(asked))
            # A further "Name" in a block is a party only where its own label says so.
            key = None if key == role.key and not is_first and not label else key
        elif is_first and blank.kind in (None, "name") and len(lead.split(":")[-1].split()) < 5 and "," not in lead:
            key = role.key
        else:
            said = _last_words(lead)
            key = said and vocabulary.part_named(role, said[-2:]) or None
            key = None if key == role.key else key
        if key and _fits(blank.kind, vocabulary.attributes[key]):
            introduced.add(key)
            yield index, key
        if vocabulary.key_named(blank.placeholder, blank.kind) == role.key:
            introduced.add(role.key)


def _roles(
    template: Template, around: Sequence[Surroundings], vocabulary: _Vocabulary
) -> Iterator[tuple[int, Attribute]]:
    """The role that each blank of the opening stands under: named above it, beside it or after it."""
    document = template.document
    given = re.compile(
        rf"(?i)(?:\b{either(words('blanks', 'role_given'))}\b|[(–-] ?(?=.{{0,5}}[„“\"]))([^,;)]{{3,50}})"
    )
    current: Attribute | None = None
    waiting: list[int] = []
    for number, line in enumerate(masked_lines(document, template.blanks)[:LONGEST_OPENING]):
        here = [index for index, place in enumerate(around) if place.paragraph == number]
        opening = vocabulary.role_of(re.split(rf"[:\t{GAP}]", line)[0]) if not is_generic(line.split(GAP)[0]) else None
        closing = [role for found in given.finditer(line) for role, _ in vocabulary.roles_in(name_words(found[1])[:3])]
        if (
            not opening
            and not closing
            and not here
            and (len(line.split()) > 12 or line.startswith(("§", "1")))
            and number > 3
        ):
            return
        current = opening or (None if closing or line.casefold() == "und" else current)
        waiting += here
        if len({role.key for role in closing}) > 1 or line.casefold() in ("und", "and"):
            waiting = []
        for index in waiting[:]:
            if role := vocabulary.role_of(around[index].header) or current or next(iter(closing), None):
                waiting.remove(index)
                yield index, role


def _last_words(lead: str) -> list[str]:
    return name_words(" ".join(re.sub(r"\([^()]*\)|\(", " ", lead).split()[-8:]))


def _called(attribute: Attribute) -> tuple[str, ...]:
    return (attribute.key, attribute.label.de, attribute.label.en, *attribute.names)


def _names(attributes: Sequence[Attribute]) -> dict[str, list[Attribute]]:
    names: dict[str, list[Attribute]] = {}
    for attribute in attributes:
        for name in {"".join(name_words(name)) for name in _called(attribute) if not is_generic(name)}:
            names.setdefault(name, []).append(attribute)
    return names


def _runs(said: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each run of the words written as one, the longest first, with the words around it."""
    for length in range(min(len(said), 4), 0, -1):
        for start in range(len(said) - length + 1):
            yield "".join(said[start : start + length]), [*said[:start], *said[start + length :]]


def _fits(kind: BlankKind | None, attribute: Attribute) -> bool:
    pair = {kind, attribute.kind}
    return kind is None or len(pair) == 1 or "text" in pair or any(pair <= family for family in _FAMILIES)
