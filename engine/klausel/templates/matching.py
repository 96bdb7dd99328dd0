"""How well a template fits a contract."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from klausel.document import Document
from klausel.models import ContractModel
from klausel.report import Entity, Report, TemplateMatch
from klausel.templates.alignment import Alignment, align
from klausel.templates.deviations import find_deviations
from klausel.templates.naming import GAP, masked_lines
from klausel.templates.slots import improved_entities, read_slots
from klausel.templates.template import Template

LEAST_DEGREE = 0.5
MOST_OF_TEMPLATE = 0.8
"""A contract that holds this share of the template's wording fits, however much its annexes add."""
WORTH_ALIGNING = 0.2
"""Below this share of the template's word pairs, that share is taken for the degree."""


def apply(template: Template, model: ContractModel, document: Document, report: Report) -> Report:
    match, alignment = compare(template, document, report.entities)
    if alignment is None:
        return replace(report, template=match, slots=(), deviations=())
    slots = read_slots(template, model, alignment, report.entities)
    return replace(
        report,
        template=match,
        slots=slots,
        deviations=find_deviations(template, alignment, report.clauses, report.entities),
        entities=improved_entities(report.entities, slots, model),
    )


def compare(
    template: Template, document: Document, entities: Sequence[Entity] = ()
) -> tuple[TemplateMatch, Alignment | None]:
    """The alignment comes only with a template that fits."""
    ours, theirs = _phrases(masked_lines(template.document, template.blanks)), _phrases([document.text])
    if (ours & theirs).total() < WORTH_ALIGNING * ours.total():
        return TemplateMatch(template.name, round(_overlap(ours, theirs), 3), fits=False), None
    alignment = align(template, document, entities)
    common, in_template, in_contract = alignment.shares
    degree = 2 * common / max(in_template + in_contract, 1)
    fits = degree >= LEAST_DEGREE or common >= max(MOST_OF_TEMPLATE * in_template, 50)
    return TemplateMatch(template.name, round(degree, 3), fits), alignment if fits else None


def best(document: Document, templates: Sequence[Template]) -> Template | None:
    theirs = _phrases([document.text])
    closest = max(templates, key=lambda t: _overlap(_phrases(masked_lines(t.document, t.blanks)), theirs), default=None)
    return closest if closest and compare(closest, document)[0].fits else None


def _phrases(lines: Sequence[str]) -> Counter[tuple[str, str]]:
    """The pairs of words that follow each other with no blank between them."""
    runs = (run for line in lines for run in line.casefold().split(GAP))
    return Counter(pair for run in runs for pair in pairwise(re.findall(r"[^\W\d_]+", run)))


def _overlap(ours: Counter[tuple[str, str]], theirs: Counter[tuple[str, str]]) -> float:
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)
