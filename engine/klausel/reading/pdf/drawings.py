"""What a page draws besides text: rules, filled areas and pictures."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from klausel.reading.pdf.bulk import handles, outputs, results
from klausel.reading.pdf.geometry import Boxes, Matrix, as_boxes, heights, widths

THIN = 3.0
"""The thickest line that counts as a rule, in points."""
_MAX_OUTLINES = 2_000
"""A page with more stroked shapes is a plan or a chart."""


@dataclass(frozen=True, slots=True, eq=False)
class Drawings:
    rules: Boxes
    pictures: Boxes
    covers: Boxes
    """Filled areas and pictures that are drawn after some text, and so may hide it."""
    cover_ranks: NDArray[np.intp]
    objects: NDArray[np.int64]
    """The addresses of all objects, in the order of drawing; a rank is an index into them."""
    shapes: int
    """The number of small filled shapes, such as letters that were turned into outlines."""


def read_drawings(page: pdfium.PdfPage, view: Matrix) -> Drawings:
    groups = list(_groups(_top_level(page), view))
    objects = np.concatenate([addresses for addresses, _, _ in groups])
    kinds = np.concatenate([kinds for _, kinds, _ in groups])
    boxes = np.zeros((len(objects), 4), np.float32)
    matrix_of = np.repeat(np.arange(len(groups)), [len(addresses) for addresses, _, _ in groups])
    matrices = np.array([matrix for _, _, matrix in groups])
    is_path, is_picture = kinds == raw.FPDF_PAGEOBJ_PATH, kinds == raw.FPDF_PAGEOBJ_IMAGE
    drawn = np.flatnonzero(is_path | is_picture)
    bounds = outputs("FPDFPageObj_GetBounds", None, handles(objects[drawn]), np.float32, 4)
    boxes[drawn] = _mapped(bounds, matrices[matrix_of[drawn]])

    paths = np.flatnonzero(is_path)
    path_handles = handles(objects[paths])
    filled, stroked = (outputs("FPDFPath_GetDrawMode", None, path_handles, np.int32, 2) != 0).T
    fill, stroke = (
        outputs(name, None, path_handles, np.uint32, 4)
        for name in ("FPDFPageObj_GetFillColor", "FPDFPageObj_GetStrokeColor")
    )
    inked = filled & (fill[:, :3].min(axis=1) < 240) & (fill[:, 3] > 0)
    stroked &= (stroke[:, :3].min(axis=1) < 240) & (stroke[:, 3] > 0)
    thin = np.minimum(widths(boxes[paths]), heights(boxes[paths])) <= THIN
    # A table's borders may be one shape of many thin rectangles.
    compound = inked & (results("FPDFPath_CountSegments", path_handles) > 6)
    outlined = paths[(stroked | compound) & ~thin]
    strokes = [
        stroke
        for rank in (outlined if len(outlined) <= _MAX_OUTLINES else ())
        for stroke in _straight_strokes(int(objects[rank]), matrices[matrix_of[rank]])
    ]
    covers = np.union1d(paths[filled & ~thin], np.flatnonzero(is_picture))
    covers = covers[np.cumsum(kinds == raw.FPDF_PAGEOBJ_TEXT)[covers] > 0]
    rules = np.vstack([boxes[paths[(inked | stroked) & thin]], as_boxes(strokes)])
    return Drawings(rules, boxes[is_picture], boxes[covers], covers, objects, int(compound.sum()))


def text_boxes(page: pdfium.PdfPage) -> Boxes:
    """The bounds of each stretch of text, in its own coordinates."""
    groups = _groups(_top_level(page), np.eye(3))
    texts = np.concatenate([addresses[kinds == raw.FPDF_PAGEOBJ_TEXT] for addresses, kinds, _ in groups])
    return outputs("FPDFPageObj_GetBounds", None, handles(texts), np.float32, 4)


def _top_level(page: pdfium.PdfPage) -> NDArray[np.int64]:
    return results("FPDFPage_GetObject", repeat(page.raw), range(raw.FPDFPage_CountObjects(page.raw)))


def _groups(
    addresses: NDArray[np.int64], matrix: Matrix
) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64], Matrix]]:
    """Stretches of objects with their kinds and their way to the view, with nested forms unpacked in place."""
    kinds = results("FPDFPageObj_GetType", handles(addresses))
    done = 0
    for index in np.flatnonzero(kinds == raw.FPDF_PAGEOBJ_FORM).tolist():
        yield addresses[done:index], kinds[done:index], matrix
        form = ctypes.cast(int(addresses[index]), raw.FPDF_PAGEOBJECT)
        inner = results(
            "FPDFFormObj_GetObject", repeat(form), map(ctypes.c_ulong, range(raw.FPDFFormObj_CountObjects(form)))
        )
        yield from _groups(inner, matrix @ _own_matrix(form))
        done = index + 1
    yield addresses[done:], kinds[done:], matrix


def _own_matrix(handle: object) -> Matrix:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, own)
    return np.array([[own.a, own.c, own.e], [own.b, own.d, own.f], [0, 0, 1]])


def _mapped(boxes: Boxes, matrices: Matrix) -> Boxes:
    """With one matrix for each box, or one for all. Unlike `moved`, it scales."""
    corners = matrices[..., :2, :2] @ boxes.reshape(-1, 2, 2).transpose(0, 2, 1) + matrices[..., :2, 2:]
    return np.hstack([corners.min(axis=2), corners.max(axis=2)], dtype=np.float32)


def _straight_strokes(address: int, matrix: Matrix) -> Boxes:
    path = ctypes.cast(address, raw.FPDF_PAGEOBJECT)
    segments = handles(results("FPDFPath_GetPathSegment", repeat(path), range(raw.FPDFPath_CountSegments(path))))
    points = outputs("FPDFPathSegment_GetPoint", None, segments, np.float32, 2)
    straight = results("FPDFPathSegment_GetType", segments[1:]) == raw.FPDF_SEGMENT_LINETO
    boxes = _mapped(np.hstack([points[:-1], points[1:]])[straight], matrix @ _own_matrix(path))
    return boxes[np.minimum(widths(boxes), heights(boxes)) < 1]
