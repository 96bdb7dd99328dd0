"""What a folder's workers do. It stands outside the folder package, whose import would load Qt in each of them."""

import os
from dataclasses import replace

from klausel.batch.folders import Contract
from klausel.messages import Language
from klausel.portfolio.table import Row
from klausel.revisiting import revisit
from klausel.settings import Settings


def analyse_row(contract: Contract, settings: Settings, language: Language) -> Row:
    """Uses one core, since there is a worker for each."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    from klausel.portfolio.rows import make_row

    settings = replace(settings, entities=replace(settings.entities, threads=1))
    *_, analysis = revisit(contract.path, settings)
    assert analysis.model
    return make_row(contract.path, shown_name(contract), analysis.document, analysis.report, analysis.model, language)
