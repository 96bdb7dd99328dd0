"""Picks the sentences of a chapter that match a query best."""

import textwrap
from collections import defaultdict

from klausel.commentary.terms import Analyser, find_words
from klausel.entities.tokens import split_sentences
from klausel.messages import Language

MOST_CHARACTERS = 420
_RUNNER_UP = 0.5
"""The share of the best sentence's score that a second one needs."""


def sentences(text: str, language: Language) -> list[str]:
    return [line[span.start : span.end] for line in text.split("\n") for span in split_sentences(line, language)]


class Excerpts:
    """The sentences of one chapter."""

    def __init__(self, text: str, analyser: Analyser) -> None:
        self._analyser = analyser
        self._sentences = sentences(text, analyser.language)
        self._places: dict[int, list[int]] = defaultdict(list)
        for place, sentence in enumerate(self._sentences):
            for term in set(analyser.terms(find_words(sentence))):
                self._places[term].append(place)

    def best(self, terms: set[int]) -> str:
        """One or two sentences in the chapter's order. A term counts the less, the more sentences have it."""
        scores = [0] * len(self._sentences)
        for term in self._places.keys() & terms:
            places = self._places[term]
            # Whole numbers add up alike in any order.
            weight = 840 // (len(places) + 1) + 1
            for place in places:
                scores[place] += weight
        chosen = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)[:2]
        if len(chosen) == 2 and scores[chosen[1]] > _RUNNER_UP * scores[chosen[0]]:
            first, second = sorted(chosen)
            both = (" " if second == first + 1 else " … ").join((self._sentences[first], self._sentences[second]))
            if len(both) <= MOST_CHARACTERS:
                return both
        return self._shortened(self._sentences[chosen[0]], terms) if chosen else ""

    def _shortened(self, sentence: str, terms: set[int]) -> str:
        if len(sentence) <= MOST_CHARACTERS:
            return sentence
        pieces = textwrap.wrap(sentence, MOST_CHARACTERS - 4, break_on_hyphens=False)
        best = max(pieces, key=lambda piece: len(terms.intersection(self._analyser.terms(find_words(piece)))))
        return ("" if best is pieces[0] else "… ") + best + ("" if best is pieces[-1] else " …")
