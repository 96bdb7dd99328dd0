"""The stages of an analysis, in order. Window, command line and API all run these."""

import hashlib
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from klausel.commentary import annotate
from klausel.document import Document
from klausel.entities import find_entities
from klausel.fields import changed_terms, detect_type, fill
from klausel.messages import KlauselError, Progress
from klausel.models import ContractModel
from klausel.reading import find_clauses, read
from klausel.report import Report
from klausel.settings import Settings
from klausel.templates import Template, apply_template, match_template, model_from_blanks
from klausel.workspace.library import open_library
from klausel.workspace.models import all_models
from klausel.workspace.templates import resolve_template


def analyse_file(
    path: Path, settings: Settings, password: str | None = None, progress: Progress | None = None
) -> Report:
    document = read(path, password=password, progress=progress)
    [(report, _)] = deque(stages(document, begin_report(path, document), settings), maxlen=1)
    return report


def begin_report(path: Path, document: Document) -> Report:
    """What follows from the file alone, whatever the settings."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return Report(
        file=path.name,
        sha256=digest,
        language=document.language,
        text=document.text,
        margins=document.margins,
        notices=document.notices,
        clauses=find_clauses(document),
    )


def stages(document: Document, report: Report, settings: Settings) -> Iterator[tuple[Report, ContractModel]]:
    """Completes a begun report. After each stage: the report so far, and the model that it fills."""
    template = resolve_template(settings.workspace, settings.template, document) if settings.template else None
    model = _choose_model(document, template, settings)
    report = replace(report, contract_type=model.contract_type, model=model.key)

    report = replace(report, entities=find_entities(document, report.clauses, settings.entities))
    yield report, model

    if template:
        report = apply_template(template, model, document, report)
    report = replace(report, fields=fill(model, document, report))
    if template and template.is_draft and report.template and report.template.fits:
        earlier = _draft_report(template.document, report, model, settings)
        report = replace(report, changed_terms=changed_terms(earlier.fields, report.fields))
    yield report, model

    report = replace(report, clauses=annotate(document, report, open_library(settings.workspace)))
    yield report, model


def _choose_model(document: Document, template: Template | None, settings: Settings) -> ContractModel:
    """The user's choice comes first, then the model of a template that fits, then the wording."""
    models = all_models(settings.workspace)
    if template and not match_template(template, document).fits:
        template = None
    linked = template.model if template and template.model in models else None
    key = settings.contract_type or linked or detect_type(document)
    if key not in models:
        raise KlauselError(
            f'There is no contract type "{key}". Choose one of: {", ".join(models)}.',
            f"Es gibt keine Vertragsart „{key}“. Zur Wahl stehen: {', '.join(models)}.",
        )
    return model_from_blanks(template, models[key]) if template else models[key]


def _draft_report(draft: Document, like: Report, model: ContractModel, settings: Settings) -> Report:
    """The terms of an earlier draft, read in the same way as the contract's."""
    clauses = find_clauses(draft)
    # The user agreed to send the contract to Spotlight, not the draft.
    entities = find_entities(draft, clauses, replace(settings.entities, spotlight_url=None))
    report = replace(like, text=draft.text, language=draft.language, clauses=clauses, entities=entities, slots=())
    return replace(report, fields=fill(model, draft, report))
