"""Tells which articles of the guide a clause is about."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from klausel.commentary.guide import Article, load_articles
from klausel.commentary.postings import Floats, Postings
from klausel.commentary.terms import Analyser, find_words, term
from klausel.messages import Language

WORDING = 0.35
HEADING = 0.2
OTHER_TYPE = 0.5
ANY_TYPE = 0.9
NAME_REPEATS = 3
PROSE = 0.5


class Topics:
    def __init__(self, language: Language, articles: Sequence[Article]) -> None:
        self.articles = articles
        names = [find_words(" ".join((a.chapter.title, *a.terms))) for a in articles]
        wordings = [[find_words(wording) for wording in (a.chapter.title, *a.wordings)] for a in articles]
        prose = [find_words(a.chapter.text) for a in articles]
        self.analyser = Analyser(language, set().union(*names, *prose, *(w for own in wordings for w in own)))
        terms = self.analyser.terms
        self._counts = Postings.count(
            [
                *terms(name) * NAME_REPEATS,
                *(t for w in own for t in terms(w)),
                *terms(text),
                *map(term, a.chapter.norms),
            ]
            for name, own, text, a in zip(names, wordings, prose, articles, strict=True)
        )
        self._profiles = self._counts.unit_vectors(self._counts)
        self._names = Postings.count(map(terms, names)).unit_vectors(self._counts)
        self._wordings = Postings.count(terms(w) for own in wordings for w in own).unit_vectors(self._counts)
        self._first_wordings = np.cumsum([0, *map(len, wordings)])[:-1]

    def scores(self, texts: Postings, headings: Postings, types: Sequence[str | None]) -> Floats:
        texts, headings = texts.unit_vectors(self._counts), headings.unit_vectors(self._counts)
        nearest = np.maximum.reduceat(self._wordings.match(texts), self._first_wordings, axis=1)
        scores = self._profiles.match(texts) + WORDING * nearest + HEADING * self._names.match(headings)
        fits = {kind: self.fit(kind) for kind in set(types)}
        return scores * np.array([fits[kind] for kind in types])

    def fit(self, contract_type: str | None) -> Floats:
        return np.array(
            [
                1
                if contract_type in (None, "other", *a.contract_types)
                else OTHER_TYPE
                if a.contract_types
                else ANY_TYPE
                for a in self.articles
            ],
            np.float32,
        )


@cache
def guide_topics(language: Language) -> Topics:
    return Topics(language, load_articles(language))
