"""Splits a book into chapters."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from klausel.commentary.citations import cited_sections
from klausel.commentary.sources import Chapter, Source
from klausel.document import Document, Paragraph
from klausel.messages import KlauselError, Phrase
from klausel.reading import find_clauses

_MOST_CHARACTERS = 4_000
"""A longer chapter goes on in a further one, so that a passage treats one subject and its page is near."""
_MOST_NORMS = 8
_PAGE = Phrase("p.", "S.")
_COMMENTED_SECTION = re.compile(r"§ ?(\d+[a-z]?)\b")


@dataclass(slots=True)
class _Part:
    headings: tuple[str, ...]
    paragraphs: list[Paragraph] = field(default_factory=list)


def split_book(document: Document, name: str, title: str) -> Source:
    parts = [part for part in _parts(document) if part.paragraphs]
    if not parts:
        raise KlauselError(
            "The file holds no text beside headings. Choose a book with running text.",
            "Die Datei enthält außer Überschriften keinen Text. Wählen Sie ein Buch mit Fließtext.",
        )
    chapters = []
    for number, part in enumerate(parts, 1):
        text = "\n".join(document.text[p.start : p.end] for p in part.paragraphs)
        page = [f"{_PAGE[document.language]} {part.paragraphs[0].source + 1}"] if document.format == "pdf" else []
        chapters.append(
            Chapter(
                id=f"{name}#{number}",
                title=part.headings[-1] if part.headings else title,
                text=text,
                kind="book",
                source=", ".join([title, *page]),
                citation=", ".join(dict.fromkeys([title, *part.headings, *page])),
                norms=_norms(part.headings, text),
                path=part.headings[:-1],
            )
        )
    return Source(name, title, "book", "", document.language, tuple(chapters))


def _parts(document: Document) -> Iterator[_Part]:
    levels = _heading_levels(document)
    above: list[tuple[int, str]] = []
    part = _Part(())
    for paragraph in document.paragraphs:
        if level := levels.get(paragraph.start):
            yield part
            heading = document.text[paragraph.start : paragraph.end].replace("\t", " ")
            above = [*(outer for outer in above if outer[0] < level), (level, heading)]
            part = _Part(tuple(heading for _, heading in above))
        elif paragraph.style != "contents":
            if part.paragraphs and paragraph.end - part.paragraphs[0].start > _MOST_CHARACTERS:
                yield part
                part = _Part(part.headings)
            part.paragraphs.append(paragraph)
    yield part


def _heading_levels(document: Document) -> dict[int, int]:
    """By the start of each heading. Where the file marks no levels, headings are told as in a contract."""
    marked = {p.start: p.level for p in document.paragraphs if p.style == "heading" and p.level}
    if marked:
        return marked
    ends = {p.start: p.end for p in document.paragraphs}
    told = {
        clause.start: clause.level
        for clause in find_clauses(document)
        if clause.heading
        and document.text[clause.start : ends.get(clause.start, 0)].rstrip(":.").endswith(clause.heading)
    }
    return {p.start: 1 for p in document.paragraphs if p.style == "heading"} | told


def _norms(headings: Sequence[str], text: str) -> tuple[str, ...]:
    """Those of the headings first, then the most cited."""
    cited = [norm for norm, _ in Counter(cited_sections(text)).most_common()]
    commented = [norm for heading in reversed(headings) for norm in cited_sections(heading)]
    # A commentary heads its chapters "§ 551" and leaves the law to be understood.
    numbers = {found[1] for heading in headings if (found := _COMMENTED_SECTION.match(heading))}
    understood = [norm for norm in cited if norm.rpartition(" ")[2] in numbers]
    return tuple(dict.fromkeys([*commented, *understood, *cited]))[:_MOST_NORMS]
