"""Takes a short text through the stages up to the review."""

from dataclasses import replace

from klausel.entities import find_entities
from klausel.entities.options import EntityOptions
from klausel.fields import fill
from klausel.models import builtin_models
from klausel.reading import find_clauses, from_text
from klausel.report import Report
from klausel.review import CheckSettings, review
from klausel.review.law.judging import check_law


def analysed(text, contract_type):
    document = from_text(text) if isinstance(text, str) else text
    clauses = find_clauses(document)
    report = Report(
        file="contract.txt",
        sha256="",
        language=document.language,
        contract_type=contract_type,
        model=contract_type,
        text=document.text,
        clauses=clauses,
        entities=find_entities(document, clauses, EntityOptions(recogniser="rules")),
    )
    return document, replace(report, fields=fill(builtin_models()[contract_type], document, report))


def reviewed(text, contract_type, **settings):
    return review(*analysed(text, contract_type), CheckSettings(**settings))


def legal_findings(text, contract_type):
    return check_law(*analysed(text, contract_type), frozenset())[0]
