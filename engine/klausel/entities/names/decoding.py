"""Chooses the likeliest sequence of tags among those that IOB2 allows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from klausel.entities.names.labels import TYPE_OF_CLASS, Mention, read_tags

_CERTAIN = -0.01


def tag_set(classes: Sequence[str]) -> list[str]:
    return ["O", *(f"{place}-{label}" for label in classes for place in "BI")]


class Decoder:
    def __init__(self, tags: Sequence[str]) -> None:
        self._tags = tags
        legal = [[not tag.startswith("I-") or before[2:] == tag[2:] for before in tags] for tag in tags]
        self._transitions = np.where(legal, 0, -np.inf).astype(np.float32)
        # Doubt between a city and a region is no doubt that a place is named.
        coarse = [(tag[0], TYPE_OF_CLASS.get(tag[2:], tag[2:])) for tag in tags]
        self._alike = np.array([[first == second for first in coarse] for second in coarse])

    def no_names(self, length: int) -> NDArray[np.float32]:
        """Scores that allow nothing but the tag O."""
        scores = np.full((length, len(self._tags)), -np.inf, dtype=np.float32)
        scores[:, 0] = 0
        return scores

    def mentions(self, scores: NDArray[np.float32]) -> list[Mention]:
        """The mentions, given each word's log-probability for each tag."""
        path = np.zeros(len(scores), dtype=np.intp)
        # Most words are plainly no part of a name; only the stretches between them need a search.
        edges = np.flatnonzero(np.diff(scores[:, 0] < _CERTAIN, prepend=False, append=False))
        for start, end in edges.reshape(-1, 2):
            path[start:end] = self._viterbi(scores[start:end])
        if not path.any():
            return []
        probabilities = (np.exp(scores) * self._alike[path]).sum(axis=1).clip(max=1)
        return read_tags([self._tags[index] for index in path.tolist()], probabilities.tolist())

    def _viterbi(self, scores: NDArray[np.float32]) -> list[int]:
        best = [self._transitions[:, 0] + scores[0]]
        for row in scores[1:]:
            best.append((self._transitions + best[-1]).max(axis=1) + row)
        path = [int(best.pop().argmax())]
        while best:
            path.append(int((self._transitions[path[-1]] + best.pop()).argmax()))
        return path[::-1]
