"""From the glyphs that a font draws to the characters that a person would type."""

import re
import unicodedata

import numpy as np

from klausel.reading.characters import REPLACEMENTS, SOFT_HYPHEN, normalise
from klausel.reading.pdf.geometry import BOTTOM, LEFT, RIGHT, TOP, heights
from klausel.reading.pdf.glyphs import UNKNOWN, Glyphs, among, blank_glyphs, text_of, without

_ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}\u0300-\u036f]")
_UNUSUAL = re.compile(
    rf"(?P<pair>[\ud800-\udbff][\udc00-\udfff])|(?P<known>[{''.join(REPLACEMENTS)}\u2126\u212a\u212b])"
    r"|(?P<swapped>[\u6600\u7400][\u6200\u6600\u6800\u6900\u6a00\u6b00\u6c00\u7400]+)"
    r"|\(cid:\d+\)|[\ud800-\udfff\ue000-\uf8ff]"
)


def spell(glyphs: Glyphs) -> Glyphs:
    """Normalises as for every other format, but each character keeps its box."""
    glyphs = _with_accents(glyphs)
    text = "".join(map(chr, glyphs["code"].tolist()))
    found = list(_UNUSUAL.finditer(text))
    if not found:
        return glyphs
    counts = np.ones(len(glyphs), np.intp)
    for match in found:
        counts[match.start() : match.end()] = 0
        counts[match.start()] = len(_usual(match))
    spaced = glyphs["spaced"].copy()
    glyphs["spaced"] = False
    spelled = glyphs.repeat(counts)
    spelled["code"] = blank_glyphs(_UNUSUAL.sub(_usual, text))["code"]
    after_space = (np.cumsum(counts) - counts)[spaced]
    spelled["spaced"][after_space[after_space < len(spelled)]] = True
    return without(spelled, among(spelled, " \n"))


def _usual(match: re.Match[str]) -> str:
    if match["pair"]:
        return match[0].encode("utf-16", "surrogatepass").decode("utf-16")
    if match["swapped"]:  # Ghostscript swaps the bytes of a ligature's letters.
        return match[0].encode("utf-16-be").decode("utf-16-le")
    if match[0] == SOFT_HYPHEN:
        return SOFT_HYPHEN  # drawn, so it is a hyphen; the line's end decides what becomes of it
    return normalise(match[0]) if match["known"] else UNKNOWN


def _with_accents(glyphs: Glyphs) -> Glyphs:
    """Puts each accent that is a glyph of its own on the letter over which it is drawn."""
    text = text_of(glyphs)
    accents = [match.start() for match in _ACCENT.finditer(text)]
    if not accents:
        return glyphs
    boxes, used = glyphs["box"], np.zeros(len(glyphs), bool)
    bases = np.fromiter((letter.isalpha() and letter not in _ACCENTS for letter in text), bool)
    middles, sizes = (boxes[:, TOP] + boxes[:, BOTTOM]) / 2, heights(boxes)
    for index in accents:
        x = (boxes[index, LEFT] + boxes[index, RIGHT]) / 2
        below = bases & (boxes[:, LEFT] < x) & (x < boxes[:, RIGHT]) & (np.abs(middles - middles[index]) < 0.5 * sizes)
        candidates = np.flatnonzero(below).tolist()
        if text[index] not in _ACCENTS and index:
            candidates.insert(0, index - 1)
        for base in candidates:
            letter = chr(glyphs["code"][base]).replace("ı", "i")
            composed = unicodedata.normalize("NFC", letter + _ACCENTS.get(text[index], text[index]))
            if len(composed) == 1:
                glyphs["code"][base], used[index] = ord(composed), True
                _close_up(glyphs, index, base)
                boxes[base, RIGHT] = max(boxes[base, RIGHT], boxes[index, RIGHT])
                break
    return without(glyphs, used)


def _close_up(glyphs: Glyphs, accent: int, base: int) -> None:
    """PDFium takes the jumps to and from an accent for spaces."""
    glyphs["spaced"][accent] = False
    boxes = glyphs["box"]
    before = accent - 1 if base == accent + 1 else base if base == accent - 1 else None
    if before is not None and before >= 0 and accent + 1 < len(glyphs):
        combining = chr(glyphs["code"][accent]) not in _ACCENTS
        gap = boxes[accent + 1, LEFT] - max(boxes[before, RIGHT], boxes[accent, RIGHT] if combining else 0)
        glyphs["spaced"][accent + 1] = gap > 0.15 * (boxes[base, BOTTOM] - boxes[base, TOP])
