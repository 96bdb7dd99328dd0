"""The main window: takes files, and shows the welcome, one contract or a folder's table."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QInputDialog, QLabel, QLineEdit, QMainWindow, QProgressBar, QPushButton, QStackedWidget

from klausel.document import Span
from klausel.messages import KlauselError, PasswordError
from klausel.places import entity_at
from klausel.settings import Settings
from klausel.workspace.decisions import forget
from klausel.workspace.models import all_models
from klausel_desktop.alerts import confirm
from klausel_desktop.choosers import choose_files
from klausel_desktop.desk import Desk
from klausel_desktop.exporting import Exporter
from klausel_desktop.language import _, interface_language
from klausel_desktop.menus import Menus
from klausel_desktop.panels.welcome import Welcome
from klausel_desktop.preferences import Preferences
from klausel_desktop.session import Session
from klausel_desktop.toolbar import Toolbar
from klausel_desktop.views.marks import describe_entity
from klausel_desktop.workers import Worker
from klausel_resources import ROOT

if TYPE_CHECKING:
    from klausel_desktop.folder import FolderView

SAMPLE = ROOT / "samples" / "Mietvertrag.docx"
SAMPLE_TEMPLATE = "residential_lease"


class Window(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.session = Session(settings, self)
        self.preferences = Preferences(settings.workspace.home)
        self.exporter = Exporter(self)
        self.welcome = Welcome()
        self.desk = Desk(self.session)
        self.folder: FolderView | None = None
        self._folder_path = Path()
        self.pages = QStackedWidget()
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(self.desk)
        self.setCentralWidget(self.pages)
        self.menus = Menus(self)
        self.toolbar: Toolbar = Toolbar(self.session, self.desk.view, self.menus.on_toolbar)
        self.addToolBar(self.toolbar)
        self.status = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.status.setMinimumWidth(1)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setMaximumWidth(180)
        self.progress.setAccessibleName(_("Progress"))
        self.cancel_button = QPushButton(_("Cancel"))
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().addPermanentWidget(self.cancel_button)
        self._connect()
        self._show_contract()
        self._show_activity()
        self.resize((self.screen().availableSize() * 0.95).boundedTo(QSize(1500, 950)))
        self.preferences.restore_layout(self)

    def open_paths(self, paths: Sequence[Path]) -> None:
        if any(path.is_dir() for path in paths):
            self._open_folder(paths)
        elif contracts := [self.session.add(path) for path in paths]:
            self.session.show(contracts[0])

    def open_dialog(self) -> None:
        self.open_paths(choose_files(self, _("Open contracts")))

    def open_sample(self) -> None:
        contract = self.session.add(SAMPLE)
        contract.template = SAMPLE_TEMPLATE
        self.session.show(contract)
        self.desk.start_at_first_finding()

    def export(self) -> None:
        models = dict(all_models(self.session.settings.workspace))
        contract, analysis = self.session.current, self.session.analysis
        if self.folder and self.pages.currentWidget() is self.folder:
            self.exporter.export_table(self.folder.reports(), self.folder.failures(), models, self._folder_path)
        elif contract and analysis and analysis.model:
            models[analysis.report.model] = analysis.model
            is_docx = analysis.document.format == "docx"
            self.exporter.export_contract(analysis.report, models, contract.path, is_docx, contract.password)

    def forget_contract(self) -> None:
        contract = self.session.current
        question = _("Remove the text, corrections and notes of {name} from Klausel? The file itself stays as it is.")
        if contract and confirm(self, question.format(name=contract.path.name)):
            # The worker holds the text too, and might still write it to the cache.
            self.session.cancel()
            if contract.sha256:
                forget(self.session.settings.workspace, contract.sha256)
            self.preferences.forget(contract.path)
            if self.folder:
                self.folder.discard(contract.path)
            self.session.close_current()

    def show_table(self) -> None:
        if self.folder:
            for contract in self.session.contracts.values():
                if not contract.history.isClean():
                    contract.history.setClean()
                    self.folder.refresh(contract.path)
            self.pages.setCurrentWidget(self.folder)
            self.setWindowTitle(f"{self._folder_path.name} – Klausel")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.open_paths([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.exporter.worker.busy and not confirm(self, _("An export is still being written. Quit anyway?")):
            event.ignore()
            return
        self.preferences.save_layout(self)
        self.session.show(None)
        if self.folder:
            self.folder.cancel()
        for worker in self.findChildren(Worker):
            worker.cancel()

    def _connect(self) -> None:
        session = self.session
        for welcome in (self.welcome, self.desk.message):
            welcome.open_button.clicked.connect(self.open_dialog)
            welcome.sample_button.clicked.connect(self.open_sample)
        self.desk.view.selected.connect(self._name_entity)
        self.cancel_button.clicked.connect(self._cancel)
        self.pages.currentChanged.connect(self._show_activity)
        session.switched.connect(self._show_contract)
        session.started.connect(self._show_activity)
        session.stopped.connect(self._show_activity)
        session.progressed.connect(self._show_progress)
        session.updated.connect(self._show_activity)
        session.failed.connect(self._show_failure)
        self.exporter.written.connect(lambda path: self.status.setText(_("Exported to {path}").format(path=path)))

    def _open_folder(self, paths: Sequence[Path]) -> None:
        if self.folder is None:
            from klausel_desktop.folder import FolderView

            self.folder = FolderView(self.session.settings.workspace, self)
            self.folder.source_requested.connect(self._show_source)
            self.folder.export_requested.connect(self.export)
            self.pages.addWidget(self.folder)
        self._folder_path = next(path for path in paths if path.is_dir()).absolute()
        self.folder.open(paths, self.session.settings)
        self.show_table()

    def _show_source(self, path: Path, start: int, end: int) -> None:
        contract = self.session.add(path)
        contract.template = self.folder.settings.template if self.folder else None
        self.session.show(contract)
        self.desk.jump_when_shown(Span(start, end))

    def _show_contract(self) -> None:
        if (contract := self.session.current) is None:
            self.desk.say("")
            self.setWindowTitle("Klausel")
            self.pages.setCurrentWidget(self.welcome)
            self.show_table()
            return
        self.setWindowTitle(f"{contract.path.name} – Klausel")
        self.preferences.remember(contract.path)
        self.desk.say(_("Reading {name} …").format(name=contract.path.name), busy=True)
        self.pages.setCurrentWidget(self.desk)

    def _show_activity(self) -> None:
        session, at_desk = self.session, self.pages.currentWidget() is self.desk
        self.toolbar.setVisible(at_desk)
        self.progress.setRange(0, 0)
        self.progress.setVisible(session.running)
        self.cancel_button.setVisible(session.running)
        self.status.setText(_("Analysing …") if session.running else "")
        self.menus.enable()

    def _name_entity(self, span: Span) -> None:
        """In words, for those who cannot tell the tints apart or do not use the mouse."""
        if not self.session.running:
            entity = entity_at(self.desk.view.marks.entities, span.start)
            self.status.setText(describe_entity(entity) if entity else "")

    def _show_progress(self, done: int, pages: int) -> None:
        if self.session.analysis is None and done < pages:
            self.progress.setRange(0, pages)
            self.progress.setValue(done)
            self.status.setText(_("Reading page {page} of {pages} …").format(page=done + 1, pages=pages))

    def _cancel(self) -> None:
        self.session.cancel()
        self.status.setText(cancelled := _("The analysis was cancelled. File > Analyse again starts it anew."))
        if self.session.analysis is None:
            self.desk.say(_("Cancelled"), cancelled)

    def _show_failure(self, error: KlauselError) -> None:
        if (contract := self.session.current) is None:
            return
        cause = error.phrase[interface_language()]
        self.desk.say(_("{name} could not be analysed").format(name=contract.path.name), cause)
        if isinstance(error, PasswordError):
            prompt = _("The password is wrong. Try again:") if contract.password else _("This file needs a password:")
            password, agreed = QInputDialog.getText(self, contract.path.name, prompt, QLineEdit.EchoMode.Password)
            if agreed:
                contract.password = password
                self.session.show(contract)
