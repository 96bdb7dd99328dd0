"""Answers queries from the guide and the user's sources."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Protocol

import numpy as np

from klausel.commentary.citations import FILE_NUMBER, bare_section, cited_sections, typed_section
from klausel.commentary.excerpts import Excerpts
from klausel.commentary.postings import Floats
from klausel.commentary.ranking import GuidedRanker
from klausel.commentary.shelf import Shelf
from klausel.commentary.sources import Chapter, Method, Query
from klausel.commentary.terms import find_words
from klausel.commentary.topics import guide_topics
from klausel.messages import Language
from klausel.reading import from_text
from klausel.report import Passage

Ranked = list[tuple[Chapter, float]]

_LANGUAGES: tuple[Language, ...] = ("de", "en")
_BATCH = 64
_LEAST_SHARE = 0.25
"""A passage with less of the best one's score is noise beside it."""


class Ranker(Protocol):
    @property
    def chapters(self) -> Sequence[Chapter]:
        """Those of the shelf come last."""

    def scores(self, queries: Sequence[Query]) -> Floats:
        """A row for each query and a column for each chapter; 0 or less where they are not related."""


class Library:
    """The guide and a shelf. With `shelf_only`, the guide still leads to passages but is not listed itself."""

    def __init__(self, shelf: Shelf | None = None, method: Method = "default", *, shelf_only: bool = False) -> None:
        self.shelf = shelf or Shelf.of([])
        self._method = method
        self._shelf_only = shelf_only
        self._ranker = cache(self._build_ranker)
        self._excerpts = cache(Excerpts)

    def search(self, query: Query, top: int = 5) -> list[Passage]:
        """The best passages first; none where nothing is related."""
        return self._passages(*self._rank(query, top))

    def search_all(self, queries: Sequence[Query], top: int = 5) -> list[list[Passage]]:
        """Much faster than one search after the other. Each query is looked up in one language only."""
        complete = [_completed(query) for query in queries]
        found: dict[Query, list[Passage]] = {}
        for language in _LANGUAGES:
            if own := list(dict.fromkeys(query for query in complete if query.language == language)):
                for query, ranked in zip(own, self._best(own, language, top), strict=True):
                    found[query] = self._passages(query, ranked)
        return [found[query] for query in complete]

    def rank(self, query: Query, top: int) -> Ranked:
        """The order of `search`, without excerpts but with its weak tail."""
        return self._rank(query, top)[1]

    def size(self, query: Query) -> int:
        """The number of chapters that the query is compared with."""
        articles = () if self._shelf_only else guide_topics(_completed(query).language or "de").articles
        return len(articles) + len(self.shelf.chapters)

    def read(self, chapter_id: str) -> Chapter | None:
        """An article, a book's chapter or a section such as "BGB 551", if the library has it."""
        articles = (article.chapter for language in _LANGUAGES for article in guide_topics(language).articles)
        return self._shelved.get(chapter_id) or next((c for c in articles if c.id == chapter_id), None)

    @cached_property
    def _shelved(self) -> dict[str, Chapter]:
        return {chapter.id: chapter for chapter in self.shelf.chapters}

    def _rank(self, query: Query, top: int) -> tuple[Query, Ranked]:
        complete = _completed(query)
        # Within a contract, "§ 5" is one of its own clauses.
        if not complete.norms and not query.contract_type:
            chapters = self._ranker(complete.language or "de").chapters
            complete = replace(complete, norms=bare_section(complete.text, (n for c in chapters for n in c.norms)))
        [ranked] = self._best([complete], complete.language or "de", top)
        # A few words without a sign of their language pass for German.
        if not ranked and query.language is None and complete.language == "de" and len(query.text.split()) <= 3:
            return self._rank(replace(complete, language="en"), top)
        return complete, ranked

    def _best(self, queries: Sequence[Query], language: Language, top: int) -> Iterator[Ranked]:
        ranker = self._ranker(language)
        chapters = self.shelf.chapters if self._shelf_only else ranker.chapters
        for start in range(0, len(queries), _BATCH):
            for scores in ranker.scores(queries[start : start + _BATCH])[:, len(ranker.chapters) - len(chapters) :]:
                least = np.partition(scores, -top)[-top] if 0 < top < len(scores) else 0
                related = np.flatnonzero(scores >= max(least, 1e-9))
                best = related[np.argsort(-scores[related], kind="stable")[:top]]
                yield [(chapters[place], round(float(scores[place]), 3)) for place in best.tolist()]

    def _build_ranker(self, language: Language) -> Ranker:
        topics = guide_topics(language)
        if self._method == "default":
            return GuidedRanker(topics, self.shelf)
        from klausel.commentary.baselines import PaperRanker

        articles = () if self._shelf_only else (article.chapter for article in topics.articles)
        return PaperRanker(self._method, (*articles, *self.shelf.chapters), language)

    def _passages(self, query: Query, ranked: Ranked) -> list[Passage]:
        analyser = guide_topics(query.language or "de").analyser
        terms = set(analyser.terms(find_words(query.text)))
        return [
            Passage(c.id, c.title, self._excerpts(c.text, analyser).best(terms), score, c.norms, c.source)
            for c, score in ranked
            if score >= _LEAST_SHARE * ranked[0][1]
        ]


def _completed(query: Query) -> Query:
    """With its language and its citations."""
    if query.language and query.norms is not None:
        return query
    document = from_text(query.text)
    if query.norms is None:
        sections = cited_sections(document.text) or typed_section(document.text)
        query = replace(query, norms=(*sections, *FILE_NUMBER.findall(document.text)))
    return replace(query, text=document.text, language=query.language or document.language)
