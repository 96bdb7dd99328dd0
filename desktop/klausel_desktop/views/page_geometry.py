"""Between ranges of the text and places on the original pages, in points."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from klausel.document import PageMap, Span


class PageGeometry:
    def __init__(self, page_map: PageMap) -> None:
        self.sizes = page_map.sizes
        self._pages = page_map.pages
        self._boxes = page_map.boxes
        drawn = np.flatnonzero(self._boxes[:, 2] > self._boxes[:, 0])
        by_page = drawn[np.argsort(self._pages[drawn], kind="stable")]
        self._offsets = np.split(by_page, np.searchsorted(self._pages[by_page], range(1, len(self.sizes))))
        """For each page, the offsets of its characters in rising order."""

    def page_of(self, offset: int) -> int:
        return int(self._pages[min(offset, len(self._pages) - 1)])

    def span_of(self, page: int) -> Span:
        offsets = self._offsets[page]
        return Span(int(offsets[0]), int(offsets[-1]) + 1) if len(offsets) else Span(0, 0)

    def rectangles(self, page: int, start: int, end: int) -> list[QRectF]:
        """One for each line that the range touches on the page."""
        first, last = np.searchsorted(self._offsets[page], (start, end))
        lines: list[QRectF] = []
        for left, top, right, bottom in self._boxes[self._offsets[page][first:last]].tolist():
            box = QRectF(left, top, right - left, bottom - top)
            if lines and _on_one_line(lines[-1], box):
                lines[-1] |= box
            else:
                lines.append(box)
        return lines

    def nearest(self, page: int, point: QPointF) -> tuple[int, float] | None:
        """The closest character's offset, and its distance."""
        if not len(offsets := self._offsets[page]):
            return None
        left, top, right, bottom = self._boxes[offsets].T
        across = np.maximum(np.maximum(left - point.x(), point.x() - right), 0)
        down = np.maximum(np.maximum(top - point.y(), point.y() - bottom), 0)
        # Beside a short line, its end is meant rather than the longer line below.
        distances = across + 10 * down
        return int(offsets[distances.argmin()]), float(distances.min())


def _on_one_line(line: QRectF, box: QRectF) -> bool:
    reach = 3 * box.height()
    return line.adjusted(-reach, 0, reach, 0).contains(box.center())
