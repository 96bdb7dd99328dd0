"""The sections of statutes that a text cites."""

from klausel.document import Document, Paragraph
from klausel.entities.scanner import flattened, scan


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
