"""Analyses the contracts of a folder, with a worker on each core."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from klausel.batch.processes import usable_cores
from klausel.messages import KlauselError
from klausel.portfolio.table import Column, Row
from klausel.settings import Settings
from klausel.workspace.cache import trim
from klausel_desktop.folder_jobs import Contents, analyse_row, list_contracts
from klausel_desktop.language import interface_language
from klausel_desktop.workers import Worker

_BATCH_MILLISECONDS = 300


class FolderRun(QObject):
    """Holds the results by name. A contract that has neither a row nor a failure is still to be analysed."""

    changed = Signal()
    """At most a few times a second."""
    finished = Signal()

    def __init__(self, settings: Settings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = settings
        self.paths: dict[str, str] = {}
        self.rows: dict[str, Row] = {}
        self.failures: dict[str, KlauselError] = {}
        self.running = False
        self._waiting: deque[str] = deque()
        self._columns: dict[tuple[Column, ...], tuple[Column, ...]] = {}
        self._active: dict[Worker, str] = {}
        self._workers = [Worker(self) for _ in range(usable_cores())]
        self._batching = QTimer(self, singleShot=True, interval=_BATCH_MILLISECONDS)
        self._batching.timeout.connect(self.changed)

    @property
    def remaining(self) -> int:
        return len(self._waiting) + len(self._active)

    def in_order(self) -> list[Row]:
        return [self.rows[name] for name in self.paths if name in self.rows]

    def open(self, paths: Sequence[Path], settings: Settings) -> None:
        self.cancel()
        self.settings, self.paths, self.rows, self.failures, self.running = settings, {}, {}, {}, True
        self._waiting.clear()
        self._workers[0].run(list_contracts, paths, on_result=self._listed, on_error=partial(self._unlisted, paths))
        self.changed.emit()

    def redo(self, names: Iterable[str]) -> None:
        """These come first. Until they are done, their old rows stay."""
        self._waiting = deque(dict.fromkeys([*names, *self._waiting]))
        self.running = True
        self._dispatch()
        self.changed.emit()

    def cancel(self) -> None:
        for worker in self._workers:
            worker.cancel()
        # A row that was about to be replaced may lack a correction, and must not be exported.
        for name in (*self._active.values(), *self._waiting):
            self.rows.pop(name, None)
        self._active.clear()
        self._waiting.clear()
        if self.running:
            self._finish()

    def unfinished(self) -> list[str]:
        return [name for name in self.paths if name not in self.rows and name not in self.failures]

    def _listed(self, contents: Contents) -> None:
        self.paths, self.failures = contents.paths, contents.failures
        self.redo(self.paths)

    def _unlisted(self, paths: Sequence[Path], error: KlauselError) -> None:
        self._listed(Contents({}, {path.name: error for path in paths}))

    def _dispatch(self) -> None:
        for worker in self._workers:
            # Two analyses of one contract could finish in the wrong order.
            name = next((name for name in self._waiting if name not in self._active.values()), None)
            if name is not None and worker not in self._active:
                self._waiting.remove(name)
                self._active[worker] = name
                arguments = (Path(self.paths[name]), name, self.settings, interface_language())
                receive = partial(self._receive, worker)
                worker.run(analyse_row, *arguments, on_result=receive, on_error=receive)
        if not self._active:
            # One worker stays warm for the next correction; each of the others holds a copy of the models.
            for worker in self._workers[1:]:
                worker.cancel()
            self._workers[0].run(trim, self.settings.workspace, on_result=repr, on_error=repr)
            self._finish()

    def _receive(self, worker: Worker, outcome: Row | KlauselError) -> None:
        name = self._active.pop(worker)
        self.rows.pop(name, None)
        self.failures.pop(name, None)
        if isinstance(outcome, Row):
            # Rows share their columns, which halves the objects that a garbage collection must visit.
            self.rows[name] = replace(outcome, columns=self._columns.setdefault(outcome.columns, outcome.columns))
        else:
            self.failures[name] = outcome
        if not self._batching.isActive():
            self._batching.start()
        self._dispatch()

    def _finish(self) -> None:
        self.running = False
        self._batching.stop()
        self.changed.emit()
        self.finished.emit()
