"""Reads a book or a law from a file, whose format is told from its contents."""

from io import BytesIO
from pathlib import Path

from klausel.commentary.archives import CONTAINER, opened, read_epub, zipped_law
from klausel.commentary.books import split_book
from klausel.commentary.sources import Source
from klausel.commentary.statutes import read_statute
from klausel.messages import Progress
from klausel.reading import contents, read
from klausel.reading.characters import normalise
from klausel.reading.formats import HEAD


def read_source(path: Path, progress: Progress | None = None) -> Source:
    head = contents(path, HEAD)
    # A file name in another encoding holds surrogates, which cannot be stored.
    name = Path(normalise(path.name.encode(errors="replace").decode()))
    # A failed download leaves an error page under such a name, which must not pass for a book.
    if head.startswith(b"PK") or name.suffix.lower() in (".epub", ".zip"):
        with opened(BytesIO(contents(path))) as archive:
            if CONTAINER in archive.namelist():
                document, title = read_epub(archive)
                return split_book(document, name.name, title or name.stem)
            if law := zipped_law(archive):
                return read_statute(law)
    elif b"<dokumente" in head:
        return read_statute(contents(path))
    return split_book(read(path, progress=progress), name.name, name.stem)
