"""Totals that differ from their parts, whether the parts come before or after them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, takewhile

from klausel.document import Span
from klausel.review.drafting.breakdowns import later_payments, parts_after
from klausel.review.drafting.calculation import WHOLES, ZERO, Calculation
from klausel.review.drafting.draft import Draft, cue, within
from klausel.review.drafting.figures import PERCENT, Figure, key_amounts
from klausel.review.drafting.parts import Part, explains, near_misses, part_of

_MOST_FIGURES = 120
_WIDEST_GAP = 500


def wrong_totals(draft: Draft, figures: Sequence[Figure]) -> Iterator[Calculation]:
    wholes = key_amounts(draft, figures, *WHOLES)
    for index, total in enumerate(figures):
        following = figures[index + 1 : index + _MOST_FIGURES]
        if total.is_inexact or total.per_piece or total.count or _is_inner_column(total, following):
            continue
        section = draft.section(total.start)
        earlier = _run(total, reversed(figures[max(0, index - _MOST_FIGURES) : index]), section)
        # The holdings may have a clause of their own.
        later = _run(total, following, Span(0, len(draft.text)) if total.is_capital else section)
        payments = later_payments(draft, total, figures) if total in wholes else []
        readings = [_parts_before(draft, total, earlier), parts_after(draft, total, payments, later)]
        if misses := [miss for parts in readings for miss in near_misses(parts, total)]:
            before = within(figures, section.start, total.line.end)[-_MOST_FIGURES:]
            rates = [rate.value for rate in before if rate.unit == PERCENT][-5:]
            if not any(explains(parts, total, rates) for parts in readings):
                yield min(misses, key=lambda miss: abs(miss.result - total.value))


def _is_inner_column(total: Figure, following: Sequence[Figure]) -> bool:
    """Only the last of a row's amounts is known to stand below the last of the other rows."""
    return any(other.unit == total.unit and other.label.isspace() for other in following[:1])


def _run(total: Figure, neighbours: Iterable[Figure], scope: Span) -> Iterator[Figure]:
    """The figures of the total's unit, from the nearest on, up to the first wide gap."""
    last = total
    for figure in neighbours:
        if not scope.start <= figure.start < scope.end or abs(figure.start - last.start) > _WIDEST_GAP:
            return
        if figure.unit == total.unit:
            yield (last := figure)


def _parts_before(draft: Draft, total: Figure, run: Iterable[Figure]) -> list[Part]:
    if total.is_money and re.fullmatch(r"(?: monatlich| per month)? (?:auf|to)(?: monatlich| dann)? ", total.label):
        return _raised(total, list(run))
    word, is_result = total.total_word, total.says("result", 45)
    if not (word or is_result or cue("gross").search(total.wording)) or _is_no_sum(draft, total):
        return []
    earlier = list(run)
    follows_vat = any(figure.says("vat") and not cue("net").search(figure.tail) for figure in earlier[:1])
    if not (word or is_result or follows_vat):
        return []
    is_stated = word or follows_vat or cue("payable").search(draft[total.sentence][:400])
    if total.says("separate") or not is_stated or not (total.is_money or total.in_row):
        earlier = [figure for figure in earlier if figure.sentence == total.sentence]
    elif total.in_row and (total.label.isspace() or not any(figure.line == total.line for figure in earlier)):
        earlier = _last_column([figure for figure in earlier if figure.line != total.line])
    # A second "zusammen" ends the run: each sums up something of its own.
    earlier = list(takewhile(lambda figure: not word or figure.total_word != word, earlier))
    parts, beyond_subtotal = [], False
    for index, figure in enumerate(earlier):
        is_subtotal = figure.total_word is not None
        is_sure = (figure.in_row or figure.sentence == total.sentence) and not _sums_up_neighbours(earlier, index)
        part = part_of(total, figure, optional=beyond_subtotal or is_subtotal or not is_sure)
        parts.append(replace(part, likely=ZERO) if beyond_subtotal else part)
        beyond_subtotal = beyond_subtotal or is_subtotal
    return parts


def _is_no_sum(draft: Draft, total: Figure) -> bool:
    """A limit of liability, or an amount that also depends on a rate other than VAT."""
    if total.in_row:
        return False
    has_rate = "%" in total.label and not total.says("vat", 300)
    return total.unit == PERCENT or has_rate or bool(cue("limits").search(draft[total.sentence][:400]))


def _raised(total: Figure, earlier: list[Figure]) -> list[Part]:
    """As in "steigt um 25 € auf 825 €"."""
    if len(earlier) < 2 or not re.search(r"\b(?:um|by) $", earlier[0].label):
        return []
    step, previous, *others = (part_of(total, figure, optional=True) for figure in earlier[:8])
    step = replace(step, possible=(step.likely, -step.likely))
    return [step, previous, *(replace(other, likely=ZERO) for other in others)]


def _last_column(earlier: list[Figure]) -> list[Figure]:
    """Of rows with a price and an amount, only the amounts."""
    rows = [list(row) for _, row in groupby(earlier, lambda figure: figure.line)]
    return [figure for row in rows for figure in (row[:1] if row[0].in_row and "(" not in row[0].label else row)]


def _sums_up_neighbours(figures: list[Figure], index: int) -> bool:
    """Whether this is a subtotal that is not called one."""
    sides = (figures[index + 1 : index + 7], figures[max(0, index - 6) : index][::-1])
    return any(figures[index].value in list(accumulate(other.value for other in side))[1:] for side in sides)
