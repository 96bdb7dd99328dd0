"""The user's books and statutes with their index."""

from collections.abc import Sequence
from dataclasses import dataclass

from klausel.commentary.postings import Postings
from klausel.commentary.sources import Chapter, Source
from klausel.commentary.terms import find_words
from klausel.commentary.topics import guide_topics
from klausel.messages import Language

FORMAT = 1
"""Raised whenever the same source would be indexed differently."""
_TITLE_REPEATS = 3
_SATURATION = 1.2
_LENGTH_SHARE = 0.6
_USUAL_TERMS = 100


@dataclass(frozen=True, slots=True)
class Shelf:
    chapters: tuple[Chapter, ...]
    index: Postings
    """A row for each chapter."""

    @staticmethod
    def of(sources: Sequence[Source], indexes: Sequence[Postings] | None = None) -> "Shelf":
        chapters = tuple(chapter for source in sources for chapter in source.chapters)
        return Shelf(chapters, Postings.stack([*map(build_index, sources)] if indexes is None else indexes))


def build_index(source: Source) -> Postings:
    """BM25 weights between 0 and 1. They depend on no other source, so each is indexed once."""
    analyser = guide_topics(source.language).analyser
    counts = Postings.count(
        analyser.terms(find_words(" ".join([*c.path[-2:], *[c.title] * _TITLE_REPEATS, c.text])))
        for c in source.chapters
    )
    length = 1 - _LENGTH_SHARE + _LENGTH_SHARE * counts.totals(counts.weights)[counts.rows] / _USUAL_TERMS
    return counts.with_weights(counts.weights / (counts.weights + _SATURATION * length))


def index_version(language: Language) -> str:
    """Compounds are split by the guide's vocabulary, so an index holds only as long as that does."""
    return f"{FORMAT} {guide_topics(language).analyser.fingerprint()}"
