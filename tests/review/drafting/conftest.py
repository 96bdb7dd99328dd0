from dataclasses import replace

import pytest

from klausel.entities import find_entities
from klausel.entities.options import EntityOptions
from klausel.fields import detect_type, fill
from klausel.models import builtin_models
from klausel.reading import find_clauses, from_text
from klausel.report import Report
from klausel.review.drafting import check_drafting


@pytest.fixture
def proofread():
    """The findings and the checks made on a text or document."""

    def run(contract, switched_off=frozenset()):
        document = from_text(contract) if isinstance(contract, str) else contract
        kind, clauses = detect_type(document), find_clauses(document)
        entities = find_entities(document, clauses, EntityOptions(recogniser="rules"))
        report = Report(
            file="", sha256="", language=document.language, contract_type=kind, text=document.text, clauses=clauses
        )
        report = replace(report, entities=entities)
        report = replace(report, fields=fill(builtin_models()[kind], document, report))
        return check_drafting(document, report, switched_off)

    return run


@pytest.fixture
def slips(proofread):
    """The kind and the marked text of each fault. Wording without a title becomes one clause of a contract."""

    def run(wording):
        text = wording.removeprefix("# ") if wording.startswith("# ") else f"Vertrag\n§ 1 Inhalt\n{wording}"
        document = from_text(text)
        findings, _ = proofread(document)
        return [(found.kind, document.text[found.start : found.end]) for found in findings if found.category != "hint"]

    return run
