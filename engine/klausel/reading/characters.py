"""One spelling for each character, whichever program wrote the file."""

import re
import unicodedata

SOFT_HYPHEN = "\u00ad"
SMALLEST_TYPE = 1.4
"""In points. Smaller text counts as hidden."""
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_SPACES = "\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_LINE_ENDS = "\r\v\f\x85\u2028\u2029"
_INVISIBLE = (
    "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff\ufffe\uffff"
    + "".join(map(chr, [*range(0x09), *range(0x0E, 0x20), *range(0x7F, 0x85), *range(0x86, 0xA0)]))
)
# Wingdings and Symbol have no Unicode of their own: files store their glyphs at U+F000 plus the glyph's code.
_SYMBOLS = {
    **dict.fromkeys("\uf06f\uf070\uf071\uf072\uf0a8", "☐"),
    **dict.fromkeys("\uf078\uf0fd\uf0fe", "☒"),
    **dict.fromkeys("\uf06c\uf06e\uf075\uf076\uf09f\uf0a7\uf0b7\uf0d8", "•"),
    "\uf020": " ",
    "\uf02d": "-",
    "\uf0fc": "✓",
}
REPLACEMENTS = {
    **_LIGATURES,
    **_SYMBOLS,
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys(_LINE_ENDS, "\n"),
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys("\u2010\u2011", "-"),
    # ISO 8859-15 has the euro where the other Western encodings have this sign, which no contract uses.
    "¤": "€",
}
_REPLACED = re.compile(f"[{''.join(REPLACEMENTS)}]")
_SYMBOL_FONTS = {
    "Wingdings": {ord(glyph) & 0xFF: character for glyph, character in _SYMBOLS.items()},
    "Wingdings 2": {**dict.fromkeys(b"\x2a\x30\xa3", "☐"), **dict.fromkeys(b"\x51\x52\x53\x54", "☒"), 0x50: "✓"},
    "Symbol": {
        **{code: chr(code) for code in b"%&()+,./0123456789:;<=>[]"},
        0xB7: "•",
        0xA0: "€",
        0xA3: "≤",
        0xB3: "≥",
        0xB4: "×",
    },
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def from_font(text: str, font: str) -> str:
    """The characters that the glyphs of a symbol font stand for."""
    glyphs = _SYMBOL_FONTS.get(font)
    return text if glyphs is None else "".join(glyphs.get(ord(c) & ~0xF000, c) for c in text)


def raised(text: str) -> str:
    """Superscript digits, so that "m²" and a footnote mark never join a number."""
    return text.translate(_RAISED)


def normalise(text: str) -> str:
    """Composes accents, spells out ligatures, unifies spaces and hyphens, and drops what is invisible.

    The length may change. Unlike NFKC, it leaves "m²" and "½" alone.
    """
    return unicodedata.normalize("NFC", _REPLACED.sub(lambda found: REPLACEMENTS[found[0]], text))
