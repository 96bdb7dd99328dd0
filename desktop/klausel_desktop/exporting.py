"""Asks where to export, and has a worker write the file."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from klausel.export import FORMATS, Format, write
from klausel.messages import KlauselError
from klausel.models import ContractModel
from klausel.report import Report
from klausel_desktop.alerts import show_error
from klausel_desktop.language import _, interface_language
from klausel_desktop.workers import Worker
from klausel_resources import ROOT


class Exporter(QObject):
    written = Signal(Path)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.worker = Worker(self)

    def export_contract(
        self, report: Report, models: Mapping[str, ContractModel], source: Path, is_docx: bool, password: str | None
    ) -> None:
        formats = [item for item in FORMATS.values() if is_docx or not item.needs_source]
        self._export(formats, source, [report], partial(write, source=source, models=models, password=password))

    def export_table(
        self,
        reports: Sequence[Report],
        failures: Sequence[tuple[str, KlauselError]],
        models: Mapping[str, ContractModel],
        folder: Path,
    ) -> None:
        formats = [item for item in FORMATS.values() if item.many]
        self._export(formats, folder, reports, partial(write, models=models, failures=failures))

    def _export(
        self, formats: Sequence[Format], source: Path, reports: Sequence[Report], writer: Callable[..., None]
    ) -> None:
        filters = {f"{item.label[interface_language()]} (*{item.suffix})": item for item in formats}
        folder = Path.home() if source.is_relative_to(ROOT) else source.parent
        dialog = QFileDialog(self._window, _("Export"), str(folder), ";;".join(filters))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

        def propose(chosen: str) -> None:
            dialog.setDefaultSuffix(filters[chosen].suffix)
            dialog.selectFile(_file_name(source, filters[chosen]))

        propose(next(iter(filters)))
        dialog.filterSelected.connect(propose)
        if dialog.exec():
            target, chosen = Path(dialog.selectedFiles()[0]), filters[dialog.selectedNameFilter()]
            # A typed ending counts for more than a filter that was left as it was.
            fitting = (item for item in (chosen, *formats) if item.suffix.endswith(target.suffix.lower()))
            self.worker.run(
                partial(writer, next(fitting, chosen).key, target, reports, language=interface_language()),
                on_result=lambda _nothing: self.written.emit(target),
                on_error=partial(show_error, self._window, target.name),
            )
        dialog.deleteLater()


def _file_name(source: Path, chosen: Format) -> str:
    """A report is named as on the command line; the rest say what they are, as in "Miete - Prüfvermerk.docx"."""
    if chosen.key == "json":
        return source.name + chosen.suffix
    return f"{source.stem} - {chosen.label[interface_language()].partition(' (')[0]}{chosen.suffix}"
