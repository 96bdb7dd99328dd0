"""The stages of an analysis, in order. Window, command line and API all run these."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from klausel.commentary import annotate
from klausel.correcting.entities import correct_entities
from klausel.correcting.fields import correct_fields
from klausel.correcting.remarks import add_remarks
from klausel.document import Document
from klausel.entities import find_entities
from klausel.entities.options import EntityOptions
from klausel.fields import changed_terms, detect_type, fill
from klausel.messages import KlauselError, Progress
from klausel.models import ContractModel
from klausel.opening import open_contract
from klausel.reading import find_clauses
from klausel.report import Field, Report
from klausel.review import review
from klausel.settings import Settings
from klausel.templates import Template, apply_template, match_template, model_from_blanks
from klausel.workspace.checks import load_check_settings
from klausel.workspace.decisions import load_decisions
from klausel.workspace.library import open_library
from klausel.workspace.models import all_models
from klausel.workspace.templates import resolve_template

STAGES = 4


def analyse_file(
    path: Path, settings: Settings, password: str | None = None, progress: Progress | None = None
) -> Report:
    """`progress` counts the pages while they are read, and then the stages."""
    document, report = open_contract(path, password, progress)
    for done, (so_far, _) in enumerate(stages(document, recognise(document, report, settings), settings), 1):
        report = so_far
        if progress:
            progress(done, STAGES)
    return report


def recognise(document: Document, report: Report, settings: Settings) -> Report:
    """The costly stage, which no template or correction changes."""
    return replace(report, entities=find_entities(document, report.clauses, settings.entities))


def stages(document: Document, report: Report, settings: Settings) -> Iterator[tuple[Report, ContractModel]]:
    """Completes a recognised report. After each stage: the report so far, and the model that it fills."""
    workspace = settings.workspace
    decisions = load_decisions(workspace, report)
    template = resolve_template(workspace, settings.template, document) if settings.template else None
    model = _choose_model(document, template, settings)
    report = replace(report, contract_type=model.contract_type, model=model.key)

    if template:
        report = apply_template(template, model, document, report)
    report = correct_entities(document, report, decisions.corrections)
    yield report, model

    report = replace(report, fields=fill(model, document, report))
    report = correct_fields(model, document, report, decisions.corrections)
    if template and template.is_draft and report.template and report.template.fits:
        earlier = _draft_fields(replace(template.document, page_map=None), model, settings.entities)
        report = replace(report, changed_terms=changed_terms(earlier, report.fields))
    yield report, model

    report = review(document, report, load_check_settings(workspace))
    report = add_remarks(report, decisions.corrections, decisions.lost)
    yield report, model

    yield replace(report, clauses=annotate(document, report, open_library(workspace))), model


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


@lru_cache(maxsize=1)
def _draft_fields(draft: Document, model: ContractModel, options: EntityOptions) -> tuple[Field, ...]:
    """The terms of an earlier draft, read in the same way as the contract's."""
    clauses = find_clauses(draft)
    # The user agreed to send the contract to Spotlight, not the draft.
    entities = find_entities(draft, clauses, replace(options, spotlight_url=None))
    report = Report(file="", sha256="", language=draft.language, text=draft.text, clauses=clauses, entities=entities)
    return fill(model, draft, replace(report, contract_type=model.contract_type, model=model.key))
