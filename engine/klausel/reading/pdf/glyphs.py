"""Characters with their places, as one array: a long contract has millions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from klausel.reading.characters import raised
from klausel.reading.pdf.geometry import LEFT, RIGHT, Boxes, Mask

GLYPH = np.dtype(
    [
        ("code", "<u4"),
        ("box", "f4", 4),  # as high as the font size, with the baseline at ASCENT
        ("blank", "f4", 2),  # left and right end of the blank that it fills, or of itself
        ("order", "i4"),  # its place in the order in which the file draws the page
        ("input", "i4"),  # 1 + the index of its control, or 0
        ("page", "i2"),
        ("spaced", "?"),  # a space stands before it
        ("bold", "?"),
        ("struck", "?"),
    ],
    align=True,
)
Glyphs = NDArray[np.void]
ASCENT = 0.8
SUPERSCRIPTS = np.array([ord(digit) for digit in raised("0123456789")], "<u4")
UNKNOWN = "\ufffd"


def blank_glyphs(text: str) -> Glyphs:
    glyphs = np.zeros(len(text), GLYPH)
    glyphs["code"] = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    return glyphs


def text_of(glyphs: Glyphs) -> str:
    return glyphs["code"].tobytes().decode("utf-32-le", "replace")


def joined(parts: Sequence[Glyphs]) -> Glyphs:
    # np.concatenate compares the fields of every part, which takes ten times as long.
    return np.frombuffer(bytearray().join(part.data for part in parts), GLYPH)


def among(glyphs: Glyphs, characters: str) -> Mask:
    return np.isin(glyphs["code"], [ord(character) for character in characters])


def most_of_each_word(word_starts: Mask, chosen: Mask) -> Mask:
    """Chooses the whole of each word of which more than half is chosen, and nothing of the others."""
    words = np.cumsum(word_starts)
    whole: Mask = (2 * np.bincount(words, chosen) > np.bincount(words))[words]
    return whole


def without(glyphs: Glyphs, dropped: Mask) -> Glyphs:
    """Words stay apart where a space, or a glyph after a space, goes."""
    kept = np.flatnonzero(~dropped)
    words = np.cumsum(glyphs["spaced"] | among(glyphs, " "))[kept]
    rest = glyphs.take(kept)
    rest["spaced"] = np.diff(words, prepend=-1) > 0
    return rest


def spread(text: str, box: Boxes, input: int = 0) -> Glyphs:
    """Glyphs of equal width, for text of which only the whole box is known."""
    glyphs = blank_glyphs(text)
    edges = np.linspace(box[LEFT], box[RIGHT], len(text) + 1)
    glyphs["box"] = box
    glyphs["box"][:, LEFT], glyphs["box"][:, RIGHT] = edges[:-1], edges[1:]
    glyphs["blank"] = box[[LEFT, RIGHT]]
    glyphs["input"] = input
    return without(glyphs, among(glyphs, " "))
