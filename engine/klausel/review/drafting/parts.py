"""Whether parts make up a total.

Wording seldom says for certain which amounts count. So a total passes if any reading gives it, and the message
shows the likeliest reading.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from klausel.messages import Phrase
from klausel.review.drafting.calculation import ZERO, Calculation, fits, is_near, widened
from klausel.review.drafting.draft import cue
from klausel.review.drafting.figures import Figure, shown

_MONTHS = 12
_USUAL_VAT = Decimal(19)


@dataclass(frozen=True, slots=True)
class Part:
    figure: Figure
    likely: Decimal
    """What it adds to the total on the likeliest reading."""
    possible: tuple[Decimal, ...]


def part_of(total: Figure, figure: Figure, *, optional: bool) -> Part:
    possible = [figure.extended, figure.value]
    if _is_yearly(figure) != _is_yearly(total):
        possible.append(figure.value * _MONTHS if _is_yearly(total) else figure.value / _MONTHS)
    is_deducted = cue("deduction").search(figure.wording) or re.search(r"\S\s+-$", figure.label)
    if is_deducted:
        possible.append(-figure.extended)
    is_aside = cue("aside").search(figure.wording) or "(" in figure.label[-20:]
    is_left_out = (figure.per_piece and not figure.count) or (is_aside and figure.value > total.value)
    if optional or is_deducted or is_aside or is_left_out or figure.count or (figure.per and figure.per != total.per):
        possible.append(ZERO)
    if is_left_out or (figure.start < total.start and figure.says("breakdown", 30)):
        return Part(figure, ZERO, (*possible, ZERO))
    is_subtracted = is_deducted and figure.start < total.start
    return Part(figure, -figure.extended if is_subtracted else figure.extended, tuple(possible))


def _is_yearly(figure: Figure) -> bool:
    return figure.per == "year" or (not figure.per and bool(cue("yearly").search(figure.wording)))


def explains(parts: Sequence[Part], total: Figure, rates: Iterable[Decimal]) -> bool:
    """Whether the nearest parts give the total on any reading, if need be with a rate on top."""
    factors = {Decimal(1), 1 + _USUAL_VAT / 100, *(1 + sign * rate / 100 for rate in rates for sign in (1, -1))}
    sums = {ZERO}
    for part in parts:
        sums = widened(sums, part.possible)
        if not sums or any(fits(total.value, result * factor) for result in sums for factor in factors):
            return True
    return False


def near_misses(parts: Sequence[Part], total: Figure) -> Iterator[Calculation]:
    """The sums of the nearest parts that may have been meant."""
    counted = [part for part in parts if part.likely]
    for length in range(2, len(counted) + 1):
        chosen = sorted(counted[:length], key=lambda part: part.figure.start)
        values = [part.likely for part in chosen]
        is_table = total.in_row and length == len(counted) and all(part.figure.in_row for part in chosen)
        is_scattered = any(not part.figure.in_row and part.figure.line != total.line for part in chosen)
        share = "0.4" if is_table else "0.15" if is_scattered and not total.total_word else "0.25"
        if is_near(total.value, sum(values, ZERO), share) and (min(values) < 0 or max(values) < total.value):
            yield Calculation(total, sum(values, ZERO), _steps(chosen), [part.figure for part in chosen])


def _steps(parts: Sequence[Part]) -> list[Phrase | str]:
    steps: list[Phrase | str] = []
    for part in parts:
        steps.append("−" if part.likely < 0 else "+")
        if part.figure.count:
            steps += [shown(part.figure.count.value), "×"]
        steps.append(shown(part.figure.value, part.figure.unit))
    return steps[1:] if steps[0] == "+" else steps
