"""What the checks on arithmetic have in common: how near is near, and how a calculation is shown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from klausel.messages import Phrase
from klausel.review.drafting.draft import Placed, Slip, cue
from klausel.review.drafting.figures import Figure, shown

ZERO, CENT = Decimal(0), Decimal("0.01")
WHOLES = ("price", "principal", "fee")
"""The keys of amounts that other clauses divide up."""

_MOST_SUMS = 1000


@dataclass(frozen=True, slots=True)
class Calculation:
    """What the contract's other figures give, where it states `stated`."""

    stated: Figure
    result: Decimal
    steps: Sequence[Phrase | str]
    operands: Sequence[Placed]

    def slip(self) -> Slip:
        """It marks whichever comes last, since a figure is read in the light of those before it."""
        result, stated = shown(self.result, self.stated.unit), shown(self.stated.value, self.stated.unit)
        en = " ".join(step if isinstance(step, str) else step.en for step in self.steps)
        de = " ".join(step if isinstance(step, str) else step.de for step in self.steps)
        message = Phrase(
            f"{en} = {result.en}, but the contract states {stated.en}.",
            f"{de} = {result.de}; im Vertrag steht aber {stated.de}.",
        )
        *related, last = sorted((self.stated, *self.operands), key=lambda place: place.start)
        return Slip(last, message, related)


def fits(stated: Decimal, result: Decimal, slack: Decimal = 2 * CENT) -> bool:
    """Equal but for rounding, to the cent or to a whole number."""
    return abs(stated - result) <= slack or (stated % 1 == 0 and abs(stated - result) <= 50 * CENT)


def is_near(stated: Decimal, result: Decimal, share: str = "0.25") -> bool:
    """A slip leaves a figure near the right one, or swaps its digits. Others have nothing to do with each other."""
    swapped = sorted(f"{stated:.2f}") == sorted(f"{result:.2f}")
    return result > 0 and (swapped or abs(stated - result) <= Decimal(share) * max(stated, result))


def widened(sums: set[Decimal], choices: Iterable[Decimal]) -> set[Decimal]:
    """The sums after adding one of the choices. Empty once there are so many that any figure would fit."""
    wider = {total + choice for choice in choices for total in sums}
    return wider if len(wider) <= _MOST_SUMS else set()


def partial_sums(figures: Sequence[Figure]) -> set[Decimal]:
    """What any selection from the last few figures adds up to."""
    sums = {ZERO}
    for figure in figures[-6:]:
        sums = widened(sums, (ZERO, figure.value, figure.extended))
    return sums


def only_links(between: str) -> bool:
    """Whether the wording between two figures says no more than that one follows from the other."""
    for pattern in (cue("result"), cue("total", r"\w*{}\w*"), cue("linking", r"\b{}(?!\w)")):
        between = pattern.sub("", between)
    return not re.search(r"\w|;", between)
