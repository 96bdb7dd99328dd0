"""The entities as IOB2 tags on words, for `klausel train`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from klausel.document import Span
from klausel.entities.tokens import split_sentences, tokenize
from klausel.export.request import Request
from klausel.report import Report


def render(request: Request) -> bytes:
    return "".join(line for report in request.reports for line in _lines(report)).encode()


def _lines(report: Report) -> Iterator[str]:
    entities = sorted(report.entities, key=lambda entity: entity.start)
    starts = [entity.start for entity in entities]
    borders = sorted({border for entity in entities for border in (entity.start, entity.end)})
    previous = None
    for word, opens_sentence in _words(report, borders):
        index = bisect_right(starts, word.start) - 1
        entity = entities[index] if index >= 0 and word.start < entities[index].end else None
        goes_on = entity is not None and entity is previous
        if opens_sentence and word.start and not goes_on:
            yield "\n"
        tag = f"{'I' if goes_on else 'B'}-{entity.type}" if entity else "O"
        yield f"{report.text[word.start : word.end]}\t{tag}\n"
        previous = entity
    yield "\n"


def _words(report: Report, borders: list[int]) -> Iterator[tuple[Span, bool]]:
    """The tokens, cut where an entity begins or ends inside one, and whether each opens a sentence."""
    for line in re.finditer(".+", report.text):
        openings = {line.start() + sentence.start for sentence in split_sentences(line[0], report.language)}
        for token in tokenize(line[0], report.language):
            start, end = line.start() + token.start, line.start() + token.end
            inner = borders[bisect_right(borders, start) : bisect_left(borders, end)]
            yield from ((Span(first, last), first in openings) for first, last in pairwise([start, *inner, end]))
