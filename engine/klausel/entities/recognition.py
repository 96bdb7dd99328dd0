"""The steps from a document to its entities."""

from collections.abc import Sequence
from dataclasses import replace

from klausel.document import Document
from klausel.entities.boundaries import tidied
from klausel.entities.mentions import linked
from klausel.entities.merging import merge, settle
from klausel.entities.names import find_names
from klausel.entities.names.labels import ENGLISH_CLASS
from klausel.entities.options import EntityOptions
from klausel.entities.rules import (
    dates,
    decisions,
    identifiers,
    laws,
    money,
    organisations,
    periods,
    places,
    references,
)
from klausel.entities.scanner import paragraph_at, plain_text, scan
from klausel.entities.targets import resolve
from klausel.report import Clause, Entity

_VALUE_RULES = [
    rule for topic in (dates, money, periods, references, laws, decisions, identifiers) for rule in topic.RULES
]
_NAME_RULES = [*places.RULES, *organisations.RULES]


def recognise(document: Document, clauses: Sequence[Clause], options: EntityOptions) -> tuple[Entity, ...]:
    text = plain_text(document)
    entities = merge(
        document,
        text,
        values=resolve(scan(document, text, _VALUE_RULES), document, text, clauses),
        patterned=scan(document, text, _NAME_RULES),
        learned=find_names(document, options),
        known_names=options.known_names,
    )
    if options.spotlight_url:
        from klausel.entities.spotlight import find_resources, with_uris

        resources = find_resources(text, options.spotlight_url)
        names = tidied((resource for resource in resources if resource.type != "OTH"), text)
        entities = with_uris(settle(len(text), entities, names), resources)
    return tuple(linked([_as_written(entity, document) for entity in entities], text))


def _as_written(entity: Entity, document: Document) -> Entity:
    """The entity with the document's own spaces and dashes, and the classes of its language."""
    written, subtype = document.text[entity.start : entity.end], entity.subtype
    if subtype in ENGLISH_CLASS and paragraph_at(document, entity.start).language == "en":
        subtype = ENGLISH_CLASS[subtype]
    return (
        entity
        if (written, subtype) == (entity.text, entity.subtype)
        else replace(entity, text=written, subtype=subtype)
    )
