"""What is no fault, but worth a look: terms that are defined in vain, and usual clauses that are missing."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from klausel.document import Span
from klausel.fields.cues import simplified
from klausel.messages import Phrase
from klausel.review.drafting.draft import Draft, Slip, UncheckableError, cue
from klausel.review.drafting.kinds import FOLDER

_QUOTED = re.compile(r"[„“\"«»]([A-ZÄÖÜ][^\W\d_]+(?:[ -][^\W\d_]+){0,4})[“”\"»«]")
_IN_BRACKETS = re.compile(r"\((?:(?:der|die|das|zusammen|gemeinsam|the|an?|each|together|collectively),? )+$|\($")
_SHORTEST_CONTRACT = 1500


@dataclass(frozen=True, slots=True)
class _UsualClause:
    topic: Phrase
    types: list[str]
    wording: str


def unused_definitions(draft: Draft) -> Iterator[Slip]:
    terms = [Span(*found.span(1)) for found in _QUOTED.finditer(draft.text) if _is_defined(draft, Span(*found.span()))]
    if not terms:
        return
    written = re.findall(r"\w+", simplified(draft.text))
    # Each entry is the text from one word on, so that a search by bisection finds any phrase.
    phrases = sorted(" ".join(map(_stem, written[index : index + 2])) for index in range(len(written)))
    for term in terms:
        sought = " ".join(map(_stem, simplified(draft[term]).split()[-2:]))
        second = bisect_left(phrases, sought) + 1
        if second >= len(phrases) or not phrases[second].startswith(sought):
            message = Phrase(
                f"“{draft[term]}” is defined here, but used nowhere else.",
                f"„{draft[term]}“ wird hier definiert, aber sonst nirgends verwendet.",
            )
            yield Slip(term, message)


def _stem(word: str) -> str:
    return word.rstrip("eimnrsy") or word


def _is_defined(draft: Draft, quoted: Span) -> bool:
    before, after = draft.before(quoted, 50), draft.after(quoted, 30)
    if draft.part(quoted.start) == "parties":
        return False
    return bool(
        (after.startswith(")") and _IN_BRACKETS.search(before))
        or cue("defining", r"{}(?:,? \w+){0,3}:? $").search(before)
        or cue("defined_as", " {}").match(after)
    )


def missing_clauses(draft: Draft) -> Iterator[Slip]:
    usual = [clause for clause in _usual_clauses() if draft.report.contract_type in clause.types]
    if not usual or len(draft.text) < _SHORTEST_CONTRACT:
        raise UncheckableError
    text = draft.text.lower()
    for clause in usual:
        if not re.search(clause.wording, text):
            message = Phrase(
                f"No clause on {clause.topic.en} was found. Contracts of this kind usually have one.",
                f"Eine Regelung {clause.topic.de} wurde nicht gefunden. Verträge dieser Art enthalten meist eine.",
            )
            yield Slip(draft.lines[0], message)


@cache
def _usual_clauses() -> tuple[_UsualClause, ...]:
    entries = tomllib.loads((FOLDER / "usual_clauses.toml").read_text("utf-8"))["clause"]
    return tuple(_UsualClause(**entry | {"topic": Phrase(**entry["topic"])}) for entry in entries)
