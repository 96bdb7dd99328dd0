"""The clause tree, from the text and whatever the file says about its paragraphs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise

from klausel.document import Document
from klausel.reading.clauses.back import annex_at, signatures_in
from klausel.reading.clauses.cues import is_only
from klausel.reading.clauses.front import find_front
from klausel.reading.clauses.lines import Line, lines_of
from klausel.reading.clauses.outline import outline
from klausel.report import Clause, ClauseKind


def find_clauses(document: Document) -> tuple[Clause, ...]:
    """The clauses in reading order, each before its sub-clauses."""
    lines = lines_of(document)
    front = find_front(lines)
    clauses = []
    if front.title is not None:
        title = lines[front.title]
        clauses.append(_spanning([title], "title", heading=title.text))
    if front.parties:
        clauses.append(_spanning(lines[front.parties.start : front.parties.stop], "parties"))
    if front.preamble:
        clauses += _preamble(lines[front.preamble.start : front.preamble.stop])
    clauses += _terms_and_annexes(lines[front.preamble.stop :])
    return tuple(sorted(clauses, key=lambda clause: (clause.start, clause.level)))


def _spanning(lines: Sequence[Line], kind: ClauseKind, number: str = "", heading: str = "", level: int = 1) -> Clause:
    return Clause(number, heading, level, lines[0].paragraph.start, lines[-1].end, kind)


def _preamble(lines: Sequence[Line]) -> Iterator[Clause]:
    has_heading = is_only("preamble", lines[0].text.partition(" / ")[0])
    yield _spanning(lines, "preamble", heading=lines[0].text.rstrip(":") if has_heading else "")
    recitals = list(dropwhile(lambda line: not line.number, lines))
    yield from (replace(clause, kind="preamble") for clause in _nested(recitals, 2))


def _terms_and_annexes(lines: Sequence[Line]) -> Iterator[Clause]:
    annexes = {index: annex for index in range(1, len(lines)) if (annex := annex_at(lines, index))}
    for start, stop in pairwise([0, *annexes, len(lines)]):
        part = lines[start:stop]
        if annex := annexes.get(start):
            yield _spanning(part, "annex", annex.number, annex.heading)
            heading_lines = 2 if len(part) > 1 and part[1].text == annex.heading else 1
            yield from _with_signatures(part[heading_lines:], 2)
        else:
            yield from _with_signatures(part, 1)


def _with_signatures(lines: Sequence[Line], level: int) -> Iterator[Clause]:
    done = 0
    for block in signatures_in(lines):
        yield from _nested(lines[done : block.start], level)
        yield _spanning(lines[block.start : block.stop], "signatures", level=level)
        done = block.stop
    yield from _nested(lines[done:], level)


def _nested(lines: Sequence[Line], level: int) -> Iterator[Clause]:
    """A clause ends where the next one of its own or a higher level starts."""
    unclosed: list[tuple[int, int]] = []
    for index, depth in [*outline(lines), (len(lines), 0)]:
        while unclosed and unclosed[-1][1] >= depth:
            start, own_depth = unclosed.pop()
            line = lines[start]
            number = line.number.text if line.number else ""
            kind: ClauseKind = (
                "preamble" if not own_depth and line.headed and is_only("preamble", line.heading) else "clause"
            )
            yield _spanning([line, lines[index - 1]], kind, number, line.heading, level + own_depth)
        unclosed.append((index, depth))
