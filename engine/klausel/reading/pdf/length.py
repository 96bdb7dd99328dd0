"""Refuses too long a PDF at once, although it does not state its length and counting it all takes seconds."""

from contextlib import closing
from math import sqrt
from random import Random

import numpy as np
import pypdfium2 as pdfium

from klausel.reading import limits
from klausel.reading.pdf.drawings import text_boxes
from klausel.reading.pdf.geometry import heights, widths

_PAGES_TO_ACCEPT = 4
"""Few, as reading counts again, exactly."""
_PAGES_TO_REFUSE = 64
_MANY_PAGES = 500
_STANDARD_ERRORS = 5


def check_length(pdf: pdfium.PdfDocument) -> None:
    """Counts pages in a shuffled but fixed order, until it is clear on which side of the limit the whole lies."""
    limits.check_pages(len(pdf))
    counts: list[int] = []
    for index in Random(0).sample(range(len(pdf)), len(pdf)):
        counts.append(_characters(pdf, index))
        limits.check_characters(sum(counts))
        mean, doubt = float(np.mean(counts)), _STANDARD_ERRORS * float(np.std(counts)) / sqrt(len(counts))
        if len(counts) >= _PAGES_TO_REFUSE:
            limits.check_characters(int((mean - doubt) * len(pdf)))
        enough = _PAGES_TO_ACCEPT if len(pdf) < _MANY_PAGES else _PAGES_TO_REFUSE
        if len(counts) >= enough and (mean + doubt) * len(pdf) < limits.MAX_CHARACTERS:
            return


def _characters(pdf: pdfium.PdfDocument, index: int) -> int:
    try:
        with closing(pdf[index]) as page:
            # Counting takes PDFium 100 bytes a character. A line has about as many as it is longer than high.
            boxes = text_boxes(page)
            shorter, longer = np.sort([widths(boxes), heights(boxes)], axis=0)
            limits.check_page_characters(int((longer[shorter > 0] / shorter[shorter > 0]).sum()))
            return int(page.get_textpage().count_chars())
    except pdfium.PdfiumError:
        return 0  # Reading names the damaged page.
