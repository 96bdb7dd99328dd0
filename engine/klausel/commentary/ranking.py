"""The default ranking: the guide tells a clause's topic, and leads from there to statutes and books."""

from collections.abc import Sequence

import numpy as np

from klausel.commentary.postings import Floats, Postings
from klausel.commentary.shelf import Shelf
from klausel.commentary.sources import Query
from klausel.commentary.terms import find_words, term
from klausel.commentary.topics import Topics

RELATED = 0.15
LEXICAL = 0.3
SHARP = 3
LEADS = 6
DECAY = 0.7


class GuidedRanker:
    def __init__(self, topics: Topics, shelf: Shelf) -> None:
        self._topics = topics
        self._shelf = shelf
        self.chapters = (*(article.chapter for article in topics.articles), *shelf.chapters)
        self._treated = Postings.weigh([_by_rank(c.norms) for c in shelf.chapters])
        self._links = [_by_rank(a.chapter.norms) for a in topics.articles]

    def scores(self, queries: Sequence[Query]) -> Floats:
        terms = self._topics.analyser.terms
        words = [terms(find_words(query.text)) for query in queries]
        headings = [terms(find_words(query.heading)) for query in queries]
        texts = Postings.count([*own, *map(term, q.norms or ())] for own, q in zip(words, queries, strict=True))
        topics = self._topics.scores(texts, Postings.count(headings), [q.contract_type for q in queries])
        if not self._shelf.chapters:
            return topics
        leads = []
        for query, row in zip(queries, topics, strict=True):
            lead = {}
            best = np.argsort(-row)[:LEADS]
            for a in best:
                w = row[best[0]] * (row[a] / max(row[best[0]], 1e-9)) ** SHARP
                for norm, weight in self._links[a].items():
                    lead[norm] = lead.get(norm, 0) + w * weight
            for norm in query.norms or ():
                lead[term(norm)] = lead.get(term(norm), 0) + 1
            leads.append(lead)
        lexical = self._shelf.index.match(texts.unit_vectors(self._shelf.index))
        return np.hstack([topics, LEXICAL * lexical + self._treated.match(Postings.weigh(leads))])


def _by_rank(norms: Sequence[str]) -> dict[int, float]:
    return {term(norm): DECAY**rank for rank, norm in enumerate(norms)}
