from itertools import count
from pathlib import Path

import pytest
import reportlab
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from klausel.reading.pdf import read_pdf

pdfmetrics.registerFont(TTFont("Vera", Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"))


class Sheet(Canvas):
    """A canvas that counts from the top, as page boxes do."""

    def put(self, x, y, *lines, font="Helvetica", size=10, pitch=13):
        self.setFont(font, size)
        for index, line in enumerate(lines):
            self.drawString(x, A4[1] - y - index * pitch, line)

    def rule(self, left, top, right, bottom):
        self.line(left, A4[1] - top, right, A4[1] - bottom)

    def saved(self):
        self.save()
        return Path(self._filename)

    def read(self):
        return read_pdf(self.saved())

    def paragraphs(self):
        return self.read().text.split("\n")


@pytest.fixture
def new_sheet(tmp_path):
    numbers = count()
    return lambda **options: Sheet(str(tmp_path / f"{next(numbers)}.pdf"), pagesize=A4, **options)


@pytest.fixture
def sheet(new_sheet):
    return new_sheet()
