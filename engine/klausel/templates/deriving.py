"""Makes a template from one filled contract, or from several of one form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from klausel.document import Document
from klausel.entities.cues import either, words
from klausel.messages import KlauselError
from klausel.models import ContractModel
from klausel.reading import from_text
from klausel.report import EntityType, Report
from klausel.templates import template_from
from klausel.templates.deviations import find_deviations
from klausel.templates.marks import Mark
from klausel.templates.matching import compare
from klausel.templates.naming import kind_label, name_blanks
from klausel.templates.proposal import Place, Proposal
from klausel.templates.template import BlankKind, Template, attribute_labels

_KINDS: Mapping[EntityType, BlankKind] = {
    "PER": "name",
    "ORG": "name",
    "LOC": "place",
    "DATE": "date",
    "MONEY": "money",
    "ID": "identifier",
    "OTH": "text",
    "DURATION": "period",
    "PERCENT": "percent",
}
_USUALLY_WORDING = ("DURATION", "PERCENT", "OTH")
LONGEST_VALUE = 120


def propose(reports: Sequence[Report], model: ContractModel) -> Proposal:
    """The first contract gives the wording. Among several, the values that differ are chosen; else the likely ones."""
    first, *others = reports
    document = from_text(first.text)
    values = [_with_salutation(place, first.text) for place in (*_fields(first, model), *_entities(first))]
    places = _without_overlaps(values, len(first.text))
    if others:
        varying = [place for other in others for place in _differences(first, document, other)]
        differs = _covered(varying, len(first.text))
        places = [replace(place, chosen=any(differs[place.start : place.end])) for place in places]
        known = _covered(places, len(first.text))
        rest = [place for place in varying if not any(known[place.start : place.end])]
        places = _without_overlaps([*places, *sorted(rest, key=lambda p: p.start - p.end)], len(first.text))
    return Proposal(first.text, tuple(_named(places, document)), model.key)


def make_template(proposal: Proposal, name: str) -> Template:
    """A blank keeps the attribute that its value filled, whatever the user has renamed it to."""
    template = template_from(from_text(proposal.wording), name)
    keys = {place.placeholder: place.key for place in proposal.places if place.chosen and place.key}
    links = {blank.name: keys[blank.placeholder] for blank in template.blanks if blank.placeholder in keys}
    return replace(template, model=proposal.model, links=links)


def _fields(report: Report, model: ContractModel) -> Iterator[Place]:
    attributes, labels = model.by_key(), attribute_labels(model, report.language)
    for field in report.fields:
        if field.value is not None and field.key in attributes and attributes[field.key].kind != "law":
            yield Place(field.start, field.end, labels[field.key], key=field.key)


def _entities(report: Report) -> Iterator[Place]:
    """Named after their type only; `_named` adds what their surroundings say."""
    for entity in report.entities:
        if kind := _KINDS.get(entity.type):
            yield Place(
                entity.start, entity.end, kind_label(kind, report.language), entity.type not in _USUALLY_WORDING
            )


def _with_salutation(place: Place, text: str) -> Place:
    before = text[max(place.start - 8, 0) : place.start]
    found = re.search(rf"\b{either(words('blanks', 'salutations'))} $", before)
    return replace(place, start=place.start - len(found[0])) if found else place


def _differences(first: Report, document: Document, other: Report) -> Iterator[Place]:
    form = Template(other.file, from_text(other.text), ())
    _, alignment = compare(form, document)
    if alignment is None:
        raise KlauselError(
            f"{first.file} and {other.file} are not of one form. Choose contracts with the same wording.",
            f"{first.file} und {other.file} folgen nicht demselben Muster. Wählen Sie Verträge mit gleichem Wortlaut.",
        )
    for deviation in find_deviations(form, alignment, first.clauses, first.entities):
        for span in (deviation,) if deviation.kind == "added" else deviation.edits:
            if 0 < span.end - span.start <= LONGEST_VALUE and any(map(str.isalnum, first.text[span.start : span.end])):
                yield Place(span.start, span.end, "")


def _covered(places: Sequence[Place], length: int) -> bytearray:
    covered = bytearray(length)
    for place in places:
        covered[place.start : place.end] = b"\1" * (place.end - place.start)
    return covered


def _without_overlaps(places: Sequence[Place], length: int) -> list[Place]:
    """In the order of the text. Of two that overlap, the one listed first stays."""
    taken, kept = bytearray(length), []
    for place in places:
        if not any(taken[place.start : place.end]):
            taken[place.start : place.end] = b"\1" * (place.end - place.start)
            kept.append(place)
    return sorted(kept, key=lambda place: place.start)


def _named(places: Sequence[Place], document: Document) -> Iterator[Place]:
    blanks = name_blanks(document, [Mark(place.start, place.end, placeholder=place.name) for place in places])
    for place, blank in zip(places, blanks, strict=True):
        yield place if place.key else replace(place, name=blank.name)
