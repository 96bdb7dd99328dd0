"""The pipeline with a memory, for the window: no step is repeated while its result still holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from klausel import fingerprints
from klausel.document import Document
from klausel.messages import KlauselError, Progress
from klausel.models import ContractModel
from klausel.report import Report
from klausel.settings import Settings
from klausel.workspace.cache import Cache
from klausel.workspace.decisions import carry_over
from klausel.workspace.documents import decode_document, decode_pages, encode_document, encode_pages

if TYPE_CHECKING:
    from pydantic import TypeAdapter

_Outcome = tuple[Report, ContractModel | None]


@dataclass(frozen=True, slots=True)
class Analysis:
    path: Path
    document: Document
    report: Report
    model: ContractModel | None
    """None while only text and clauses are known."""
    finished: bool
    read_only: bool = False
    """An exported report, which takes no corrections."""


def revisit(
    path: Path,
    settings: Settings,
    password: str | None = None,
    earlier_sha256: str | None = None,
    progress: Progress | None = None,
) -> Iterator[Analysis]:
    """A new file gives an analysis after each stage. A known one gives only the finished analysis.

    For a file that was saved anew, `earlier_sha256` names the version whose decisions it takes over.
    """
    from klausel.opening import begin_report, file_hash

    store = Cache(settings.workspace, file_hash(path), password)
    known = _load_document(store)
    document = known or _read(path, store, progress)
    if earlier_sha256 and earlier_sha256 != store.sha256:
        carry_over(settings.workspace, earlier_sha256, begin_report(path, store.sha256, document))
    entities_key, report_key = fingerprints.of_entities(settings), fingerprints.of_report(settings, store.sha256)
    if finished := _load(store, "report", report_key, path):
        yield Analysis(path, document, *finished, finished=True)
        return

    recognised = _load(store, "entities", entities_key, path)
    report = recognised[0] if recognised else begin_report(path, store.sha256, document)
    if not recognised:
        yield Analysis(path, document, report, None, finished=False)

    from klausel.pipeline import STAGES, recognise, stages

    if not known:
        store.store("pages", fingerprints.of_program(), encode_pages(document.page_map))
        store.store("document", fingerprints.of_program(), encode_document(document).encode())
    if not recognised:
        report = recognise(document, report, settings)
        _store(store, "entities", entities_key, (report, None))
    for done, outcome in enumerate(stages(document, report, settings), 1):
        # A decision made meanwhile would be stored under a key that does not include it.
        if done == STAGES and report_key == fingerprints.of_report(settings, store.sha256):
            _store(store, "report", report_key, outcome)
        if done == STAGES or not recognised:
            yield Analysis(path, document, *outcome, finished=done == STAGES)


def _read(path: Path, store: Cache, progress: Progress | None) -> Document:
    from klausel.opening import file_hash
    from klausel.reading import read

    document = read(path, password=store.password, progress=progress)
    if file_hash(path) != store.sha256:
        raise KlauselError(
            "The file changed while it was being read. Open it again.",
            "Die Datei wurde während des Lesens geändert. Bitte öffnen Sie sie erneut.",
        )
    return document


def _load_document(store: Cache) -> Document | None:
    document, pages = (store.load(name, fingerprints.of_program()) for name in ("document", "pages"))
    if document is None or pages is None:
        return None
    return replace(decode_document(document), page_map=decode_pages(pages))


def _load(store: Cache, name: str, key: str, path: Path) -> _Outcome | None:
    from klausel.opening import file_name

    if (stored := store.load(name, key)) is None:
        return None
    report, model = _adapter().validate_json(stored)
    return replace(report, file=file_name(path)), model


def _store(store: Cache, name: str, key: str, outcome: _Outcome) -> None:
    from pydantic_core import to_json

    store.store(name, key, to_json(outcome))


@cache
def _adapter() -> "TypeAdapter[_Outcome]":
    from pydantic import TypeAdapter

    return TypeAdapter(_Outcome)
