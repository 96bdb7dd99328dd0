"""Measures a ranking against queries whose related passages are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from klausel.commentary.library import Library
from klausel.commentary.sources import Query


@dataclass(frozen=True, slots=True)
class Case:
    query: Query
    relevant: frozenset[str]
    """The ids of the passages that ought to be found."""


@dataclass(frozen=True, slots=True)
class Figures:
    first_rank: float
    """The mean position of a query's first relevant passage: the FRP of Landthaler et al."""
    rp_score: float
    """The mean position of all relevant passages: their RPS."""
    hit_at_5: float
    mrr: float


def evaluate(library: Library, cases: Sequence[Case]) -> Figures:
    """A passage that is not listed counts as the library's last, and as no hit."""
    positions: list[int] = []
    first: list[int] = []
    listed: list[int] = []
    for case in cases:
        last = library.size(case.query)
        ranks = [n for n, (chapter, _) in enumerate(library.rank(case.query, last), 1) if chapter.id in case.relevant]
        positions += ranks + [last] * (len(case.relevant) - len(ranks))
        first.append(min(ranks, default=last))
        listed += ranks[:1]
    return Figures(
        first_rank=fmean(first),
        rp_score=fmean(positions),
        hit_at_5=sum(rank <= 5 for rank in listed) / len(cases),
        mrr=sum(1 / rank for rank in listed) / len(cases),
    )
