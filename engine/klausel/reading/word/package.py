"""The parts of a Word file, each unpacked only when it is needed."""

import re
from io import BytesIO
from zipfile import ZipFile

from docx.opc.oxml import parse_xml as parse_relationships
from docx.opc.packuri import PACKAGE_URI, PackURI
from docx.opc.phys_pkg import PhysPkgReader
from docx.oxml import parse_xml

from klausel.reading import failures
from klausel.reading.limits import MAX_CHARACTERS, MEGABYTE, check_characters, check_xml_size
from klausel.reading.word.markup import Element, W

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_TEXT = re.compile(rb"<w:t(?: [^<>]*)?>([^<]+)")


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(BytesIO(data))
        self._reader = PhysPkgReader(BytesIO(data))  # type: ignore[no-untyped-call]
        self._names = {f"/{name}".lower(): PackURI(f"/{name}") for name in self._archive.namelist()}
        self._unpacked = 0
        main = self.related("officeDocument", PACKAGE_URI)
        if not main:
            raise failures.damaged()
        self.main = next(iter(main.values()))

    def related(self, kind: str, source: PackURI | None = None) -> dict[str, PackURI]:
        """The parts of a kind, by relationship id. Links that leave the package are never followed."""
        source = source or self.main
        listing = self._names.get(source.rels_uri.lower())
        if listing is None:
            return {}
        parts = {}
        for link in parse_relationships(self.blob(listing)):  # type: ignore[arg-type]
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External":
                target = PackURI.from_rel_ref(source.baseURI, link.get("Target", ""))
                parts[link.get("Id", "")] = self._names[target.lower()]
        return parts

    def roots(self, kind: str) -> list[Element]:
        return [self.xml(part) for part in self.related(kind).values()]

    def blob(self, part: PackURI) -> bytes:
        self._unpacked += self._archive.getinfo(part.membername).file_size
        check_xml_size(self._unpacked)
        # A part that is larger than it claims fails its checksum here, before it is held in memory.
        with self._archive.open(part.membername) as stream:
            while stream.read(MEGABYTE):
                pass
        return bytes(self._reader.blob_for(part))  # type: ignore[attr-defined]

    def xml(self, part: PackURI) -> Element:
        blob = self.blob(part)
        if len(blob) > MAX_CHARACTERS:
            _check_text_length(blob)
        root: Element = parse_xml(blob.replace(_STRICT, W.strip("{}").encode()))
        # Word writes no DTD. The parser resolves no entity, so their text would be lost.
        if root.getroottree().docinfo.internalDTD is not None:
            raise failures.damaged()
        return root


def _check_text_length(xml: bytes) -> None:
    """Refuses too long a text before its tree is built."""
    count = 0
    for text in _TEXT.finditer(xml):
        count += len(text[1][: 4 * MAX_CHARACTERS + 4].decode(errors="ignore"))
        check_characters(count)
