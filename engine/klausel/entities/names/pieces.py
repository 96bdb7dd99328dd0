"""Words as the network reads them: sub-word pieces, each with a mark for the word's shape."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tokenizers import Tokenizer

WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*|_+|\.{3,}|\S")
EDGE, INNER, MARK, LOWER, TITLE, UPPER, INITIAL, MIXED, CODE, DIGITS = range(10)
_LONGEST_NUMBER = 6
AFTER_HYPHEN = DIGITS + _LONGEST_NUMBER
"""Added to the shape of a compound's later parts."""
SHAPES = 2 * AFTER_HYPHEN
_SAME_MARKS = str.maketrans("„“”«»‟‚‘’`´–—−‑", '""""""\'\'\'\'\'----')

Piece = tuple[int, int]
"""A piece's number in the vocabulary, and its shape."""


@dataclass(frozen=True, slots=True)
class Encoding:
    pieces: list[Piece]
    starts: list[int]
    """The first piece of each word."""


class Encoder:
    """Ignores the spacing around punctuation, so that corpora with differing tokenisation read alike."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self.opening, self.closing = ((number, EDGE) for number in tokenizer.encode("").ids)
        self.word_pieces = lru_cache(maxsize=100_000)(self._word_pieces)

    def encode(self, words: Sequence[str]) -> Encoding:
        pieces, starts = [self.opening], []
        for word in words:
            starts.append(len(pieces))
            pieces += self.word_pieces(word)
        return Encoding([*pieces, self.closing], starts)

    def _word_pieces(self, word: str) -> list[Piece]:
        pieces: list[Piece] = []
        for atom in WORD.findall(unicodedata.normalize("NFC", word).translate(_SAME_MARKS))[:12]:
            first, *rest = atom.split("-") if atom != "-" else [atom]
            pieces += self._part_pieces(first, 0)
            for part in rest[-3:]:
                pieces += self._part_pieces(part, AFTER_HYPHEN)
        return pieces or [self.closing]

    def _part_pieces(self, part: str, offset: int) -> list[Piece]:
        shape = _shape(part)
        if shape == UPPER and len(part) > 3:
            # The vocabulary knows "Müller" but would spell out "MÜLLER"; the shape keeps the difference.
            part = part.capitalize()
        numbers = self._tokenizer.encode(part[:3] if shape == MARK else part[-60:], add_special_tokens=False).ids
        if shape == MARK or shape >= DIGITS:
            numbers = numbers[-1:]
        elif len(numbers) > 5:
            numbers = numbers[:2] + numbers[-3:]
        return [(number, INNER if index else shape + offset) for index, number in enumerate(numbers)]


def _shape(part: str) -> int:
    if part.isdigit():
        return DIGITS + min(len(part), _LONGEST_NUMBER) - 1
    if not part.isalpha():
        return CODE if part.isalnum() else MARK
    if part.isupper():
        return UPPER if len(part) > 1 else INITIAL
    return LOWER if part.islower() else TITLE if part.istitle() else MIXED
