"""Turns the user's edits into stored corrections that can be undone."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from klausel.corrections import ConfirmField, Correction, RemoveEntity, RemoveField, SetEntity, SetField, SetNote
from klausel.display import ENTITY_LABELS
from klausel.document import Span
from klausel.report import Report
from klausel.workspace.decisions import record, retract
from klausel_desktop import jobs
from klausel_desktop.alerts import show_error
from klausel_desktop.language import _, interface_language, literal
from klausel_desktop.panels.terms import TermItem
from klausel_desktop.session import Session
from klausel_desktop.workers import Worker


class _Command(QUndoCommand):
    def __init__(self, session: Session, report: Report, correction: Correction) -> None:
        super().__init__()
        self._session = session
        self._record = partial(record, session.settings.workspace, report, correction)
        # Stored before the stack takes it, so that a failure leaves nothing to undo.
        self._number: int | None = self._record()

    def redo(self) -> None:
        if self._number is None:
            self._number = self._record()
        self._session.refresh()

    def undo(self) -> None:
        if self._number is not None:
            retract(self._session.settings.workspace, self._number)
            self._number = None
        self._session.refresh()


class Editor(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self.worker = Worker(self)

    def apply(self, correction: Correction) -> None:
        session = self._session
        if session.current and (analysis := session.editable):
            session.current.history.push(_Command(session, analysis.report, correction))

    def offer_for_selection(self, menu: QMenu, selection: Span) -> None:
        if (analysis := self._session.editable) is None:
            return
        report, language = analysis.report, interface_language()
        span = _trimmed(report.text, selection)
        marking, setting = menu.addMenu(_("Mark as")), menu.addMenu(_("Use as value of"))
        for entity_type, label in ENTITY_LABELS.items():
            self._offer(marking, label[language], SetEntity(span.start, span.end, entity_type))
        for attribute in analysis.model.attributes if analysis.model else ():
            self._offer(setting, attribute.label[language], SetField(attribute.key, span.start, span.end))
        for submenu in (marking, setting):
            submenu.setEnabled(span.start < span.end and not submenu.isEmpty())
        touched = [entity for entity in report.entities if entity.start <= span.start < entity.end]
        for entity in touched:
            self._offer(menu, _("Remove highlight"), RemoveEntity(entity.start, entity.end))
        note = next((note for note in report.notes if note.start <= span.start < note.end), None)
        if note:
            menu.addAction(_("Edit note…"), partial(self._write_note, Span(note.start, note.end), note.text))
        elif span.start < span.end:
            menu.addAction(_("Add note…"), partial(self._write_note, span, ""))

    def offer_for_term(self, menu: QMenu, term: TermItem, selection: Span) -> None:
        if (analysis := self._session.editable) is None:
            return
        span = _trimmed(analysis.report.text, selection)
        if term.field and not term.field.confirmed and not term.field.unsure:
            self._offer(menu, _("Confirm value"), ConfirmField(term.field))
        if span.start < span.end:
            self._offer(menu, _("Use the selected text"), SetField(term.key, span.start, span.end, None, term.field))
        menu.addAction(_("Type a value…"), partial(self.type_value, term))
        if term.field:
            self._offer(menu, _("Remove value"), RemoveField(term.field))

    def type_value(self, term: TermItem) -> None:
        if (analysis := self._session.editable) is None:
            return
        key, field, label = term.key, term.field, term.attribute.label[interface_language()]
        prompt = _("Write the value as a contract would:")
        typed, agreed = QInputDialog.getText(self._window, label, prompt, text=field.text if field else "")
        if agreed and typed.strip():
            start, end = (field.start, field.end) if field else (0, 0)
            correction = partial(self._apply_to, analysis.report, SetField(key, start, end, typed.strip(), field))
            arguments = typed.strip(), term.attribute.kind, analysis.report, field.value if field else None
            failed = partial(show_error, self._window, label)
            self.worker.run(jobs.read_typed, *arguments, on_result=lambda _value: correction(), on_error=failed)

    def _apply_to(self, report: Report, correction: Correction) -> None:
        """The user may have turned to another contract while the value was being read."""
        if (analysis := self._session.analysis) and analysis.report.sha256 == report.sha256:
            self.apply(correction)
        else:
            record(self._session.settings.workspace, report, correction)

    def _write_note(self, span: Span, text: str) -> None:
        text, agreed = QInputDialog.getMultiLineText(self._window, _("Note"), _("An empty note is removed."), text)
        if agreed:
            self.apply(SetNote(span.start, span.end, text.strip()))

    def _offer(self, menu: QMenu, label: str, correction: Correction) -> None:
        menu.addAction(literal(label), partial(self.apply, correction))


def _trimmed(text: str, span: Span) -> Span:
    selected = text[span.start : span.end]
    start = span.end - len(selected.lstrip())
    return Span(start, start + len(selected.strip()))
