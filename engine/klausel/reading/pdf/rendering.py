"""Pages as pictures, for the Original view and for OCR."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from klausel.reading.limits import MAX_PIXELS
from klausel.reading.pdf.file import open_pdf

Pixels = NDArray[np.uint8]


@dataclass(frozen=True, slots=True)
class PageImage:
    width: int
    height: int
    rgb: bytes
    """Three bytes a pixel, rows from the top, without padding."""


def render_page(path: Path, index: int, scale: float, password: str | None = None) -> PageImage:
    """Draw a page with its form values, at `scale` pixels a point, or fewer where that would pass MAX_PIXELS."""
    with open_pdf(path, password) as pdf:
        pixels = draw(pdf[index], scale)
    return PageImage(pixels.shape[1], pixels.shape[0], pixels.tobytes())


def draw(page: pdfium.PdfPage, scale: float) -> Pixels:
    width, height = page.get_size()
    # PDFium rounds each side up.
    scale = min(scale, math.sqrt(MAX_PIXELS / (width * height)) * 0.99, MAX_PIXELS / 1000 / max(width, height))
    bitmap = page.render(scale=scale, rev_byteorder=True)
    pixels: Pixels = bitmap.to_numpy()[:, :, :3].copy()
    bitmap.close()
    return pixels
