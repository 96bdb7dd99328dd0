"""Answers queries from the guide and the user's sources."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Protocol

import numpy as np

from klausel.commentary.citations import cited_sections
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

_LANGUAGES: tuple[Language, ...] = ("de", "en")
_BATCH_CELLS = 500_000
"""Queries times chapters that are scored at once."""


class Ranker(Protocol):
    @property
    def chapters(self) -> Sequence[Chapter]: ...

    def scores(self, queries: Sequence[Query]) -> Floats:
        """A row for each query and a column for each chapter; 0 or less where they are not related."""


class Library:
    """The guide and a shelf. With `shelf_only`, the guide still leads to passages but is not listed itself."""

    def __init__(self, shelf: Shelf | None = None, method: Method = "default", *, shelf_only: bool = False) -> None:
        self.shelf = shelf or Shelf.of([])
        self._method = method
        self._shelf_only = shelf_only
        self._rankers: dict[Language, Ranker] = {}
        self._excerpts: dict[tuple[str, Language], Excerpts] = {}

    def search(self, query: Query, top: int = 5) -> list[Passage]:
        """The best passages first; none where nothing is related."""
        return self.search_all([query], top)[0]

    def search_all(self, queries: Sequence[Query], top: int = 5) -> list[list[Passage]]:
        """The same as `search` for each query, but faster."""
        found: list[list[Passage]] = []
        for query, (language, ranked) in zip(queries, self._rank_all(queries, top), strict=True):
            terms = set(guide_topics(language).analyser.terms(find_words(query.text)))
            found.append([self._passage(chapter, score, terms, language) for chapter, score in ranked])
        return found

    def rank(self, query: Query, top: int) -> list[tuple[Chapter, float]]:
        """The chapters of `search` with their scores, which saves picking excerpts."""
        return self._rank_all([query], top)[0][1]

    def size(self, query: Query) -> int:
        """The number of chapters that the query is compared with."""
        articles = () if self._shelf_only else guide_topics(_completed(query).language or "de").articles
        return len(articles) + len(self.shelf.chapters)

    def read(self, chapter_id: str) -> Chapter | None:
        """An article, a book's chapter or a section such as "BGB 551", if the library has it."""
        articles = (article.chapter for language in _LANGUAGES for article in guide_topics(language).articles)
        return self._shelved.get(chapter_id.casefold()) or next((c for c in articles if c.id == chapter_id), None)

    @cached_property
    def _shelved(self) -> dict[str, Chapter]:
        return {chapter.id.casefold(): chapter for chapter in self.shelf.chapters}

    def _rank_all(self, queries: Sequence[Query], top: int) -> list[tuple[Language, list[tuple[Chapter, float]]]]:
        complete = [_completed(query) for query in queries]
        ranked = {}
        for language in _LANGUAGES:
            if own := list(dict.fromkeys(query for query in complete if query.language == language)):
                ranked.update(zip(own, ((language, r) for r in self._best(own, language, top)), strict=True))
        return [ranked[query] for query in complete]

    def _best(self, queries: list[Query], language: Language, top: int) -> Iterator[list[tuple[Chapter, float]]]:
        ranker = self._ranker(language)
        hidden = len(ranker.chapters) - len(self.shelf.chapters) if self._shelf_only else 0
        batch = _BATCH_CELLS // (len(ranker.chapters) + 2000) + 1
        for start in range(0, len(queries), batch):
            for scores in ranker.scores(queries[start : start + batch])[:, hidden:]:
                related = np.flatnonzero(scores > 0)
                best = related[np.argsort(-scores[related], kind="stable")[:top]]
                yield [
                    (ranker.chapters[hidden + i], round(s, 3))
                    for i, s in zip(best.tolist(), scores[best].tolist(), strict=True)
                ]

    def _ranker(self, language: Language) -> Ranker:
        if language not in self._rankers:
            topics = guide_topics(language)
            if self._method == "default":
                self._rankers[language] = GuidedRanker(topics, self.shelf)
            else:
                from klausel.commentary.baselines import PaperRanker

                articles = () if self._shelf_only else (article.chapter for article in topics.articles)
                self._rankers[language] = PaperRanker(self._method, (*articles, *self.shelf.chapters), language)
        return self._rankers[language]

    def _passage(self, chapter: Chapter, score: float, terms: set[int], language: Language) -> Passage:
        key = (chapter.id, language)
        if key not in self._excerpts:
            self._excerpts[key] = Excerpts(chapter.text, language, guide_topics(language).analyser)
        return Passage(chapter.id, chapter.title, self._excerpts[key].best(terms), score, chapter.norms, chapter.source)


def _completed(query: Query) -> Query:
    if query.language and query.norms is not None:
        return query
    document = from_text(query.text)
    norms = tuple(cited_sections(document.text)) if query.norms is None else query.norms
    return replace(query, text=document.text, language=query.language or document.language, norms=norms)
