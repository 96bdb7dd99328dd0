"""Aligns a contract with its template: paragraph with paragraph, then token with token.

Long runs of equal tokens are taken as found. What lies between them, blanks included, goes to `Fitter`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from diff_match_patch import diff_match_patch
from rapidfuzz.distance import Levenshtein

from klausel.document import Document
from klausel.report import Entity
from klausel.templates.filling import Fillings
from klausel.templates.fitting import Fitter
from klausel.templates.pairing import Detached, pair_paragraphs
from klausel.templates.template import Template
from klausel.templates.tokens import BREAK, Tokens, tokenise

SHORTEST_RUN, SHORTEST_LABEL = 6, 2
LARGEST_DIFF = 500
"""Tokens that may differ before diff-match-patch, which is quadratic in them, gives way to RapidFuzz."""
LARGE_GAP, HUGE_GAP = 4000, 100_000
"""Template tokens times contract tokens, above which a gap is thinned out before it is fitted."""
LONG_PARAGRAPH = 12


@dataclass(frozen=True, slots=True)
class Alignment:
    template: Tokens
    contract: Tokens
    matches: dict[int, int]
    """From a token of the template to the equal one of the contract."""
    fills: dict[int, range]
    """From a blank's token to the tokens that fill it."""
    detached: list[Detached]

    @property
    def shares(self) -> tuple[int, int, int]:
        """The words in common, those of the template, and those of the contract outside the blanks."""
        template, contract = self.template, self.contract
        filled = sum(len(contract.words(fill)) for fill in self.fills.values())
        ours, theirs = template.words(range(len(template.keys))), contract.words(range(len(contract.keys)))
        return len(template.words(list(self.matches))), len(ours), len(theirs) - filled


def align(template: Template, document: Document, entities: Sequence[Entity] = ()) -> Alignment:
    ours, theirs = tokenise(template, document)
    kept, detached = pair_paragraphs(ours, theirs)
    fillings = Fillings(template, ours, theirs, entities)
    fitter = Fitter(ours, theirs, fillings)
    anchors = [m for a, b in kept for m in _anchors(ours, ours.paragraphs[a], theirs, theirs.paragraphs[b])]
    streams = [(*in_order(ours, theirs, detached), anchors)]
    streams += [(pair.ours, pair.theirs, list(_anchors(ours, pair.ours, theirs, pair.theirs))) for pair in detached]
    for first, second, anchors in streams:
        fitter.matches.update(anchors)
        for gap in _gaps(first, second, anchors):
            _close(fitter, *gap)
    fills = {blank: fillings.trimmed(blank, fill) for blank, fill in fitter.fills.items()}
    return Alignment(ours, theirs, _without_chance_matches(ours, fitter.matches, fills), fills, detached)


def _without_chance_matches(ours: Tokens, matches: dict[int, int], fills: dict[int, range]) -> dict[int, int]:
    """A paragraph that shares only a stray word or its full stop with another has been replaced, not changed."""
    kept: dict[int, int] = {}
    for paragraph in ours.paragraphs:
        matched, length = [token for token in paragraph if token in matches], len(ours.words(paragraph))
        if length < SHORTEST_RUN or 4 * len(ours.words(matched)) > length or any(map(fills.get, paragraph)):
            kept |= {token: matches[token] for token in matched}
    return kept


def in_order(ours: Tokens, theirs: Tokens, detached: Sequence[Detached]) -> tuple[list[int], list[int]]:
    """The tokens of both sides that are not detached."""
    first, second = {a for pair in detached for a in pair.ours}, {b for pair in detached for b in pair.theirs}
    return [a for a in range(len(ours.keys)) if a not in first], [b for b in range(len(theirs.keys)) if b not in second]


def _close(fitter: Fitter, first: list[int], second: list[int], shortest: int = SHORTEST_RUN) -> None:
    """A large gap holds paragraphs that were added or removed, or split or merged by the layout, or a long form."""
    if len(first) * len(second) <= LARGE_GAP:
        fitter.fit(first, second)
        return
    ours, theirs = fitter.template, fitter.contract
    first = _related(ours, first, theirs, second)
    # In a gap of moderate size, an unrelated paragraph may be what fills a blank.
    if len(first) * len(second) > HUGE_GAP and len(first) > 100:
        second = _related(theirs, second, ours, first)
    anchors = list(_anchors(ours, first, theirs, second, shortest))
    fitter.matches.update(anchors)
    for our_part, their_part in _gaps(first, second, anchors):
        if len(our_part) * len(their_part) > HUGE_GAP and shortest > SHORTEST_LABEL:
            _close(fitter, our_part, their_part, SHORTEST_LABEL)
        else:
            fitter.fit(our_part, their_part)


def _related(side: Tokens, tokens: list[int], other: Tokens, others: list[int]) -> list[int]:
    """The tokens without the long, whole paragraphs whose wording the other side does not share."""
    known = set(pairwise(other.words(others)))
    kept: list[int] = []
    start = 0
    for end in (index + 1 for index, token in enumerate(tokens) if side.keys[token] == BREAK):
        paragraph, start = tokens[start:end], end
        phrases = list(pairwise(side.words(paragraph)))
        is_whole = side.keys[paragraph[0] - 1] == BREAK
        if not is_whole or len(phrases) < LONG_PARAGRAPH or 4 * sum(p in known for p in phrases) >= len(phrases):
            kept += paragraph
    return kept + tokens[start:]


def _anchors(
    ours: Tokens, first: Sequence[int], theirs: Tokens, second: Sequence[int], shortest: int = SHORTEST_RUN
) -> Iterator[tuple[int, int]]:
    """The tokens of the long equal runs, or all of them where nothing differs."""
    for a, b, length in _equal_runs([ours.keys[i] for i in first], [theirs.keys[i] for i in second]):
        if length >= shortest or length == len(first) == len(second):
            yield from zip(first[a : a + length], second[b : b + length], strict=True)


def _equal_runs(first: list[str], second: list[str]) -> Iterator[tuple[int, int, int]]:
    if first == second:
        yield 0, 0, len(first)
        return
    # diff-match-patch compares characters, so each token becomes one.
    codes: dict[str, str] = {}
    ours, theirs = ("".join(codes.setdefault(key, chr(len(codes))) for key in keys) for keys in (first, second))
    if Levenshtein.distance(ours, theirs, score_cutoff=LARGEST_DIFF) > LARGEST_DIFF:
        yield from ((run.a, run.b, run.size) for run in Levenshtein.opcodes(ours, theirs).as_matching_blocks())
        return
    differ = diff_match_patch()
    differ.Diff_Timeout = 0
    a = b = 0
    for operation, text in differ.diff_main(ours, theirs, False):
        if operation == differ.DIFF_EQUAL:
            yield a, b, len(text)
        a += len(text) * (operation != differ.DIFF_INSERT)
        b += len(text) * (operation != differ.DIFF_DELETE)


def _gaps(first: list[int], second: list[int], anchors: list[tuple[int, int]]) -> Iterator[tuple[list[int], list[int]]]:
    """What lies between the anchors, on both sides."""
    a = b = 0
    for our, their in anchors:
        next_a, next_b = first.index(our, a), second.index(their, b)
        if next_a > a or next_b > b:
            yield first[a:next_a], second[b:next_b]
        a, b = next_a + 1, next_b + 1
    yield first[a:], second[b:]
