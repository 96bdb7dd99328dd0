"""The user's books and statutes, and their stored index."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from zlib import crc32

from klausel.commentary import Chapter, Library
from klausel.commentary.postings import Postings
from klausel.commentary.shelf import Shelf, build_index, index_version
from klausel.commentary.sources import Kind, Source
from klausel.entities.cues import groups
from klausel.messages import KlauselError, Progress
from klausel.workspace.database import Workspace


@dataclass(frozen=True, slots=True)
class Entry:
    """A source, as the list of the library shows it."""

    id: int
    name: str
    title: str
    kind: Kind
    date: str
    chapters: int


def open_library(workspace: Workspace) -> Library:
    """The guide with the user's sources. Until those change, each call gives the same library."""
    return _opened(workspace, list_sources(workspace))


def list_sources(workspace: Workspace) -> tuple[Entry, ...]:
    with workspace.reading() as database:
        rows = database.execute(
            "SELECT id, name, title, kind, date, (SELECT count(*) FROM library_chapters WHERE source_id = s.id) "
            "FROM library_sources s ORDER BY kind DESC, name"
        )
        return tuple(Entry(*row) for row in rows)


def usual_laws() -> dict[str, str]:
    """The abbreviations and names of the laws that are offered for download."""
    return {law: " ".join(name) for law, name in groups("search", "usual_laws").items()}


def add_file(workspace: Workspace, path: Path, progress: Progress | None = None) -> Entry:
    from klausel.commentary.importing import read_source

    return add_source(workspace, read_source(path, progress))


def add_law(workspace: Workspace, law: str, site: str | None = None, progress: Progress | None = None) -> Entry:
    """Goes online."""
    from klausel.commentary.download import SITE, download_law

    return add_source(workspace, download_law(law, site or SITE, progress))


def add_source(workspace: Workspace, source: Source) -> Entry:
    """Replaces the source of the same name. Either all of it is stored, or nothing changes."""
    index = build_index(source)
    with workspace.writing() as database:
        database.execute("DELETE FROM library_sources WHERE name = ?", (source.name,))
        [number] = database.execute(
            "INSERT INTO library_sources (name, title, kind, date, language) VALUES (?, ?, ?, ?, ?) RETURNING id",
            (source.name, source.title, source.kind, source.date, source.language),
        ).fetchone()
        database.executemany(
            "INSERT INTO library_chapters VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (number, position, c.id, c.title, c.source, c.citation, "\n".join(c.norms), "\n".join(c.path), c.text)
                for position, c in enumerate(source.chapters)
            ),
        )
        _store_index(database, number, source, index)
    return Entry(number, source.name, source.title, source.kind, source.date, len(source.chapters))


def remove_source(workspace: Workspace, name: str) -> None:
    with workspace.writing() as database:
        if not database.execute("DELETE FROM library_sources WHERE name = ?", (name,)).rowcount:
            raise KlauselError(
                "The library has no source of this name. See its list for the names.",
                "Die Bibliothek enthält keine Quelle dieses Namens. Die Namen stehen in ihrer Liste.",
            )


@lru_cache(maxsize=1)
def _opened(workspace: Workspace, entries: tuple[Entry, ...]) -> Library:
    """The entries only tell the cache when to read again."""
    with workspace.reading() as database:
        rows = database.execute("SELECT id, name, title, kind, date, language FROM library_sources ORDER BY name")
        sources = {
            number: Source(name, title, kind, date, language, _chapters(database, number, kind))
            for number, name, title, kind, date, language in rows
        }
        stored = {number: _stored_index(database, number, source) for number, source in sources.items()}
    indexes = [stored[number] or _rebuilt_index(workspace, number, source) for number, source in sources.items()]
    return Library(Shelf.of(list(sources.values()), indexes))


def _chapters(database: sqlite3.Connection, number: int, kind: Kind) -> tuple[Chapter, ...]:
    rows = database.execute(
        "SELECT id, title, text, source, citation, norms, path FROM library_chapters "
        "WHERE source_id = ? ORDER BY position",
        (number,),
    )
    return tuple(
        Chapter(key, title, text, kind, source, citation, tuple(norms.splitlines()), tuple(path.splitlines()))
        for key, title, text, source, citation, norms, path in rows
    )


def _stored_index(database: sqlite3.Connection, number: int, source: Source) -> Postings | None:
    row = database.execute(
        "SELECT checksum, postings FROM library_indexes WHERE source_id = ? AND version = ?",
        (number, index_version(source.language)),
    ).fetchone()
    return Postings.from_bytes(len(source.chapters), row[1]) if row and row[0] == crc32(row[1]) else None


def _rebuilt_index(workspace: Workspace, number: int, source: Source) -> Postings:
    index = build_index(source)
    # Searching works even if the workspace is read-only, or the source has been removed meanwhile.
    with suppress(KlauselError), workspace.writing() as database:
        _store_index(database, number, source, index)
    return index


def _store_index(database: sqlite3.Connection, number: int, source: Source, index: Postings) -> None:
    data = index.to_bytes()
    database.execute(
        "INSERT OR REPLACE INTO library_indexes VALUES (?, ?, ?, ?)",
        (number, index_version(source.language), crc32(data), data),
    )
