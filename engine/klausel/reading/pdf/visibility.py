"""Text that a page stores but does not show: unpainted, white on white, covered, or off the page."""

import ctypes

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from klausel.reading.characters import SMALLEST_TYPE
from klausel.reading.pdf.drawings import Drawings
from klausel.reading.pdf.geometry import Boxes, Mask, as_boxes, centred_in, heights, widths
from klausel.reading.pdf.glyphs import most_of_each_word
from klausel.reading.pdf.rendering import draw
from klausel.reading.pdf.text_layer import TextLayer

_SCALE = 1.5
_MAX_COVERS = 500


def find_hidden(page: pdfium.PdfPage, layer: TextLayer, drawings: Drawings, widgets: Boxes) -> Mask:
    boxes = layer.glyphs["box"]
    specks = np.maximum(widths(boxes), heights(boxes)) < SMALLEST_TYPE
    hidden: Mask = layer.unpainted | specks | ~centred_in(boxes, as_boxes((0, 0, *page.get_size()))[0])
    suspect = layer.pale | (len(drawings.covers) > _MAX_COVERS)
    if 0 < len(drawings.covers) <= _MAX_COVERS:
        by_address = drawings.objects.argsort()
        ranks = by_address.take(np.searchsorted(drawings.objects, layer.objects, sorter=by_address), mode="clip")
        for cover, rank in zip(drawings.covers, drawings.cover_ranks, strict=True):
            suspect |= (ranks < rank) & centred_in(boxes, cover)
    for widget in widgets:
        suspect |= centred_in(boxes, widget)
    suspect &= ~hidden
    if suspect.any():
        hidden[suspect] = _leaves_no_mark(page, layer, suspect)
    return hidden


def _leaves_no_mark(page: pdfium.PdfPage, layer: TextLayer, suspect: Mask) -> Mask:
    """Draws the page with and without the suspects, which settles clipping, blending and transparency at once."""
    objects = [ctypes.cast(address, raw.FPDF_PAGEOBJECT) for address in np.unique(layer.objects[suspect]).tolist()]
    shown = draw(page, _SCALE)
    for handle in objects:
        raw.FPDFPageObj_SetIsActive(handle, False)
    bare = draw(page, _SCALE)
    for handle in objects:
        raw.FPDFPageObj_SetIsActive(handle, True)
    differs = np.maximum(shown, bare) - np.minimum(shown, bare) > 12
    glyphs = layer.glyphs[suspect]
    pixels = (glyphs["box"] * (shown.shape[1] / page.get_width())).round().astype(int).clip(0)
    marked = [differs[top : bottom + 1, left : right + 1].any() for left, top, right, bottom in pixels.tolist()]
    # A cover seldom fits to the pixel, so each word goes with most of its letters.
    word_starts = glyphs["spaced"] | (np.diff(np.flatnonzero(suspect), prepend=-1) > 1)
    return most_of_each_word(word_starts, ~np.array(marked))
