"""Runs the checks on arithmetic, and reports each wrong figure once."""

from collections.abc import Iterator

from klausel.document import Span
from klausel.review.drafting.calculation import Calculation
from klausel.review.drafting.draft import Draft, Slip, cue
from klausel.review.drafting.figures import find_figures
from klausel.review.drafting.products import wrong_products
from klausel.review.drafting.rates import incomplete_wholes, wrong_percentages
from klausel.review.drafting.sums import wrong_totals


def miscalculations(draft: Draft) -> Iterator[Slip]:
    figures = find_figures(draft)
    doubted: set[Span] = set()
    for check in (wrong_products, wrong_totals, wrong_percentages):
        for calculation in check(draft, figures):
            slip = calculation.slip()
            # A wrong figure also spoils the other calculations that it is part of.
            lines = {draft.line(place.start) for place in (slip.place, *slip.related)}
            if doubted.isdisjoint(lines) and not _includes_interest(draft, calculation):
                doubted |= {line for line in lines if line.start >= draft.section(slip.place.start).start}
                yield slip
    yield from incomplete_wholes(draft, figures)


def _includes_interest(draft: Draft, calculation: Calculation) -> bool:
    """Whether later payments may exceed the amount that they pay off."""
    stated, last = calculation.stated, calculation.operands[-1]
    if calculation.result < stated.value or last.start < stated.start:
        return False
    passage = draft[draft.line(last.start)]
    bears_interest = draft.report.contract_type == "loan" or cue("interest").search(passage)
    lead = draft.text[max(0, stated.start - 600) : last.end + 600]
    return bool(bears_interest) and not cue("no_interest").search(lead)
