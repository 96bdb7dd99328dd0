"""Compares two texts as the pipeline would, with the entities that rules find."""

from klausel.document import Document
from klausel.entities import find_entities
from klausel.entities.options import EntityOptions
from klausel.models import builtin_models
from klausel.reading import find_clauses, from_text
from klausel.report import Report
from klausel.templates import Template, apply_template, model_from_blanks, template_from

COMMON = (
    "\nBeide Seiten haben den Vertrag gelesen und erhalten je eine unterschriebene Ausfertigung zu ihren Unterlagen."
)
"""Makes a short case fit its template, whatever else differs."""


def recognised(document, model="residential_lease"):
    clauses = find_clauses(document)
    return Report(
        file="contract",
        sha256="",
        language=document.language,
        contract_type=model,
        model=model,
        text=document.text,
        clauses=clauses,
        entities=find_entities(document, clauses, EntityOptions(recogniser="rules")),
    )


def compare(template, contract, model="residential_lease"):
    if not isinstance(template, Template):
        template = template_from(template if isinstance(template, Document) else from_text(template + COMMON), "form")
    document = contract if isinstance(contract, Document) else from_text(contract + COMMON)
    extended = model_from_blanks(template, builtin_models()[model])
    return apply_template(template, extended, document, recognised(document, model))


def values(report):
    return [slot.text for slot in report.slots]


def edits(report):
    return [(e.template_text, report.text[e.start : e.end]) for d in report.deviations for e in d.edits]


def kinds(report):
    return [deviation.kind for deviation in report.deviations]
