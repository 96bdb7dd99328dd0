"""The pages of a PDF themselves, with the same marks, selection and jumps as the text."""

from bisect import bisect_right
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from klausel.document import PageMap, Span
from klausel.messages import KlauselError
from klausel_desktop import colours, lookups
from klausel_desktop.language import _, interface_language
from klausel_desktop.views.marks import Mark, Marks
from klausel_desktop.views.scroll_marks import MarkedScrollBar
from klausel_desktop.workers import Worker

if TYPE_CHECKING:
    from klausel_desktop.views.page_geometry import PageGeometry

_GAP = 10
"""Between and around the pages, in points."""
_PAGES_KEPT = 6
_TOUCHING = 3


class OriginalView(QAbstractScrollArea):
    selected = Signal(Span)
    clicked = Signal(int)

    def __init__(self, marks: Marks) -> None:
        super().__init__()
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setAccessibleName(_("Original pages"))
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.worker = Worker(self)
        self.worker.idle.connect(self.viewport().update)
        self._marks = marks
        self._geometry: PageGeometry | None = None
        self._file: tuple[Path, str | None] = (Path(), None)
        self._tops = [float(_GAP)]
        self._width = 1.0
        self._zoom = 1.0
        """1 fits the widest page to the view."""
        self._images: dict[int, tuple[float, QImage | str]] = {}
        """A page's scale, and its picture or why there is none."""
        self._selection = Span(0, 0)
        self._pressed: int | None = None
        self.setVerticalScrollBar(MarkedScrollBar(marks, lambda offset: self._depth(offset) / self._tops[-1]))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        marks.changed.connect(self.viewport().update)

    def show_pages(self, page_map: PageMap | None, path: Path, password: str | None) -> None:
        self._geometry, self._file, self._images, self._selection = None, (path, password), {}, Span(0, 0)
        if page_map:
            # NumPy is kept out of the window's start.
            from klausel_desktop.views.page_geometry import PageGeometry

            self._geometry = PageGeometry(page_map)
            self._tops = list(accumulate((height + _GAP for _width, height in page_map.sizes), initial=float(_GAP)))
            self._width = max(width for width, _height in page_map.sizes) + 2 * _GAP
            self._fit_scroll_bars()
            self.verticalScrollBar().setValue(0)

    def select(self, span: Span, *, scroll: bool = True) -> None:
        self._selection = span
        top = round(self._depth(span.start) * self._scale)
        if scroll and not 0 <= top - self.verticalScrollBar().value() < self.viewport().height() - 60:
            self.verticalScrollBar().setValue(top - self.viewport().height() // 4)
        self.viewport().update()

    def zoom(self, steps: int) -> None:
        self._zoom = min(max(self._zoom * 1.25**steps, 0.3), 6)
        self._fit_scroll_bars()

    def rectangles(self, page: int, start: int, end: int) -> list[QRectF]:
        """Where a range lies in the viewport."""
        origin, scale = self._page_area(page).topLeft(), self._scale
        boxes = self._geometry.rectangles(page, start, end) if self._geometry else []
        return [QRectF(origin + box.topLeft() * scale, box.size() * scale) for box in boxes]

    def offset_at(self, point: QPoint, reach: float = _TOUCHING) -> int | None:
        if self._geometry is None:
            return None
        page = self._page_at(point.y())
        found = self._geometry.nearest(page, (QPointF(point) - self._page_area(page).topLeft()) / self._scale)
        return found[0] if found and found[1] <= reach else None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.palette().mid())
            if self._geometry:
                for page in self._visible_pages():
                    self._paint_page(painter, page, self._geometry.span_of(page))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bars()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed = self.offset_at(event.position().toPoint(), float("inf")) if left else None
        if self._pressed is not None:
            self.selected.emit(Span(self._pressed, self._pressed))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        offset = self.offset_at(event.position().toPoint(), float("inf"))
        if self._pressed is not None and offset is not None and offset != self._pressed:
            self.selected.emit(Span(min(self._pressed, offset), max(self._pressed, offset) + 1))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        offset = self.offset_at(event.position().toPoint())
        if offset is not None and offset == self._pressed:
            self.clicked.emit(offset)
        self._pressed = None

    @property
    def _scale(self) -> float:
        return self._zoom * self.viewport().width() / self._width

    def _fit_scroll_bars(self) -> None:
        for bar, extent, shown in (
            (self.verticalScrollBar(), self._tops[-1], self.viewport().height()),
            (self.horizontalScrollBar(), self._width, self.viewport().width()),
        ):
            depth = bar.value() / max(bar.maximum() + bar.pageStep(), 1)
            bar.setRange(0, max(round(extent * self._scale) - shown, 0))
            bar.setPageStep(shown)
            bar.setSingleStep(30)
            bar.setValue(round(depth * extent * self._scale))
        self.viewport().update()

    def _depth(self, offset: int) -> float:
        if self._geometry is None:
            return 0
        page = self._geometry.page_of(offset)
        boxes = self._geometry.rectangles(page, offset, offset + 2)
        return self._tops[page] + (boxes[0].top() if boxes else 0)

    def _page_at(self, y: int) -> int:
        depth = (y + self.verticalScrollBar().value()) / self._scale
        return min(max(bisect_right(self._tops, depth) - 1, 0), len(self._tops) - 2)

    def _visible_pages(self) -> range:
        return range(self._page_at(0), self._page_at(self.viewport().height()) + 1)

    def _page_area(self, page: int) -> QRectF:
        width, height = self._geometry.sizes[page] if self._geometry else (0, 0)
        scale = self._scale
        left = (max(self._width * scale, self.viewport().width()) - width * scale) / 2
        area = QRectF(left, self._tops[page] * scale, width * scale, height * scale)
        return area.translated(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())

    def _paint_page(self, painter: QPainter, page: int, span: Span) -> None:
        area = self._page_area(page)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.fillRect(area, Qt.GlobalColor.white)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if isinstance(image := self._image(page), QImage):
            painter.drawImage(area, image)
        else:
            painter.setPen(Qt.GlobalColor.black)
            painter.drawText(area.adjusted(30, 30, -30, -30), Qt.TextFlag.TextWordWrap, image)
        # Like a highlighter pen, which leaves the print black.
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        chosen = colours.translucent(self.palette().highlight().color(), 0.4)
        for mark in (
            *self._marks.within(span.start, span.end),
            Mark(self._selection.start, self._selection.end, chosen),
        ):
            painter.setPen(QPen(mark.colour, 2, Qt.PenStyle.DotLine if mark.style == "wave" else Qt.PenStyle.SolidLine))
            for box in self.rectangles(page, mark.start, mark.end):
                if mark.style == "tint":
                    painter.fillRect(box, mark.colour)
                else:
                    painter.drawLine(box.bottomLeft(), box.bottomRight())

    def _image(self, page: int) -> QImage | str:
        """The best picture at hand. A sharper one is ordered, and the view is painted again when it is there."""
        wanted, images = self._scale * max(self.devicePixelRatioF(), 2), self._images
        scale, image = images.get(page, (0, ""))

        def keep(outcome: tuple[bytes, int, int] | KlauselError) -> None:
            visible = self._visible_pages()
            for stale in [number for number in images if number not in visible][:-_PAGES_KEPT]:
                del images[stale]
            if isinstance(outcome, KlauselError):
                images[page] = wanted, outcome.phrase[interface_language()]
            else:
                rgb, width, height = outcome
                images[page] = wanted, QImage(rgb, width, height, 3 * width, QImage.Format.Format_RGB888).copy()

        if scale != wanted and not self.worker.busy:
            self.worker.run(lookups.page_picture, *self._file, page, wanted, on_result=keep, on_error=keep)
        return image
