"""Template, contract type and find, above the contract."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QLineEdit, QSizePolicy, QToolBar

from klausel.workspace.templates import AUTOMATIC
from klausel_desktop.choosers import TemplateBox, TypeBox, template_label
from klausel_desktop.language import _
from klausel_desktop.session import Session
from klausel_desktop.views.contract_view import ContractView

_TYPING_PAUSE_MILLISECONDS = 200


class Toolbar(QToolBar):
    def __init__(self, session: Session, view: ContractView, actions: list[QAction]) -> None:
        super().__init__(movable=False)
        self.toggleViewAction().setVisible(False)
        self._session, self._view = session, view
        self.templates = TemplateBox(session.settings.workspace)
        self.types = TypeBox(session.settings.workspace)
        self.match = QLabel(textFormat=Qt.TextFormat.PlainText, margin=6)
        self.match.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.match.setMinimumWidth(1)
        self.hits = QLabel(margin=6)
        self.finder = QLineEdit(placeholderText=_("Find in the contract"), clearButtonEnabled=True)
        self.finder.setAccessibleName(self.finder.placeholderText())
        self.finder.setMaximumWidth(200)
        self.addActions(actions)
        self.addSeparator()
        for text, box in ((_("T&ype"), self.types), (_("Temp&late"), self.templates)):
            self.addWidget(label := QLabel(text, margin=6))
            label.setBuddy(box)
            self.addWidget(box)
        for widget in (self.match, self.hits, self.finder):
            self.addWidget(widget)

        self.templates.chosen.connect(self.choose_template)
        self.types.chosen.connect(self._choose_type)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._typing.timeout.connect(self.find_next)
        self.finder.textChanged.connect(lambda: self._typing.start())
        self.finder.returnPressed.connect(lambda: self.find_next(1))
        for signal in (session.switched, session.stopped):
            signal.connect(self.show_choices)

    def choose_template(self, choice: str | Path | None) -> None:
        if contract := self._session.current:
            contract.template = choice
            self.templates.show_choice(choice)
            self._session.refresh()

    def find_next(self, step: int = 0) -> None:
        self._typing.stop()
        number, count = self._view.find_words(self.finder.text(), step=step)
        hits = _("{number} of {count}").format(number=number, count=count) if count else _("not found")
        self.hits.setText(hits if self.finder.text().strip() else "")

    def start_finding(self) -> None:
        self.finder.setFocus()
        self.finder.selectAll()

    def show_choices(self) -> None:
        contract, analysis = self._session.current, self._session.analysis
        self.match.clear()
        self.hits.clear()
        if contract is None:
            return
        for box in (self.templates, self.types):
            box.setEnabled(analysis is None or not analysis.read_only)
        self.templates.show_choice(contract.template)
        self.types.show_choice(contract.contract_type, analysis.report.model if analysis and analysis.model else None)
        if analysis and (match := analysis.report.template):
            verdict = _("{percent} % match") if match.fits else _("does not fit ({percent} % match)")
            name = f"{template_label(match.name)}: " if contract.template == AUTOMATIC else ""
            self.match.setText(name + verdict.format(percent=int(100 * match.degree)))
        elif analysis and analysis.finished and contract.template:
            self.match.setText(_("no template fits"))

    def _choose_type(self, choice: str | None) -> None:
        if contract := self._session.current:
            contract.contract_type = choice
            self._session.refresh()
