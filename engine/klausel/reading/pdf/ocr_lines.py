"""One recognised line as glyphs with boxes, with the slips mended that the model is known to make."""

import re
import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from klausel.reading.pdf.geometry import LEFT, RIGHT, TOP, Boxes, Mask
from klausel.reading.pdf.glyphs import Glyphs, among, blank_glyphs, text_of
from klausel.reading.pdf.rendering import Pixels

_SLIPS = (
    (re.compile(r"(?<=\dm)2(?!\d)|(?<=\d m)2(?!\d)"), "²"),
    (re.compile(r"(?:(?<=[ (])|^),(?=[^\W\d])"), "„"),
)
"""Each replaces one character by one."""
_CLOSING_QUOTE = re.compile(r'(?:^|(?<=[(“"]))[^„“"(]+[“"]')


def line_glyphs(text: str, words: Any, crop: Pixels, box: Boxes) -> Glyphs:
    """The model gives the column at which it saw each character; the ink gives the ends and the baseline."""
    text = "".join(map(_halfwidth, text))
    for slip, character in _SLIPS:
        text = slip.sub(character, text)
    glyphs = blank_glyphs("".join(text.split()))
    glyphs["spaced"][np.cumsum([0, *map(len, text.split()[:-1])])] = True
    centres = (np.concatenate(words.word_cols) + 0.5) * crop.shape[1] / words.line_txt_len
    ink = crop < (int(crop.min()) + int(crop.max())) / 2
    profile = ink.sum(axis=1)
    body = np.flatnonzero(profile >= 0.45 * profile.max())
    size = 0.75 * len(crop)
    baseline = body[-1] + 1
    inked = np.flatnonzero(ink[body[0] : baseline].any(axis=0))
    first, last = (inked[0], inked[-1] + 1) if len(inked) else (0, crop.shape[1])
    glyphs["spaced"][1:] |= among(glyphs, "§")[:-1] & among(glyphs, "123456789")[1:]
    if len(glyphs) > 3:
        _restore_spaces(glyphs, centres, ink[max(0, round(baseline - 0.7 * size)) : baseline + 2].max(axis=0), size)
    glyphs, centres = _with_opening_quotes(glyphs, centres)
    between = (centres[1:] + centres[:-1]) / 2
    lefts = np.append(min(first, centres[0]), np.maximum(between, centres[1:] - 0.45 * size))
    rights = np.append(np.minimum(between, centres[:-1] + 0.45 * size), max(last, centres[-1]))
    glyphs["box"] = box[[LEFT, TOP, LEFT, TOP]] + np.array([0, baseline - 0.8 * size, 0, baseline + 0.2 * size])
    glyphs["box"][:, LEFT] += lefts
    glyphs["box"][:, RIGHT] += rights
    return glyphs


def _restore_spaces(glyphs: Glyphs, centres: NDArray[np.float64], inked: Mask, size: float) -> None:
    """The model skips a space now and then, where the paper shows one as wide as the line's others."""
    columns = np.arange(len(inked))
    white = columns - np.maximum.accumulate(np.where(inked, columns, 0))
    gaps = np.maximum.reduceat(white, centres.astype(int).clip(0, len(inked) - 1))[:-1]
    spaced, figures = glyphs["spaced"][1:], among(glyphs, "0123456789.")
    usual = np.median(gaps[spaced]) if spaced.sum() >= 2 else 0.3 * size
    wide = (gaps >= 0.85 * usual) & (gaps > 2.5 * np.median(gaps))
    spaced |= wide & ~(figures[1:] & figures[:-1]) & ~among(glyphs, ".,;:)“”")[1:]


def _with_opening_quotes(glyphs: Glyphs, centres: NDArray[np.float64]) -> tuple[Glyphs, NDArray[np.float64]]:
    """The model skips the low „ of a defined term, which leaves too wide a step before one of the last few words."""
    text, steps = text_of(glyphs), np.diff(centres, prepend=centres[0])
    spaced = glyphs["spaced"].copy()
    for term in reversed(list(_CLOSING_QUOTE.finditer(text))):
        close = term.end() - 1
        words = [index for index in range(max(1, term.start()), close) if spaced[index]][-4:]
        starts = [index for index in words if text[index].isupper()]
        opened = text[term.start() - 1 : term.start()] in ("“", '"') and spaced[term.start() - 1]
        if starts and not (opened or spaced[close] or text[close - 1] == "("):
            at = max(starts, key=lambda start: float(steps[start]))
            if text[close] == "“" or steps[at] > 1.15 * np.median(steps[spaced]):
                glyphs = np.insert(glyphs, at, glyphs[at])
                glyphs["code"][[at, close + 1]], glyphs["spaced"][at + 1] = (ord("„"), ord("“")), False
                centres = np.insert(centres, at, (centres[at - 1] + 2 * centres[at]) / 3)
    return glyphs, centres


def _halfwidth(character: str) -> str:
    """The model also knows Chinese, and at times picks its wide punctuation."""
    return unicodedata.normalize("NFKC", character) if "\uff01" <= character <= "\uff5e" else character
