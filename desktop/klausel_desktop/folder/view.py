"""A folder's page in the window: progress, the table and the clause variants."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QPushButton, QTabWidget, QVBoxLayout, QWidget

from klausel.messages import KlauselError
from klausel.portfolio.packing import PackedList
from klausel.portfolio.variants import Member, find_forms
from klausel.portfolio.verdicts import decide_all
from klausel.report import Report, Verdict
from klausel.settings import Settings
from klausel.workspace.database import Workspace
from klausel_desktop.alerts import show_error
from klausel_desktop.choosers import TemplateBox
from klausel_desktop.folder.run import FolderRun
from klausel_desktop.folder.table_page import TablePage
from klausel_desktop.folder.variants_page import VariantsPage
from klausel_desktop.language import _, ngettext
from klausel_desktop.workers import Worker

_UNFINISHED = KlauselError("The analysis was not finished.", "Die Analyse wurde nicht abgeschlossen.")


class FolderView(QWidget):
    source_requested = Signal(Path, int, int)
    export_requested = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._given: Sequence[Path] = ()
        self._compared = False
        self._comparer = Worker(self)
        self._decider = Worker(self)
        self.run = FolderRun(Settings(workspace=workspace), self)
        self.summary = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(_("Progress"))
        self.progress.setMaximumWidth(180)
        self.cancel_button = QPushButton(_("Cancel"))
        self.resume_button = QPushButton()
        self.templates = TemplateBox(workspace)
        self.export_button = QPushButton(_("E&xport table…"))
        self.table = TablePage()
        self.variants = VariantsPage()
        self.tabs = QTabWidget(documentMode=True)
        self._arrange()
        self._connect()
        self._show_run()

    @property
    def settings(self) -> Settings:
        """With the template that is chosen here."""
        return self.run.settings

    def open(self, paths: Sequence[Path], settings: Settings) -> None:
        """Files or folders. What the cache holds is not analysed again."""
        if paths != self._given:
            self.table.filters.reset()
        self._given = paths
        self._comparer.cancel()
        self.variants.show_forms((), 0)
        self.templates.show_choice(settings.template)
        self.run.open(paths, settings)

    def cancel(self) -> None:
        self.run.cancel()

    def refresh(self, path: Path) -> None:
        """Analyses a contract again, and its copies, which share its corrections. Other paths are ignored."""
        if names := self._copies(path):
            self.run.redo(names)

    def discard(self, path: Path) -> None:
        """Takes a forgotten contract and its copies out of the table, until the user resumes."""
        for name in self._copies(path):
            self.run.rows.pop(name, None)
        self.variants.show_forms((), 0)
        self._show_run()
        self._compare()

    def reports(self) -> Sequence[Report]:
        """Those of the rows as filtered and sorted. They are unpacked when first read, which a worker should do."""
        return PackedList([row.report for row in self.table.model.shown])

    def failures(self) -> list[tuple[str, KlauselError]]:
        """Every file without a row, so that an export never passes for complete."""
        return [*sorted(self.run.failures.items()), *((name, _UNFINISHED) for name in self.run.unfinished())]

    def _copies(self, path: Path) -> list[str]:
        rows, wanted = self.run.rows, str(path.absolute())
        names = [name for name, known in self.run.paths.items() if known == wanted]
        hashes = {rows[name].text_hash for name in names if name in rows}
        return [*names, *(name for name, row in rows.items() if row.text_hash in hashes)]

    def _arrange(self) -> None:
        top = QHBoxLayout()
        for widget in (self.summary, self.progress, self.cancel_button, self.resume_button):
            top.addWidget(widget)
        top.addStretch()
        top.addWidget(label := QLabel(_("Temp&late")))
        label.setBuddy(self.templates)
        top.addWidget(self.templates)
        top.addWidget(self.export_button)
        self.tabs.addTab(self.table, _("Contracts"))
        self.tabs.addTab(self.variants, _("Clause variants"))
        layout = QVBoxLayout(self)
        layout.addLayout(top)
        layout.addWidget(self.tabs, 1)

    def _connect(self) -> None:
        self.run.changed.connect(self._show_run)
        self.run.finished.connect(self._compare)
        self.tabs.currentChanged.connect(self._compare)
        self.cancel_button.clicked.connect(self.cancel)
        self.resume_button.clicked.connect(self._resume)
        self.export_button.clicked.connect(self.export_requested)
        self.templates.chosen.connect(lambda choice: self.open(self._given, replace(self.settings, template=choice)))
        self.table.source_requested.connect(self.source_requested)
        self.table.filters.changed.connect(self._show_summary)
        self.variants.member_chosen.connect(
            lambda member: self.source_requested.emit(Path(self.run.paths[member.name]), member.start, member.end)
        )
        self.variants.decided.connect(self._decide)

    def _resume(self) -> None:
        if names := self.run.unfinished():
            self.run.redo(names)
        else:
            self.open(self._given, self.settings)

    def _show_run(self) -> None:
        run = self.run
        self._compared = False
        self.table.show_rows(run.in_order(), sorted(run.failures.items()))
        self.progress.setRange(0, len(run.paths))
        self.progress.setValue(len(run.paths) - run.remaining)
        self.progress.setVisible(run.running)
        self.cancel_button.setVisible(run.running)
        self.resume_button.setVisible(not run.running)
        self.resume_button.setText(_("&Resume") if run.unfinished() else _("&Refresh"))
        self._show_summary()

    def _show_summary(self) -> None:
        run, shown = self.run, len(self.table.model.shown)
        count, reviewed = len(run.rows), sum(row.reviewed for row in run.rows.values())
        parts = [ngettext("{count} contract", "{count} contracts", count).format(count=count)]
        if count:
            parts.append(_("{reviewed} reviewed, {open} open").format(reviewed=reviewed, open=count - reviewed))
        if shown < count:
            parts.append(_("{count} shown").format(count=shown))
        if unfinished := len(run.unfinished()):
            parts.append(_("{count} still to analyse").format(count=unfinished))
        self.summary.setText(" · ".join(parts))
        # A row that is being redone does not have the latest correction yet.
        self.export_button.setEnabled(shown > 0 and not run.running)

    def _compare(self) -> None:
        if self._compared or self.tabs.currentWidget() is not self.variants:
            return
        if self.run.running:
            self.variants.say(_("The clauses are compared when the analysis has ended."))
            return
        self._compared = True
        self.variants.say(_("Comparing the clauses …"))
        wordings = {row.name: row.wordings for row in self.run.in_order()}
        if self._comparer.busy:
            self._comparer.cancel()
        self._comparer.run(
            find_forms,
            wordings,
            on_result=partial(self.variants.show_forms, contracts=len(wordings)),
            on_error=partial(show_error, self, _("Clause variants")),
        )

    def _decide(self, members: Sequence[Member], kind: str, verdict: Verdict) -> None:
        rows = self.run.rows
        self._decider.run(
            decide_all,
            self.settings.workspace,
            [(member, rows[member.name].report) for member in members if member.name in rows],
            kind,
            verdict,
            on_result=lambda names: self.run.redo(name for name in names if name in self.run.paths),
            on_error=partial(show_error, self, _("Clause variants")),
        )
