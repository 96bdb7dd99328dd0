"""Runs the checks on arithmetic, and reports each wrong figure once."""

from collections.abc import Iterator

from klausel.review.drafting.draft import Draft, Slip
from klausel.review.drafting.figures import find_figures
from klausel.review.drafting.products import wrong_products
from klausel.review.drafting.sums import incomplete_schedules, wrong_totals


def miscalculations(draft: Draft) -> Iterator[Slip]:
    figures = find_figures(draft)
    doubted: set[int] = set()
    for calculation in (*wrong_products(draft, figures), *wrong_totals(draft, figures)):
        # A wrong figure also spoils the sums that it is part of.
        if doubted.isdisjoint(place.start for place in (calculation.stated, *calculation.operands)):
            doubted.add((calculation.place or calculation.stated).start)
            doubted.add(calculation.stated.start)
            yield calculation.slip()
    yield from incomplete_schedules(draft, figures)
