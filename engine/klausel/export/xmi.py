"""Text, paragraphs and entities as UIMA CAS XMI, in DKPro Core's type system."""

import re

from cassis import Cas, load_dkpro_core_typesystem

from klausel.export.request import Request
from klausel.export.wording import xml_safe

_TYPES = "de.tudarmstadt.ukp.dkpro.core.api"


def render(request: Request) -> bytes:
    report, types = request.reports[0], load_dkpro_core_typesystem()
    # cassis turns the offsets into the UTF-16 units that UIMA counts.
    cas = Cas(types, sofa_string=xml_safe(report.text), sofa_mime="text/plain", document_language=report.language)
    paragraph = types.get_type(f"{_TYPES}.segmentation.type.Paragraph")
    named_entity = types.get_type(f"{_TYPES}.ner.type.NamedEntity")
    cas.add_all(paragraph(begin=line.start(), end=line.end()) for line in re.finditer(".+", report.text))
    cas.add_all(named_entity(begin=e.start, end=e.end, value=e.type, identifier=e.uri) for e in report.entities)
    return str(cas.to_xmi(pretty_print=True)).encode()
