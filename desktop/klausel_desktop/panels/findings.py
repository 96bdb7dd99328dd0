"""The findings by weight, what each means, and what was and was not checked."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from klausel.corrections import DecideFinding
from klausel.display import show_citation
from klausel.document import Span
from klausel.places import clause_label
from klausel.report import Citation, Finding, Report
from klausel_desktop import colours
from klausel_desktop.language import _, ngettext, phrase
from klausel_desktop.panels.pages import Page, paragraphs, quiet

_SIGNS = {"law": "⚠", "drafting": "✎", "hint": "ⓘ"}
_TYPES_WITH_LEGAL_CHECKS = ("residential_lease", "commercial_lease", "employment")
_ROWS_SHOWN = 6
_QUOTED = 90


class FindingsPanel(QWidget):
    chosen = Signal(Finding)
    place_chosen = Signal(Span)
    source_chosen = Signal(Citation)
    decided = Signal(DecideFinding)

    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self.decidable = True
        self.list = QListWidget()
        self.list.setAccessibleName(_("Findings"))
        self.list.setFrameShape(QListWidget.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.page = Page(_("Explanation"))
        self.accept_button = QPushButton(_("Accept"))
        self.dismiss_button = QPushButton(_("Dismiss"))
        self.accept_button.setCheckable(True)
        self.dismiss_button.setCheckable(True)
        self.coverage_button = QPushButton(_("What was checked?"))
        buttons = QHBoxLayout()
        buttons.setContentsMargins(4, 0, 4, 4)
        buttons.addWidget(self.accept_button)
        buttons.addWidget(self.dismiss_button)
        buttons.addStretch()
        buttons.addWidget(self.coverage_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        layout.addWidget(self.list)
        layout.addWidget(self.page, 1)
        layout.addLayout(buttons)
        self.list.currentRowChanged.connect(self._choose)
        self.list.itemClicked.connect(self._choose)
        self.accept_button.clicked.connect(self._decide_accepted)
        self.dismiss_button.clicked.connect(self._decide_dismissed)
        self.coverage_button.clicked.connect(lambda: self.list.setCurrentRow(-1))

    @property
    def current(self) -> Finding | None:
        row = self.list.currentRow()
        return self._report.findings[row] if self._report and row >= 0 else None

    def show_findings(self, report: Report | None) -> None:
        """Without a report, the checks have not been made yet."""
        before, self._report = self.current, report
        self.list.blockSignals(True)
        self.list.clear()
        for finding in report.findings if report else ():
            self.list.addItem(item := self._item(finding))
            if before and (before.kind, before.start) == (finding.kind, finding.start):
                self.list.setCurrentItem(item)
        self.list.blockSignals(False)
        self.list.setVisible(self.list.count() > 0)
        self.list.setFixedHeight(min(self.list.count(), _ROWS_SHOWN) * max(self.list.sizeHintForRow(0), 0) + 4)
        self._explain()

    def _item(self, finding: Finding) -> QListWidgetItem:
        state = {"open": "", "accepted": _("accepted"), "dismissed": _("dismissed")}[finding.decision]
        place = clause_label(self._report, finding.start) if self._report and finding.end > finding.start else ""
        title = f"{_SIGNS[finding.category]} {phrase(finding.title, finding.title_de)}"
        item = QListWidgetItem(" · ".join(filter(None, (title, place, state))))
        item.setForeground(colours.muted() if finding.decision == "dismissed" else colours.severity(finding.category))
        return item

    def _choose(self) -> None:
        if finding := self.current:
            self.chosen.emit(finding)
        self._explain()

    def _explain(self) -> None:
        report, finding = self._report, self.current
        for button, decision in ((self.accept_button, "accepted"), (self.dismiss_button, "dismissed")):
            button.setEnabled(finding is not None and self.decidable)
            button.setChecked(finding is not None and finding.decision == decision)
        self.coverage_button.setEnabled(finding is not None)
        if report is None:
            self.page.present(partial(quiet, _("The contract has not been checked yet.")))
        else:
            self.page.present(partial(self._finding, report, finding) if finding else partial(_coverage, report))

    def _finding(self, report: Report, finding: Finding) -> str:
        link = self.page.link
        html = paragraphs(phrase(finding.message, finding.message_de))
        if finding.presumes_standard_terms:
            html += f"<p>{quiet(_('This presumes standard terms, not an individually negotiated clause.'))}</p>"
        for span in finding.related:
            quote = " ".join(report.text[span.start : span.end].split())[:_QUOTED]
            place = link(f"{clause_label(report, span.start)} {quote}".strip(), partial(self.place_chosen.emit, span))
            html += f"<div>{_('See also:')} {place}</div>"
        sources = [(show_citation(source), source) for source in finding.sources]
        sources += [(_("Article in the guide"), Citation(finding.article))] if finding.article else []
        links = (link(label, partial(self.source_chosen.emit, source)) for label, source in sources)
        return f"{html}<p>{' · '.join(links)}</p>"

    def _decide_accepted(self, on: bool) -> None:
        if finding := self.current:
            self.decided.emit(DecideFinding(finding, "accepted" if on else "open"))

    def _decide_dismissed(self, on: bool) -> None:
        if finding := self.current:
            self.decided.emit(DecideFinding(finding, "dismissed" if on else "open"))


def _coverage(report: Report) -> str:
    made = sum(check.status == "checked" for check in report.checks)
    lines = [
        ngettext("{count} check was made.", "{count} checks were made.", made).format(count=made),
        _("Nothing else was examined, and unusual wording can be missed: a clause without a finding may be void."),
    ]
    if report.contract_type not in _TYPES_WITH_LEGAL_CHECKS:
        lines.append(_("There are no legal checks for this type of contract."))
    html = paragraphs(" ".join(lines))
    if report.notices:
        html += _listing(
            _("The text may be incomplete or misread"), [phrase(n.message, n.message_de) for n in report.notices]
        )
    headings = {
        "value_missing": _("Not checked, as a value is missing"),
        "not_in_force": _("Not checked, as the rule did not apply at the signing date"),
        "switched_off": _("Switched off"),
        "checked": _("Looked for"),
    }
    for status, heading in headings.items():
        html += _listing(heading, [phrase(c.title, c.title_de) for c in report.checks if c.status == status])
    return html


def _listing(heading: str, entries: Sequence[str]) -> str:
    return f"<p><b>{escape(heading)}</b><br>{'<br>'.join(map(quiet, entries))}</p>" if entries else ""
