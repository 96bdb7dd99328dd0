"""The contract's headings, and the user's notes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from klausel.document import Span
from klausel.report import Report
from klausel_desktop.language import _


class Outline(QListWidget):
    chosen = Signal(Span)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Outline"))
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setSpacing(1)
        self._entries: list[tuple[int, str]] = []
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)

    def show_outline(self, report: Report) -> None:
        parts = {"parties": _("Parties"), "preamble": _("Preamble"), "signatures": _("Signatures")}
        entries = [(note.start, f"    ✎ {' '.join(note.text.split())}") for note in report.notes]
        for clause in report.clauses:
            if clause.level == 1 or clause.heading:
                opening = report.text[clause.start + len(clause.number) : clause.start + 60]
                name = clause.heading or parts.get(clause.kind) or opening
                entries.append(
                    (clause.start, "    " * (clause.level - 1) + " ".join(f"{clause.number} {name}".split()))
                )
        entries.sort()
        if entries != self._entries:
            self.blockSignals(True)
            self._entries = entries
            self.clear()
            self.addItems([label for _start, label in entries])
            self.blockSignals(False)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            start = self._entries[self.row(item)][0]
            self.chosen.emit(Span(start, start))
