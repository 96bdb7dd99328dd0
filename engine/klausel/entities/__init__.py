"""Finds the entities of a contract."""

from collections.abc import Sequence

from klausel.document import Document
from klausel.entities.options import EntityOptions
from klausel.report import Clause, Entity


def find_entities(document: Document, clauses: Sequence[Clause], options: EntityOptions) -> tuple[Entity, ...]:
    """The entities in reading order, without overlaps."""
    # Imported here, so that `options` stays light for the window.
    from klausel.entities.recognition import recognise

    return recognise(document, clauses, options)
