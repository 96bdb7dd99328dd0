"""Opens the dialogs of the Tools menu. Each is imported when it is first needed, to keep the start short."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QInputDialog, QMessageBox, QWidget

from klausel.workspace.models import all_models
from klausel.workspace.templates import AUTOMATIC, template_names
from klausel_desktop.choosers import choose_files
from klausel_desktop.language import _
from klausel_desktop.session import Session
from klausel_desktop.workers import Worker


class Tools(QObject):
    library_changed = Signal()

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window, self._workspace = session, window, session.settings.workspace

    def edit_templates(self, name: str | None = None) -> None:
        from klausel_desktop.dialogs.templates import TemplatesDialog

        in_use = self._session.analysis.report.template if self._session.analysis else None
        self._run(TemplatesDialog(self._workspace, name or (in_use.name if in_use else None), self._window))

    def make_template(self) -> None:
        from klausel_desktop.dialogs.make_template import MakeTemplateDialog

        if paths := choose_files(self._window, _("Choose one filled contract, or several of one form")):
            self._run(dialog := MakeTemplateDialog(self._workspace, paths, self._window))
            if dialog.saved_name:
                self.edit_templates(dialog.saved_name)

    def edit_models(self) -> None:
        from klausel_desktop.dialogs.models import ModelsDialog

        self._run(ModelsDialog(self._workspace, self._window))

    def edit_checks(self) -> None:
        from klausel_desktop.dialogs.checks import ChecksDialog

        self._run(ChecksDialog(self._workspace, self._window))

    def edit_library(self) -> None:
        from klausel_desktop.dialogs.library import LibraryDialog

        dialog = LibraryDialog(self._workspace, self._window)
        dialog.changed.connect(self.library_changed)
        self._run(dialog)

    def ask_for_spotlight(self) -> str | None:
        warning = _(
            "The whole text of every contract that you open will be sent to this server,\n"
            "until you switch this off or quit Klausel. Name only a server that may see it:"
        )
        url, agreed = QInputDialog.getText(
            self._window, "DBpedia Spotlight", warning, text="http://localhost:2222/rest"
        )
        return url.strip() if agreed and url.strip() else None

    def show_about(self) -> None:
        from importlib.metadata import version

        about = _(
            "Klausel {version} analyses contracts on this computer.\n\n"
            "Its guide and checks are model-written and are no legal advice. "
            "Read the clause before you rely on a value or finding."
        )
        QMessageBox.about(self._window, "Klausel", about.format(version=version("klausel")))

    def _run(self, dialog: QDialog) -> None:
        dialog.exec()
        for worker in dialog.findChildren(Worker):
            worker.cancel()
        dialog.deleteLater()
        # The dialog may have deleted what an open contract was using.
        templates, models = {AUTOMATIC, *template_names(self._workspace)}, all_models(self._workspace)
        for contract in self._session.contracts.values():
            if isinstance(contract.template, str) and contract.template not in templates:
                contract.template = None
            if contract.contract_type not in models:
                contract.contract_type = None
        self._session.refresh()
