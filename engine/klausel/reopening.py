"""Shows an exported report again, without its contract's file."""

import re
from dataclasses import replace
from pathlib import Path

from klausel.document import Document, Notice, Paragraph, Style
from klausel.export.json_report import load_report
from klausel.messages import Phrase
from klausel.models import Attribute, ContractModel
from klausel.report import Report
from klausel.revisiting import Analysis
from klausel.workspace.database import Workspace
from klausel.workspace.models import all_models

_SAVED = Notice(
    "saved_report",
    "This is a saved report, shown as it was exported. To correct or compare it, open the contract itself.",
    "Dies ist ein gespeicherter Bericht im Stand des Exports. Öffnen Sie zum Korrigieren oder Vergleichen den Vertrag.",
)


def reopen(path: Path, workspace: Workspace) -> Analysis:
    report = load_report(path)
    report = replace(report, notices=tuple(dict.fromkeys((_SAVED, *report.notices))))
    return Analysis(path, _document(report), report, _model(report, workspace), finished=True, read_only=True)


def _document(report: Report) -> Document:
    """A report has no layout, so only the title and the headings stand out."""
    clauses = {clause.start: clause for clause in report.clauses}

    def paragraph(line: re.Match[str]) -> Paragraph:
        clause = clauses.get(line.start())
        style: Style = "body"
        if clause and clause.kind == "title":
            style = "title"
        elif clause and clause.heading and line[0].rstrip(".: ").endswith(clause.heading):
            style = "heading"
        return Paragraph(line.start(), line.end(), report.language, style, bold=style != "body")

    paragraphs = tuple(map(paragraph, re.finditer(r"[^\n]+", report.text)))
    return Document(report.text, paragraphs, language=report.language, margins=report.margins, notices=report.notices)


def _model(report: Report, workspace: Workspace) -> ContractModel:
    """The report may come from another workspace, or have terms for a template's blanks."""
    models = all_models(workspace)
    model = models.get(report.model) or models.get(report.contract_type) or models["other"]
    known, blanks = model.by_key(), {slot.key: slot.name for slot in report.slots}
    unknown = {field.key: blanks.get(field.key) or field.key for field in report.fields if field.key not in known}
    added = (Attribute(key, Phrase(label, label), "text", repeatable=True) for key, label in unknown.items())
    return replace(model, attributes=(*model.attributes, *added))
