"""Reads off an alignment what differs besides the filled blanks."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from rapidfuzz.distance import Hamming

from klausel.report import Clause, Deviation, Edit, Entity
from klausel.templates.alignment import Alignment, in_order
from klausel.templates.template import Template
from klausel.templates.tokens import BLANK, BREAK, FILLER, NUMBER, Tokens, key_of

_SILENT = (BREAK, NUMBER, FILLER, BLANK)
SHORTEST_MOVE, SHORTEST_MOVED_CELL = 5, 12
"""Words. Shorter lines that change places are the layout of a table or a signature block."""
SHORTEST_MISREAD = 6


def find_deviations(
    template: Template, alignment: Alignment, clauses: Sequence[Clause], entities: Sequence[Entity]
) -> tuple[Deviation, ...]:
    comparison = _Comparison(template, alignment, clauses, entities)
    found = [*comparison.removed(), *comparison.moved(), *comparison.added_and_changed()]
    return tuple(sorted(found, key=lambda deviation: (deviation.start, deviation.end)))


class _Comparison:
    def __init__(
        self, template: Template, alignment: Alignment, clauses: Sequence[Clause], entities: Sequence[Entity]
    ) -> None:
        self._alignment = alignment
        self._ours, self._theirs = ours, theirs = alignment.template, alignment.contract
        self._clause_starts = {clause.start for clause in clauses if clause.number}
        self._references = {place for e in entities if e.type == "XREF" for place in range(e.start, e.end)}
        # Each token of the template that has a counterpart, with the tokens of that counterpart.
        self._links = {a: range(b, b + 1) for a, b in alignment.matches.items()}
        self._links |= {blank: fill for blank, fill in alignment.fills.items() if fill}
        self._dropped = _dropped_options(template, ours, alignment.matches)
        self._renumbered = {
            (old, new)
            for a, b in alignment.matches.items()
            if ours.keys[a] == NUMBER
            for old, new in zip(_figures(ours.text([a])), _figures(theirs.text([b])), strict=False)
        }
        taken = {b for fill in self._links.values() for b in fill}
        self._removed = [p for p in ours.paragraphs if not any(a in self._links for a in self._said(ours, p, BLANK))]
        self._added = [p for p in theirs.paragraphs if not any(b in taken for b in self._said(theirs, p))]
        self._removed, self._added = self._without_counterpart(self._removed, self._added)

    def removed(self) -> Iterator[Deviation]:
        """Each stands where its paragraph is missing: after what precedes it in the template."""
        out_of_order = {a for pair in self._alignment.detached for a in pair.ours}
        linked = sorted(self._links.keys() - out_of_order)
        for paragraph in self._removed:
            if self._ours.words([a for a in paragraph if a not in self._dropped]):
                earlier = bisect_left(linked, paragraph.start)
                place = self._theirs.tokens[self._links[linked[earlier - 1]][-1]].end if earlier else 0
                yield Deviation("removed", place, place, self._ours.text(paragraph))

    def moved(self) -> Iterator[Deviation]:
        moved = [pair for pair in self._alignment.detached if pair.moved]
        starts = {pair.theirs[0] for pair in moved}
        for pair in moved:
            first = self._theirs.tokens[pair.theirs[0]]
            is_heading = first.start in self._clause_starts or (first.key == NUMBER and pair.theirs[-1] + 1 in starts)
            in_table = self._theirs.paragraph(pair.theirs[0]).cell is not None
            if is_heading or len(self._ours.words(pair.ours)) >= (SHORTEST_MOVED_CELL if in_table else SHORTEST_MOVE):
                yield Deviation("moved", *self._range(pair.theirs), self._ours.text(pair.ours))

    def added_and_changed(self) -> Iterator[Deviation]:
        for paragraph in self._added:
            if self._theirs.words(paragraph):
                yield Deviation("added", *self._range(paragraph), "")
        edits = defaultdict(list)
        for our, their, edit in self._edits():
            edits[their].append((our, edit))
        our_paragraphs, their_paragraphs = self._ours.document.paragraphs, self._theirs.document.paragraphs
        for index, found in edits.items():
            first, last = our_paragraphs[found[0][0]], our_paragraphs[found[-1][0]]
            wording = self._ours.document.text[first.start : last.end]
            place = their_paragraphs[index]
            yield Deviation("changed", place.start, place.end, wording, tuple(edit for _, edit in found))

    def _without_counterpart(self, removed: list[range], added: list[range]) -> tuple[list[range], list[range]]:
        """A line whose few words were all replaced, such as a heading or a cell, has changed."""
        ends = {paragraph[-1]: paragraph for paragraph in added}
        pairs = [(p, ends[self._links[p[-1]][0]]) for p in removed if self._links.get(p[-1], [-1])[0] in ends]
        ours, theirs = {our for our, _ in pairs}, {their for _, their in pairs}
        return [p for p in removed if p not in ours], [p for p in added if p not in theirs]

    def _edits(self) -> Iterator[tuple[int, int, Edit]]:
        """Each with the paragraphs of template and contract that it belongs to."""
        first, second = in_order(self._ours, self._theirs, self._alignment.detached)
        removed, added = set(chain(*self._removed)), set(chain(*self._added))
        yield from self._edits_between([a for a in first if a not in removed], [b for b in second if b not in added])
        for pair in self._alignment.detached:
            yield from self._edits_between(pair.ours, [b for b in pair.theirs if b not in added])

    def _edits_between(self, first: list[int], second: list[int]) -> Iterator[tuple[int, int, Edit]]:
        positions = {token: position for position, token in enumerate(second)}
        deleted: list[int] = []
        done = 0
        for token in first:
            link = self._links.get(token)
            if link is None or link[0] not in positions or self._is_other_figure(token, link[0]):
                deleted.append(token)
                continue
            position = positions[link[0]]
            if deleted or position > done:
                yield from self._hunk(deleted, second[done:position], token, link[0])
            deleted, done = [], position + len(link)
        if first and second:
            yield from self._hunk(deleted, second[done:], first[-1], second[-1])

    def _hunk(self, deleted: list[int], inserted: list[int], our: int, their: int) -> Iterator[tuple[int, int, Edit]]:
        """The edits for tokens that stand in place of others, before the tokens `our` and `their`."""
        ours, theirs = self._ours, self._theirs
        deleted = [a for a in deleted if a not in self._dropped]
        follows_dots = any(map(ours.is_dotted, (our - 1, *deleted)))
        if follows_dots and inserted and theirs.keys[inserted[0]] == ".":
            inserted = inserted[1:]
        if self._is_layout(deleted, inserted):
            return
        is_figure = len(deleted) == len(inserted) == 1
        deleted, inserted = (
            (deleted, inserted) if is_figure else (self._said(ours, deleted), self._said(theirs, inserted))
        )
        origin = ours.tokens[deleted[0] if deleted else our].paragraph
        wording = " ".join(ours.text(list(run)) for _, run in groupby(deleted, lambda a: ours.tokens[a].paragraph))
        if not inserted:
            place = theirs.tokens[their]
            yield origin, place.paragraph, Edit(place.start, place.start, wording)
        for paragraph, run in groupby(inserted, lambda b: theirs.tokens[b].paragraph):
            yield origin, paragraph, Edit(*self._range(list(run)), wording)
            wording = ""

    def _is_layout(self, deleted: list[int], inserted: list[int]) -> bool:
        ours, theirs = self._ours, self._theirs
        if len(deleted) == len(inserted) == 1 and ours.keys[deleted[0]] == NUMBER == theirs.keys[inserted[0]]:
            return False
        old, new = (_squeezed(side, self._said(side, run)) for side, run in ((ours, deleted), (theirs, inserted)))
        # A number that one side has within a line may open a paragraph on the other.
        old_whole, new_whole = _squeezed(ours, deleted), _squeezed(theirs, inserted)
        if old == new or old_whole == new_whole:
            return True
        is_reference = bool(inserted) and theirs.tokens[inserted[0]].start in self._references
        if is_reference and re.sub(r"\d+", "0", old) == re.sub(r"\d+", "0", new):
            return all(a == b or (a, b) in self._renumbered for a, b in zip(_figures(old), _figures(new), strict=True))
        return theirs.scanned and _is_misread(old, new)

    def _is_other_figure(self, our: int, their: int) -> bool:
        """Whether what looked like a paragraph's number is a figure, as in "3 Schlüssel", and has changed."""
        if self._ours.keys[our] != NUMBER or self._theirs.tokens[their].start in self._clause_starts:
            return False
        old, new = self._ours.text([our]), self._theirs.text([their])
        paragraph = self._theirs.paragraph(their)
        is_decimal = "." in new[1:-1] and paragraph.cell is not None
        return (
            old != new
            and paragraph.style != "heading"
            and (new.isdigit() or is_decimal or new.startswith(("§", "Art")))
        )

    @staticmethod
    def _said(side: Tokens, tokens: Sequence[int], *also: str) -> list[int]:
        return [token for token in tokens if side.keys[token] not in _SILENT or side.keys[token] in also]

    def _range(self, tokens: Sequence[int]) -> tuple[int, int]:
        return self._theirs.tokens[tokens[0]].start, self._theirs.tokens[tokens[-1]].end


