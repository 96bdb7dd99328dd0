"""A scroll bar that shows where the findings are."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollBar

from klausel_desktop import colours
from klausel_desktop.views.marks import Marks


class MarkedScrollBar(QScrollBar):
    def __init__(self, marks: Marks, depth_of: Callable[[int], float]) -> None:
        """`depth_of` tells how far down the view an offset lies, from 0 to 1."""
        super().__init__(Qt.Orientation.Vertical)
        self._marks = marks
        self._depth_of = depth_of
        marks.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        arrow = self.width()
        with QPainter(self) as painter:
            for finding in self._marks.findings:
                if finding.category != "hint":
                    top = arrow + self._depth_of(finding.start) * (self.height() - 2 * arrow)
                    # Slips get a shorter bar, so that colour is not the only cue.
                    width = self.width() - 4 if finding.category == "law" else self.width() / 2
                    painter.fillRect(QRectF(2, top, width, 3), colours.severity(finding.category))
