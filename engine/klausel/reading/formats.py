"""Tells a file's format from its contents, whatever its name."""

import re
import zlib
from enum import Enum, auto
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from klausel.reading import failures
from klausel.reading.limits import MEGABYTE, check_xml_size

HEAD = 4096
"""The bytes at the start of a file that tell a PDF."""

BROKEN_ARCHIVE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

_MANIFEST = "META-INF/manifest.xml"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_PICTURE = ("a picture", "ein Bild")
_ARCHIVE = ("an archive", "ein Archiv")
_SPREADSHEET = ("a spreadsheet", "eine Tabelle")
_PRESENTATION = ("a presentation", "eine Präsentation")
_SIGNATURES = {
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\x00", b"MM\x00*"), _PICTURE),
    **dict.fromkeys((b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"), _ARCHIVE),
}
_FOLDERS = {"xl": _SPREADSHEET, "ppt": _PRESENTATION, "Index": ("an Apple Pages file", "eine Pages-Datei")}
_STREAMS = {
    "Workbook": _SPREADSHEET,
    "PowerPoint Document": _PRESENTATION,
    "__properties_version1.0": ("an Outlook message", "eine Outlook-Nachricht"),
}
_PDF = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n%]")
_OFFICE_XML = re.compile(rb'progid="Word\.Document"|<w:wordDocument|<office:document\s')


class Kind(Enum):
    """For what LibreOffice converts, the value is the name of its import filter."""

    WORD = auto()
    ENCRYPTED = auto()
    TEXT = auto()
    DOC = "MS Word 97"
    ODT = "writer8"
    RTF = "Rich Text Format"


def is_pdf(head: bytes) -> bool:
    """Mail programs and web servers sometimes put a few lines before the signature."""
    return head.startswith(b"%PDF-") or (
        not head.startswith((b"PK", _COMPOUND_FILE)) and bool(_PDF.search(head, 0, HEAD))
    )


def detect(data: bytes) -> Kind:
    """The kind of a file that is no PDF."""
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _archive_kind(data)
    if data.startswith(_COMPOUND_FILE):
        return _compound_kind(data)
    if data[:HEAD].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        return Kind.RTF
    if _OFFICE_XML.search(data, 0, HEAD):
        raise failures.foreign("a document in an XML format", "ein Dokument in einem XML-Format")
    for signature, names in _SIGNATURES.items():
        if data.startswith(signature):
            raise failures.foreign(*names)
    return Kind.TEXT


def _archive_kind(data: bytes) -> Kind:
    try:
        with ZipFile(BytesIO(data)) as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
            is_locked = _MANIFEST in sizes and b"encryption-data" in archive.open(_MANIFEST).read(MEGABYTE)
    except BROKEN_ARCHIVE as error:
        raise failures.damaged() from error
    check_xml_size(sum(size for name, size in sizes.items() if name.lower().endswith((".xml", ".rels"))))
    folders = {name.partition("/")[0] for name in sizes}
    for folder, names in _FOLDERS.items():
        if folder in folders:
            raise failures.foreign(*names)
    if folders & {"word", "_rels"}:
        return Kind.WORD
    # OpenDocument stores its media type unpacked, as the first entry.
    if b"opendocument.spreadsheet" in data[:HEAD]:
        raise failures.foreign(*_SPREADSHEET)
    if b"opendocument.presentation" in data[:HEAD]:
        raise failures.foreign(*_PRESENTATION)
    if is_locked:
        raise failures.locked_for_libreoffice()
    if "mimetype" in sizes and "content.xml" in sizes:
        return Kind.ODT
    raise failures.foreign(*_ARCHIVE)


def _compound_kind(data: bytes) -> Kind:
    import olefile

    try:
        with olefile.OleFileIO(BytesIO(data)) as container:
            streams = {path[0] for path in container.listdir()}
    except Exception as error:  # The library passes on whatever a damaged directory causes.
        raise failures.damaged() from error
    if "EncryptedPackage" in streams:
        return Kind.ENCRYPTED
    if "WordDocument" in streams:
        return Kind.DOC
    for stream, names in _STREAMS.items():
        if stream in streams:
            raise failures.foreign(*names)
    raise failures.damaged()
