"""File to Document, and Document to clause tree."""

from pathlib import Path

from klausel.document import Document
from klausel.messages import Progress
from klausel.reading.assembly import Block, Run, assemble
from klausel.reading.clauses import find_clauses
from klausel.reading.languages import with_languages

__all__ = ["find_clauses", "from_text", "read"]


def read(path: Path, *, password: str | None = None, progress: Progress | None = None) -> Document:
    data = path.read_bytes()
    if data.startswith(b"%PDF"):
        from klausel.reading.pdf import read_pdf

        return with_languages(read_pdf(path, password, progress))
    if data.startswith(b"PK"):
        import docx

        body = docx.Document(str(path)).element.body
        return from_text("\n".join("".join(t.text or "" for t in p.iter("{*}t")) for p in body.iter("{*}p")))
    return from_text(data.decode())


def from_text(text: str) -> Document:
    """A Document with one paragraph for each line that is not empty."""
    return with_languages(assemble([Block([Run(text)])], "text"))
