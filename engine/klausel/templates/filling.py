"""Judges which tokens of the contract can fill a blank, and how likely they do."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from klausel.entities.cues import words
from klausel.entities.tokens import split_sentences
from klausel.report import Entity, EntityType
from klausel.templates.marks import LONGEST_LABEL
from klausel.templates.template import BlankKind, Template
from klausel.templates.tokens import BLANK, BOXES, BREAK, FILLER, NUMBER, Tokens, key_of

ENTITY_TYPES: Mapping[BlankKind | None, tuple[EntityType, ...]] = {
    "date": ("DATE",),
    "money": ("MONEY",),
    "period": ("DURATION",),
    "percent": ("PERCENT",),
    "identifier": ("ID",),
    "name": ("PER", "ORG"),
    "signature": ("PER", "ORG"),
    "place": ("LOC",),
    "address": ("LOC",),
}
MEASURES: tuple[EntityType, ...] = ("DATE", "MONEY", "DURATION", "PERCENT")

# Costs, in units of one word inserted or deleted.
TOKEN_OF_ENTITY, TOKEN_OF_TEXT, TOKEN = 0.04, 0.2, 0.32
LATE_TOKEN, TOKEN_PAST_A_VALUE = 0.7, 1.1
"""For tokens beyond the usual length, in a blank of unknown kind and in one for a name or a figure."""
CUT_ENTITY, CUT_WORD, LOOSE_END, LINE_CROSSED, NUMBER_TAKEN = 0.4, 0.3, 0.5, 0.8, 0.4
EXPECTED_ENTITY, OTHER_ENTITY, FURTHER_ENTITY = -0.2, 0.15, 0.3
NEXT_WORD_TAKEN = 0.5
USUAL_LENGTH = 12
SHORTEST_VERB = 6
"""Letters. A value seldom repeats a lower-case word of the template that is this long."""
LONGEST_FILL = 250


class Fillings:
    def __init__(self, template: Template, form: Tokens, contract: Tokens, entities: Sequence[Entity]) -> None:
        self._form, self._contract = form, contract
        by_start = {blank.start: blank for blank in template.blanks}
        self._blanks = {index: by_start[token.start] for index, token in enumerate(form.tokens) if token.key == BLANK}
        self._entities: list[Entity | None] = [None] * len(contract.tokens)
        self._blank_in_proviso, self.in_proviso = list(_in_provisos(form)), list(_in_provisos(contract))
        starts = [token.start for token in contract.tokens]
        for entity in entities:
            for index in range(bisect_left(starts, entity.start), bisect_left(starts, entity.end)):
                self._entities[index] = entity

    def candidates(self, blank: int, tokens: list[int], first: int) -> Iterator[tuple[int, float]]:
        """Where in `tokens` a fill that begins at `first` may end, and at what cost."""
        kind, keys, start = self._blanks[blank].kind, self._contract.keys, tokens[first]
        if kind == "tick":
            if keys[start] in (*BOXES, "x"):
                yield first + 1, 0.0
            return
        if keys[start] in (BREAK, *BOXES):
            return
        allowed = self._options(blank) if kind == "choice" else None
        early = TOKEN_OF_TEXT if kind == "text" else TOKEN
        is_free_text = kind in ("text", "address") or (kind is None and self._is_entry(blank))
        late = early if is_free_text else TOKEN_PAST_A_VALUE if kind else LATE_TOKEN
        expected, cost = ENTITY_TYPES.get(kind, ()), self._opening(blank, start)
        following = self._form.text([blank + 1])
        shuns_provisos = not self._blank_in_proviso[blank] and not self._takes_sentences(blank)
        line_start, has_entity = None, False
        for position in range(first, min(first + LONGEST_FILL, len(tokens))):
            index = tokens[position]
            key, entity = keys[index], self._entities[index]
            if index - start != position - first or key in BOXES or (allowed and key not in allowed):
                return
            if key == self._form.keys[blank + 1] and key.isalpha():
                cost += NEXT_WORD_TAKEN
                if entity or (following.islower() and len(following) >= SHORTEST_VERB):
                    early = late = TOKEN_PAST_A_VALUE
            if key == BREAK:
                if not self._runs_on(index):
                    return
                cost, line_start = cost + LINE_CROSSED, position
                continue
            if line_start is not None and position - line_start > USUAL_LENGTH:
                return
            cost += TOKEN_OF_ENTITY if entity or key == FILLER else early if position - first < USUAL_LENGTH else late
            cost += TOKEN_PAST_A_VALUE * (shuns_provisos and self.in_proviso[index])
            if entity and entity is not self._entities[index - 1] and kind != "text":
                cost += OTHER_ENTITY * (bool(expected) and entity.type not in expected) + FURTHER_ENTITY * has_entity
            has_entity = has_entity or entity is not None
            yield position + 1, cost + self._border(index + 1) + LOOSE_END * (key in ",;:(")

    def trimmed(self, blank: int, fill: range) -> range:
        """The value alone. Words that were slipped in beside it are then a deviation, as anywhere else."""
        keys, kind = self._contract.keys, self._blanks[blank].kind
        loose = (FILLER, BREAK, ",", ";")
        while fill and keys[fill[0]] in loose:
            fill = fill[1:]
        while fill and keys[fill[-1]] in loose:
            fill = fill[:-1]
        fill = self._with_own_stop(blank, fill) if fill else fill
        if len(fill) < 2 or kind in ("choice", "tick") or self._is_entry(blank):
            return fill
        if kind != "text":
            fill = self._first_sentence(fill)
        wanted = [t for t in ENTITY_TYPES.get(kind, MEASURES if kind is None else ()) if t in MEASURES]
        value = [index for index in fill if (entity := self._entities[index]) and entity.type in wanted]
        others = [self._contract.text([index]) for index in fill if index not in value]
        if value and any(map(str.isalpha, others)) and (kind or not any(word[:1].isupper() for word in others)):
            return range(value[0], value[-1] + 1)
        if kind == "number" and keys[fill[-1]][0].isdigit() and all(self._is_small_word(i) for i in fill[:-1]):
            return fill[-1:]
        return self._unqualified(self._place_alone(fill) if kind == "place" else fill)

    def _takes_sentences(self, blank: int) -> bool:
        """Whether the blank is a free entry, or optional wording in brackets."""
        return self._is_entry(blank) or len(self._blanks[blank].placeholder.split()) > LONGEST_LABEL

    def _is_small_word(self, index: int) -> bool:
        word = self._contract.text([index])
        return word.isalpha() and word.islower()

    def _place_alone(self, fill: range) -> range:
        """Without a phrase after its name, as in "Köln oder jeder andere Betrieb"."""
        end = max((index + 1 for index in fill if self._entities[index]), default=fill.stop)
        return range(fill.start, end) if fill.stop - end > 3 and self._is_small_word(end) else fill

    def _is_entry(self, blank: int) -> bool:
        """Whether the blank has its line to itself, but for a label."""
        return self._form.keys[blank + 1] == BREAK and self._form.keys[blank - 1] in (BREAK, ":")

    def _opening(self, blank: int, start: int) -> float:
        """The cost of a fill's beginning with this token."""
        key, entity = self._contract.keys[start], self._entities[start]
        cost = self._border(start) + LOOSE_END * (key in ",;:.)")
        if entity:
            return cost + EXPECTED_ENTITY * (entity.type in ENTITY_TYPES.get(self._blanks[blank].kind, ()))
        if key != NUMBER:
            return cost
        # An initial or a figure looks like a paragraph's number, unless the template has one of its own here.
        is_value = self._form.keys[blank - 1] == BREAK and re.fullmatch(
            r"[A-Z]\.|[\d.]*\d", self._contract.text([start])
        )
        return cost - TOKEN if is_value else cost + NUMBER_TAKEN

    def _with_own_stop(self, blank: int, fill: range) -> range:
        """A full stop may be hidden in a dotted line, or end both a value ("e.K.") and its sentence."""
        keys, entity = self._contract.keys, self._entities[fill[-1]]
        if keys[fill.stop] == "." and entity and entity is self._entities[fill.stop]:
            return range(fill.start, fill.stop + 1)
        ends_sentence = (
            keys[fill[-1]] == "." and not entity and (self._entities[fill[-1] - 1] or keys[fill[-1] - 2] != ".")
        )
        return fill[:-1] if ends_sentence and self._form.is_dotted(blank) else fill

    def _first_sentence(self, fill: range) -> range:
        tokens, document = self._contract.tokens, self._contract.document
        end = tokens[fill[0]].start + split_sentences(self._contract.text(fill), document.language)[0].end
        kept = [index for index in fill if tokens[index].end < end]
        is_cut = kept and len(fill) - len(kept) > 3 and not self._entities[kept[-1] + 1]
        return fill[: len(kept)] if is_cut else fill

    def _unqualified(self, fill: range) -> range:
        """Without "nicht", "mindestens" and the like at its end, or before what reads as a name or a figure."""
        qualifiers = words("blanks", "qualifiers")
        kept = [index for index in fill if self._contract.text([index]) not in qualifiers]
        if not kept:
            return fill
        is_value = self._entities[kept[0]] or not self._is_small_word(kept[0])
        return range(kept[0] if is_value else fill.start, kept[-1] + 1)

    def _options(self, blank: int) -> set[str]:
        return {
            *(key_of(word, self._contract.scanned) for word in self._blanks[blank].placeholder.split("/")),
            "/",
            "*",
            ")",
        }

    def _border(self, index: int) -> float:
        """The cost of a border before this token."""
        before, after = self._contract.tokens[index - 1], self._contract.tokens[index]
        if self._entities[index] is not None and self._entities[index] is self._entities[index - 1]:
            return CUT_ENTITY + CUT_WORD * (before.end == after.start)
        return CUT_WORD * (before.end == after.start and "-" in (before.key, after.key))

    def _runs_on(self, index: int) -> bool:
        """Whether a value can go on in the next paragraph, as an address does."""
        contract = self._contract
        if index + 1 == len(contract.keys) or contract.keys[index - 1] in ".;:!?" or contract.keys[index + 1] == NUMBER:
            return False
        this, following = contract.paragraph(index), contract.paragraph(index + 1)
        return this.cell == following.cell and following.style == "body"


def _in_provisos(side: Tokens) -> Iterator[bool]:
    """For each token, whether it stands in a clause such as ", sofern nichts anderes gilt"."""
    within = False
    for index, key in enumerate(side.keys):
        if key in (",", ";", ".", BREAK):
            within = key in ",;" and side.text([index + 1]) in words("blanks", "provisos")
        yield within
