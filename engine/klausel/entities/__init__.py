"""Finds the entities of a contract."""

from collections.abc import Sequence

from klausel.document import Document
from klausel.entities.options import EntityOptions
from klausel.report import Clause, Entity


def find_entities(document: Document, clauses: Sequence[Clause], options: EntityOptions) -> tuple[Entity, ...]:
    """The entities in reading order, without overlaps."""
    # Imported here, so that `options` stays light for the window.
    from klausel.entities.rules import RULES
    from klausel.entities.scanner import plain_text, scan

    return tuple(scan(document, plain_text(document), RULES))
