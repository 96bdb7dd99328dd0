"""Short jobs for workers of their own, which never queue behind an analysis. Only those import the libraries."""

from dataclasses import dataclass
from pathlib import Path

from klausel.messages import Language
from klausel.report import Passage
from klausel.workspace.database import Workspace

_PASSAGES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Reading:
    """A passage with its whole text."""

    passage: Passage
    text: str
    citation: str
    decisions: tuple[str, ...]


def search(
    workspace: Workspace, text: str, heading: str, contract_type: str | None, language: Language | None
) -> list[Reading]:
    from klausel.commentary import Query
    from klausel.workspace.library import open_library

    library = open_library(workspace)
    passages = library.search(Query(text, heading, contract_type, language), _PASSAGES_SHOWN)
    chapters = (library.read(passage.id) for passage in passages)
    return [Reading(p, c.text, c.citation, c.decisions) for p, c in zip(passages, chapters, strict=True) if c]


def read(workspace: Workspace, ids: tuple[str, ...]) -> list[Reading]:
    """Those of the articles and sections that the library has."""
    from klausel.workspace.library import open_library

    chapters = filter(None, map(open_library(workspace).read, ids))
    return [
        Reading(Passage(c.id, c.title, c.text, 1, c.norms, c.source), c.text, c.citation, c.decisions) for c in chapters
    ]


def page_picture(path: Path, password: str | None, page: int, scale: float) -> tuple[bytes, int, int]:
    from klausel.reading.pdf.rendering import render_page

    image = render_page(path, page, scale, password)
    return image.rgb, image.width, image.height
