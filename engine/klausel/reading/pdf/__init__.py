"""PDF files, with or without a text layer: glyphs, lines, paragraphs in reading order, Document."""

from dataclasses import replace
from pathlib import Path

import pypdfium2.raw as raw

from klausel.document import Document
from klausel.messages import Progress
from klausel.reading.assembly import Input
from klausel.reading.pdf.composition import compose
from klausel.reading.pdf.file import open_pdf
from klausel.reading.pdf.layout import arrange
from klausel.reading.pdf.length import check_length
from klausel.reading.pdf.margins import take_margins
from klausel.reading.pdf.notices import ATTACHMENTS, DYNAMIC_FORM
from klausel.reading.pdf.pages import Page, read_page
from klausel.reading.pdf.paragraphs import measure


def read_pdf(path: Path, password: str | None = None, progress: Progress | None = None) -> Document:
    pages: list[Page] = []
    inputs: list[Input] = []
    characters = 0
    with open_pdf(path, password) as pdf:
        check_length(pdf)
        unread = [ATTACHMENTS] if pdf.count_attachments() else []
        unread += [DYNAMIC_FORM] if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL else []
        for index in range(len(pdf)):
            if progress:
                progress(index, len(pdf))
            pages.append(read_page(pdf, index, inputs, characters))
            characters += pages[-1].characters
    take_margins(pages)
    setting = measure(page.lines for page in pages)
    document = compose(arrange(pages, setting), pages, inputs, setting.size)
    if progress:
        progress(len(pages), len(pages))
    return replace(document, notices=(*document.notices, *unread))
