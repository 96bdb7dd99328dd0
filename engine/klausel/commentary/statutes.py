"""Reads a law in the XML format of gesetze-im-internet.de."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree

from klausel.commentary.archives import damaged, parse_xml
from klausel.commentary.sources import Chapter, Source
from klausel.messages import KlauselError
from klausel.reading.characters import normalise
from klausel.reading.numerals import roman
from klausel_resources import ROOT

_SECTION = re.compile(r"(?:§|Art\.?|Artikel) ?(\d+[a-z]*)")
_REPEALED = re.compile(r"\W*(?:weggefallen|aufgehoben)?\W*")
_BREAKS = {"P": "\n", "DT": "\n", "row": "\n", "Title": "\n", "BR": " ", "DD": " ", "LA": " ", "entry": " "}


@dataclass(frozen=True, slots=True)
class _Division:
    key: str
    """It starts with the key of each division above it."""
    label: str
    title: str


def read_statute(data: bytes) -> Source:
    """The sections in force. The DTD that the file names is not fetched."""
    try:
        root = parse_xml(data)
    except etree.XMLSyntaxError as error:
        raise damaged() from error
    head = root.find("norm/metadaten")
    built = re.match(r"(\d{4})(\d\d)(\d\d)", root.get("builddate", ""))
    if head is None or not built:
        raise _no_statute()
    name = _as_cited(_line(head, "amtabk") or _line(head, "jurabk"))
    title = _line(head, "kurzue") or _line(head, "langue") or name
    dated = f"Stand {built[3]}.{built[2]}.{built[1]}"
    chapters = tuple(_sections(root, name, f"{title}, {dated}", dated))
    if not name or not chapters:
        raise _no_statute()
    return Source(name, title, "statute", "-".join(built.groups()), "de", chapters)


def _as_cited(abbreviation: str) -> str:
    """The site lists some laws under other names than lawyers use: "UWG 2004", "SGB 4", "BGBEG"."""
    listed_as: dict[str, str] = tomllib.loads((ROOT / "laws.toml").read_text("utf-8"))["listed_as"]
    name = re.sub(r" \d{4}$", "", abbreviation)
    name = re.sub(r"(?<=^SGB )\d+", lambda book: roman(int(book[0])), name)
    return next((cited for cited, listed in listed_as.items() if listed == name), name)


def _sections(root: etree._Element, law: str, source: str, dated: str) -> Iterator[Chapter]:
    above: list[_Division] = []
    for norm in root.iterfind("norm"):
        label = _line(norm, "metadaten/enbez")
        title = _line(norm, "metadaten/titel")
        if (unit := norm.find("metadaten/gliederungseinheit")) is not None:
            own = _Division(*(_line(unit, f"gliederungs{part}") for part in ("kennzahl", "bez", "titel")))
            above = [*(d for d in above if own.key.startswith(d.key) and d.key != own.key), own]
            label, title = label or own.label, title if label else own.title
        section = _SECTION.fullmatch(label)
        text = _text(norm.find("textdaten/text/Content"))
        if _REPEALED.fullmatch(text) or not (section or label.startswith("Anlage")):
            continue
        number = section[1] if section else label
        # In an act of articles, each article counts its sections anew.
        article = next((d.label for d in above if _SECTION.fullmatch(d.label) and d.label != label), None)
        if article:
            number, label = f"{article.split()[-1]} § {number}", f"{article} {label}"
        yield Chapter(
            id=f"{law} {number}",
            title=f"{label} {law} {title}".strip(),
            text=text,
            kind="statute",
            source=source,
            citation=f"{label} {law} ({dated})",
            norms=(f"{law} {number}",),
            path=tuple(division.title for division in above if division.title),
        )


def _line(parent: etree._Element, path: str) -> str:
    return _text(parent.find(path)).replace("\n", " ")


def _text(element: etree._Element | None) -> str:
    lines = normalise("".join(_pieces(element))).split("\n") if element is not None else []
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def _pieces(element: etree._Element) -> Iterator[str]:
    yield _BREAKS.get(element.tag, "")
    yield (element.text or "").replace("\n", " ")
    for child in element:
        yield from _pieces(child)
        yield "\n" if child.tag == "DL" else ""
        yield (child.tail or "").replace("\n", " ")


def _no_statute() -> KlauselError:
    return KlauselError(
        "The file holds no law in the XML format of gesetze-im-internet.de. Use the law's xml.zip from there.",
        "Die Datei enthält kein Gesetz im XML-Format von gesetze-im-internet.de. "
        "Verwenden Sie die dort angebotene Datei xml.zip.",
    )
