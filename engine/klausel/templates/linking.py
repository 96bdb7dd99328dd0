"""Links blanks to the attributes of a contract model: as the user chose, by name, or by context."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from klausel.entities.cues import either, groups, words
from klausel.messages import Phrase
from klausel.models import Attribute, ContractModel, ValueKind, key_for
from klausel.templates.naming import GAP, Surroundings, is_generic, listed, masked_lines, name_words, surroundings
from klausel.templates.template import Blank, Link, Template
from klausel.templates.vocabulary import Vocabulary, fits

LONGEST_OPENING = 60
"""Paragraphs. The parties are introduced no later than this."""
_UNLINKED = ("tick", "choice", "signature")


def link_blanks(template: Template, model: ContractModel) -> list[Link | None]:
    """The link of each blank. A wrong link is worse than none, so context counts only where it is plain."""
    own = {own_attribute(blank) for blank in template.blanks}
    base = replace(model, attributes=tuple(attribute for attribute in model.attributes if attribute not in own))
    vocabulary, known = Vocabulary(base), model.by_key()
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
        elif (key := _key_implied(blank, around[index], vocabulary)) and key not in taken:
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


def _key_implied(blank: Blank, around: Surroundings, vocabulary: Vocabulary) -> str | None:
    """By its label, or by the words that lead up to it."""
    if (
        not is_generic(blank.placeholder)
        or blank.kind in _UNLINKED
        or re.match(r" ?(?:je|pro|/) ?(?:qm|m²|Q)", around.after)
    ):
        return None
    lead = around.sentence.split(GAP)[-1].rstrip(": ")
    keys = ["signing_date" if around.is_dateline else None, vocabulary.key_of_subject(lead, blank.kind)]
    keys += [key for key, leads in groups("blanks", "leads").items() if lead.endswith(tuple(leads))]
    if not re.search(r"\w{6}", around.before.replace(around.label, "")):
        keys.append(vocabulary.key_named(around.label, blank.kind))
    terms = {key for key, attribute in vocabulary.attributes.items() if not attribute.parts and "." not in key}
    return next((key for key in keys if key in terms), None)


def _party_blocks(
    template: Template, around: Sequence[Surroundings], vocabulary: Vocabulary
) -> Iterator[tuple[int, str]]:
    """The keys of the blanks that introduce a party, by their index."""
    introduced: set[str] = set()
    for index, role in _roles(template, around, vocabulary):
        blank, place = template.blanks[index], around[index]
        if blank.kind in _UNLINKED:
            continue
        key = _key_in_block(blank, place, role, vocabulary, is_first=role.key not in introduced)
        introduced.add(role.key)
        if key and fits(blank.kind, vocabulary.attributes[key]):
            yield index, key


def _key_in_block(
    blank: Blank, place: Surroundings, role: Attribute, vocabulary: Vocabulary, *, is_first: bool
) -> str | None:
    lead = place.before.split(GAP)[-1]
    is_own_label = not vocabulary.role_of(place.label) and GAP not in place.before.split(":")[-1]
    label = place.label if is_own_label else ""
    if re.search(rf"(?i){either(words('blanks', 'representing'))}", f"{label} {lead}"):
        return vocabulary.part_named(role, ["representative"]) if blank.kind in (None, "name") else None
    asked = name_words(f"{label} {blank.placeholder}") or name_words(lead.split(":")[-1].strip(", "))[-2:]
    key = vocabulary.part_named(role, [] if listed("vague").issuperset(asked) else asked)
    if key != role.key:
        return key
    # Of "Name, Vorname" or "____ und ____", only the wording can tell what is one person's name.
    is_plain = "," not in label and not place.after.startswith((" und", " and", " &"))
    return key if is_plain and (label or (is_first and GAP not in place.before)) else None


def _roles(
    template: Template, around: Sequence[Surroundings], vocabulary: Vocabulary
) -> Iterator[tuple[int, Attribute]]:
    """The role that each blank of the opening stands under: named above it, beside it, or on a line below it.

    Roles given in running text are left to the reading of the contract's wording.
    """
    given = re.compile(rf"(?i)\W*(?:{either(words('blanks', 'role_given'))}\b|[(–-])")
    paragraphs = template.document.paragraphs
    current: Attribute | None = None
    waiting: list[int] = []
    for number, line in enumerate(masked_lines(template.document, template.blanks)[:LONGEST_OPENING]):
        here = [index for index, place in enumerate(around) if place.paragraph == number]
        if not here and given.match(line):
            closing = {role for role, _ in vocabulary.roles_in(name_words(line.lstrip("(")))}
            yield from ((index, role) for index in waiting for role in closing if len(closing) == 1)
            current, waiting = None, []
        elif opening := vocabulary.role_of(re.split(rf"[:\t{GAP}]", line)[0]):
            current, waiting = opening, []
        elif not here and not line.endswith(":") and not (paragraphs[number].cell and len(line) < 30):
            if number > 3 and (len(line.split()) > 12 or line.startswith("§")):
                return
            current, waiting = None, []
        for index in here:
            if role := vocabulary.role_of(around[index].header) or current:
                yield index, role
            else:
                waiting.append(index)
