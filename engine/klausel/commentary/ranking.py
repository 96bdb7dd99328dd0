"""The default ranking: the guide tells a clause's topic, and leads from there to statutes and books."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain
from operator import add

import numpy as np

from klausel.commentary.citations import FILE_NUMBER
from klausel.commentary.excerpts import sentences
from klausel.commentary.postings import Floats, Postings
from klausel.commentary.shelf import Shelf
from klausel.commentary.sources import Chapter, Query
from klausel.commentary.terms import find_words, norm_term
from klausel.commentary.topics import Topics

Terms = list[int]

_SHARED_WORDS = 0.2
"""The weight of the words that a chapter shares with the query, or with the name of the query's topic."""
_CITATION = 0.4
_NEXT_NORM = 0.8
"""The weight of a section, against that of the one named before it."""
_NEXT_NORM_OF_BOOK = 0.5
"""An overview that cites many sections in passing must not outrank what treats one of them."""
_SHARPNESS = 3
"""An article half as close as the best one leads an eighth as strongly."""
_LEAST_CLOSENESS = 0.08
"""A text is on a topic if the closest article's score, times the share of its familiar terms, reaches this.
Half of it is enough under a heading of a contract, whose clauses may be full of names."""
_LEAST_COVERAGE = 0.25
"""Off the guide's topics, a chapter must hold this much of the query."""
_LEAST_TERMS = 5
_MOST_SENTENCES = 30
"""Shorter sentences, and later ones, count only as part of the whole."""
_DATELINE = r"^[^\n,\d]{2,30}, (?:den |am )?\d\d?\. ?(?:\d\d?\.|\w+ ) ?\d{2,4}\b"
_NO_WORDS = re.compile(rf"{_DATELINE}|\bArt\.? ?(?=\d)|{FILE_NUMBER.pattern}", re.MULTILINE)


class GuidedRanker:
    def __init__(self, topics: Topics, shelf: Shelf) -> None:
        self.chapters = (*(article.chapter for article in topics.articles), *shelf.chapters)
        self._topics = topics
        self._formalities = Postings.count([topics.analyser.formalities])
        self._index = shelf.index
        self._treated = Postings.weigh([_by_rank(chapter) for chapter in shelf.chapters])
        named = Postings.weigh([_by_rank(article.chapter) for article in topics.articles])
        # Citing a section that many articles name tells little about the topic.
        self._named = named.with_weights(named.weights / np.sqrt(named.frequency(named.terms)))
        self._same_norms = self._treated.match(named)
        self._bridge = self._same_norms + _SHARED_WORDS * self._index.match(topics.names)
        self._in_book = np.array([chapter.kind == "book" for chapter in shelf.chapters], bool)
        numbers: dict[tuple[str, ...], int] = {}
        self._divisions = np.array([numbers.setdefault((c.source, *c.path), len(numbers)) for c in shelf.chapters], int)
        self._fit = cache(topics.fit)
        self._shelf_fit = cache(self._fit_of_divisions)

    def scores(self, queries: Sequence[Query]) -> Floats:
        terms = self._topics.analyser.terms
        parts = [self._sentences(query) for query in queries]
        headings = [terms(find_words(query.heading)) for query in queries]
        own = [[*chain(*part), *map(norm_term, query.norms or ())] for part, query in zip(parts, queries, strict=True)]
        texts = Postings.count(map(add, own, headings))
        subject, familiar = self._shares(Postings.count(own), queries)
        articles = self._with_sentences(self._topics.scores(texts), parts, headings)
        articles *= np.array([self._fit(query.contract_type) for query in queries])
        closest = articles.max(axis=1, initial=0)
        context = np.array([bool(query.heading) + bool(query.contract_type) for query in queries])
        on_topic = closest * familiar * (1 + context / 2) >= _LEAST_CLOSENESS
        articles[~on_topic] = 0
        cited = Postings.count([*map(norm_term, query.norms or ())] for query in queries)
        cited = cited.with_weights(np.full_like(cited.weights, _CITATION))
        guide: Floats = articles + self._named.match(cited)
        if not self._index.size:
            return guide

        vectors = texts.unit_vectors(self._index.rarity(texts.terms))
        shared = self._index.match(vectors)
        covered = subject * shared.max(axis=1) > _LEAST_COVERAGE * vectors.totals(vectors.weights)
        shared *= np.array([self._shelf_fit(query.contract_type) for query in queries])
        shared[~(on_topic | covered)] = 0
        # The articles share out the score of the closest, which keeps guide and shelf on one scale.
        leads = articles**_SHARPNESS
        leads *= (closest / leads.sum(axis=1).clip(min=1e-9))[:, None]
        return np.hstack([guide, leads @ self._bridge + _SHARED_WORDS * shared + self._treated.match(cited)])

    def _sentences(self, query: Query) -> list[Terms]:
        analyser = self._topics.analyser
        return [analyser.terms(find_words(s)) for s in sentences(_NO_WORDS.sub("", query.text), analyser.language)]

    def _with_sentences(self, wholes: Floats, parts: list[list[Terms]], headings: list[Terms]) -> Floats:
        """A clause may treat several topics, so each article's closest sentence counts as much as the whole."""
        asked = [
            (row, sentence + headings[row])
            for row, own in enumerate(parts)
            for sentence in own[:_MOST_SENTENCES]
            if len(own) > 1 and len(sentence) >= _LEAST_TERMS
        ]
        best = wholes.copy()
        for (row, _), scores in zip(asked, self._topics.scores(Postings.count(t for _, t in asked)), strict=True):
            np.maximum(best[row], scores, out=best[row])
        return (wholes + best) / 2

    def _shares(self, texts: Postings, queries: Sequence[Query]) -> tuple[Floats, Floats]:
        """The share of each text's terms that are no formality, and of those that the guide knows besides.

        Both are low for a signature block; the second also for an address, or for talk about other things.
        """
        # Who looks up a single word means it, even if it is "Unterschrift".
        looked_up = np.array([query.text.isalpha() and not query.heading for query in queries])
        subject = looked_up[texts.rows] | (self._formalities.frequency(texts.terms) == 0)
        familiar = subject & (self._topics.counts.frequency(texts.terms) > 0)
        sizes = texts.totals(texts.weights).clip(min=1)
        return texts.totals(texts.weights * subject) / sizes, texts.totals(texts.weights * familiar) / sizes

    def _fit_of_divisions(self, contract_type: str | None) -> Floats:
        """A division of a law suits a type of contract as well as the articles that name any of its sections."""
        fit = self._fit(contract_type)
        named = self._same_norms[fit == 1].any(axis=0)
        suits = self._in_book | (np.bincount(self._divisions, named)[self._divisions] > 0)
        return np.where(suits, 1, fit.min(initial=1)).astype(np.float32)


def _by_rank(chapter: Chapter) -> dict[int, float]:
    """The section itself comes before what books say on it."""
    first, further = (_NEXT_NORM, _NEXT_NORM_OF_BOOK) if chapter.kind == "book" else (1, _NEXT_NORM)
    sections = {norm_term(norm): first * further**rank for rank, norm in enumerate(chapter.norms)}
    return sections | {norm_term(number): 1 for number in FILE_NUMBER.findall(" ".join(chapter.decisions))}
