"""What the window has its workers do. Importing this loads neither Qt nor a stage."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from klausel.messages import Progress
from klausel.models import ValueKind
from klausel.report import Report, Value
from klausel.revisiting import Analysis, revisit
from klausel.settings import Settings
from klausel.workspace.cache import trim
from klausel.workspace.database import Workspace
from klausel_resources import ROOT

__all__ = ["Analysis", "analyse", "is_report", "read_typed", "warm_up"]


def analyse(
    path: Path,
    settings: Settings,
    password: str | None = None,
    earlier_sha256: str | None = None,
    progress: Progress | None = None,
) -> Iterator[Analysis]:
    """Yields after reading and after each stage, or just once for a known file or an exported report."""
    if is_report(path):
        from klausel.reopening import reopen

        yield reopen(path, settings.workspace)
        return
    yield from revisit(path, settings, password, earlier_sha256, progress)
    trim(settings.workspace)


def is_report(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def read_typed(typed: str, kind: ValueKind, report: Report, before: Value = None) -> Value:
    """What a typed value will become, or a KlauselError that shows how to write it."""
    from klausel.correcting import typed as reading

    return reading.read_typed(typed, kind, report, before)


def warm_up() -> None:
    """Analyses the sample twice, which loads the readers, the stages, their models and the cache's decoder."""
    import klausel.reading.pdf  # noqa: F401

    with TemporaryDirectory() as home:
        for _ in range(2):
            list(revisit(ROOT / "samples" / "Mietvertrag.docx", Settings(workspace=Workspace(Path(home)))))
