"""DOCX, DOTX and DOCM, as Word shows them with all changes accepted."""

from dataclasses import replace
from functools import partial

from lxml.etree import XMLSyntaxError

from klausel.document import Document, Notice
from klausel.reading import failures, notices
from klausel.reading.assembly import Block, assemble
from klausel.reading.formats import BROKEN_ARCHIVE, Kind, detect
from klausel.reading.numerals import integer
from klausel.reading.word.colours import has_backdrop
from klausel.reading.word.markup import Element, W, child
from klausel.reading.word.numbering import Numbering
from klausel.reading.word.package import Package
from klausel.reading.word.styles import Styles
from klausel.reading.word.walk import Shared, read_story

_BROKEN = (*BROKEN_ARCHIVE, KeyError, XMLSyntaxError)
_CHANGES = (f"{W}ins", f"{W}del", f"{W}moveFrom", f"{W}moveTo", f"{W}cellIns", f"{W}cellDel")
_HALF_A_PAGE = 5_000_000
"""In English Metric Units, of which 360,000 make a centimetre."""


def read_word(data: bytes) -> Document:
    try:
        return _read(Package(data))
    except _BROKEN as error:
        raise failures.damaged() from error


def _read(package: Package) -> Document:
    root = package.xml(package.main)
    body = child(root, "body")
    if body is None:
        raise failures.damaged()
    stories = [*package.roots("header"), *package.roots("footer")]
    styles = Styles(package.roots("styles"))
    shared = Shared(
        styles,
        Numbering(package.roots("numbering"), styles.language),
        {paragraph: index for index, paragraph in enumerate(body.iter(f"{W}p"))},
        partial(_imported, package),
        any(map(has_backdrop, [root, *stories])),
    )
    blocks = read_story(body, shared)
    note_roots = package.roots("footnotes") + package.roots("endnotes")
    blocks += _notes(note_roots, shared)
    found = [*_notices([body, *note_roots]), *shared.notices]
    stories += [comment for comments in package.roots("comments") for comment in comments]
    margins = (assemble(read_story(story, shared), "docx").text for story in stories)
    return replace(
        assemble(blocks, "docx"),
        margins=tuple(dict.fromkeys(filter(None, margins))),
        notices=tuple(dict.fromkeys(found)),
    )


def _notes(roots: list[Element], shared: Shared) -> list[Block]:
    stories = {(note.tag, note.get(f"{W}id")): note for root in roots for note in root}
    return [
        replace(block, style="note", source=source)
        for kind, key, source in tuple(shared.notes)
        if (W + kind, key) in stories
        for block in read_story(stories.pop((W + kind, key)), shared)
    ]


def _imported(package: Package, chunk: Element) -> list[Block]:
    """Programs that generate Word files often wrap HTML, which Word converts on opening."""
    from klausel.reading.texts import source_text
    from klausel.reading.web import html_blocks

    key = next((str(key) for name, key in chunk.attrib.items() if str(name).endswith("}id")), "")
    data = package.blob(package.related("aFChunk")[key])
    if detect(data) is not Kind.TEXT:
        raise failures.unconverted_part()
    return html_blocks(source_text(data))


def _notices(roots: list[Element]) -> list[Notice]:
    found = []
    for element in (element for root in roots for element in root.iter(*_CHANGES, f"{W}object", "{*}graphicData")):
        if element.tag in _CHANGES:
            found.append(notices.TRACKED_CHANGES)
        elif element.tag == f"{W}object" or element.get("uri", "").endswith(("/chart", "/diagram")):
            found.append(notices.EMBEDDED)
        elif element.get("uri", "").endswith("/picture") and any(
            integer(size.get("cy"), 0) > _HALF_A_PAGE for size in element.iter("{*}ext")
        ):
            found.append(notices.PICTURES)
    return found
