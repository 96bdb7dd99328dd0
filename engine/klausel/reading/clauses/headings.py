"""Tells headings from sentences."""

import re

from klausel.document import Paragraph
from klausel.reading.clauses.cues import cue

ADJECTIVE_AND_NOUN = re.compile(r"[a-zäöüß]{5,}e[rs]? [A-ZÄÖÜ][\w ,]{0,50}\w")
"""A heading that starts in lower case, as in "§ 9 salvatorische Klausel"."""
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
    ends_sentence = text[-1] in ",;" or (text[-1] in ".:" and text.count(" ") > 2 and not _is_capitalised(text))
    if is_emphasised(paragraph, text):
        fits = not (cue("verb").search(text) and text[-1] in ".:") and text[-1] not in ",;"
    else:
        starts = text.lstrip("„“\"'[")[:1].isupper() or bool(ADJECTIVE_AND_NOUN.fullmatch(text))
        fits = starts and not ends_sentence and text.count(" ") < 12 and not (is_prose(text) and text[-1] != "?")
    return text.rstrip(" .:") if fits else ""


def run_in_heading(text: str) -> str:
    """As in "Governing Law. This agreement ..."."""
    found = _RUN_IN.match(text)
    if not found or found[1].count(" ") > 9 or not found[1][0].isupper() or not _is_capitalised(found[1]):
        return ""
    heading = found[1]
    last = re.split(r"[ .-]", heading)[-1]
    ends_short = (
        (len(last) < 4 and last not in ("Law", "Use", "Tax", "Fee", "Pay"))
        or text[found.end()].isdigit()
        or text[found.end()].islower()
    )
    is_abbreviated = text[found.end(1)] == "." and ends_short and not heading.isupper()
    is_subject = heading.startswith(("Der ", "Die ", "Das ", "Herr", "Frau ", "Prof")) or heading.count(
        "("
    ) != heading.count(")")
    return "" if is_abbreviated or is_subject else heading


def _is_capitalised(text: str) -> bool:
    return all(word[0].isupper() or cue("small_word").fullmatch(word) for word in _WORD.findall(text))
