"""How the table, the memo and the comments word a report's terms, findings and places."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from klausel.display import show_law, show_value
from klausel.export.request import Request
from klausel.messages import Phrase
from klausel.models import ValueKind
from klausel.places import clause_label
from klausel.report import Field, Finding, Report
from klausel.templates import builtin_templates

CATEGORIES: Mapping[str, Phrase] = {
    "law": Phrase("Legal findings", "Rechtliche Befunde"),
    "drafting": Phrase("Drafting slips", "Redaktionelle Fehler"),
    "hint": Phrase("Hints", "Hinweise"),
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Term:
    """An attribute of the contract model, with the fields that fill it: none if it is not stated."""

    key: str
    label: str
    kind: ValueKind | None
    unit: str
    fields: tuple[Field, ...]


def terms(report: Report, request: Request) -> list[Term]:
    """The model's attributes in its order, their parts where stated, then a template's further blanks."""
    model = request.models.get(report.model)
    attributes = model.by_key() if model else {}
    blanks = {slot.key: slot.name for slot in report.slots}
    filled: dict[str, list[Field]] = {key: [] for key in attributes}
    for field in report.fields:
        is_law = field.value and field.key in attributes and attributes[field.key].kind == "law"
        worded = replace(field, value=show_law(field.value, request.language)) if is_law else field
        filled.setdefault(field.key, []).append(worded)

    def label(key: str) -> str:
        whole = key.rpartition(".")[0]
        own = attributes[key].label[request.language] if key in attributes else blanks.get(key) or key
        return f"{label(whole)}: {own}" if whole in attributes else own

    return [
        Term(key, label(key), known.kind if known else None, known.unit if known else "", tuple(fields))
        for key, fields in filled.items()
        for known in [attributes.get(key)]
        if fields or "." not in key
    ]


def show_field(field: Field, unit: str, request: Request) -> str:
    if field.unsure:
        return f"{request.say('unsure', 'unklar')}: {quoted(field.text, request)}"
    if field.value is None:
        return field.text
    unit = unit if isinstance(field.value, int | float) else ""
    qualifier = field.qualifier and f"({field.qualifier})"
    return " ".join(filter(None, (show_value(field.value, request.language), unit, qualifier)))


def quoted(text: str, request: Request, longest: int = 600) -> str:
    text = " ".join(text.split())
    text = text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + " …"
    return request.say(f"“{text}”", f"„{text}“")


def type_label(report: Report, request: Request) -> str:
    model = request.models.get(report.model)
    return model.label[request.language] if model else report.model


def template_label(name: str, request: Request) -> str:
    builtin = builtin_templates().get(name)
    return builtin.label[request.language] if builtin else name


def standing_findings(report: Report) -> list[Finding]:
    """Without those that the user dismissed; law first, and the gravest first."""
    standing = [finding for finding in report.findings if finding.decision != "dismissed"]
    return sorted(standing, key=lambda f: (list(CATEGORIES).index(f.category), -f.weight, f.start))


def explanation(finding: Finding, report: Report, request: Request) -> list[str]:
    """The paragraphs that follow a finding's title."""
    lines = [request.say(finding.message, finding.message_de)]
    for span in finding.related:
        reference = f"{request.say('See also', 'Siehe auch')} {clause_label(report, span.start)}".strip()
        lines.append(f"{reference}: {quoted(report.text[span.start : span.end], request, 200)}")
    if finding.presumes_standard_terms:
        lines.append(request.say("This presumes standard terms (AGB).", "Dies setzt AGB voraus."))
    if finding.sources:
        lines.append(f"{request.say('Sources', 'Quellen')}: {show_value(finding.sources, request.language)}")
    return lines


def xml_safe(text: str) -> str:
    """Of the same length, without the characters that XML forbids. A file name or typed value may hold them."""
    return _NOT_XML.sub("\ufffd", text)
