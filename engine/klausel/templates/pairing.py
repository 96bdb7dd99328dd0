"""Pairs the paragraphs of template and contract, and tells which of the pairs have moved."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from rapidfuzz.distance import LCSseq, Levenshtein

from klausel.templates.tokens import BLANK, NUMBER, Tokens

Pair = tuple[int, int]
"""A paragraph of the template and one of the contract."""

LEAST_SIMILARITY = 0.55
FEWEST_COMMON_WORDS = 3
WORDS_PER_BLANK = 5
NEAR, FAR_PENALTY = 4, 0.1
"""Of two about equally similar paragraphs, the one near the expected place wins."""
COMMONEST_PHRASE = 30
"""A pair of words that occurs in more paragraphs than this points to none of them."""
CANDIDATES = 4
LONGEST_CELL = 30


@dataclass(frozen=True, slots=True)
class Detached:
    """A paragraph whose counterpart is out of the common order: moved, or broken in two by a page's end."""

    ours: list[int]
    theirs: list[int]
    moved: bool


def pair_paragraphs(template: Tokens, contract: Tokens) -> tuple[list[Pair], list[Detached]]:
    """The pairs that keep their order, and the tokens of those that do not."""
    ours = [tuple(template.words(paragraph)) for paragraph in template.paragraphs]
    theirs = [tuple(contract.words(paragraph)) for paragraph in contract.paragraphs]
    blanks = [template.keys[paragraph.start : paragraph.stop].count(BLANK) for paragraph in template.paragraphs]
    pairs = dict(_equal(ours, theirs, blanks))
    paired = set(pairs.values())
    for _, _, our, their in sorted(_similar(ours, theirs, blanks, pairs)):
        if our not in pairs and their not in paired:
            pairs[our] = their
            paired.add(their)

    def weight(our: int, their: int) -> int:
        """As few paragraphs as possible have moved; in doubt, not a heading or one that kept its number."""
        first, second = template.paragraphs[our], contract.paragraphs[their]
        same_number = template.keys[first[0]] == NUMBER and template.text(first[:1]) == contract.text(second[:1])
        is_heading = template.paragraph(first[0]).style == "heading"
        return 10 + 2 * is_heading + same_number

    ordered = sorted(pairs.items())
    kept = _heaviest_chain(ordered, [weight(*pair) for pair in ordered], len(theirs))
    counts = Counter(ours)
    # A short line that recurs, such as "und" or "Ort, Datum", is no proof of a move.
    moved = {pair for pair in {*ordered} - {*kept} if counts[ours[pair[0]]] == 1 or len(ours[pair[0]]) > 5}
    origins = {their: our for our, their in ordered}
    in_order, detached = [], []
    for our, their in sorted({*kept, *moved}):
        parts = _parts(ours[our], theirs, their, (i for i in _neighbours(contract, their) if i not in paired))
        paired.update(parts)
        if (our, their) in moved or parts[-1] - parts[0] >= len(parts):
            tokens = [token for part in parts for token in contract.paragraphs[part]]
            has_moved = (our, their) in moved and not _keeps_its_column(contract, origins, their)
            detached.append(Detached(list(template.paragraphs[our]), tokens, has_moved))
        else:
            in_order.append((our, their))
    return in_order, detached


def _keeps_its_column(contract: Tokens, origins: dict[int, int], index: int) -> bool:
    """Whether a paragraph in a table follows what it followed before. A page's end only interleaves the columns."""
    order = [origins.get(other) for other in sorted((index, *_neighbours(contract, index)))]
    known = [origin for origin in order if origin is not None]
    return (
        contract.paragraph(contract.paragraphs[index][0]).cell is not None and len(known) > 1 and known == sorted(known)
    )


