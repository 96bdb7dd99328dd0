"""One page of the file, set upright and cut into lines."""

from dataclasses import dataclass, field

import numpy as np
import pypdfium2 as pdfium

from klausel.reading.assembly import Input
from klausel.reading.limits import check_characters
from klausel.reading.pdf import forms, tables
from klausel.reading.pdf.annotations import read_annotations
from klausel.reading.pdf.drawings import Drawings, read_drawings
from klausel.reading.pdf.geometry import (
    LEFT,
    RIGHT,
    Boxes,
    Mask,
    Matrix,
    as_boxes,
    centred_in,
    heights,
    moved,
    turning,
    widths,
)
from klausel.reading.pdf.glyphs import UNKNOWN, Glyphs, among, blank_glyphs, joined, text_of, without
from klausel.reading.pdf.lines import Line, build_lines
from klausel.reading.pdf.rendering import draw
from klausel.reading.pdf.spelling import spell
from klausel.reading.pdf.text_layer import SLANTED, TextLayer, read_text_layer
from klausel.reading.pdf.visibility import find_hidden

_STAMP = 250
"""So many characters on a scanned page may be a stamp or a signing service's header."""
_MAX_RULES = 3_000


@dataclass(slots=True, eq=False)
class Page:
    size: tuple[float, float]
    """As a viewer shows it. All else is on the upright page, to which `upright` leads from there."""
    upright: Matrix = field(default_factory=lambda: np.eye(3))
    lines: list[Line] = field(default_factory=list)
    grids: list[tables.Grid] = field(default_factory=list)
    turned: list[Line] = field(default_factory=list)
    """Text that runs in another direction than the rest."""
    margins: list[str] = field(default_factory=list)
    notices: set[str] = field(default_factory=set)
    characters: int = 0

    @property
    def upright_size(self) -> tuple[float, float]:
        width, height = self.size
        return (height, width) if abs(self.upright[0, 1]) > 0.7 else (width, height)


def read_page(pdf: pdfium.PdfDocument, index: int, inputs: list[Input], characters_before: int) -> Page:
    """Adds the page's controls to `inputs`."""
    try:
        source = pdf[index]
        text = source.get_textpage()
    except pdfium.PdfiumError:
        return Page((595.0, 842.0), notices={"damaged_pages"})
    try:
        check_characters(characters_before + text.count_chars())
        page = Page(source.get_size(), characters=text.count_chars())
        _read(page, index, source, text, inputs)
        return page
    finally:
        source.close()


def _read(page: Page, index: int, source: pdfium.PdfPage, text: pdfium.PdfTextPage, inputs: list[Input]) -> None:
    left, bottom, right, top = source.get_bbox()
    view = turning(source.get_rotation(), right - left, top - bottom) @ np.array(
        [[1, 0, -left], [0, -1, top], [0, 0, 1]]
    )
    layer, drawings, annotations = read_text_layer(text, view), read_drawings(source, view), read_annotations(source)
    layer.glyphs["page"] = index
    places = moved(as_boxes(annotations.places), view)
    shown = ~_unusable(page, source, layer, drawings, places)
    page.margins += annotations.comments

    level = layer.turns[shown & (layer.turns != SLANTED)]
    turn = int(np.bincount(level, minlength=1).argmax())
    page.upright = turning(90 * turn, *page.size)
    rules, recognised = moved(drawings.rules, page.upright), joined([])
    if _is_scan(page, layer.glyphs[shown], drawings):
        from klausel.reading.pdf.ocr import SCALE, recognise

        scan = recognise(draw(source, SCALE), page.size, np.vstack([layer.glyphs["box"][shown], places]))
        page.notices.add("ocr" if len(scan.glyphs) else "pictures")
        if scan.doubtful:
            page.notices.add("ocr_doubtful")
        if len(scan.glyphs):
            # The picture shows the drawn rules too, and does not take the stem of an outlined letter for one.
            page.upright, rules, recognised, turn = scan.upright, scan.rules, scan.glyphs, scan.turn

    layer.glyphs["box"] = moved(layer.glyphs["box"], page.upright)
    layer.glyphs["blank"] = layer.glyphs["box"][:, [LEFT, RIGHT]]
    page.margins += [line.text for line in _stretches(without(layer.glyphs, ~shown | (layer.turns != SLANTED)))]
    page.turned = _stretches(without(layer.glyphs, ~shown | np.isin(layer.turns, (turn, SLANTED))))
    glyphs = spell(joined([without(layer.glyphs, ~shown | (layer.turns != turn)), recognised]))
    places = moved(places, page.upright)
    glyphs = forms.with_entries(glyphs, annotations.entries, places, inputs)
    glyphs = forms.with_typed_values(glyphs, inputs)
    glyphs = _with_rules(page, glyphs, rules, places, moved(as_boxes(annotations.strikes), page.upright @ view), inputs)
    glyphs["page"] = index
    if among(glyphs, UNKNOWN).any():
        page.notices.add("undecodable")
    cells = np.zeros(len(glyphs), np.intp)
    for number, cell in enumerate((cell for grid in page.grids for cell in grid.cells), 1):
        cells[centred_in(glyphs["box"], cell)] = number
    page.lines = build_lines(glyphs, cells)


