"""Paragraphs to a Document: one text, the box of each character, controls and struck ranges."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from klausel.document import Control, Document, PageMap, Paragraph, Span, Style
from klausel.reading.assembly import Input
from klausel.reading.characters import SOFT_HYPHEN
from klausel.reading.hyphenation import Hyphenation
from klausel.reading.pdf.geometry import Indices, moved
from klausel.reading.pdf.glyphs import Glyphs, among, blank_glyphs, joined, text_of
from klausel.reading.pdf.notices import notices_for
from klausel.reading.pdf.pages import Page
from klausel.reading.pdf.paragraphs import Passage, is_centred

_CONTENTS_ENTRY = re.compile(r"\w.*(?:\.{4}|(?:\. ){3})\.? ?\d{1,3}")


def compose(passages: Sequence[Passage], pages: Sequence[Page], inputs: Sequence[Input], body_size: float) -> Document:
    hyphenation = Hyphenation([line.text for line in passage.lines] for passage in passages)
    space, line_feed = blank_glyphs(" "), blank_glyphs("\n")
    title = _title(passages, body_size)
    parts: list[Glyphs] = []
    paragraphs = []
    start = 0
    for passage in passages:
        own = []
        for line, following in pairwise(passage.lines):
            joint = hyphenation.joint(line.text, following.text)
            own.append(line.glyphs[:-1] if joint.drops_hyphen else line.glyphs)
            own += [space] * joint.space
        own.append(passage.lines[-1].glyphs)
        end = start + sum(map(len, own))
        paragraphs.append(
            Paragraph(
                start,
                end,
                style="title" if passage is title else _style(passage, body_size),
                bold=all(line.bold for line in passage.lines),
                centred=is_centred(passage.lines[-1], passage),
                cell=passage.cell,
                source=passage.lines[0].page,
            )
        )
        parts += [*own, line_feed]
        start = end + 1
    glyphs = joined(parts[:-1])
    glyphs["code"][among(glyphs, SOFT_HYPHEN)] = ord("-")
    printed = np.flatnonzero(~among(glyphs, " \t\n"))
    return Document(
        text_of(glyphs),
        tuple(paragraphs),
        "pdf",
        margins=tuple(dict.fromkeys(margin for page in pages for margin in page.margins)),
        controls=tuple(
            Control(span.start, span.end, inputs[number - 1].name, inputs[number - 1].kind, inputs[number - 1].filled)
            for span, number in _runs(glyphs["input"], printed)
        ),
        struck=tuple(span for span, _ in _runs(glyphs["struck"], printed)),
        notices=notices_for([page.notices for page in pages]),
        page_map=_page_map(glyphs, printed, pages),
    )


def _title(passages: Sequence[Passage], body_size: float) -> Passage | None:
    """The largest type near the beginning, if no later heading is as large."""
    worded = [passage for passage in passages[:200] if len(passage.lines) <= 3 and len(passage.lines[0].text) > 5]
    sizes = sorted(passage.lines[0].size for passage in worded)
    if not sizes or sizes[-1] < 1.15 * body_size or sum(size > 0.97 * sizes[-1] for size in sizes) > 2:
        return None
    largest = (passage for passage in worded[:15] if passage.lines[0].size > 0.97 * sizes[-1])
    return next((passage for passage in largest if not passage.cell), None)


def _style(passage: Passage, body_size: float) -> Style:
    first = passage.lines[0]
    if passage.note:
        return "note"
    if passage.lines[-1].text[-1].isdigit() and _CONTENTS_ENTRY.fullmatch(passage.lines[-1].text):
        return "contents"
    large = first.size > 1.12 * body_size and len(passage.lines) <= 2 and not passage.cell
    return "heading" if large and not passage.lines[-1].text.endswith((".", ",")) else "body"


def _runs(values: Indices, printed: Indices) -> list[tuple[Span, int]]:
    """The stretches with one value other than 0, across white space."""
    own = values[printed].astype(np.int32)
    borders = np.flatnonzero(np.diff(own, prepend=0, append=0)).tolist()
    return [(Span(int(printed[a]), int(printed[b - 1]) + 1), int(own[a])) for a, b in pairwise(borders) if own[a]]


def _page_map(glyphs: Glyphs, printed: Indices, pages: Sequence[Page]) -> PageMap:
    # White space is on the page of the character before it.
    numbers = glyphs["page"][printed].repeat(np.diff(printed, append=len(glyphs)))
    boxes = glyphs["box"].copy()
    by_page = printed[numbers[printed].argsort(kind="stable")]
    borders = np.searchsorted(numbers[by_page], np.arange(len(pages) + 1))
    for page, (first, last) in zip(pages, pairwise(borders), strict=True):
        own = by_page[first:last]
        boxes[own] = moved(boxes[own], np.linalg.inv(page.upright).astype(np.float64)).clip(0, page.size * 2)
    return PageMap(tuple(page.size for page in pages), numbers, boxes)
