"""The characters that a page stores, from PDFium."""

import ctypes
import re
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from klausel.reading.pdf.bulk import handles, outputs, results
from klausel.reading.pdf.geometry import BOTTOM, TOP, Boxes, Indices, Mask, Matrix, heights, moved
from klausel.reading.pdf.glyphs import ASCENT, GLYPH, SUPERSCRIPTS, UNKNOWN, Glyphs

SLANTED = -1
_LINE_END_HYPHEN = 2
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi(?:ital)?$|cmbx|sfbx|[-,]bd", re.IGNORECASE)
_INVISIBLE_MODES = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)


@dataclass(frozen=True, slots=True, eq=False)
class TextLayer:
    """Each array has one entry for each glyph."""

    glyphs: Glyphs
    objects: NDArray[np.int64]
    """The address of the PDFium object that draws it."""
    turns: Indices
    """The quarter turns, clockwise, that would set it upright; or SLANTED."""
    unpainted: Mask
    pale: Mask


def read_text_layer(text: pdfium.PdfTextPage, view: Matrix) -> TextLayer:
    every = range(text.count_chars())
    codes = results("FPDFText_GetUnicode", repeat(text.raw), every)
    # Some fonts keep letters at the codes of white space.
    unmapped = results("FPDFText_HasUnicodeMapError", repeat(text.raw), every) == 1
    codes[(unmapped & (codes != 32)) | (codes == 0) | (codes > 0x10FFFF)] = ord(UNKNOWN)
    codes[codes == _LINE_END_HYPHEN] = ord("-")
    spaces = np.isin(codes, (9, 32))
    white = spaces | np.isin(codes, (10, 13))
    kept = np.flatnonzero(~white)
    indices = kept.tolist()

    objects = results("FPDFText_GetTextObject", repeat(text.raw), indices)
    starts = np.diff(objects, prepend=-1) != 0
    loose_letters = _letter_spacing(text, white, spaces)
    spaces[loose_letters[~starts[np.searchsorted(kept, loose_letters)]]] = False
    owner = np.cumsum(starts) - 1
    first, owners = kept[starts].tolist(), handles(objects[starts])
    modes = results("FPDFTextObj_GetTextRenderMode", owners)
    colours = outputs("FPDFText_GetFillColor", text.raw, first, np.uint32, 4)
    matrices = outputs("FPDFText_GetMatrix", text.raw, first, np.float32, 6, struct=True)
    sizes = results("FPDFText_GetFontSize", repeat(text.raw), first, dtype=np.float64)
    origins = outputs("FPDFText_GetCharOrigin", text.raw, first, np.float64, 2)
    loose = outputs("FPDFText_GetLooseCharBox", text.raw, indices, np.float32, 4, struct=True)

    directions = matrices[:, :2] * np.sign(sizes)[:, None] @ view[:2, :2].T
    quarters = -np.arctan2(directions[:, 1], directions[:, 0]) / (np.pi / 2)
    turns = np.where(np.abs(quarters - quarters.round()) < 0.1, quarters.round() % 4, SLANTED).astype(np.intp)

    glyphs = np.zeros(len(kept), GLYPH)
    glyphs["code"] = codes[kept]
    glyphs["box"] = moved(_em_boxes(loose, origins[owner], (matrices[:, 2:4] * sizes[:, None])[owner]), view)
    glyphs["order"] = kept
    glyphs["spaced"] = np.diff(np.cumsum(spaces)[kept], prepend=-1) > 0
    glyphs["bold"] = (_bold(owners) | (modes == raw.FPDF_TEXTRENDERMODE_FILL_STROKE))[owner]
    _raise_superior_figures(text, glyphs, turns[owner] == 0, view)
    pale = (colours[:, :3].min(axis=1, initial=255) > 235) | (colours[:, 3] < 10)
    return TextLayer(glyphs, objects, turns[owner], np.isin(modes, _INVISIBLE_MODES)[owner], pale[owner])


def _letter_spacing(text: pdfium.PdfTextPage, white: Mask, spaces: Mask) -> Indices:
    """The spaces that PDFium makes up between single letters, on a page whose real spaces are stored."""
    padded = np.pad(white, 2, constant_values=True)
    between = np.flatnonzero(spaces & padded[:-4] & ~padded[1:-3] & ~padded[3:-1] & padded[4:])
    if len(between) < 3:
        return between[:0]
    made_up = np.zeros(len(spaces), bool)
    made_up[spaces] = results("FPDFText_IsGenerated", repeat(text.raw), np.flatnonzero(spaces).tolist()) == 1
    others = np.setdiff1d(np.flatnonzero(spaces), between)
    stores_spaces = 2 * int(made_up[others].sum()) < len(others)
    return between.compress(made_up[between] & stores_spaces)


def _raise_superior_figures(text: pdfium.PdfTextPage, glyphs: Glyphs, upright: Mask, view: Matrix) -> None:
    """Some fonts have raised digits of their own, which claim the size and baseline of ordinary ones."""
    digits = np.flatnonzero(upright & (glyphs["code"] >= ord("0")) & (glyphs["code"] <= ord("9")))
    sides = outputs("FPDFText_GetCharBox", text.raw, glyphs["order"][digits].tolist(), np.float64, 4)
    ink, boxes = moved(sides[:, [0, 2, 1, 3]], view), glyphs["box"][digits]
    sizes = heights(boxes)
    high = digits[(heights(ink) > 0.2 * sizes) & (ink[:, BOTTOM] < boxes[:, TOP] + (ASCENT - 0.22) * sizes)]
    glyphs["code"][high] = SUPERSCRIPTS[glyphs["code"][high] - ord("0")]


def _em_boxes(loose: Boxes, origins: NDArray[np.float64], up: NDArray[np.float64]) -> Boxes:
    """Sets the boxes' height from baseline and font size, as the ascent and descent that fonts state vary wildly."""
    boxes = loose.copy()
    level = np.abs(up[:, 1]) >= np.abs(up[:, 0])
    for axis, chosen in enumerate((~level, level)):
        # The size of a Type 3 font says nothing about its glyphs.
        chosen = chosen & (np.abs(loose[:, axis + 2] - loose[:, axis]) < 4 * np.abs(up[:, axis]))
        for side, share in ((axis, ASCENT), (axis + 2, ASCENT - 1)):
            np.copyto(boxes[:, side], origins[:, axis] + share * up[:, axis], where=chosen)
    return boxes


def _bold(objects: list[ctypes.c_void_p]) -> Mask:
    fonts, font_of = np.unique(results("FPDFTextObj_GetFont", objects), return_inverse=True)
    name = ctypes.create_string_buffer(256)
    bold = []
    for font in handles(fonts):
        length = raw.FPDFFont_GetBaseFontName(ctypes.cast(font, raw.FPDF_FONT), name, len(name))
        bold.append(0 < length <= len(name) and _BOLD.search(name.value) is not None)
    return np.array(bold, bool)[font_of]
