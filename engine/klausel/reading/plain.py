"""Plain text: its encoding, and its paragraphs where an editor has wrapped the lines."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bs4 import UnicodeDammit

from klausel.document import Document
from klausel.reading import failures
from klausel.reading.assembly import Block, Run, assemble
from klausel.reading.characters import normalise
from klausel.reading.hyphenation import Hyphenation
from klausel.reading.limits import check_characters

_NEW_ITEM = re.compile(r"[-–•*☐☒] |\(?(?:\d{1,2}|[a-z]{1,2}|[ivx]+)\) ")
_NUMBERED = re.compile(r"§|\d+(?:\.\d+)*\.?\s|[A-Z]{1,4}\.\s")
_NARROWEST, _WIDEST = 50, 135


def decode(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text.rstrip("\0"):
        raise failures.unknown_format()
    check_characters(len(text))
    return text


def read_plain(text: str) -> Document:
    return assemble([Block([Run("\n".join(unwrapped(lines_of(text))))])], "text")


def lines_of(text: str) -> list[str]:
    return normalise(text.replace("\r\n", "\n")).split("\n")


def wrapping_width(lines: list[str]) -> int | None:
    """The column at which an editor broke the lines; None if each line is a paragraph."""
    lengths = sorted(length for line in lines if (length := len(line.rstrip())) >= _NARROWEST)
    if len(lengths) < 3:
        return None
    width = lengths[len(lengths) * 9 // 10]
    broken = sum(
        _is_full(line, following, width) and line.rstrip()[-1] not in ".:;" for line, following in pairwise(lines)
    )
    return width if width <= _WIDEST and 3 * broken >= len(lengths) and broken > 1 else None


def unwrapped(lines: list[str]) -> Iterator[str]:
    width = wrapping_width(lines)
    paragraphs: list[list[str]] = []
    for before, line in pairwise(["", *lines]):
        if width and continues(before, line, width):
            paragraphs[-1].append(line.strip())
        else:
            paragraphs.append([line.strip()])
    return map(Hyphenation(paragraphs).joined, paragraphs)


def continues(line: str, following: str, width: int) -> bool:
    start = following.lstrip()
    if not _is_full(line, following, width) or (_NEW_ITEM.match(start) and not line.rstrip()[-1].isalpha()):
        return False
    return not (line.rstrip()[-1] in ".:;" and _NUMBERED.match(start))


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would hardly have fitted on the line."""
    words = following.split(maxsplit=1)
    return bool(words and line.strip()) and len(line.rstrip()) + 1 + len(words[0]) > 0.9 * width
