"""Entities that the user has added, changed or removed."""

from collections.abc import Sequence
from dataclasses import replace

from klausel.corrections import Correction, RemoveEntity, SetEntity, overlap
from klausel.document import Document, Paragraph
from klausel.entities import find_entities
from klausel.entities.mentions import linked
from klausel.entities.options import EntityOptions
from klausel.entities.scanner import paragraph_at, plain_text
from klausel.report import Entity, Report


def correct_entities(document: Document, report: Report, corrections: Sequence[Correction]) -> Report:
    relevant = [correction for correction in corrections if isinstance(correction, SetEntity | RemoveEntity)]
    if not relevant:
        return report
    entities = list(report.entities)
    for correction in relevant:
        replaced = [entity for entity in entities if overlap(entity, correction)]
        entities = [entity for entity in entities if not overlap(entity, correction)]
        if isinstance(correction, SetEntity) and correction.start < correction.end:
            entities.append(_entity(document, correction, replaced))
    entities.sort(key=lambda entity: entity.start)
    return replace(report, entities=tuple(linked(entities, plain_text(document))))


def _entity(document: Document, wanted: SetEntity, replaced: Sequence[Entity]) -> Entity:
    """Its normal form is that of a like entity in the same range, or else what the rules read in the range alone."""
    text = document.text[wanted.start : wanted.end]
    line = text.replace("\n", " ")
    alone = Document(line, (Paragraph(0, len(line), paragraph_at(document, wanted.start).language),))
    unchanged = [entity for entity in replaced if (entity.start, entity.end) == (wanted.start, wanted.end)]
    read = (*unchanged, *find_entities(alone, (), EntityOptions("rules")))
    like = next((entity for entity in read if entity.type == wanted.type), Entity(0, 0, "", wanted.type))
    target = next((entity.target for entity in replaced if entity.type == wanted.type), None)
    return Entity(wanted.start, wanted.end, text, wanted.type, like.subtype, like.value, "user", target=target)
