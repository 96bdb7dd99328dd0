"""Turns template and contract into tokens that compare equal whatever the layout."""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from klausel.document import Document, Paragraph, Span
from klausel.entities.cues import meanings
from klausel.templates.marks import TICK, TICKED, written_marks
from klausel.templates.template import Template

# Keys that no word has.
BREAK, NUMBER, BLANK, FILLER = "\n", "\1", "\2", "\3"
BOXES = ("☐", "☒")

_ENDING = r"\((?:innen|in|en|[enrs])\)|/(?:innen|in|r)\b"
"""As in "Jahr(e)" or "Mieter/in", which filling may settle either way."""
_TOKEN = re.compile(rf"(?P<box>{TICK})|(?:(?<![\w)])(?<![\d.] )-)?\d+(?:[.,]\d+)*|[^\W\d_]+(?:{_ENDING})?|[^\s\0]")
_NUMBER = re.compile(
    r"(?:(?:§|Art\.?|Artikel|Article|Section|Clause|Ziffer|Ziff\.|Nr\.|Teil|Abschnitt) ?(?:\d{1,3}[a-z]?|[IVX]+)\.?"
    r"|\(?(?:\d{1,3}[a-z]?|[a-zA-Z]{1,2}|[ivx]{1,5})\.?\)|[1-9]\d?(?:\.[1-9]\d?){0,4}\.?|[1-9]\d\d\.|[IVX]+\.|[A-Za-z]\."
    r"|[•▪■●◦·*–-])(?=\s|$)"
)
_SPELLINGS = str.maketrans({**dict.fromkeys("„“”«»‚‘’‹›'´`", '"'), **dict.fromkeys("–—−‒", "-")})
_LOOKALIKES = str.maketrans("il1|!0$§5", "llllloSSS")


class Token(NamedTuple):
    key: str
    start: int
    end: int
    paragraph: int


@dataclass(frozen=True, slots=True)
class Tokens:
    """Each paragraph ends in a `BREAK`."""

    document: Document
    tokens: list[Token]
    keys: list[str]
    paragraphs: list[range]
    scanned: bool
    """Whether either document was read by OCR, so that letters which look alike have one key."""

    def text(self, indices: Sequence[int]) -> str:
        return self.document.text[self.tokens[indices[0]].start : self.tokens[indices[-1]].end] if indices else ""

    def paragraph(self, index: int) -> Paragraph:
        return self.document.paragraphs[self.tokens[index].paragraph]

    def is_dotted(self, index: int) -> bool:
        return self.keys[index] == BLANK and self.text([index]).endswith((".", "…"))

    def words(self, indices: Sequence[int]) -> list[str]:
        return [key for index in indices if (key := self.keys[index]).isalnum() or key[-1].isdigit()]


def tokenise(template: Template, contract: Document) -> tuple[Tokens, Tokens]:
    """A blank of the template is one token, and so is one that the contract has left open."""
    form = template.document
    fixed = [Token(BLANK, blank.start, blank.end, 0) for blank in template.blanks]
    shown = {form.text[blank.start : blank.end] for blank in template.blanks}
    marks = written_marks(contract.text)
    unfilled = [
        Span(mark.start, mark.end)
        for mark in marks
        if mark.kind == "text" and (not mark.placeholder or contract.text[mark.start : mark.end] in shown)
    ]
    unfilled += [Span(c.start, c.end) for c in contract.controls if c.kind == "text" and not c.filled]
    scanned = any(notice.kind == "ocr" for notice in (*form.notices, *contract.notices))
    ours = list(_scan(form, fixed, (*form.struck, *template.directives), scanned))
    hidden = (*contract.struck, *(Span(mark.start, mark.end) for mark in marks if mark.kind == "instruction"))
    theirs = list(_scan(contract, [Token(FILLER, s.start, s.end, 0) for s in unfilled], hidden, scanned))
    open_ended = sorted({token.key for token in (*ours, *theirs) if len(token.key) > 1 and {"(", "/"} & {*token.key}})
    stems = {word: re.split("[(/]", key)[0] for key in open_ended for word in (key, re.sub("[(/)]", "", key))}
    ours, theirs = ([t._replace(key=stems[t.key]) if t.key in stems else t for t in side] for side in (ours, theirs))
    known_to_us, known_to_them = {token.key for token in ours}, {token.key for token in theirs}
    return _indexed(form, _rejoined(ours, known_to_them), scanned), _indexed(
        contract, _rejoined(theirs, known_to_us), scanned
    )


def _scan(document: Document, fixed: list[Token], hidden: Sequence[Span], scanned: bool) -> Iterator[Token]:
    characters = list(document.text)
    for span in (*hidden, *(Span(token.start, token.end) for token in fixed)):
        characters[span.start : span.end] = "\0" * (span.end - span.start)
    text = "".join(characters)
    pending = sorted(fixed, key=lambda token: (token.start, token.end), reverse=True)
    for index, paragraph in enumerate(document.paragraphs):
        start = paragraph.start
        tokens: list[Token] = []
        while pending and pending[-1].start <= paragraph.end:
            token = pending.pop()
            if not tokens or tokens[-1].end <= token.start:
                tokens.append(token._replace(paragraph=index))
        if paragraph.style == "contents":
            continue
        while (number := _NUMBER.match(text, start, paragraph.end)) and _may_number(text, number, paragraph.end):
            if start == paragraph.start:
                tokens.append(Token(NUMBER, start, number.end(), index))
            elif number[0].endswith(")"):
                tokens[-1] = tokens[-1]._replace(end=number.end())
            else:
                break
            start = number.end() + 1
        for found in _TOKEN.finditer(text, start, paragraph.end):
            key = BOXES[bool(TICKED.search(found[0]))] if found["box"] else key_of(found[0], scanned)
            tokens.append(Token(key, found.start(), found.end(), index))
        if tokens:
            yield from sorted(tokens, key=lambda token: token.start)
            yield Token(BREAK, paragraph.end, paragraph.end, index)


def _may_number(text: str, number: re.Match[str], end: int) -> bool:
    """Not the day of a date, and not a figure that stands alone."""
    following = text[number.end() : min(number.end() + 12, end)].split()
    if not following:
        return not number[0][-1].isdigit() or not number[0][0].isdigit()
    return following[0].casefold().rstrip(".") not in meanings("dates", "months")


def key_of(text: str, scanned: bool) -> str:
    key = text.casefold().translate(_SPELLINGS)
    if scanned and not key.lstrip("-")[:1].isdigit():
        bare = "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))
        return bare.replace("rn", "m").translate(_LOOKALIKES) or key
    return key


def _rejoined(tokens: list[Token], vocabulary: Set[str]) -> list[Token]:
    """Mends words that a hyphen or a line end has split, going by the words of the other document."""
    joined: list[Token] = []
    for token in tokens:
        back = 1
        while back < min(len(joined), 4) and joined[-back].key in ("-", BREAK):
            back += 1
        if joined and token.key.isalpha() and (first := joined[-back]).key.isalpha():
            apart = first.key in vocabulary and token.key in vocabulary
            if not apart and first.key + token.key in vocabulary and (back > 1 or first.key not in vocabulary):
                joined[-back:] = [first._replace(key=first.key + token.key, end=token.end)]
                continue
        joined.append(token)
    return joined


def _indexed(document: Document, tokens: list[Token], scanned: bool) -> Tokens:
    ends = [index + 1 for index, token in enumerate(tokens) if token.key == BREAK]
    paragraphs = [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]
    return Tokens(document, tokens, [token.key for token in tokens], paragraphs, scanned)
