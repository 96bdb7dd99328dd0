"""What follows from a file alone, whatever the settings. It needs none of the heavy stages."""

import hashlib
import os
from pathlib import Path

from klausel.document import Document
from klausel.messages import Progress
from klausel.reading import contents, find_clauses, read
from klausel.report import Report


def open_contract(path: Path, password: str | None = None, progress: Progress | None = None) -> tuple[Document, Report]:
    """The document, and a report with its text and clauses."""
    document = read(path, password=password, progress=progress)
    return document, begin_report(path, file_hash(path), document)


def begin_report(path: Path, sha256: str, document: Document) -> Report:
    return Report(
        file=file_name(path),
        sha256=sha256,
        language=document.language,
        text=document.text,
        margins=document.margins,
        notices=document.notices,
        clauses=find_clauses(document),
    )


def file_hash(path: Path) -> str:
    return hashlib.sha256(contents(path)).hexdigest()


def file_name(path: Path) -> str:
    """A name in another encoding than the system's must not break the JSON."""
    return os.fsencode(path.name).decode("utf-8", "replace")
