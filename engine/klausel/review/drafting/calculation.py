"""What the checks on arithmetic have in common: how near is near, and how a calculation is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from klausel.messages import Phrase
from klausel.review.drafting.draft import Placed, Slip
from klausel.review.drafting.figures import Figure, shown

CENT = Decimal("0.01")
_MOST_SUMS = 4000


@dataclass(frozen=True, slots=True)
class Calculation:
    """What the contract's other figures give, where it states `stated`."""

    stated: Figure
    result: Decimal
    steps: Sequence[Phrase | str]
    operands: Sequence[Placed]
    place: Placed | None = None
    """Where the slip is likeliest, if not in the stated figure."""

    def slip(self) -> Slip:
        result, stated = shown(self.result, self.stated.unit), shown(self.stated.value, self.stated.unit)
        en, de = (
            " ".join(step if isinstance(step, str) else step[language] for step in self.steps)
            for language in ("en", "de")
        )
        message = Phrase(
            f"{en} = {result.en}, but the contract states {stated.en}.",
            f"{de} = {result.de}; im Vertrag steht aber {stated.de}.",
        )
        return Slip(self.place or self.stated, message, self.operands)


def fits(stated: Decimal, result: Decimal, slack: Decimal = 2 * CENT) -> bool:
    """Equal but for rounding, to the cent or to a whole number."""
    return abs(stated - result) <= slack or (stated % 1 == 0 and abs(stated - result) < 1)


def is_near(stated: Decimal, result: Decimal, share: str = "0.25") -> bool:
    """A slip leaves a figure near the right one. Figures that lie far apart have nothing to do with each other."""
    return result > 0 and abs(stated - result) <= Decimal(share) * max(stated, result)


def widened(sums: set[Decimal], choices: Iterable[Decimal]) -> set[Decimal]:
    """The sums after adding one of the choices. Empty once there are so many that any figure would fit."""
    widened = {total + choice for choice in choices for total in sums}
    return widened if len(widened) <= _MOST_SUMS else set()


def partial_sums(figures: Sequence[Figure]) -> set[Decimal]:
    """What any selection from the last few figures adds up to."""
    sums = {Decimal(0)}
    for figure in figures[-7:]:
        sums = widened(sums, (Decimal(0), figure.value, figure.extended))
    return sums
