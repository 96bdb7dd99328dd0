"""Gives each clause of a contract its commentary."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from klausel.commentary.library import Library
from klausel.commentary.sources import Query
from klausel.document import Document
from klausel.entities.scanner import plain_text
from klausel.report import Clause, Report

PASSAGES_PER_CLAUSE = 3
_WITHOUT_COMMENTARY = ("title", "parties", "signatures")
_START = attrgetter("start")


def annotate(document: Document, report: Report, library: Library) -> tuple[Clause, ...]:
    """The report's clauses, each with its best passages."""
    found = library.search_all(list(_queries(document, report)), PASSAGES_PER_CLAUSE)
    return tuple(replace(c, commentary=tuple(passages)) for c, passages in zip(report.clauses, found, strict=True))


def _queries(document: Document, report: Report) -> Iterator[Query]:
    text = plain_text(document)
    cited = [
        (entity.start, citation.id)
        for entity in report.entities
        if isinstance(entity.value, tuple)
        for citation in entity.value
    ]
    above: list[Clause] = []
    for clause in report.clauses:
        above = [*(outer for outer in above if outer.level < clause.level), clause]
        norms = cited[bisect_left(cited, (clause.start,)) : bisect_left(cited, (clause.end,))]
        first = bisect_left(document.paragraphs, clause.start + 1, key=_START) - 1
        yield Query(
            "" if clause.kind in _WITHOUT_COMMENTARY else text[clause.start : clause.end],
            next((outer.heading for outer in reversed(above) if outer.heading), ""),
            report.contract_type,
            document.paragraphs[first].language,
            tuple(norm for _, norm in norms),
        )
