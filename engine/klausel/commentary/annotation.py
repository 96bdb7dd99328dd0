"""Gives each clause of a contract its commentary."""

from dataclasses import replace

from klausel.commentary.library import Library
from klausel.commentary.sources import Query
from klausel.document import Document
from klausel.report import Clause, Report


def annotate(document: Document, report: Report, library: Library) -> tuple[Clause, ...]:
    queries = [
        Query(document.text[c.start : c.end], c.heading, report.contract_type, report.language) for c in report.clauses
    ]
    return tuple(
        replace(c, commentary=tuple(library.search(q, 3))) for c, q in zip(report.clauses, queries, strict=True)
    )
