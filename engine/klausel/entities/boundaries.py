"""Cuts what a model took for a name to the name itself, and drops what is none."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from klausel.document import Document, Span
from klausel.entities.cues import either, words
from klausel.entities.roles import RETIRED, TITLES, is_generic, is_role
from klausel.entities.rules.organisations import LEGAL_FORM
from klausel.entities.scanner import pattern
from klausel.report import Citation, Entity

_ARTICLE = rf"(?i:{either(words('parties', 'articles'))}) "
_OPENING = r"[\s\"'„“”‚‘«»(),;:.*_#-]+"
_CLOSING = r"(?:[\s\"'“”‘’«»(,;:*_!?-]|(?<=[\"“”«»])\.|['’]s\b|\b(?:und|and|of|in)\b)+\Z"
_BLANK = re.compile(r"\[[^\[\]\n]{1,120}\]|\{+[^{}\n]{1,120}\}+|<+[^<>\n]{1,80}>+|«\w+»|_{3,}|\b[Xx]{3,}\b")
_LAW = re.compile(
    r"(?i)\w(?:gesetz|verordnung|konvention|übereinkommen)|tarifvertr\w+ \w| (?:act|convention|directive)\b"
)
_LETTER_SPACED = re.compile(r"(?:\w +){4,}\w")
_SURE_OF_LAW = 0.8


def blanks(document: Document) -> list[Span]:
    """Where a template asks for something: "[Name des Mieters]" is no name."""
    prompts = [Span(c.start, c.end) for c in document.controls if c.kind == "text" and not c.filled]
    return prompts + [Span(*match.span()) for match in _BLANK.finditer(document.text)]


def tidied(names: Iterable[Entity], text: str) -> Iterator[Entity]:
    """The names without articles, titles, roles and punctuation around them."""
    for name in names:
        start, end = _trimmed(text, name)
        written = text[start:end]
        if "\n" in written or not _is_name(written, name):
            continue
        value = (Citation(written),) if name.type == "REF" else name.value
        yield replace(name, start=start, end=end, text=written, value=value)


def _trimmed(text: str, name: Entity) -> tuple[int, int]:
    start, end = name.start, name.end
    prefix = rf"{_OPENING}|{_ARTICLE}|{TITLES if name.type == 'PER' else '(?:Firma|Fa[.]) '}"
    # A model may cut "Pfarrer i. R." anywhere, so this looks a little beyond the name.
    retired = name.type == "PER" and pattern(RETIRED).search(text, max(0, start - 3), end + 6)
    if retired and len(text[start : retired.start()].split()) < 2:
        start = min(retired.end(), end)
    while start < end:
        word = pattern(r"(\w+):? ").match(text, start, end)
        # "Service Center GmbH" begins with a role word; "Vermieterin Nordlicht GmbH" is introduced by one.
        role = word and is_role(word[1]) and (name.type == "PER" or word[1].endswith("in") or ":" in word[0])
        lead = word if role else pattern(prefix).match(text, start, end)
        if not lead or (name.type == "LOC" and lead[0] == "An "):
            break
        start = lead.end()
    if tail := pattern(_CLOSING).search(text, max(start, end - 10), end):
        end = tail.start()
    if name.type == "PER" and (last := re.search(r"[ ,]+(\w+)$", text[start:end])) and is_role(last[1]):
        end = start + last.start()
    if text.count("(", start, end) != text.count(")", start, end):
        opened = text.rfind("(", start, end)
        end = end + 1 if opened > 0 and text[end : end + 1] == ")" else opened if opened > 0 else end - 1
        end = start + len(text[start:end].rstrip())
    if text[end - 1 : end] == "." and not re.search(
        r"\b(?:\w|Co|Inc|Ltd|Corp|Jr|Sr|\w*[sS]tr)\.$", text[start:end], re.I
    ):
        end -= 1
    return start, end


def _is_name(written: str, name: Entity) -> bool:
    if sum(map(str.isalpha, written)) < 2 or (written.islower() and name.type in ("PER", "LOC")):
        return False
    if _LETTER_SPACED.fullmatch(written) and name.type != "PER":
        return False
    if name.type == "REF":
        return name.confidence >= _SURE_OF_LAW and bool(_LAW.search(written))
    if pattern(LEGAL_FORM).fullmatch(written) or pattern(TITLES).fullmatch(written + " "):
        return False
    parts = written.split()
    return not (all(map(is_role, parts)) or (len(parts) == 1 and is_generic(written)))
