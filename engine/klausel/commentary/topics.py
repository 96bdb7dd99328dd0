"""Tells which articles of the guide a text is about."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from klausel.commentary.guide import Article, load_articles
from klausel.commentary.postings import Floats, Postings
from klausel.commentary.terms import Analyser, find_words, listed, norm_term
from klausel.messages import Language

_NEAREST_WORDING = 0.5
"""The weight of an article's closest wording, beside 1 for the article as a whole."""
_GENERIC = 0.5
"""The weight of a word that any clause may use."""
_OTHER_TYPE = 0.5
"""What is left of the score of an article on another type of contract."""


class Topics:
    """The articles of one language, indexed."""

    def __init__(self, language: Language, articles: Sequence[Article]) -> None:
        self.articles = articles
        names = [find_words(" ".join((a.chapter.title, *a.terms))) for a in articles]
        wordings = [[find_words(wording) for wording in (a.chapter.title, *a.wordings)] for a in articles]
        prose = [find_words(a.chapter.text) for a in articles]
        self.analyser = Analyser(language, chain(*names, *prose, *chain(*wordings)))
        terms = self.analyser.terms
        # The words that name a topic count twice.
        self.counts = Postings.count(
            [*terms(chain(name, name, text, *own)), *map(norm_term, article.chapter.norms)]
            for article, name, text, own in zip(articles, names, prose, wordings, strict=True)
        )
        self._generic = Postings.count([[terms([word])[0] for word in listed("generic", language)]])
        self.names = self._vectors(Postings.count(map(terms, names)))
        self._wholes = self._vectors(self.counts)
        self._wordings = self._vectors(Postings.count(map(terms, chain(*wordings))))
        self._first_wordings = np.cumsum([0, *map(len, wordings)])[:-1]

    def scores(self, texts: Postings) -> Floats:
        """A row for each text and a column for each article."""
        vectors = self._vectors(texts)
        nearest: Floats = np.maximum.reduceat(self._wordings.match(vectors), self._first_wordings, axis=1)
        return self._wholes.match(vectors) + _NEAREST_WORDING * nearest

    def fit(self, contract_type: str | None) -> Floats:
        """For each article: 1 if it applies to the type, else less."""
        applies = [
            not contract_type or not a.contract_types or contract_type in a.contract_types for a in self.articles
        ]
        return np.where(applies, 1, _OTHER_TYPE).astype(np.float32)

    def _vectors(self, texts: Postings) -> Postings:
        # Both sides of a match carry the root, so that a term's rarity counts once.
        importance = np.sqrt(self.counts.rarity(texts.terms))
        importance[self._generic.frequency(texts.terms) > 0] *= _GENERIC
        return texts.unit_vectors(importance)


@cache
def guide_topics(language: Language) -> Topics:
    return Topics(language, load_articles(language))
