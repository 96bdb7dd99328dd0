"""PDF files, with or without a text layer."""

from pathlib import Path

import numpy as np

from klausel.document import Document, PageMap, Paragraph
from klausel.messages import Progress
from klausel.reading.pdf.file import open_pdf


def read_pdf(path: Path, password: str | None = None, progress: Progress | None = None) -> Document:
    text, paragraphs, sizes, pages, boxes = "", [], [], [], []
    with open_pdf(path, password) as pdf:
        for index, page in enumerate(pdf):
            sizes.append(page.get_size())
            layer = page.get_textpage()
            position = 0
            for line in layer.get_text_range().split("\r\n"):
                kept = [(position + i, c) for i, c in enumerate(line) if c != "\ufffe"]
                position += len(line) + 2
                if line.strip():
                    paragraphs.append(Paragraph(len(text), len(text) + len(kept), source=index))
                    text += "".join(c for _, c in kept) + "\n"
                    for i, _ in kept:
                        left, bottom, right, top = layer.get_charbox(i, loose=True)
                        boxes.append((left, sizes[-1][1] - top, right, sizes[-1][1] - bottom))
                    boxes.append((0, 0, 0, 0))
                    pages += [index] * (len(kept) + 1)
    page_map = PageMap(tuple(sizes), np.array(pages, np.int16), np.array(boxes, np.float32))
    return Document(text, tuple(paragraphs), "pdf", page_map=page_map)
