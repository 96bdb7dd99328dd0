"""Weighs candidates by the cues around them, and gives each attribute its best."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from klausel.document import Span
from klausel.fields.candidates import Candidate, find_candidates
from klausel.fields.cues import Term, cue, cue_list, simplified, term_for, written
from klausel.fields.wording import REACH, Rivals, Wording
from klausel.models import Attribute, ValueKind
from klausel.report import Field, Money

DECISIVE, SURE, LIKELY, POSSIBLE = 8, 6, 4, 2
HEADING, DOUBT, ASIDE = 1, -3, -1
LEAST_SCORE = 3
NO_FIGURE = -3
"""A figure is preferred to a blank, and to a reference beside it: "three rents, that is 2,400 euros"."""

_RIVALS: dict[ValueKind, Rivals] = {
    "date": ("DATE",),
    "money": ("MONEY",),
    "period": ("DURATION",),
    "number": ("PERCENT",),
    "address": ("PER", "ORG"),
}


@dataclass(frozen=True, slots=True)
class Claim:
    """An attribute's claim to a candidate."""

    key: str
    term: Term
    candidate: Candidate
    score: int
    nearness: tuple[int, int, int]
    """Decides between attributes that claim the same candidate: the stronger cue, then the nearer one."""


def read_terms(wording: Wording, attributes: Sequence[Attribute], span: Span) -> list[Field]:
    """What the wording within the span says about the attributes."""
    whole = span.end - span.start == len(wording.text)
    paragraphs = wording.document.paragraphs if whole else map(wording.paragraph_at, (span.start, span.end))
    languages = sorted({p.language for p in paragraphs}, key=lambda language: language != wording.document.language)
    sought = [
        (attribute, term, find_candidates(wording, attribute, term, language, span))
        for attribute in attributes
        for language in languages
        for term in [term_for(attribute, wording.contract_type, language)]
    ]
    rivals: dict[tuple[int, str], list[Claim]] = defaultdict(list)
    for attribute, term, candidates in sought:
        for claim in weigh(wording, attribute, term, candidates):
            rivals[claim.candidate.start, attribute.kind].append(claim)
    won: dict[str, list[Claim]] = defaultdict(list)
    for claims in rivals.values():
        best = max(claims, key=lambda claim: claim.nearness)
        won[best.key].append(best)
    for attribute, term, candidates in sought:
        if term.sole and not won[attribute.key]:
            free = [candidate for candidate in candidates if (candidate.start, attribute.kind) not in rivals]
            won[attribute.key] = _by_elimination(wording, attribute, term, free)
    return [
        field
        for attribute in attributes
        for field in _fields(wording, attribute, won[attribute.key]) or _mention(wording, attribute, span)
    ]


def _by_elimination(wording: Wording, attribute: Attribute, term: Term, free: list[Candidate]) -> list[Claim]:
    """A term that every such contract states, like a price, takes the only value that is left for it."""
    weak = Term(term.key, likely=term.sole, never=(*term.never, *term.doubts), qualifiers=term.qualifiers)
    claims = list(weigh(wording, attribute, weak, free))
    return claims if len({claim.candidate.value for claim in claims}) == 1 else []


def weigh(wording: Wording, attribute: Attribute, term: Term, candidates: Iterable[Candidate]) -> Iterator[Claim]:
    for candidate in candidates:
        context = wording.context(candidate.start, candidate.end, _RIVALS.get(attribute.kind, ()))
        statement = wording.statement_at(candidate.start)
        nearness = _strongest_cue(wording, term, candidate, context)
        if not nearness or statement.paragraph.style == "contents":
            continue
        score = nearness[0] + HEADING * bool(cue(term.headings).search(statement.headings))
        score += ASIDE * bool(statement.clause and statement.clause.kind in ("preamble", "annex"))
        if score < LEAST_SCORE or cue(term.never).search(context):
            continue
        score += DOUBT * bool(cue(term.doubts).search(context))
        if score >= LEAST_SCORE:
            whole = f"{statement.headings} | {context} = {candidate.value}"
            narrower = (key for key, cues in term.narrower.items() if cue(tuple(cues)).search(whole))
            yield Claim(next(narrower, term.key), term, candidate, score, nearness)


