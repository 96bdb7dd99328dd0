"""Searches the guide."""

import re

from klausel.commentary.guide import load_articles
from klausel.commentary.sources import Chapter, Query
from klausel.report import Passage


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{6,}", text.casefold()))


class Library:
    def __init__(self) -> None:
        self._articles = {"de": load_articles("de"), "en": load_articles("en")}
        self._keys = {a.chapter.id: _words(" ".join(a.terms)) for group in self._articles.values() for a in group}

    def search(self, query: Query, top: int = 5) -> list[Passage]:
        words = _words(f"{query.heading} {query.text}")
        chapters = [article.chapter for article in self._articles[query.language or "de"]]
        scored = sorted(((len(words & self._keys[c.id]), c) for c in chapters), key=lambda pair: -pair[0])
        return [Passage(c.id, c.title, c.text[:200], n, c.norms, c.source) for n, c in scored[:top] if n]

    def read(self, chapter_id: str) -> Chapter | None:
        return next((a.chapter for g in self._articles.values() for a in g if a.chapter.id == chapter_id), None)