def _parts(words: tuple[str, ...], theirs: Sequence[tuple[str, ...]], index: int, free: Iterator[int]) -> list[int]:
    """The paragraph, with an unpaired one nearby if that holds the rest of the words."""
    common = LCSseq.similarity(words, theirs[index])
    if common < len(words):
        for other in free:
            first, second = sorted((index, other))
            gain = LCSseq.similarity(words, theirs[first] + theirs[second]) - common
            if gain >= 0.8 * (len(words) - common) and (gain >= 4 or 2 * gain > len(theirs[other])):
                return [first, second]
    return [index]


def _neighbours(contract: Tokens, index: int) -> Iterator[int]:
    """The paragraphs before and after this one in its column, where the end of a page may have put part of it."""

    def column(index: int) -> int:
        cell = contract.paragraph(contract.paragraphs[index][0]).cell
        return cell.column if cell else -1

    if contract.document.format == "pdf":
        for others in (range(index + 1, len(contract.paragraphs)), range(index - 1, -1, -1)):
            yield from islice((other for other in others[:LONGEST_CELL] if column(other) == column(index)), 1)


def _equal(ours: Sequence[tuple[str, ...]], theirs: Sequence[tuple[str, ...]], blanks: Sequence[int]) -> Iterator[Pair]:
    """Paragraphs with the same words, in order, so that repeated ones find their own counterpart."""
    codes = {words: code for code, words in enumerate(theirs) if words}
    first = [-1 if count else codes.get(words, -1) for words, count in zip(ours, blanks, strict=True)]
    for block in Levenshtein.opcodes(first, [codes.get(words, -2) for words in theirs]).as_matching_blocks():
        yield from ((block.a + offset, block.b + offset) for offset in range(block.size))


def _similar(
    ours: Sequence[tuple[str, ...]], theirs: Sequence[tuple[str, ...]], blanks: Sequence[int], pairs: dict[int, int]
) -> Iterator[tuple[float, int, int, int]]:
    """Candidate pairs, to be sorted by similarity and then by their distance from the expected place."""
    paired = set(pairs.values())
    holders = defaultdict(list)
    for index, words in enumerate(theirs):
        if index not in paired:
            for phrase in {words, *pairwise(words)}:
                holders[phrase].append(index)
    shift = 0
    for index, words in enumerate(ours):
        if index in pairs:
            shift = pairs[index] - index
            continue
        phrases = (holders.get(phrase, ()) for phrase in (words, *pairwise(words)))
        votes = Counter(other for found in phrases if len(found) <= COMMONEST_PHRASE for other in found)
        likeliest = sorted(votes, key=lambda other: (-votes[other], abs(other - index - shift)))[:CANDIDATES]
        for other in {*likeliest, index + shift} - paired:
            if words and other < len(theirs):
                common = LCSseq.similarity(words, theirs[other])
                filling = min(WORDS_PER_BLANK * blanks[index], len(theirs[other]) - common)
                similarity = 2 * common / (len(words) + len(theirs[other]) - filling)
                enough = common >= FEWEST_COMMON_WORDS or (words == theirs[other] and not blanks[index])
                if similarity >= LEAST_SIMILARITY and enough:
                    distance = abs(other - index - shift)
                    yield FAR_PENALTY * (distance > NEAR) - similarity, distance, index, other


def _heaviest_chain(pairs: Sequence[Pair], weights: Sequence[int], size: int) -> list[Pair]:
    """The heaviest rising subsequence, with a Fenwick tree of the best chain that ends before each paragraph."""
    tree = [(0, -1)] * (size + 2)
    previous = []

    def best_before(position: int) -> tuple[int, int]:
        best = (0, -1)
        while position:
            best = max(best, tree[position])
            position -= position & -position
        return best

    for index, ((_, their), weight) in enumerate(zip(pairs, weights, strict=True)):
        total, last = best_before(their)
        previous.append(last)
        position = their + 1
        while position < len(tree):
            tree[position] = max(tree[position], (total + weight, index))
            position += position & -position
    chain, index = [], best_before(size + 1)[1]
    while index >= 0:
        chain.append(pairs[index])
        index = previous[index]
    return chain[::-1]