def _strongest_cue(wording: Wording, term: Term, candidate: Candidate, context: str) -> tuple[int, int, int] | None:
    line = wording.paragraph_at(candidate.start)
    if term.lines and line.end - line.start < REACH:
        shape = f"{wording.text[line.start : candidate.start]}@{wording.text[candidate.end : line.end]}"
        if written(term.lines).search(shape):
            return SURE, -REACH, 0
    tiers = {DECISIVE: term.decisive, SURE: term.sure, LIKELY: term.likely, POSSIBLE: term.possible}
    for tier, patterns in tiers.items():
        if match := cue(patterns).search(context):
            return tier, *_distance(match)
    return None


def _distance(match: re.Match[str]) -> tuple[int, int]:
    """Greater where the cue stands nearer to the value, and before it rather than after."""
    at = match.string.index("@")
    while (nearer := match.re.search(match.string, match.start() + 1)) and nearer.start() <= at:
        match = nearer
    return -match[0].count(" "), -abs(match.end() - at)


def _fields(wording: Wording, attribute: Attribute, claims: list[Claim]) -> list[Field]:
    def rank(claim: Claim) -> tuple[int, bool, bool]:
        candidate = claim.candidate
        in_main_language = wording.paragraph_at(candidate.start).language == wording.document.language
        return claim.score + NO_FIGURE * (candidate.form != "value"), candidate.value is not None, in_main_language

    if not claims:
        return []
    claims = sorted(claims, key=lambda claim: claim.candidate.start)
    top = max(map(rank, claims))
    best = [claim for claim in claims if rank(claim) == top]
    if attribute.repeatable:
        best = [claim for claim in claims if rank(claim)[0] >= top[0] - HEADING]
        return [_field(wording, claim) for claim in {c.candidate.value: c for c in reversed(best)}.values()][::-1]
    first = best[0]
    if first.candidate.form == "blank" and not first.term.mentions:
        return []  # Forms offer more blanks than a contract needs.
    if first.term.latest and first.nearness[0] < DECISIVE:
        clause = wording.statement_at(first.candidate.start).clause
        together = [claim for claim in best if wording.statement_at(claim.candidate.start).clause == clause]
        return [_field(wording, max(together, key=lambda claim: str(claim.candidate.value)))]
    if attribute.kind == "money" and first.score > SURE and any(_contradicts(wording, first, other) for other in best):
        return [_field(wording, replace(first, candidate=replace(first.candidate, value=None)))]
    return [_field(wording, first)]


def _contradicts(wording: Wording, one: Claim, other: Claim) -> bool:
    """Whether two clauses plainly state different amounts for the same thing."""
    first, second = one.candidate.value, other.candidate.value
    clauses = {wording.statement_at(claim.candidate.start).clause for claim in (one, other)}
    comparable = isinstance(first, Money) and isinstance(second, Money) and first.per == second.per
    return comparable and first != second and len(clauses) > 1


def _field(wording: Wording, claim: Claim) -> Field:
    start, end, value = claim.candidate.start, claim.candidate.end, claim.candidate.value
    unsure = value is None and claim.candidate.form != "reference"
    text = wording.document.text[start:end]
    return Field(claim.key, value, text, start, end, "wording", unsure, qualifier(wording, claim.term, start, end))


def qualifier(wording: Wording, term: Term, start: int, end: int) -> str:
    """The qualifying words around the value. Those between two values belong to the first."""
    statement = wording.statement_at(start)
    low, high = max(statement.start, start - REACH), min(statement.end, end + REACH)
    own = {entity.type for entity in wording.entities_in(start, end)}
    for entity in wording.entities_in(low, high):
        if entity.type in own and entity.subtype != "words":
            low = start if entity.end <= start else low
            high = min(high, entity.start) if entity.start >= end else high
    found = written(term.qualifiers).finditer(wording.text, low, high)
    return ", ".join(dict.fromkeys(wording.document.text[match.start() : match.end()] for match in found))


def _mention(wording: Wording, attribute: Attribute, span: Span) -> list[Field]:
    """Where the contract treats a term whose value could not be told, unless it says there that there is none."""
    language = wording.document.language
    term = term_for(attribute, wording.contract_type, language)
    for mention in written(term.mentions).finditer(wording.text, span.start, span.end):
        statement = wording.statement_at(mention.start())
        if statement.paragraph.style in ("heading", "contents") or wording.text[statement.end - 1] not in ".:;":
            continue
        text = wording.document.text[statement.start : statement.end]
        if cue(term.never).search(wording.context(*mention.span(), ())):
            continue
        if cue(cue_list(language, "denials")).search(simplified(text)):
            break
        return [Field(attribute.key, None, text, statement.start, statement.end, unsure=True)]
    return []