def _unusable(page: Page, source: pdfium.PdfPage, layer: TextLayer, drawings: Drawings, widgets: Boxes) -> Mask:
    hidden = find_hidden(source, layer, drawings, widgets)
    garbled = among(layer.glyphs, UNKNOWN) | ((layer.glyphs["code"] >= 0xE000) & (layer.glyphs["code"] < 0xF900))
    if garbled.sum() > max(10, 0.1 * len(garbled)):
        page.notices.add("ocr")
        return np.ones(len(garbled), bool)
    if not hidden.any():
        return hidden
    # A scanner puts what it recognised invisibly over, or under, the picture of the page.
    scanned = _in_large_pictures(page, layer.glyphs["box"], drawings)
    if scanned is not None and (hidden & scanned).sum() > 0.5 * scanned.sum():
        page.notices.add("ocr_layer")
        hidden &= ~scanned
    stand_ins = among(layer.glyphs, "_.…")
    for widget in widgets:
        stand_ins |= centred_in(layer.glyphs["box"], widget)
    if any(map(str.isalnum, text_of(layer.glyphs[hidden & ~stand_ins]))):
        page.notices.add("hidden_text")
    return hidden


def _in_large_pictures(page: Page, boxes: Boxes, drawings: Drawings) -> Mask | None:
    """None unless pictures fill a quarter of the page. Some scanners store a page in strips."""
    pictures = np.unique(drawings.pictures, axis=0) if len(drawings.pictures) > 1 else drawings.pictures
    if (widths(pictures) * heights(pictures)).sum() < 0.25 * page.size[0] * page.size[1]:
        return None
    return centred_in(boxes, np.hstack([pictures[:, :2].min(axis=0), pictures[:, 2:].max(axis=0)]))


def _is_scan(page: Page, glyphs: Glyphs, drawings: Drawings) -> bool:
    if "ocr" in page.notices:
        return True
    in_pictures = _in_large_pictures(page, glyphs["box"], drawings)
    if "ocr_layer" in page.notices and len(glyphs) > 20:
        return False
    if in_pictures is not None and in_pictures.sum() > _STAMP:
        page.notices.add("pictures")
        return False
    wide_picture = bool(((widths(drawings.pictures) > 100) & (heights(drawings.pictures) > 20)).any())
    outlines = drawings.shapes > 20 + len(glyphs) and len(glyphs) <= _STAMP
    return in_pictures is not None or outlines or (wide_picture and len(glyphs) < 20)


def _with_rules(page: Page, glyphs: Glyphs, rules: Boxes, fields: Boxes, strikes: Boxes, inputs: list[Input]) -> Glyphs:
    level, upright = tables.level_rules(rules), tables.upright_rules(rules)
    if len(level) + len(upright) > _MAX_RULES:
        level = upright = as_boxes([])
    level, upright = forms.outside(level, fields), forms.outside(upright, fields)
    level = forms.strike(glyphs, level, strikes)
    page.grids = tables.find_grids(level, upright)
    return forms.with_drawn_blanks(glyphs, level[~tables.crossing(level, upright).any(axis=1)], inputs)


def _stretches(glyphs: Glyphs) -> list[Line]:
    """Text that is not upright, in the order of drawing."""
    if not len(glyphs) or not len(glyphs := spell(glyphs)):
        return []
    boxes = glyphs["box"]
    steps = np.abs(np.diff(boxes[:, :2], axis=0)).max(axis=1, initial=0)
    cuts = np.flatnonzero(steps > 3 * np.maximum(widths(boxes), heights(boxes))[1:]) + 1
    lines = []
    for part in np.split(glyphs, cuts):
        (left, top), (right, bottom) = part["box"][:, :2].min(axis=0).tolist(), part["box"][:, 2:].max(axis=0).tolist()
        written = np.insert(part, np.flatnonzero(part["spaced"][1:]) + 1, blank_glyphs(" "))
        lines.append(Line(text_of(written), written, left, top, right, bottom, False, 0, 0, 0))
    return lines
