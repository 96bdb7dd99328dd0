"""Looks up what a report has at a place in the text."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from klausel.document import Document
from klausel.report import Clause, Entity, Report

START = attrgetter("start")
END = attrgetter("end")


def paragraph_index(document: Document, offset: int) -> int:
    return max(bisect_right(document.paragraphs, offset, key=START) - 1, 0)


def entity_at(entities: Sequence[Entity], offset: int) -> Entity | None:
    index = bisect_right(entities, offset, key=START)
    return entities[index - 1] if index and offset < entities[index - 1].end else None


def clauses_at(report: Report, offset: int) -> list[Clause]:
    """The outermost first."""
    around = []
    for index in reversed(range(bisect_right(report.clauses, offset, key=START))):
        clause = report.clauses[index]
        if offset <= clause.end:
            around.append(clause)
        if clause.level == 1:
            break
    return around[::-1]


def clause_label(report: Report, offset: int) -> str:
    """As in "§ 4 (2)"."""
    clauses = [clause for clause in clauses_at(report, offset) if clause.kind in ("clause", "annex")]
    numbers = [clause.number for clause in clauses if clause.number]
    # "7.1" already names its parent.
    own = [n for n, below in zip(numbers, [*numbers, ""][1:], strict=True) if not below.startswith(n.rstrip(".") + ".")]
    return " ".join(own) or (clauses[0].heading if clauses else "")
