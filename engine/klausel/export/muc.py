"""The text with its entities marked inline, in the manner of the Message Understanding Conferences."""

from collections.abc import Mapping

from lxml import etree

from klausel.export.request import Request
from klausel.export.wording import xml_safe
from klausel.report import EntityType

_MARKS: Mapping[EntityType, tuple[str, str]] = {
    "PER": ("ENAMEX", "PERSON"),
    "ORG": ("ENAMEX", "ORGANIZATION"),
    "LOC": ("ENAMEX", "LOCATION"),
    "DATE": ("TIMEX", "DATE"),
    "DURATION": ("TIMEX", "DURATION"),
    "MONEY": ("NUMEX", "MONEY"),
    "PERCENT": ("NUMEX", "PERCENT"),
    "REF": ("ENAMEX", "REFERENCE"),
    "XREF": ("ENAMEX", "CROSS_REFERENCE"),
    "ID": ("ENAMEX", "IDENTIFIER"),
    "OTH": ("ENAMEX", "OTHER"),
}


def render(request: Request) -> bytes:
    report = request.reports[0]
    text, entities = xml_safe(report.text), sorted(report.entities, key=lambda entity: entity.start)
    starts = [*(entity.start for entity in entities), len(text)]
    root = etree.Element("DOC", LANGUAGE=report.language)
    etree.SubElement(root, "DOCNO").text = xml_safe(report.file)
    body = etree.SubElement(root, "TEXT")
    body.text = text[: starts[0]]
    for entity, following in zip(entities, starts[1:], strict=True):
        tag, kind = _MARKS[entity.type]
        mark = etree.SubElement(body, tag, TYPE="TIME" if entity.subtype == "time" else kind)
        mark.text, mark.tail = text[entity.start : min(entity.end, following)], text[entity.end : following]
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"
