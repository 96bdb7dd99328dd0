"""One contract with everything beside it: outline, terms, findings, deviations and commentary."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QListWidget, QMenu, QSplitter, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from klausel.document import Span
from klausel.report import Entity
from klausel_desktop.editing import Editor
from klausel_desktop.jobs import Analysis
from klausel_desktop.language import _
from klausel_desktop.panels.commentary import CommentaryPanel
from klausel_desktop.panels.deviations import DeviationsPanel
from klausel_desktop.panels.findings import FindingsPanel
from klausel_desktop.panels.outline import Outline
from klausel_desktop.panels.terms import TermsPanel
from klausel_desktop.panels.welcome import Welcome
from klausel_desktop.session import Session
from klausel_desktop.views.contract_view import ContractView


class Desk(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(childrenCollapsible=False)
        self._session = session
        self._pending: Span | None = None
        self._guided = False
        self.editor = Editor(session, self)
        self.contracts = QListWidget()
        self.contracts.setAccessibleName(_("Contracts"))
        self.contracts.setFrameShape(QListWidget.Shape.NoFrame)
        self.contracts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.outline = Outline()
        self.view = ContractView()
        self.message = Welcome()
        self.terms = TermsPanel()
        self.findings = FindingsPanel()
        self.deviations = DeviationsPanel()
        self.commentary = CommentaryPanel(session.settings.workspace)
        self.tabs = QTabWidget(documentMode=True)
        self._middle = QStackedWidget()
        self._side = QSplitter(Qt.Orientation.Vertical)
        self._arrange()
        self._connect()

    def say(self, headline: str, explanation: str = "", *, busy: bool = False) -> None:
        """Shows a message in place of the contract, and nothing of an earlier one."""
        self.message.say(headline, explanation, busy=busy)
        self._middle.setCurrentWidget(self.message)
        self.view.clear()
        self.outline.hide()
        self.commentary.reset()
        self._side.hide()

    def jump_when_shown(self, span: Span) -> None:
        if self._session.analysis:
            self.view.jump(span)
        else:
            self._pending = span

    def start_at_first_finding(self) -> None:
        """So that a newcomer sees commentary without knowing to select a clause."""
        self._guided = True

    def step_to_finding(self, forwards: bool) -> None:
        finding = self.view.step(self.view.marks.findings, forwards)
        if finding and self._session.analysis:
            self.tabs.setCurrentWidget(self.findings)
            self.findings.list.setCurrentRow(self._session.analysis.report.findings.index(finding))

    def open_edit_menu(self, point: QPoint | None = None) -> None:
        """Offers the corrections for the selected term or text, whichever has the focus."""
        menu, selection, term = QMenu(self), self.view.text.selection(), self.terms.current_term
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.terms.hasFocus() and term:
            self.editor.offer_for_term(menu, term, selection)
            menu.popup(self.terms.viewport().mapToGlobal(self.terms.visualItemRect(term).center()))
        else:
            menu.addAction(_("Copy"), self.copy).setEnabled(selection.start < selection.end)
            menu.addSeparator()
            self.editor.offer_for_selection(menu, selection)
            menu.popup(point or self.view.text.viewport().mapToGlobal(self.view.text.cursorRect().bottomLeft()))

    def copy(self) -> None:
        if analysis := self._session.analysis:
            span = self.view.text.selection()
            QGuiApplication.clipboard().setText(analysis.report.text[span.start : span.end])

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._session.analysis:
            self._show(self._session.analysis)

    def _arrange(self) -> None:
        navigation = QSplitter(Qt.Orientation.Vertical)
        navigation.addWidget(_titled(_("Contracts"), self.contracts))
        navigation.addWidget(_titled(_("Outline"), self.outline))
        navigation.setSizes([120, 560])
        self._middle.addWidget(self.message)
        self._middle.addWidget(self.view)
        self.tabs.addTab(self.terms, _("Terms"))
        self.tabs.addTab(self.findings, _("Findings"))
        self.tabs.addTab(self.deviations, _("Deviations"))
        self._side.addWidget(self.tabs)
        self._side.addWidget(self.commentary)
        self._side.setSizes([580, 420])
        for part in (navigation, self._middle, self._side):
            self.addWidget(part)
        # The names under which their sizes are remembered.
        for splitter, name in ((self, "desk"), (navigation, "navigation"), (self._side, "side")):
            splitter.setObjectName(name)
        self.setStretchFactor(1, 1)
        self.setSizes([180, 590, 510])

    def _connect(self) -> None:
        self._session.switched.connect(self._list_contracts)
        self._session.updated.connect(self._show)
        self.contracts.currentRowChanged.connect(self._switch)
        for signal in (self.outline.chosen, self.terms.chosen, self.deviations.chosen, self.findings.place_chosen):
            signal.connect(self.view.jump)
        self.findings.chosen.connect(self.view.jump_to_finding)
        self.findings.source_chosen.connect(lambda citation: self.commentary.open_citations([citation]))
        self.findings.decided.connect(self.editor.apply)
        self.terms.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.terms.customContextMenuRequested.connect(self.open_edit_menu)
        self.terms.itemDoubleClicked.connect(self.editor.type_value)
        self.tabs.currentChanged.connect(
            lambda: self.view.marks.show_redline(self.tabs.currentWidget() is self.deviations)
        )
        self.view.selected.connect(self._comment)
        self.view.entity_clicked.connect(self._open_entity)
        self.view.menu_requested.connect(self.open_edit_menu)

    def _list_contracts(self) -> None:
        contracts = list(self._session.contracts.values())
        self._pending, self._guided = None, False
        self.contracts.blockSignals(True)
        self.contracts.clear()
        self.contracts.addItems([contract.path.name for contract in contracts])
        if self._session.current:
            self.contracts.setCurrentRow(contracts.index(self._session.current))
        self.contracts.blockSignals(False)

    def _switch(self, row: int) -> None:
        if row >= 0:
            self._session.show(list(self._session.contracts.values())[row])

    def _show(self, analysis: Analysis) -> None:
        report, contract = analysis.report, self._session.current
        self._middle.setCurrentWidget(self.view)
        self._side.show()
        self.outline.show()
        self.view.show_analysis(analysis, contract.password if contract else None)
        self.outline.show_outline(report)
        # Until the terms are read, every one of them would pass for "not stated".
        self.terms.show_model(report, analysis.model if report.fields or analysis.finished else None)
        self.findings.decidable = not analysis.read_only
        self.findings.show_findings(report if report.checks or analysis.finished else None)
        self.deviations.show_redline(report, analysis.model)
        faults = sum(f.category != "hint" and f.decision != "dismissed" for f in report.findings)
        for index, (label, count) in enumerate(((_("Findings"), faults), (_("Deviations"), len(report.deviations))), 1):
            self.tabs.setTabText(index, f"{label} ({count})" if count else label)
        if self._guided and report.findings:
            self._pending, self._guided = Span(report.findings[0].start, report.findings[0].start), False
        if self._pending:
            self.view.jump(self._pending)
            self._pending = None

    def _comment(self, span: Span) -> None:
        if analysis := self._session.analysis:
            self.commentary.follow(analysis, span)

    def _open_entity(self, entity: Entity) -> None:
        if isinstance(entity.value, tuple):
            self.commentary.open_citations(entity.value)
        elif entity.target:
            self.view.marks.emphasise([entity.target])


def _titled(title: str, widget: QWidget) -> QWidget:
    box = QWidget()
    layout = QVBoxLayout(box)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    layout.addWidget(QLabel(f"<b>{title}</b>", margin=5), alignment=Qt.AlignmentFlag.AlignTop)
    layout.addWidget(widget, 1)
    return box
