"""The clause tree."""

import re

from klausel.document import Document
from klausel.report import Clause

_NUMBER = re.compile(r"(§ ?\d+[a-z]?|\d+\.(?= ))|(\(\d+\)|\d+\.\d+\.?)")


def find_clauses(document: Document) -> tuple[Clause, ...]:
    starts = [(p, m) for p in document.paragraphs if (m := _NUMBER.match(document.text, p.start, p.end))]
    clauses = []
    ends = {1: len(document.text), 2: len(document.text)}
    for paragraph, number in reversed(starts):
        level = 1 if number[1] else 2
        rest = document.text[number.end() : paragraph.end].strip()
        clauses.append(
            Clause(number[0], rest if level == 1 and len(rest) < 80 else "", level, paragraph.start, ends[level])
        )
        ends[level] = ends[2] = paragraph.start - 1
    return tuple(reversed(clauses))
