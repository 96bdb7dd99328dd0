"""Unpacks the two kinds of zip file that the library takes: EPUB books and zipped laws."""

import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from klausel.document import Document
from klausel.messages import KlauselError
from klausel.reading.assembly import assemble
from klausel.reading.languages import with_languages
from klausel.reading.limits import check_xml_size
from klausel.reading.plain import decode
from klausel.reading.web import html_blocks

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"


@contextmanager
def opened(file: IO[bytes]) -> Iterator[ZipFile]:
    """Whatever goes wrong in unpacking becomes one message."""
    try:
        with ZipFile(file) as archive:
            check_xml_size(sum(entry.file_size for entry in archive.infolist()))
            yield archive
    # A missing entry is a KeyError, one with a password a RuntimeError.
    except (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error, etree.XMLSyntaxError) as error:
        raise damaged() from error


def damaged() -> KlauselError:
    return KlauselError(
        "The file is damaged or incomplete. Download it again.",
        "Die Datei ist beschädigt oder unvollständig. Laden Sie sie erneut herunter.",
    )


def parse_xml(data: bytes) -> etree._Element:
    """Fetches no DTD and expands no entity."""
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))


def zipped_law(archive: ZipFile) -> bytes | None:
    """A law's zip file holds one XML file, and perhaps pictures."""
    names = [name for name in archive.namelist() if name.lower().endswith(".xml") and not name.startswith("__MACOSX")]
    return archive.read(names[0]) if len(names) == 1 and CONTAINER not in names else None


def read_epub(archive: ZipFile) -> tuple[Document, str]:
    """The text in reading order, and the title."""
    location = next((f.get("full-path", "") for f in parse_xml(archive.read(CONTAINER)).iter("{*}rootfile")), "")
    package = parse_xml(archive.read(location))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = [items[reference.get("idref")] for reference in package.iter("{*}itemref")]
    names = [
        posixpath.normpath(posixpath.join(posixpath.dirname(location), unquote(item.get("href", ""))))
        for item in spine
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
    ]
    if _encrypted(archive) & set(names):
        raise KlauselError(
            "The book is copy-protected (DRM). Ask its publisher for an unprotected copy.",
            "Das Buch ist kopiergeschützt (DRM). Bitten Sie den Verlag um eine ungeschützte Fassung.",
        )
    blocks = (block for name in names for block in html_blocks(decode(archive.read(name))))
    return with_languages(assemble(blocks, "html")), " ".join((package.findtext(".//{*}title") or "").split())


def _encrypted(archive: ZipFile) -> set[str]:
    """Unprotected books list their fonts here too."""
    if _ENCRYPTION not in archive.namelist():
        return set()
    return {unquote(entry.get("URI", "")) for entry in parse_xml(archive.read(_ENCRYPTION)).iter("{*}CipherReference")}
