"""Counts the entities by type, and switches their highlights on and off."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from klausel.display import ENTITY_LABELS
from klausel.report import Entity
from klausel_desktop import colours
from klausel_desktop.language import _, interface_language


class Legend(QListWidget):
    hidden_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Highlighted types"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSpacing(3)
        self.entries = {entity_type: QListWidgetItem(self) for entity_type in ENTITY_LABELS}
        for entity_type, item in self.entries.items():
            item.setCheckState(Qt.CheckState.Checked)
            item.setBackground(colours.tint(entity_type))
        self.itemChanged.connect(self._announce)

    def count_entities(self, entities: Sequence[Entity]) -> None:
        counts = Counter(entity.type for entity in entities)
        self.blockSignals(True)
        for entity_type, item in self.entries.items():
            item.setText(f"{ENTITY_LABELS[entity_type][interface_language()]} {counts[entity_type]} ")
            item.setHidden(not counts[entity_type])
        self.blockSignals(False)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.doItemsLayout()
        bottom = max(self.visualItemRect(item).bottom() for item in self.entries.values())
        self.setFixedHeight(max(bottom, self.fontMetrics().height()) + 2 * self.spacing())

    def _announce(self) -> None:
        off = (name for name, item in self.entries.items() if item.checkState() == Qt.CheckState.Unchecked)
        self.hidden_changed.emit(frozenset(off))
