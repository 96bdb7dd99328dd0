"""A Document as stored: JSON, and its page map as plain arrays."""

import json
from dataclasses import asdict, replace
from io import BytesIO

from klausel.document import Cell, Control, Document, Notice, PageMap, Paragraph, Span


def encode_document(document: Document) -> str:
    """Without the page map."""
    return json.dumps(asdict(replace(document, page_map=None)), ensure_ascii=False)


def decode_document(stored: str | bytes) -> Document:
    data = json.loads(stored)
    return Document(
        data["text"],
        tuple(Paragraph(**{**item, "cell": item["cell"] and Cell(**item["cell"])}) for item in data["paragraphs"]),
        data["format"],
        data["language"],
        margins=tuple(data["margins"]),
        controls=tuple(Control(**item) for item in data["controls"]),
        struck=tuple(Span(**item) for item in data["struck"]),
        notices=tuple(Notice(**{**item, "pages": tuple(item["pages"])}) for item in data["notices"]),
    )


def encode_pages(page_map: PageMap | None) -> bytes:
    if page_map is None:
        return b""
    import numpy as np

    buffer = BytesIO()
    np.savez(buffer, sizes=page_map.sizes, pages=page_map.pages, boxes=page_map.boxes)
    return buffer.getvalue()


def decode_pages(stored: bytes) -> PageMap | None:
    if not stored:
        return None
    import numpy as np

    arrays = np.load(BytesIO(stored), allow_pickle=False)
    return PageMap(tuple(map(tuple, arrays["sizes"].tolist())), arrays["pages"], arrays["boxes"])
