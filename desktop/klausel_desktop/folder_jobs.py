"""What a folder's workers do. It stands outside the folder package, whose import would load Qt in each of them."""

import faulthandler
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from klausel.batch.folders import find_contracts
from klausel.batch.processes import expect_progress
from klausel.messages import KlauselError, Language
from klausel.portfolio.table import Row
from klausel.revisiting import revisit
from klausel.settings import Settings
from klausel_desktop.jobs import is_report

PATIENCE_SECONDS = 600
"""For one page or one stage. After that, the worker ends and the next contract gets its turn."""

_OTHER_KIND = KlauselError(
    "Passed over, as it is no Word, PDF or text file.", "Übergangen, da es keine Word-, PDF- oder Textdatei ist."
)


@dataclass(frozen=True, slots=True)
class Contents:
    paths: dict[str, str]
    """By name. Thousands of Path objects would take the window too long to receive."""
    failures: dict[str, KlauselError]


def list_contracts(paths: Sequence[Path]) -> Contents:
    listing = find_contracts([path.absolute() for path in paths if path.is_dir() or not is_report(path)])

    def name(path: Path) -> str:
        folder = next((given.absolute() for given in paths if given.absolute() in path.parents), path.parent)
        return _printable(path.relative_to(folder).as_posix())

    failures = [*listing.unreadable, *((path, _OTHER_KIND) for path in listing.others if not is_report(path))]
    return Contents(
        {_printable(str(contract.name)): str(contract.path) for contract in listing.contracts},
        {name(path): error for path, error in failures},
    )


def analyse_row(path: Path, name: str, settings: Settings, language: Language) -> Row:
    """Uses one core, since there is a worker for each."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    from klausel.portfolio.rows import make_row

    settings = replace(settings, entities=replace(settings.entities, threads=1))
    expect_progress(PATIENCE_SECONDS)
    try:
        *_, last = revisit(path, settings, progress=lambda _done, _pages: expect_progress(PATIENCE_SECONDS))
    finally:
        faulthandler.cancel_dump_traceback_later()
    assert last.model
    return make_row(path, name, last.document, last.report, last.model, language)


def _printable(name: str) -> str:
    return os.fsencode(name).decode("utf-8", "backslashreplace")