def _dropped_options(template: Template, ours: Tokens, matches: dict[int, int]) -> set[int]:
    """The tokens of the options that were not chosen."""
    starts = [token.start for token in ours.tokens]
    dropped: set[int] = set()
    for group in template.options:
        options = [range(bisect_left(starts, span.start), bisect_left(starts, span.end)) for span in group]
        gone = [option for option in options if not ours.words([a for a in option if a in matches])]
        if len(gone) < len(options) or len(options) == 1:
            dropped.update(*gone)
    return dropped


def _squeezed(side: Tokens, tokens: Sequence[int]) -> str:
    """Without white space, hyphens, separators and blanks."""
    keys = (side.text([t]).casefold() if side.keys[t] == NUMBER else side.keys[t] for t in tokens)
    return "".join("".join(key for key in keys if key not in (*_SILENT, "-", "·", "|")).split())


def _figures(text: str) -> list[str]:
    return re.findall(r"\d+", text)


def _is_misread(old: str, new: str) -> bool:
    """Punctuation, or one letter of a long word, in a scan. No negation and no figure can hide in that."""
    if _figures(old) and _figures(old) != _figures(new):
        return False
    old, new = ("".join(filter(str.isalnum, text)) for text in (old, new))
    same_build = len(old) == len(new) >= SHORTEST_MISREAD and old.isalpha()
    return old in (new, new and key_of(new, scanned=True)) or (same_build and Hamming.distance(old, new) == 1)
