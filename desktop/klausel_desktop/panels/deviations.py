"""The redline against the template, changed terms first."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import Signal

from klausel.display import show_value
from klausel.document import Span
from klausel.models import ContractModel
from klausel.places import clause_label
from klausel.report import ChangedTerm, Deviation, Edit, Report, Value
from klausel_desktop import colours
from klausel_desktop.language import _, interface_language
from klausel_desktop.panels.pages import Page, quiet

_AT_A_TIME = 100


class DeviationsPanel(Page):
    chosen = Signal(Span)

    def __init__(self) -> None:
        super().__init__(_("Deviations"))

    def show_redline(self, report: Report, model: ContractModel | None, first: int = 0) -> None:
        self.present(partial(self._redline, report, model, first))

    def _redline(self, report: Report, model: ContractModel | None, first: int) -> str:
        if report.template is None:
            return quiet(_("Choose a template or an earlier draft above to see what differs from it."))
        if not report.template.fits:
            return quiet(_("This template does not fit the contract, so nothing was taken from it or compared."))
        if not report.deviations and not report.changed_terms:
            return quiet(_("Apart from the filled blanks, the wording is that of the template."))
        parts = [self._term(report, model, term) for term in report.changed_terms]
        parts += [self._deviation(report, deviation) for deviation in report.deviations[first : first + _AT_A_TIME]]
        for label, start in (
            (_("‹ Earlier deviations"), first - _AT_A_TIME),
            (_("Further deviations ›"), first + _AT_A_TIME),
        ):
            if 0 <= start < len(report.deviations):
                parts.append(self.link(label, partial(self.show_redline, report, model, start)))
        return "".join(f"<p>{part}</p>" for part in parts)

    def _term(self, report: Report, model: ContractModel | None, term: ChangedTerm) -> str:
        attribute = model.by_key().get(term.key) if model else None
        label = attribute.label[interface_language()] if attribute else term.key
        field = next((field for field in report.fields if field.key == term.key), None)
        heading = self.link(label, partial(self.chosen.emit, Span(field.start, field.end))) if field else escape(label)
        return f"<b>{heading}</b>: {_removed(_values(term.before))} → {_inserted(_values(term.after))}"

    def _deviation(self, report: Report, deviation: Deviation) -> str:
        kinds = {"added": _("Added"), "removed": _("Removed"), "changed": _("Changed"), "moved": _("Moved")}
        title = " · ".join(filter(None, (kinds[deviation.kind], clause_label(report, deviation.start))))
        whole = Edit(deviation.start, deviation.end, deviation.template_text)
        edits = deviation.edits or (() if deviation.kind == "moved" else (whole,))
        html, done = "", deviation.start
        for edit in edits:
            old, new = edit.template_text, report.text[edit.start : edit.end]
            html += escape(report.text[done : edit.start]) + (f" {_removed(old)} " if old else "") + _inserted(new)
            done = edit.end
        heading = self.link(title, partial(self.chosen.emit, Span(deviation.start, deviation.end)))
        return f"<b>{heading}</b><br>{html}{escape(report.text[done : deviation.end])}"


def _values(values: Sequence[Value]) -> str:
    return "; ".join(show_value(value, interface_language()) or _("see wording") for value in values) or _("not stated")


def _removed(text: str) -> str:
    return f'<s style="color: {colours.severity("law").name()}">{escape(text)}</s>'


def _inserted(text: str) -> str:
    return f'<u style="color: {colours.inserted().name()}">{escape(text)}</u>'
