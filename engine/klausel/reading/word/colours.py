"""Text in the colour of its ground: white on paper, or black on a black bar."""

import re

from klausel.reading.word.markup import Element, W, child

PAPER = "FFFFFF"
UNKNOWN = "unknown"
"""A pattern, a table style or a shape, on which any colour may show."""
_RGB = re.compile(r"[0-9A-Fa-f]{6}")
_HIGHLIGHTS = {"none": "", "white": PAPER, "black": "000000"}


def fill(shading: Element | None) -> str:
    """The ground that a `shd` or `highlight` gives; "" if it lets the one behind show through."""
    if shading is None:
        return ""
    pattern, colour = shading.get(f"{W}val", "clear"), shading.get(f"{W}fill", "auto")
    if shading.tag == f"{W}highlight":
        return _HIGHLIGHTS.get(pattern, UNKNOWN)
    if pattern not in ("clear", "nil") or (colour == "auto" and shading.get(f"{W}themeFill")):
        return UNKNOWN
    return "" if colour == "auto" else colour


def shading_of(properties: Element | None) -> str:
    return fill(child(properties, "shd"))


def blends_in(colour: str, ground: str) -> bool:
    if not (_RGB.fullmatch(colour) and _RGB.fullmatch(ground)):
        return False
    return all(abs(ink - paper) < 12 for ink, paper in zip(bytes.fromhex(colour), bytes.fromhex(ground), strict=True))


def has_backdrop(root: Element) -> bool:
    """Whether a page colour, or a shape that text may stand on, is used anywhere."""
    for element in root.iter(f"{W}background", "{*}anchor", f"{W}pict"):
        if element.tag == f"{W}background":
            found = element.get(f"{W}color", "auto").upper() not in ("AUTO", PAPER) or len(element) > 0
        else:
            found = element.get("behindDoc") in ("1", "true") or any("z-index:-" in e.get("style", "") for e in element)
        if found:
            return True
    return False
