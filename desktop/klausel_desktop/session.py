"""The open contracts, and the analysis of the one that is shown."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack

from klausel.entities.options import EntityOptions
from klausel.messages import KlauselError
from klausel.settings import Settings
from klausel_desktop import jobs
from klausel_desktop.jobs import Analysis
from klausel_desktop.workers import Worker

_SETTLE_MILLISECONDS = 600
"""Word saves in several steps."""


@dataclass(eq=False, slots=True)
class Contract:
    path: Path
    template: str | Path | None = None
    contract_type: str | None = None
    password: str | None = None
    sha256: str | None = None
    """Of the version last read."""
    history: QUndoStack = field(default_factory=QUndoStack)


class Session(QObject):
    """Keeps only the shown contract's analysis in memory; the others come back from the workspace's cache."""

    switched = Signal()
    started = Signal()
    progressed = Signal(int, int)
    updated = Signal(Analysis)
    failed = Signal(KlauselError)
    stopped = Signal()

    def __init__(self, settings: Settings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = settings
        self.contracts: dict[Path, Contract] = {}
        self.current: Contract | None = None
        self.analysis: Analysis | None = None
        self.running = False
        self.worker = Worker(self)
        self.worker.idle.connect(self._finish)
        self._outdated = False
        self._watcher = QFileSystemWatcher(self)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._watcher.fileChanged.connect(lambda: self._settling.start())
        self._settling.timeout.connect(self.refresh)

    @property
    def editable(self) -> Analysis | None:
        """The analysis, unless it is a report that was opened again."""
        return None if self.analysis is None or self.analysis.read_only else self.analysis

    def add(self, path: Path) -> Contract:
        path = path.absolute()
        return self.contracts.setdefault(path, Contract(path))

    def show(self, contract: Contract | None) -> None:
        if self.running:
            self.cancel()
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        self._settling.stop()
        self.current, self.analysis = contract, None
        self.switched.emit()
        self.refresh()

    def close_current(self) -> None:
        if self.current:
            del self.contracts[self.current.path]
            self.show(next(reversed(self.contracts.values()), None))

    def refresh(self) -> None:
        """Analyses the shown contract again, as soon as a running analysis has ended."""
        self._outdated = self.running
        if self.running or (contract := self.current) is None:
            return
        # Saving by rename ends a watch.
        if contract.path.is_file() and str(contract.path) not in self._watcher.files():
            self._watcher.addPath(str(contract.path))
        self.running = True
        self.started.emit()
        self.worker.run(
            jobs.analyse,
            contract.path,
            replace(self.settings, template=contract.template, contract_type=contract.contract_type),
            contract.password,
            contract.sha256,
            on_result=partial(self._receive, contract),
            on_error=self._fail,
            on_progress=self.progressed.emit,
        )

    def recognise_with(self, options: EntityOptions) -> None:
        self.settings = replace(self.settings, entities=options)
        self.refresh()

    def cancel(self) -> None:
        self.worker.cancel()
        self._outdated = False
        if self.running and self.analysis:
            # What is shown may lag behind the user's choices, and must not be exported.
            self.analysis = replace(self.analysis, finished=False)
        self._finish()

    def warm_up(self) -> None:
        # Whatever fails here fails again in the first analysis, and is shown then.
        self.worker.run(jobs.warm_up, on_result=repr, on_error=repr)

    def _receive(self, contract: Contract, analysis: Analysis) -> None:
        report, shown = analysis.report, self.analysis
        if contract.sha256 not in (None, report.sha256):
            contract.history.clear()
        contract.sha256 = report.sha256
        # A finished result stays until the next one is, so that the panels do not flicker.
        is_interim = not analysis.finished or self._outdated
        if not (is_interim and shown and shown.finished and shown.report.sha256 == report.sha256):
            self.analysis = analysis
            self.updated.emit(analysis)

    def _fail(self, error: KlauselError) -> None:
        self.analysis, self.running, self._outdated = None, False, False
        self.stopped.emit()
        self.failed.emit(error)

    def _finish(self) -> None:
        if self.running and not self.worker.busy:
            self.running = False
            if self._outdated:
                self.refresh()
            else:
                self.stopped.emit()
