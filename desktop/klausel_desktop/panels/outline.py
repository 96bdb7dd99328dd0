"""The contract's headings, and the user's notes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from klausel.document import Span
from klausel.places import clause_label, clauses_at
from klausel.report import Clause, Report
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
        entries = [(note.start, f"    ✎ {' '.join(note.text.split())}") for note in report.notes]
        for clause in report.clauses:
            if clause.level == 1 or clause.heading:
                opening = report.text[clause.start + len(clause.number) : clause.start + 60]
                name = clause.heading or _part_name(clause) or opening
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


def place_label(report: Report, offset: int) -> str:
    """The clause's number, or the name of an unnumbered part such as the signatures."""
    return clause_label(report, offset) or "".join(map(_part_name, clauses_at(report, offset)[:1]))


def _part_name(clause: Clause) -> str:
    return {"parties": _("Parties"), "preamble": _("Preamble"), "signatures": _("Signatures")}.get(clause.kind, "")
