"""The sections of statutes and the decisions that a text cites."""

import re
from collections.abc import Iterable

from klausel.document import Document, Paragraph
from klausel.entities.scanner import flattened, scan

_TYPED = re.compile(r"(?:(?P<before>[^\W\d]+) ?)?§? ?(?P<number>\d+[a-z]?)(?: (?P<after>[^\W\d]+))?")
_BARE = re.compile(r"§? ?(\d+[a-z]?)")
FILE_NUMBER = re.compile(r"\b(?:[IVX]{1,4}[ab]?|\d{1,2}) [A-Z][A-Za-z]{0,3} \d{1,4}/\d\d\b")
"""Of a decision, as in "VIII ZR 185/14"."""


def bare_section(text: str, known: Iterable[str]) -> tuple[str, ...]:
    """The known sections that a query such as "§ 551" can mean."""
    bare = _BARE.fullmatch(text.strip())
    return tuple(dict.fromkeys(norm for norm in known if norm.partition(" ")[2] == bare[1])) if bare else ()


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
