"""Runs rules over a text: from left to right, and at each place the longest match wins.

A rule is tried only at the words that can begin it, and its patterns are compiled when first needed.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from klausel.document import Document, Paragraph
from klausel.messages import Language
from klausel.report import Entity, EntityType, Value

LETTER = r"[^\W\d_]"

_WORD = re.compile(rf"{LETTER}+|\d+|[§€$£₹+(@]")
_ENDLESS_WORD = re.compile(r"\b\w[\w-]{200,}")
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")


@cache
def pattern(source: str) -> re.Pattern[str]:
    """In `source`, a space stands for up to three spaces or tabs, and `\\x20` for exactly one."""
    return re.compile(re.sub(r" (\?)?", lambda gap: r"[ \t]{0,3}" if gap[1] else r"[ \t]{1,3}", source))


def plain_text(document: Document) -> str:
    """The text with one kind of space and dash, and line feeds for what is struck out. Offsets stay the same."""
    pieces, done = [], 0
    for span in sorted(document.struck, key=lambda span: span.start):
        start, end = max(done, span.start), max(done, span.end)
        pieces += [document.text[done:start], "\n" * (end - start)]
        done = end
    text = flattened("".join([*pieces, document.text[done:]]))
    # No entity is this long a word, and rules would read it again from each of its parts.
    return _ENDLESS_WORD.sub(lambda word: "\n" * len(word[0]), text)


def paragraph_at(document: Document, position: int) -> Paragraph:
    return document.paragraphs[bisect_right(document.paragraphs, position, key=lambda paragraph: paragraph.start) - 1]


def flattened(text: str) -> str:
    return _DASHES.sub("-", _ODD_SPACES.sub(" ", text))


@dataclass(frozen=True)
class Source:
    """A plain text, read as one language."""

    text: str
    language: Language

    def at(self, start: int, source: str) -> re.Match[str] | None:
        return pattern(source).match(self.text, start)

    def before(self, end: int, source: str, reach: int = 40) -> re.Match[str] | None:
        """The match that ends at `end`, spaces aside."""
        return pattern(rf"(?:{source}) ?\Z").search(self.text, max(0, end - reach), end)

    def starts_line(self, start: int) -> bool:
        return start == 0 or self.text[start - 1] == "\n"

    def entity(self, start: int, end: int, type: EntityType, subtype: str | None, value: Value) -> Entity:
        return Entity(start, end, self.text[start:end], type, subtype, value)

    @cached_property
    def month_first(self) -> bool | None:
        """Whether 03/04/2025 is in March, judged by the text's other dates; None if they do not tell."""
        if self.language == "de":
            return False
        american = re.search(r"\b(?:0?\d|1[0-2])/(?:1[3-9]|[23]\d)/\d\d|[a-z] \d\d?(?:st|nd|rd|th)?, \d{4}", self.text)
        british = re.search(r"\b(?:1[3-9]|[23]\d)/(?:0?\d|1[0-2])/\d\d|\b\d\d? [A-Z][a-z]{2,8} \d{4}", self.text)
        return None if bool(american) == bool(british) else bool(american)


@dataclass(frozen=True, slots=True)
class Rule:
    first: str
    """A pattern for the run of letters, run of digits or sign at which the rule is tried."""
    read: Callable[[Source, int], Entity | None]


def scan(document: Document, text: str, rules: Sequence[Rule]) -> list[Entity]:
    """What the rules find in the document's plain text, in order and without overlaps."""
    sources = {"de": Source(text, "de"), "en": Source(text, "en")}
    tests = [(pattern(rule.first).fullmatch, rule) for rule in rules]
    rules_at: dict[str, list[Rule]] = {}
    found: list[Entity] = []
    done = 0
    for paragraph in document.paragraphs:
        source = sources[paragraph.language]
        for word in _WORD.finditer(text, paragraph.start, paragraph.end):
            fitting = rules_at.get(word[0])
            if fitting is None:
                fitting = rules_at[word[0]] = [rule for fits, rule in tests if fits(word[0])]
            if not fitting or word.start() < done:
                continue
            hits = [hit for rule in fitting if (hit := rule.read(source, word.start()))]
            if not hits:
                continue
            longest = max(hits, key=lambda hit: hit.end)
            # Some rules reach back from their word, as an e-mail address does from its @.
            while found and found[-1].end > longest.start:
                found.pop()
            found.append(longest)
            done = longest.end
    return found
