"""Lists, adds, downloads and removes the books and statutes that commentary is drawn from."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDate, QLocale, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QGroupBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from klausel.messages import KlauselError
from klausel.workspace.database import Workspace
from klausel.workspace.library import add_file, add_law, list_sources, remove_source, usual_laws
from klausel_desktop.alerts import confirm
from klausel_desktop.dialogs.controls import Status, button, close_box, row
from klausel_desktop.language import _, interface_language
from klausel_desktop.workers import Worker

_NAME = Qt.ItemDataRole.UserRole


@dataclass(frozen=True, slots=True)
class _Job:
    subject: str
    status: str
    run: Callable[..., object]
    reports_progress: bool = True


class LibraryDialog(QDialog):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget | None = None, *, site: str | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._site = site
        self._worker = Worker(self)
        self._jobs: deque[_Job] = deque()
        """The first one is running."""
        self._entries = list_sources(workspace)
        self.setWindowTitle(_("Library"))
        self.setAcceptDrops(True)
        self.resize(960, 580)

        self.status = Status()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(_("Progress"))
        self.cancel_button = button(_("&Stop"), self.cancel)
        self.failures = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.failures.setAccessibleName(_("What failed"))
        self.failures.setMaximumHeight(5 * self.fontMetrics().lineSpacing())
        self.failures.hide()

        boxes = QHBoxLayout()
        boxes.addWidget(self._sources_box(), 3)
        boxes.addWidget(self._download_box(), 2)
        layout = QVBoxLayout(self)
        layout.addLayout(boxes, 1)
        layout.addWidget(self.failures)
        layout.addLayout(row(self.status, self.progress, self.cancel_button, close_box(self), wide=self.status))
        self._show_sources()
        self._run_next()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def add_files(self, paths: Iterable[Path]) -> None:
        status = _("Indexing {name} …")
        self._queue(_Job(p.name, status, partial(add_file, self._workspace, p)) for p in paths)

    def cancel(self) -> None:
        """What is finished stays in the library; the rest leaves no trace."""
        if self._jobs:
            self._worker.cancel()
            self._jobs.clear()
            self._run_next()

    def done(self, result: int) -> None:
        question = _("The library is still being updated. Stop and close?")
        if not self.busy or confirm(self, question):
            self.cancel()
            super().done(result)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_files(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        event.acceptProposedAction()

    def _sources_box(self) -> QGroupBox:
        box = QGroupBox(_("Your books and statutes"))
        self.sources = QTreeWidget()
        self.sources.setRootIsDecorated(False)
        self.sources.setAccessibleName(box.title())
        self.sources.setHeaderLabels([_("Title"), _("Name"), _("Version"), _("Passages")])
        self.sources.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.sources.header().setStretchLastSection(False)
        self.sources.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.remove_button = button(_("&Remove"), self._remove)
        self.remove_button.setEnabled(False)
        self.sources.itemSelectionChanged.connect(
            lambda: self.remove_button.setEnabled(bool(self.sources.selectedItems()))
        )
        hint = _(
            "Drop commentaries and handbooks here: EPUB, XHTML, PDF, Word, Markdown or text. "
            "They stay on this computer and are searched together with the built-in guide."
        )
        layout = QVBoxLayout(box)
        layout.addWidget(self.sources)
        layout.addWidget(QLabel(hint, wordWrap=True))
        layout.addLayout(row(button(_("&Add files…"), self._choose_files), self.remove_button))
        return box

    def _download_box(self) -> QGroupBox:
        box = QGroupBox(_("Current statutes"))
        self.laws = QListWidget()
        self.laws.setAccessibleName(_("Laws to download"))
        for law, name in usual_laws().items():
            item = QListWidgetItem(f"{law} – {name}", self.laws)
            item.setData(_NAME, law)
            item.setCheckState(Qt.CheckState.Checked)
        self.further_laws = QLineEdit(placeholderText=_("Further laws, such as UrhG, WEG"))
        self.further_laws.setAccessibleName(_("Further laws"))
        self.download_button = button(_("&Download"), self._download)
        self.further_laws.returnPressed.connect(self.download_button.setFocus)
        notice = _("This goes online, to gesetze-im-internet.de. No contract text is sent.")
        layout = QVBoxLayout(box)
        layout.addWidget(self.laws)
        layout.addWidget(self.further_laws)
        layout.addWidget(QLabel(notice, wordWrap=True))
        layout.addWidget(self.download_button, alignment=Qt.AlignmentFlag.AlignLeft)
        return box

    def _choose_files(self) -> None:
        kinds = _("Books and statutes") + " (*.epub *.xhtml *.html *.htm *.pdf *.docx *.md *.txt *.xml *.zip)"
        names, _kind = QFileDialog.getOpenFileNames(self, _("Add to the library"), "", f"{kinds};;{_('All files')} (*)")
        self.add_files(map(Path, names))

    def _download(self) -> None:
        items = map(self.laws.item, range(self.laws.count()))
        ticked = [item.data(_NAME) for item in items if item.checkState() == Qt.CheckState.Checked]
        typed = filter(None, map(str.strip, self.further_laws.text().replace(";", ",").split(",")))
        status = _("Downloading {name} …")
        laws = dict.fromkeys([*ticked, *typed])
        self._queue(_Job(law, status, partial(add_law, self._workspace, law, self._site)) for law in laws)

    def _remove(self) -> None:
        names = [item.data(0, _NAME) for item in self.sources.selectedItems()]
        question = _("Remove the selection from the library? The files themselves are left alone.")
        if confirm(self, question):
            status = _("Removing {name} …")
            self._queue(_Job(name, status, partial(remove_source, self._workspace, name), False) for name in names)

    def _queue(self, jobs: Iterable[_Job]) -> None:
        idle = not self._jobs
        self._jobs.extend(jobs)
        if idle:
            self.failures.clear()
            self.failures.hide()
            self._run_next()

    def _run_next(self) -> None:
        self.progress.setVisible(self.busy)
        self.cancel_button.setVisible(self.busy)
        if self._jobs:
            job = self._jobs[0]
            self.status.setText(job.status.format(name=job.subject))
            self.progress.setRange(0, 0)
            on_progress = self._show_progress if job.reports_progress else None
            self._worker.run(job.run, on_result=self._finished, on_error=self._failed, on_progress=on_progress)
        else:
            self.status.clear()
        if (entries := list_sources(self._workspace)) != self._entries:
            self._entries = entries
            self._show_sources()
            self.changed.emit()

    def _finished(self, _result: object) -> None:
        self._jobs.popleft()
        self._run_next()

    def _failed(self, error: KlauselError) -> None:
        self.failures.appendPlainText(f"{self._jobs[0].subject}: {error.phrase[interface_language()]}")
        self.failures.show()
        self._finished(None)

    def _show_progress(self, done: int, steps: int) -> None:
        self.progress.setRange(0, steps)
        self.progress.setValue(done)

    def _show_sources(self) -> None:
        self.sources.clear()
        for entry in self._entries:
            date = QDate.fromString(entry.date, Qt.DateFormat.ISODate)
            version = QLocale().toString(date, QLocale.FormatType.ShortFormat) if entry.date else ""
            item = QTreeWidgetItem(self.sources, [entry.title, entry.name, version, str(entry.chapters)])
            item.setData(0, _NAME, entry.name)
