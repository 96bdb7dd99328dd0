"""What stands between two lines of a paragraph: a space, a hyphen that belongs to the word, or nothing."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from klausel.reading.characters import SOFT_HYPHEN
from klausel.reading.languages import languages_of
from klausel_resources import ROOT

_LETTERS = re.compile(r"[^\W\d_]+")
_WORDS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ADDRESS = re.compile(r"@|://|^\(?www\.")


class Joint(NamedTuple):
    drops_hyphen: bool
    space: bool


SPACE, DIRECT, SYLLABLE = Joint(False, True), Joint(False, False), Joint(True, False)


@cache
def _cues() -> dict[str, frozenset[str]]:
    cues = tomllib.loads((ROOT / "cues" / "hyphenation.toml").read_text("utf-8"))
    return {key: frozenset(words.split()) for key, words in cues.items()}


def is_conjunction(word: str) -> bool:
    return word in _cues()["conjunctions"]


class Hyphenation:
    """Decides by the way in which the document spells the word elsewhere, and failing that by rule."""

    def __init__(self, paragraphs: Iterable[list[str]]) -> None:
        self._paragraphs = list(paragraphs)

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        """Words, and neighbouring parts of hyphenated ones; but not the halves of words broken at a line's end."""
        text = re.sub(r"-\n\w+", "\0 ", " ".join("\n".join(lines) for lines in self._paragraphs).lower())
        words: set[str] = set()
        for word in _WORDS.findall(" ".join(token for token in set(text.split()) if not token.endswith("\0"))):
            parts = word.split("-")
            words.update(parts, map("-".join, pairwise(parts)))
        return frozenset(words)

    @cached_property
    def _breaks_words(self) -> bool:
        """Most English contracts are set without hyphenation, so that every hyphen is the author's."""
        halves = [
            _halves(line, following)
            for lines in self._paragraphs
            for line, following in pairwise(lines)
            if line.endswith("-")
        ]
        whole = sum(bool(head and tail) and (head + tail).lower() in self._vocabulary for head, tail in halves)
        return whole > 0.15 * len(halves)

    def joined(self, lines: list[str]) -> str:
        parts = []
        for line, following in pairwise(lines):
            joint = self.joint(line, following)
            parts.append(line[: len(line) - joint.drops_hyphen] + " " * joint.space)
        return "".join([*parts, lines[-1]])

    def joint(self, line: str, following: str) -> Joint:
        word = line.rpartition(" ")[2]
        if line.endswith(SOFT_HYPHEN) and following[0].islower() and not is_conjunction(following.split()[0]):
            return SYLLABLE
        if len(word) == 1 or word[-1] not in f"-{SOFT_HYPHEN}":
            in_range = word[-1] == "–" and word[-2:-1].isdigit() and following[0].isdigit()
            return DIRECT if in_range or (len(word) > 1 and word[-1] in "/@—") else SPACE
        if word[-2] in ",.-" and not word[-3:-2].isalpha():
            return SPACE  # 800,- EUR
        if word[-2] in "@/":
            return SYLLABLE
        head, tail = _halves(line, following)
        if not tail:
            return SPACE if following[0] in "(&" else DIRECT
        if head and f"{head}-{tail}".lower() in self._vocabulary:
            return DIRECT
        capitalised = tail[0].isupper() and not (head.isupper() and tail.isupper())
        if head and not capitalised and (head + tail).lower() in self._vocabulary:
            return SYLLABLE
        if is_conjunction(tail.lower()) and following[len(tail) : len(tail) + 1] in " ./":
            return SPACE
        if not head or capitalised or (word.startswith("-") and len(word) > 2 and tail[0].isupper()):
            return DIRECT
        return DIRECT if self._is_compound(word, head, tail, f"{line} {following}") else SYLLABLE

    def _is_compound(self, word: str, head: str, tail: str, context: str) -> bool:
        if len(head) == 1 or (head.isupper() and (tail.islower() or len(head) <= 3)):
            return True  # E-mail, EU-weit, IT-AG
        if _ADDRESS.search(word) or "@" in context.partition(word)[2].split()[0]:
            return not self._breaks_words
        if languages_of(context) == ["de"]:
            return False
        head, tail = head.lower(), tail.lower()
        known = len(head) > 2 and len(tail) > 3 and {head, tail} <= self._vocabulary
        prefix = head in _cues()["first_parts"] and (len(head) > 2 or tail in self._vocabulary)
        listed = prefix or tail in _cues()["last_parts"]
        return (
            known
            or listed
            or (not self._breaks_words and (head in self._vocabulary or tail in self._vocabulary or self._is_long))
        )

    @property
    def _is_long(self) -> bool:
        """Long enough for the lack of broken words to mean something."""
        return len(self._vocabulary) > 300


def _halves(line: str, following: str) -> tuple[str, str]:
    head, tail = _LETTERS.match(line[-2::-1]), _LETTERS.match(following)
    return head[0][::-1] if head else "", tail[0] if tail else ""
