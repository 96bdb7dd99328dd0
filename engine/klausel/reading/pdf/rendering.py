"""Pages as pictures, for the Original view and for OCR."""

import math
from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium

from klausel.reading.pdf.file import open_pdf

MAX_PIXELS = 25_000_000


@dataclass(frozen=True, slots=True)
class PageImage:
    width: int
    height: int
    rgb: bytes
    """Three bytes a pixel, rows from the top, without padding."""


def render_page(path: Path, index: int, scale: float, password: str | None = None) -> PageImage:
    """Draw a page with its form values, at `scale` pixels a point, or fewer where that would pass MAX_PIXELS."""
    with open_pdf(path, password) as pdf:
        pdf.init_forms()
        return draw(pdf[index], scale)


def draw(page: pdfium.PdfPage, scale: float) -> PageImage:
    width, height = page.get_size()
    scale = min(scale, math.sqrt(MAX_PIXELS / (width * height)))
    bitmap = page.render(scale=scale, rev_byteorder=True)
    image = PageImage(bitmap.width, bitmap.height, bitmap.to_numpy()[:, :, :3].tobytes())
    bitmap.close()
    return image
