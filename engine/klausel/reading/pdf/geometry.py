"""Boxes on a page: rows of left, top, right and bottom, in points from the top left."""

import math

import numpy as np
from numpy.typing import NDArray

Boxes = NDArray[np.float32]
Matrix = NDArray[np.float64]
"""A 3 x 3 affine map that turns and shifts, but does not scale."""
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
LEFT, TOP, RIGHT, BOTTOM = range(4)


def as_boxes(rows: object) -> Boxes:
    return np.array(rows, np.float32).reshape(-1, 4)


def turning(degrees: float, width: float, height: float) -> Matrix:
    """Turns a page clockwise about its centre, and puts its new top left corner at the origin."""
    cos, sin = round(math.cos(math.radians(degrees)), 9), round(math.sin(math.radians(degrees)), 9)
    matrix = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    turned = (height, width) if abs(sin) > abs(cos) else (width, height)
    matrix[:2, 2] = np.divide(turned, 2) - matrix[:2, :2] @ (width / 2, height / 2)
    return matrix


def moved(boxes: Boxes, matrix: Matrix) -> Boxes:
    """Boxes keep their size, so that straightening a skewed scan does not swell them."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2 @ matrix[:2, :2].T + matrix[:2, 2]
    halves = np.abs(boxes[:, 2:] - boxes[:, :2]) / 2
    if abs(matrix[0, 1]) > abs(matrix[0, 0]):
        halves = halves[:, ::-1]
    return np.hstack([centres - halves, centres + halves], dtype=np.float32)


def centred_in(boxes: Boxes, area: Boxes) -> Mask:
    x, y = (boxes[:, LEFT] + boxes[:, RIGHT]) / 2, (boxes[:, TOP] + boxes[:, BOTTOM]) / 2
    inside: Mask = (x >= area[LEFT]) & (x < area[RIGHT]) & (y >= area[TOP]) & (y < area[BOTTOM])
    return inside


def widths(boxes: Boxes) -> NDArray[np.float32]:
    return boxes[:, RIGHT] - boxes[:, LEFT]


def heights(boxes: Boxes) -> NDArray[np.float32]:
    return boxes[:, BOTTOM] - boxes[:, TOP]
