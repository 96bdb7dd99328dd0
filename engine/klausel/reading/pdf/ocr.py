"""Text and rules from the picture of a page, with the RapidOCR models that come in its wheel."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import rapidocr
from numpy.typing import NDArray
from rapidocr.ch_ppocr_rec import TextRecInput

from klausel.reading.pdf.geometry import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Boxes,
    Matrix,
    as_boxes,
    heights,
    turning,
    widths,
)
from klausel.reading.pdf.glyphs import Glyphs, joined
from klausel.reading.pdf.ocr_lines import line_glyphs
from klausel.reading.pdf.rendering import Pixels

SCALE = 200 / 72
_DETECTION_SIDE = 1280
"""Lines are found in a smaller picture than they are read in."""
_LEGIBLE, _SURE = 0.5, 0.85


@dataclass(frozen=True, slots=True, eq=False)
class Scan:
    """Glyphs and rules are on the upright page."""

    glyphs: Glyphs
    rules: Boxes
    upright: Matrix
    turn: int
    doubtful: bool


@cache
def _models() -> tuple[Any, Any]:
    # With explicit paths RapidOCR never downloads. Its line classifier garbles lines, so it stays off.
    folder = Path(rapidocr.__file__).parent / "models"
    threads = os.environ.get("OMP_NUM_THREADS", "")
    engine: Any = rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": int(threads) if threads.isdecimal() else -1,
            "Det.model_path": str(next(folder.glob("*_det_*.onnx"))),
            "Det.limit_side_len": 32,
            "Rec.model_path": str(next(folder.glob("*_rec_*.onnx"))),
            "Rec.rec_batch_num": 1,
        }
    )
    return engine._load_det_model(), engine._load_rec_model()


def recognise(pixels: Pixels, size: tuple[float, float], known: Boxes) -> Scan:
    """`known` are the boxes of text that the page stores: it is painted out first."""
    scale = pixels.shape[1] / size[0]
    grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    for left, top, right, bottom in (known * scale).astype(int).clip(0).tolist():
        grey[top : bottom + 2, left : right + 2] = 255
    quads = _detect(grey)
    if not len(quads):
        return Scan(joined([]), as_boxes([]), np.eye(3), 0, False)
    degrees = _slope(quads)
    straight, boxes = _straightened(grey, quads, degrees)
    if (confidence := _trial(straight, boxes)) < 0.9:
        flipped = _straightened(grey, quads, degrees + 180)
        if _trial(*flipped) > confidence:
            degrees, (straight, boxes) = degrees + 180, flipped
    rules = _rules(straight, scale)
    lines = _read(straight, _cut_at(boxes, rules))
    glyphs = joined([line for line, confidence in lines if confidence >= _LEGIBLE])
    glyphs["box"] /= scale
    glyphs["blank"] = glyphs["box"][:, [LEFT, RIGHT]]
    _even_sizes(glyphs)
    doubtful = any(confidence < _SURE and len(line) > 3 for line, confidence in lines)
    return Scan(glyphs, rules / scale, turning(degrees, *size), round(degrees / 90) % 4, doubtful)


def _detect(grey: Pixels) -> NDArray[np.float32]:
    """The four corners of each line of text, clockwise from the top left."""
    shrink = min(1, _DETECTION_SIDE / max(grey.shape))
    small = cv2.resize(grey, [max(32, round(side * shrink)) for side in grey.shape[::-1]], interpolation=cv2.INTER_AREA)
    quads = _models()[0](cv2.cvtColor(small, cv2.COLOR_GRAY2BGR)).boxes
    stretch = np.divide(grey.shape, small.shape)[::-1]
    return np.asarray(np.reshape([] if quads is None else quads, (-1, 4, 2)) * stretch, dtype=np.float32)


def _slope(quads: NDArray[np.float32]) -> float:
    """The clockwise turn, in degrees, that lays the lines level; they may then stand on their heads."""
    across, down = quads[:, 1] - quads[:, 0], quads[:, 3] - quads[:, 0]
    sideways = np.hypot(*down.T).sum() > np.hypot(*across.T).sum()
    along = down if sideways else across
    lengths = np.hypot(*along.T)
    along = along[lengths >= 0.6 * lengths.max()]
    return -float(np.median(np.degrees(np.arctan2(along[:, 1], along[:, 0]))))


def _straightened(grey: Pixels, quads: NDArray[np.float32], degrees: float) -> tuple[Pixels, Boxes]:
    height, width = grey.shape
    matrix = turning(degrees, width, height)[:2]
    shape = (height, width) if round(degrees / 90) % 2 else (width, height)
    corners = quads @ matrix[:, :2].T + matrix[:, 2]
    boxes = as_boxes(np.hstack([corners.min(axis=1), corners.max(axis=1)]).clip(0, shape * 2).round())
    straight = cv2.warpAffine(grey, matrix, shape, flags=cv2.INTER_CUBIC, borderValue=255)
    return np.asarray(straight, np.uint8), boxes[(widths(boxes) > 3) & (heights(boxes) > 3)]


def _trial(grey: Pixels, boxes: Boxes) -> float:
    """How sure the model is of the beginnings of a few long lines."""
    sample = boxes[widths(boxes).argsort(kind="stable")[-3:]]
    sample[:, RIGHT] = np.minimum(sample[:, RIGHT], sample[:, LEFT] + 8 * heights(sample))
    return sum(confidence for _, confidence in _read(grey, sample)) / max(1, len(sample))


def _rules(grey: Pixels, scale: float) -> Boxes:
    """Long, thin strokes. They are painted out, so that the model does not take them for characters."""
    ink = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, 25)
    paper, ruled = np.median(grey[::8, ::8]), np.zeros(grey.shape, bool)
    rules = []
    for along, across in (((1, round(28 * scale)), (3, 1)), ((round(11 * scale), 1), (1, 3))):
        strokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(along, np.uint8))
        _, labels, statistics, _ = cv2.connectedComponentsWithStats(cv2.dilate(strokes, np.ones(across, np.uint8)))
        for label, (left, top, width, height, area) in enumerate(statistics[1:].tolist(), 1):
            window = np.s_[top : top + height, left : left + width]
            # The stem of a large letter is as tall as a cell's border, but does not run from one rule to the next.
            long = width > height or height > 50 * scale or (ruled[window][:5].any() and ruled[window][-5:].any())
            if long and area / max(width, height) < 2.8 * scale:
                rules.append((left, top, left + width, top + height))
                ruled[window] |= labels[window] == label
    grey[ruled] = paper
    return as_boxes(rules)


def _cut_at(boxes: Boxes, rules: Boxes) -> Boxes:
    """The detector runs neighbouring cells together."""
    upright = rules[heights(rules) > widths(rules)]
    pieces = []
    for left, top, right, bottom in boxes.tolist():
        height = bottom - top
        through = upright[(upright[:, TOP] < top + height / 4) & (upright[:, BOTTOM] > bottom - height / 4)]
        for rule_left, _, rule_right, _ in sorted(through.tolist()):
            if left < rule_right and rule_left < right:
                pieces.append((left, top, rule_left, bottom))
                left = rule_right
        pieces.append((left, top, right, bottom))
    cut = as_boxes(pieces)
    return cut[widths(cut) > 0.35 * heights(cut)]


def _read(grey: Pixels, boxes: Boxes) -> list[tuple[Glyphs, float]]:
    crops = [grey[top:bottom, left:right] for left, top, right, bottom in boxes.astype(int).tolist()]
    if not crops:
        return []
    found = _models()[1](TextRecInput([cv2.cvtColor(crop, cv2.COLOR_GRAY2BGR) for crop in crops], True))
    return [
        (line_glyphs(text, words, crop, box), float(score))
        for text, score, words, crop, box in zip(
            found.txts, found.scores, found.word_results, crops, boxes, strict=True
        )
        if text.strip()
    ]


def _even_sizes(glyphs: Glyphs) -> None:
    """A line's height varies with its letters, so only a clear difference is another size of type."""
    boxes = glyphs["box"]
    if len(boxes):
        sizes = heights(boxes)
        usual = np.median(sizes)
        change = np.where((sizes > 0.7 * usual) & (sizes < 1.35 * usual), usual - sizes, 0)
        boxes[:, TOP] -= 0.8 * change
        boxes[:, BOTTOM] += 0.2 * change
