"""Text and rules from the picture of a page, with the RapidOCR models that come in its wheel."""

import re
import unicodedata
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
    Mask,
    Matrix,
    as_boxes,
    heights,
    turning,
    widths,
)
from klausel.reading.pdf.glyphs import Glyphs, among, blank_glyphs, joined, text_of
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
    engine = rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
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
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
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
    return (np.reshape([] if quads is None else quads, (-1, 4, 2)) * stretch).astype(np.float32)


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
    return straight, boxes[(widths(boxes) > 3) & (heights(boxes) > 3)]


def _trial(grey: Pixels, boxes: Boxes) -> float:
    """How sure the model is of the beginnings of a few long lines."""
    sample = boxes[widths(boxes).argsort(kind="stable")[-3:]]
    sample[:, RIGHT] = np.minimum(sample[:, RIGHT], sample[:, LEFT] + 8 * heights(sample))
    return sum(confidence for _, confidence in _read(grey, sample)) / max(1, len(sample))


def _rules(grey: Pixels, scale: float) -> Boxes:
    """Long, thin strokes. They are painted out, so that the model does not take them for characters."""
    ink = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, 25)
    rules, paper = [], np.median(grey[::8, ::8])
    for length, level in ((round(28 * scale), True), (round(20 * scale), False)):
        along, across = ((1, length), (3, 1)) if level else ((length, 1), (1, 3))
        strokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(along, np.uint8))
        strokes = cv2.dilate(strokes, np.ones(across, np.uint8))
        _, labels, statistics, _ = cv2.connectedComponentsWithStats(strokes)
        for label, (left, top, width, height, area) in enumerate(statistics[1:].tolist(), 1):
            if area / max(width, height) < 2.8 * scale:
                rules.append((left, top, left + width, top + height))
                window = np.s_[top : top + height, left : left + width]
                grey[window][labels[window] == label] = paper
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
        (_glyphs(text, words, crop, box), float(score))
        for text, score, words, crop, box in zip(
            found.txts, found.scores, found.word_results, crops, boxes, strict=True
        )
        if text.strip()
    ]


def _glyphs(text: str, words: Any, crop: Pixels, box: Boxes) -> Glyphs:
    """The model gives the column at which it saw each character; the ink gives the ends and the baseline."""
    glyphs = blank_glyphs("".join(_halfwidth(character) for character in "".join(text.split())))
    glyphs["spaced"][np.cumsum([0, *map(len, text.split()[:-1])])] = True
    centres = (np.concatenate(words.word_cols) + 0.5) * crop.shape[1] / words.line_txt_len
    ink = crop < (int(crop.min()) + int(crop.max())) / 2
    profile = ink.sum(axis=1)
    body = np.flatnonzero(profile >= 0.45 * profile.max())
    size = 0.75 * len(crop)
    baseline = body[-1] + 1
    inked = np.flatnonzero(ink[body[0] : baseline].any(axis=0))
    first, last = (inked[0], inked[-1] + 1) if len(inked) else (0, crop.shape[1])
    _restore_spaces(glyphs, centres, ink[max(0, round(baseline - 0.7 * size)) : baseline + 2].any(axis=0))
    glyphs, centres = _with_opening_quotes(glyphs, centres)
    between = (centres[1:] + centres[:-1]) / 2
    lefts = np.append(min(first, centres[0]), np.maximum(between, centres[1:] - 0.45 * size))
    rights = np.append(np.minimum(between, centres[:-1] + 0.45 * size), max(last, centres[-1]))
    glyphs["box"] = box[[LEFT, TOP, LEFT, TOP]] + np.array([0, baseline - 0.8 * size, 0, baseline + 0.2 * size])
    glyphs["box"][:, LEFT] += lefts
    glyphs["box"][:, RIGHT] += rights
    return glyphs


def _restore_spaces(glyphs: Glyphs, centres: NDArray[np.float64], inked: Mask) -> None:
    """The model skips a space now and then, where the paper shows one as wide as the line's others."""
    columns = np.arange(len(inked))
    white = columns - np.maximum.accumulate(np.where(inked, columns, 0))
    gaps = np.maximum.reduceat(white, centres.astype(int).clip(0, len(inked) - 1))[:-1]
    spaced, figures = glyphs["spaced"][1:], among(glyphs, "0123456789.")
    spaced |= among(glyphs, "§")[:-1] & figures[1:]
    if spaced.sum() >= 2:
        wide = gaps >= 0.85 * np.median(gaps[spaced])
        spaced |= wide & (gaps > 2.5 * np.median(gaps)) & ~(figures[1:] & figures[:-1]) & ~among(glyphs, ".,;:)“”")[1:]


def _with_opening_quotes(glyphs: Glyphs, centres: NDArray[np.float64]) -> tuple[Glyphs, NDArray[np.float64]]:
    """The model skips the low „ of a defined term. It stood in the widest of the spaces before the closing “."""
    for term in reversed(list(re.finditer(r'[^„“"(]+“', text_of(glyphs)))):
        starts = [i for i in range(max(1, term.start()), term.end() - 1) if glyphs["spaced"][i] or i == term.start()][
            -4:
        ]
        opened = term.start() > 0 and chr(glyphs["code"][term.start() - 1]) in '„“"'
        if starts and not opened and not glyphs["spaced"][term.end() - 1]:
            at = max(starts, key=lambda start: centres[start] - centres[start - 1])
            glyphs = np.insert(glyphs, at, glyphs[at])
            glyphs["code"][at], glyphs["spaced"][at + 1] = ord("„"), False
            centres = np.insert(centres, at, (centres[at - 1] + 2 * centres[at]) / 3)
    return glyphs, centres


def _halfwidth(character: str) -> str:
    """The model also knows Chinese, and at times picks its wide punctuation."""
    return unicodedata.normalize("NFKC", character) if "\uff01" <= character <= "\uff5e" else character


def _even_sizes(glyphs: Glyphs) -> None:
    """A line's height varies with its letters, so only a clear difference is another size of type."""
    boxes = glyphs["box"]
    if len(boxes):
        sizes = heights(boxes)
        usual = np.median(sizes)
        change = np.where((sizes > 0.7 * usual) & (sizes < 1.35 * usual), usual - sizes, 0)
        boxes[:, TOP] -= 0.8 * change
        boxes[:, BOTTOM] += 0.2 * change
