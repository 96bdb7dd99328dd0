"""A contract as read: one immutable text, and where each part of it came from.

Offsets count code points in `Document.text`, end excluded.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from klausel.messages import Language

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Format = Literal["docx", "pdf", "text", "markdown", "html", "office"]
Style = Literal["title", "heading", "body", "contents", "note"]


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that limits the result, such as pages read by OCR."""

    kind: str
    message: str
    message_de: str
    pages: tuple[int, ...] = ()
    """Counted from 1."""


@dataclass(frozen=True, slots=True)
class Cell:
    """A place in a table, or in a block whose parts stand side by side. All counted from 0."""

    table: int
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class Paragraph:
    """One line of the text, without its line feed. Never empty."""

    start: int
    end: int
    language: Language = "de"
    style: Style = "body"
    level: int = 0
    """The outline or list level that the file states, from 1; 0 where it states none."""
    bold: bool = False
    centred: bool = False
    cell: Cell | None = None
    source: int = 0
    """The Word paragraph (the nth `w:p` of the main part) or the page that it starts on, from 0."""


@dataclass(frozen=True, slots=True)
class Control:
    """A place that the file marks for input: content control, merge or form field, tick box, drawn line."""

    start: int
    end: int
    name: str = ""
    kind: Literal["text", "checkbox"] = "text"
    filled: bool = False
    """False while it shows its prompt, or is not ticked."""


@dataclass(frozen=True, slots=True, eq=False)
class PageMap:
    """Where each character of the text stands on the pages, as a viewer shows them (rotation applied)."""

    sizes: tuple[tuple[float, float], ...]
    """Width and height of each page, in points."""
    pages: NDArray[np.int16]
    """The page of each character, from 0."""
    boxes: NDArray[np.float32]
    """Left, top, right and bottom of each character in points from the top left; all 0 for inserted white space."""


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    paragraphs: tuple[Paragraph, ...]
    format: Format = "text"
    language: Language = "de"
    margins: tuple[str, ...] = ()
    """Headers, footers and Word comments, which stay out of the text."""
    controls: tuple[Control, ...] = ()
    struck: tuple[Span, ...] = ()
    """Struck-out text. It is shown, but supplies no entity, value or finding."""
    notices: tuple[Notice, ...] = ()
    page_map: PageMap | None = None
