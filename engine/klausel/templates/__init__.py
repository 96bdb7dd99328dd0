"""Compares a contract with its template: what stands in the blanks, and what else differs.

The window imports this package, and most analyses name no template, so each function imports what it needs.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from klausel.document import Document, Span
from klausel.models import ContractModel
from klausel.report import Report, TemplateMatch
from klausel.templates.builtin import BuiltinTemplate, builtin_templates
from klausel.templates.template import Blank, Template

__all__ = [
    "Blank",
    "BuiltinTemplate",
    "Template",
    "apply_template",
    "best_template",
    "builtin_templates",
    "load_template",
    "match_template",
    "model_from_blanks",
    "template_from",
]


def load_template(path: Path, name: str | None = None) -> Template:
    from klausel.reading import contents

    return _loaded(path, name or path.stem, hash(contents(path)))


@lru_cache(maxsize=16)
def _loaded(path: Path, name: str, _contents: int) -> Template:
    """A folder, or a run of corrections, asks for the same file again and again, and it may be a scan."""
    from klausel.reading import read

    return template_from(read(path), name)


def template_from(document: Document, name: str) -> Template:
    from klausel.templates.marks import TICKED, find_marks, find_options
    from klausel.templates.naming import name_blanks

    marks = find_marks(document)
    steering = ("opening", "closing", "alternative", "instruction")
    template = Template(
        name,
        document,
        blanks=name_blanks(document, [mark for mark in marks if mark.kind not in steering]),
        directives=tuple(Span(mark.start, mark.end) for mark in marks if mark.kind in steering),
        options=tuple(find_options(document, marks)),
    )
    ticks = (document.text[blank.start : blank.end] for blank in template.blanks if blank.kind == "tick")
    if template.is_draft and any(map(TICKED.search, ticks)):
        # Its choices have been made, so another choice is a change.
        return replace(template, blanks=tuple(blank for blank in template.blanks if blank.kind != "tick"), options=())
    return template


def match_template(template: Template, document: Document) -> TemplateMatch:
    from klausel.templates.matching import compare

    return compare(template, document)[0]


def best_template(document: Document, templates: Sequence[Template]) -> Template | None:
    """The one closest to the document, if it fits."""
    from klausel.templates.matching import best

    return best(document, templates)


def model_from_blanks(template: Template, base: ContractModel) -> ContractModel:
    """The model with a further attribute for each blank that fills none of its attributes."""
    from klausel.templates.linking import extended_model

    return extended_model(template, base)


def apply_template(template: Template, model: ContractModel, document: Document, report: Report) -> Report:
    """The report with the degree of match and, if the template fits, slots, deviations and better entities."""
    from klausel.templates.matching import apply

    return apply(template, model, document, report)
