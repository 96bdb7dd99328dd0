"""A sparse matrix of texts by terms, in plain numpy: importing SciPy would take longer than a whole search."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.uint32]


@dataclass(frozen=True, slots=True, eq=False)
class Postings:
    """One entry for each term of each text, sorted by term."""

    size: int
    """The number of texts."""
    terms: Integers
    rows: Integers
    weights: Floats

    @staticmethod
    def count(texts: Iterable[Sequence[int]]) -> Postings:
        """Each weight is the number of times that the term occurs in the text."""
        listed = list(texts)
        terms = np.fromiter(chain.from_iterable(listed), np.uint64)
        rows = np.repeat(np.arange(len(listed), dtype=np.uint64), [len(text) for text in listed])
        keys, counts = np.unique(terms << 32 | rows, return_counts=True)
        return Postings(len(listed), (keys >> 32).astype(np.uint32), keys.astype(np.uint32), counts.astype(np.float32))

    @staticmethod
    def weigh(texts: Sequence[dict[int, float]]) -> Postings:
        terms = np.fromiter(chain.from_iterable(texts), np.uint32)
        rows = np.repeat(np.arange(len(texts), dtype=np.uint32), [len(text) for text in texts])
        weights = np.fromiter(chain.from_iterable(text.values() for text in texts), np.float32)
        return _sorted(len(texts), terms, rows, weights)

    @staticmethod
    def stack(parts: Sequence[Postings]) -> Postings:
        """The texts of all parts, one part after the other."""
        if len(parts) < 2:
            return parts[0] if parts else Postings.count([])
        starts = np.cumsum([0, *(part.size for part in parts)], dtype=np.uint32)
        return _sorted(
            int(starts[-1]),
            np.concatenate([part.terms for part in parts]),
            np.concatenate([part.rows + start for part, start in zip(parts, starts, strict=False)]),
            np.concatenate([part.weights for part in parts]),
        )

    def with_weights(self, weights: NDArray[np.floating]) -> Postings:
        return replace(self, weights=weights.astype(np.float32))

    def totals(self, values: Floats) -> Floats:
        """For each text, the sum of the values of its entries."""
        return np.bincount(self.rows, values, self.size).astype(np.float32)

    def frequency(self, terms: Integers) -> NDArray[np.intp]:
        """For each term, the number of texts that have it."""
        return self._find(terms)[1]

    def rarity(self, terms: Integers) -> Floats:
        """The inverse document frequency of each term."""
        return np.log((self.size + 1) / (self.frequency(terms) + 0.5)).astype(np.float32)

    def unit_vectors(self, importance: Floats) -> Postings:
        """Vectors of length 1, from the damped counts and the importance of each entry's term."""
        return self.with_weights((1 + np.log(self.weights)) * importance).normalised()

    def normalised(self) -> Postings:
        return self.with_weights(self.weights / np.sqrt(self.totals(self.weights * self.weights))[self.rows])

    def match(self, queries: Postings) -> Floats:
        """The dot product of each query (a row of the result) with each text (a column)."""
        first, found = self._find(queries.terms)
        entries = np.arange(found.sum()) + np.repeat(first - (found.cumsum() - found), found)
        cells = np.repeat(queries.rows.astype(np.intp) * self.size, found) + self.rows[entries]
        products = np.repeat(queries.weights, found) * self.weights[entries]
        sums = np.bincount(cells, products, queries.size * self.size)
        return sums.astype(np.float32).reshape(queries.size, self.size)

    def _find(self, terms: Integers) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        first = self.terms.searchsorted(terms)
        return first, self.terms.searchsorted(terms, "right") - first

    def to_bytes(self) -> bytes:
        return np.concatenate([self.terms, self.rows, self.weights.view(np.uint32)]).astype("<u4").tobytes()

    @staticmethod
    def from_bytes(size: int, data: bytes) -> Postings:
        terms, rows, weights = np.frombuffer(data, "<u4").reshape(3, -1)
        return Postings(size, terms, rows, weights.view("<f4"))


def _sorted(size: int, terms: Integers, rows: Integers, weights: Floats) -> Postings:
    order = terms.argsort(kind="stable")
    return Postings(size, terms[order], rows[order], weights[order])
