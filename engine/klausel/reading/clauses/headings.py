"""Tells headings from sentences."""

import re

from klausel.document import Paragraph
from klausel.reading.clauses.cues import cue

_LONGEST = 120
_RUN_IN = re.compile(r"(.{3,90}?)(?:[.:]\s|\t|\s[–—-]\s)(?=\S)")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")


def is_prose(text: str) -> bool:
    if len(text) > _LONGEST:
        return True
    return " " in text and (bool(cue("verb").search(text)) or (text[-1] in ".;" and not _is_capitalised(text)))


def is_emphasised(paragraph: Paragraph, text: str) -> bool:
    return paragraph.style in ("heading", "title") or paragraph.bold or paragraph.centred or text.isupper()


def whole_heading(paragraph: Paragraph, text: str) -> str:
    """The text as a heading, or "" if it does not read as one."""
    if not text or len(text) > _LONGEST or not _WORD.search(text):
        return ""
    ends_sentence = text[-1] in ".,;" and not (text[-1] == "." and _is_capitalised(text))
    if is_emphasised(paragraph, text):
        fits = not (cue("verb").search(text) and (ends_sentence or text[-1] == ":")) and text[-1] not in ",;"
    else:
        starts = text.lstrip("„“\"'[")[:1].isupper()
        fits = starts and not ends_sentence and text.count(" ") < 12 and not (is_prose(text) and text[-1] != "?")
    return text.rstrip(" .:") if fits else ""


def run_in_heading(text: str) -> str:
    """As in "Governing Law. This agreement ..."."""
    found = _RUN_IN.match(text)
    if not found or found[1].count(" ") > 9 or not found[1][0].isupper() or not _is_capitalised(found[1]):
        return ""
    last = found[1].rsplit(maxsplit=1)[-1]
    is_abbreviated = text[found.end(1)] == "." and (
        len(last) < 3 or last in ("Mrs", "Prof", "Inc", "Ltd") or last.isdigit()
    )
    return "" if is_abbreviated else found[1]


def _is_capitalised(text: str) -> bool:
    return all(word[0].isupper() or cue("small_word").fullmatch(word) for word in _WORD.findall(text))
