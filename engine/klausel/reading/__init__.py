"""File to Document, and Document to clause tree. A format's library is imported when that format is met."""

from dataclasses import replace
from pathlib import Path
from stat import S_ISREG

from klausel.document import Document
from klausel.messages import Progress
from klausel.reading import failures
from klausel.reading.assembly import Block, Run, assemble
from klausel.reading.clauses import find_clauses
from klausel.reading.formats import HEAD, Kind, detect, is_pdf
from klausel.reading.languages import with_languages
from klausel.reading.limits import check_file_size

__all__ = ["contents", "find_clauses", "from_text", "read"]


def read(path: Path, *, password: str | None = None, progress: Progress | None = None) -> Document:
    """Reads a contract in any supported format, or raises a KlauselError that says why not."""
    if is_pdf(contents(path, HEAD)):
        from klausel.reading.pdf import read_pdf

        document = read_pdf(path, password, progress)
    else:
        document = _read_bytes(contents(path), password)
    if not document.paragraphs:
        raise failures.without_text()
    return with_languages(document)


def from_text(text: str) -> Document:
    """A Document with one paragraph for each line that is not empty."""
    return with_languages(assemble([Block([Run(text)])], "text"))


def contents(path: Path, length: int = -1) -> bytes:
    """The bytes of a file that exists, is not empty and keeps to the size limit."""
    try:
        status = path.stat()
        if not S_ISREG(status.st_mode):
            raise failures.not_a_file()
        if not status.st_size:
            raise failures.empty()
        check_file_size(status.st_size)
        with path.open("rb") as file:
            return file.read(length)
    except OSError as error:
        raise failures.unreadable(error) from error


def _read_bytes(data: bytes, password: str | None) -> Document:
    kind = detect(data)
    if kind in (Kind.ENCRYPTED, Kind.DOC):
        from klausel.reading.encryption import decrypted

        data = decrypted(data, password)
        kind = detect(data)
    if kind is Kind.ENCRYPTED:
        raise failures.damaged()
    if kind is Kind.TEXT:
        from klausel.reading.texts import read_text

        return read_text(data)
    from klausel.reading.word import read_word

    if kind is Kind.WORD:
        return read_word(data)
    from klausel.reading.libreoffice import converted

    return replace(read_word(converted(data, kind)), format="office")
