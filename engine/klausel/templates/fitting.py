"""Finds the cheapest way to read a stretch of the contract as a stretch of the template with its blanks filled."""

from math import inf

from klausel.templates.filling import Fillings
from klausel.templates.tokens import BLANK, BREAK, FILLER, NUMBER, Tokens

# Costs, in units of one word inserted or deleted.
LAYOUT = {BREAK: 0.45, NUMBER: 0.25, FILLER: 0.05, "-": 0.6}
REPLACED_ALIKE, REPLACED = 0.95, 1.4
BREAK_AFTER_SENTENCE = 2.0
"""Unlike a break within a sentence, this is seldom the layout's doing."""
IN_PROVISO = 0.4
"""A proviso is added as a whole, however short the sentence before it."""
LEFT_EMPTY = 1.1
PARAGRAPH, PARAGRAPH_TOKEN = 1.0, 0.3
BAND = 90
"""How far the path may stray from the diagonal, in tokens. It keeps the work linear."""


class Fitter:
    """Collects the matches and fills of the stretches that it is given."""

    def __init__(self, template: Tokens, contract: Tokens, fillings: Fillings) -> None:
        self.template, self.contract, self._fillings = template, contract, fillings
        self.matches: dict[int, int] = {}
        self.fills: dict[int, range] = {}

    def fit(self, ours: list[int], theirs: list[int]) -> None:
        if not ours or not theirs:
            return
        origins = self._search(ours, theirs)
        row, column = len(ours), len(theirs)
        while row or column:
            earlier_row, earlier_column = origins[row][column]
            if earlier_row == row - 1 and earlier_column < column:
                token = ours[earlier_row]
                if self.template.keys[token] == BLANK:
                    self.fills[token] = range(theirs[earlier_column], theirs[column - 1] + 1)
                elif self.template.keys[token] == self.contract.keys[theirs[earlier_column]]:
                    self.matches[token] = theirs[earlier_column]
            row, column = earlier_row, earlier_column

    def _search(self, ours: list[int], theirs: list[int]) -> list[dict[int, tuple[int, int]]]:
        """For each reachable pair of positions, the pair that the cheapest path to it comes from."""
        costs: list[dict[int, float]] = [{} for _ in range(len(ours) + 1)]
        origins: list[dict[int, tuple[int, int]]] = [{} for _ in costs]
        costs[0][0] = 0.0
        our_ends, their_ends = _whole_paragraphs(self.template, ours), _whole_paragraphs(self.contract, theirs)
        keys = [self.contract.keys[token] for token in theirs]
        inserted = [IN_PROVISO if self._fillings.in_proviso[b] else _inserted(self.contract, b) for b in theirs]
        shapes = [_shape(self.contract, token) for token in theirs]

        def step(to_row: int, to_column: int, total: float) -> None:
            if total < costs[to_row].get(to_column, inf):
                costs[to_row][to_column], origins[to_row][to_column] = total, (row, column)

        slope = len(theirs) / len(ours)
        for row, reached in enumerate(costs):
            key, shape = (
                (self.template.keys[ours[row]], _shape(self.template, ours[row])) if row < len(ours) else ("", "")
            )
            deleted = LEFT_EMPTY if key == BLANK else LAYOUT.get(key, 1.0)
            for column in range(
                max(int((row - 1) * slope) - BAND, 0), min(int((row + 1) * slope) + BAND, len(theirs)) + 1
            ):
                if (cost := reached.get(column)) is None:
                    continue
                if column < len(theirs):
                    step(row, column + 1, cost + inserted[column])
                    if end := their_ends.get(column):
                        step(row, end, cost + PARAGRAPH + PARAGRAPH_TOKEN * (end - column))
                if not key:
                    continue
                step(row + 1, column, cost + deleted)
                if end := our_ends.get(row):
                    step(end, column, cost + PARAGRAPH + PARAGRAPH_TOKEN * (end - row))
                if column == len(theirs):
                    continue
                if key == BLANK:
                    for end, price in self._fillings.candidates(ours[row], theirs, column):
                        step(row + 1, end, cost + price)
                elif key == keys[column]:
                    step(row + 1, column + 1, cost)
                elif shape and shapes[column]:
                    step(row + 1, column + 1, cost + (REPLACED_ALIKE if shape == shapes[column] else REPLACED))
        return origins


def _whole_paragraphs(side: Tokens, tokens: list[int]) -> dict[int, int]:
    """From the position where a paragraph starts to that after its end."""
    ends, start = {}, 0
    for position, token in enumerate(tokens):
        if side.keys[token] == BREAK:
            if side.keys[tokens[start] - 1] == BREAK:
                ends[start] = position + 1
            start = position + 1
    return ends


def _inserted(side: Tokens, index: int) -> float:
    if side.keys[index] == BREAK and side.keys[index - 1] == ".":
        return BREAK_AFTER_SENTENCE
    return LAYOUT.get(side.keys[index], 1.0)


def _shape(side: Tokens, index: int) -> str:
    """A word is likelier replaced by one of its own shape. Layout has none, and replaces nothing."""
    token = side.tokens[index]
    if token.key in (BREAK, NUMBER, FILLER, BLANK):
        return ""
    first = side.document.text[token.start]
    return "a" if first.islower() else "A" if first.isupper() else "0" if first.isdigit() else "."
