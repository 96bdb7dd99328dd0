"""Turns sentences into batches of pieces, with the tags that each piece may have.

A mention's label may leave its class open, as in "LD|ST", or be UNKNOWN. That lets one network learn from corpora
with differing classes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from klausel.entities.names.neural import WINDOW
from klausel.entities.names.pieces import INNER, Encoder
from klausel.training.conll import UNKNOWN, Sentence

_PIECES_PER_BATCH = 1024
_LENGTH_STEP = 4
_IGNORED = f"I-{UNKNOWN}"

_Row = list[tuple[int, int, int]]


@dataclass(frozen=True, slots=True, eq=False)
class Batch:
    pieces: NDArray[np.int64]
    shapes: NDArray[np.int64]
    allowed: NDArray[np.bool_]
    """For each piece and tag, whether the tag would be right."""

    def without_classes(self) -> "Batch":
        """With two tags only: no name, and name."""
        return Batch(self.pieces, self.shapes, np.stack([self.allowed[..., 0], self.allowed[..., 1:].any(-1)], -1))


def batches(sentences: Sequence[Sentence], encoder: Encoder, tags: Sequence[str], random: Random) -> list[Batch]:
    """Shuffled batches of sentences that are nearly equal in length, so that padding needs no mask."""
    numbers: dict[str, int] = {_IGNORED: 0}
    by_length: defaultdict[int, list[_Row]] = defaultdict(list)
    for sentence in random.sample(sentences, len(sentences)):
        for row in _rows(sentence, encoder, numbers):
            step = _LENGTH_STEP * (1 + len(row) // 80)
            row += [(*encoder.closing, 0)] * min(-len(row) % step, WINDOW - len(row))
            by_length[len(row)].append(row)
    allowed = np.array([[_allows(given, tag) for tag in tags] for given in numbers])
    result = []
    for length, rows in by_length.items():
        size = _PIECES_PER_BATCH // length
        for start in range(0, len(rows), size):
            block = np.array(rows[start : start + size], dtype=np.int64)
            result.append(Batch(block[..., 0], block[..., 1], allowed[block[..., 2]]))
    random.shuffle(result)
    return result


def _rows(sentence: Sentence, encoder: Encoder, numbers: dict[str, int]) -> Iterator[_Row]:
    pieces = []
    for word, tag in zip(sentence.words, sentence.tags, strict=True):
        for index, (piece, shape) in enumerate(encoder.word_pieces(word)):
            given = _IGNORED if shape == INNER else f"I{tag[1:]}" if index and tag != "O" else tag
            pieces.append((piece, shape, numbers.setdefault(given, len(numbers))))
    for start in range(0, len(pieces), WINDOW - 2):
        yield [(*encoder.opening, 0), *pieces[start : start + WINDOW - 2], (*encoder.closing, 0)]


def _allows(given: str, tag: str) -> bool:
    classes = given[2:].split("|")
    if "O" in classes:
        return tag == "O" or tag[2:] in classes
    return classes == [UNKNOWN] or (given[0] == tag[0] and tag[2:] in classes)
