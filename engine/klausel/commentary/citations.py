"""The sections of statutes that a text cites."""

import re

from klausel.document import Document, Paragraph
from klausel.entities.scanner import flattened, scan

_TYPED = re.compile(r"(?:(?P<before>[^\W\d]+) ?)?§? ?(?P<number>\d+[a-z]?)(?: (?P<after>[^\W\d]+))?")


def typed_section(text: str) -> list[str]:
    """The section meant by a whole query such as "BGB 551" or "551 bgb"."""
    typed = _TYPED.fullmatch(text)
    law = typed and (typed["before"] or typed["after"])
    return [f"{law} {typed['number']}"] if typed and law else []


def cited_sections(text: str) -> list[str]:
    """Ids such as "BGB 551", once for each mention."""
    if "§" not in text and "Art" not in text:
        return []
    # Imported here, as an analysis knows its citations already.
    from klausel.entities.rules.references import RULES

    # At the start of a line, "§ 551 BGB" would be taken for the heading of a contract's clause.
    text = " " + flattened(text).replace("\n", " \n ")
    found = scan(Document(text, (Paragraph(0, len(text)),)), text, RULES)
    return [citation.id for entity in found if isinstance(entity.value, tuple) for citation in entity.value]
