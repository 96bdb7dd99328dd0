"""Rules joined into lines, and the tables that they enclose, found with pdfplumber's table geometry."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from klausel.reading.pdf.geometry import BOTTOM, LEFT, RIGHT, TOP, Boxes, Mask, as_boxes, heights, widths

_SNAP = 3.0
_MAX_CROSSINGS = 4_000
"""More than this is graph paper or a plan, and finding its cells would take minutes."""


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    cells: Boxes
    places: list[tuple[int, int]]
    """Row and column of each cell, in reading order."""
    box: Boxes


def level_rules(rules: Boxes) -> Boxes:
    """The horizontal rules, without thickness, and with dashes and pieces joined."""
    return _joined(rules[widths(rules) >= heights(rules)])


def upright_rules(rules: Boxes) -> Boxes:
    mirrored = [TOP, LEFT, BOTTOM, RIGHT]
    lines = _joined(rules[heights(rules) >= widths(rules)][:, mirrored])[:, mirrored]
    return lines[heights(lines) > 7]


def _joined(rules: Boxes) -> Boxes:
    ys = (rules[:, TOP] + rules[:, BOTTOM]) / 2
    by_y = ys.argsort(kind="stable")
    bands = np.cumsum(np.diff(ys[by_y], prepend=-np.inf) > 1)
    lines: list[list[float]] = []
    last_band = -1
    for band, left, right, y in sorted(
        zip(bands.tolist(), *rules[by_y, ::2].T.tolist(), ys[by_y].tolist(), strict=True)
    ):
        if band == last_band and left <= lines[-1][RIGHT] + _SNAP:
            lines[-1][RIGHT] = max(lines[-1][RIGHT], right)
        else:
            lines.append([left, y, right, y])
        last_band = band
    boxes = as_boxes(lines)
    return boxes[widths(boxes) > 2]


def crossing(level: Boxes, upright: Boxes) -> Mask:
    """For each level rule and each upright one, whether they touch."""
    x, y = upright[:, LEFT], level[:, TOP, None]
    across = (level[:, LEFT, None] - _SNAP <= x) & (x <= level[:, RIGHT, None] + _SNAP)
    touching: Mask = across & (upright[:, TOP] - _SNAP <= y) & (y <= upright[:, BOTTOM] + _SNAP)
    return touching


def find_grids(level: Boxes, upright: Boxes) -> list[Grid]:
    touches = crossing(level, upright)
    if not 2 < touches.sum() <= _MAX_CROSSINGS:
        return []
    frames = _frames(level, upright, touches)
    # A plain box around a heading or a paragraph is not worth importing pdfplumber for.
    x, y = upright[:, LEFT], upright[:, TOP] + _SNAP
    frames = [f for f in frames if ((f[0] + 8 < x) & (x < f[2] - 8) & (f[1] < y) & (y < f[3])).any()]
    if not frames:
        return []
    from pdfplumber import table

    # A table without outer borders, or cut off by the page's end, is closed by its frame.
    sides = [s for a, b, c, d in frames for s in ((a, b, c, b), (a, d, c, d), (a, b, a, d), (c, b, c, d))]
    rules = [*level[touches.any(axis=1)].tolist(), *upright[touches.any(axis=0)].tolist(), *sides]
    edges = table.merge_edges([_edge(*rule) for rule in rules], _SNAP, _SNAP, _SNAP, _SNAP)
    cells = table.intersections_to_cells(table.edges_to_intersections(edges, _SNAP, _SNAP))
    grids = [_grid(as_boxes(group)) for group in table.cells_to_tables(cells)]
    # A comb of little boxes holds the digits of one number.
    return [grid for grid in grids if any(column for _, column in grid.places) and widths(grid.cells).max() > 25]


def _frames(level: Boxes, upright: Boxes, touches: Mask) -> list[list[float]]:
    """The box around each network of rules."""
    frames = []
    left_over = touches.any(axis=1)
    while left_over.any():
        rows = np.arange(len(level)) == left_over.argmax()
        while (grown := touches[:, touches[rows].any(axis=0)].any(axis=1)).sum() > rows.sum():
            rows = grown
        left_over &= ~rows
        rules = np.vstack([level[rows], upright[touches[rows].any(axis=0)]])
        frames.append([*rules[:, :2].min(axis=0).tolist(), *rules[:, 2:].max(axis=0).tolist()])
    return frames


def _edge(left: float, top: float, right: float, bottom: float) -> dict[str, Any]:
    extent = {"x0": left, "x1": right, "top": top, "doctop": top, "bottom": bottom}
    orientation = "h" if top == bottom else "v"
    return {**extent, "width": right - left, "height": bottom - top, "orientation": orientation, "object_type": "line"}


def _grid(cells: Boxes) -> Grid:
    cells = cells[np.lexsort((cells[:, LEFT], cells[:, TOP]))]
    rows, columns = (np.unique(cells[:, side], return_inverse=True)[1].tolist() for side in (TOP, LEFT))
    box = np.hstack([cells[:, :2].min(axis=0), cells[:, 2:].max(axis=0)])
    return Grid(cells, list(zip(rows, columns, strict=True)), box)
