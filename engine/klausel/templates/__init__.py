"""Compares a contract with its template: what stands in the blanks, and what else differs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from klausel.document import Document
from klausel.models import ContractModel
from klausel.report import Report, TemplateMatch
from klausel.templates.builtin import BuiltinTemplate, builtin_templates
from klausel.templates.template import Blank, Template

__all__ = ["Blank", "BuiltinTemplate", "Template", "builtin_templates"]


def load_template(path: Path, name: str | None = None) -> Template:
    from klausel.reading import read

    return template_from(read(path), name or path.stem)


def template_from(document: Document, name: str) -> Template:
    marks = re.finditer(r"\{\{(.+?)\}\}", document.text)
    return Template(name, document, tuple(Blank(m.start(), m.end(), m[1]) for m in marks))


def _degree(template: Template, document: Document) -> float:
    ours, theirs = set(template.document.text.split()), set(document.text.split())
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def best_template(document: Document, templates: Sequence[Template]) -> Template | None:
    return max((t for t in templates if _degree(t, document) > 0.5), key=lambda t: _degree(t, document), default=None)


def model_from_blanks(template: Template, base: ContractModel) -> ContractModel:
    return base


def apply_template(template: Template, model: ContractModel, document: Document, report: Report) -> Report:
    degree = _degree(template, document)
    return replace(report, template=TemplateMatch(template.name, degree, degree > 0.5))
