"""Amounts that differ from the product of a count and a price, as the contract gives them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from klausel.entities.rules.numbers import read_number
from klausel.review.drafting.calculation import CENT, WHOLES, ZERO, Calculation, fits, is_near, only_links, partial_sums
from klausel.review.drafting.draft import Draft, cue, within
from klausel.review.drafting.figures import AREA, Count, Figure, key_amounts, nearby, shown

# As it stands, for a year, or with German VAT.
_FACTORS = tuple(map(Decimal, ("1", "12", "1.19", "1.07")))
_SALARIES_A_YEAR = tuple(map(Decimal, ("12", "12.5", "12.96", "13", "13.5", "14")))
_MOST_AREAS = 20


def wrong_products(draft: Draft, figures: Sequence[Figure]) -> Iterator[Calculation]:
    amounts = [figure for figure in figures if figure.is_money]
    areas = [Count(area.start, area.end, area.value) for area in figures if area.unit == AREA][:_MOST_AREAS]
    for first, second in pairwise(amounts):
        if not _are_one_statement(draft, first, second):
            continue
        piece, stated = (second, first) if _counts(second, areas) and "(" in second.label else (first, second)
        if _counts(piece, areas) and not stated.count and not stated.per_piece:
            yield from _extension(draft, piece, _counts(piece, areas), stated, amounts)
        else:
            yield from _by_year(first, second)
    for amount in amounts:
        if amount.count and cue("portions").search(draft.text, amount.count.end, amount.start):
            yield from _portions(draft, amount, amount.count, amounts)
        if rents := _number_of_rents(draft, amount):
            yield from _rents(draft, amount, rents, amounts)


def _counts(piece: Figure, areas: list[Count]) -> list[Count]:
    """What the price may be multiplied by."""
    is_by_area = (piece.per_piece or "").lower() in ("m²", "m2", "qm", "quadratmeter")
    return [piece.count] if piece.count else areas if is_by_area else []


def _are_one_statement(draft: Draft, first: Figure, second: Figure) -> bool:
    if first.sentence != second.sentence or first.unit != second.unit:
        return False
    end = second.count.start if second.count else second.start
    between = re.sub(r"^ ?/ ?\w+|^ each", "", draft.text[first.end : end])
    is_column = first.count is not None and between.isspace()
    return only_links(between) and (is_column or "(" in between or second.says("result") or second.says("total"))


def _times(count: Count, piece: Figure, stated: Figure) -> Calculation:
    steps = (shown(count.value), "×", shown(piece.value, piece.unit))
    return Calculation(stated, count.value * piece.value, steps, (count, piece))


def _fits_any(stated: Figure, results: set[Decimal]) -> bool:
    return any(fits(stated.value, result * factor) for result in results for factor in _FACTORS)


def _extension(
    draft: Draft, piece: Figure, counts: list[Count], stated: Figure, amounts: Sequence[Figure]
) -> Iterator[Calculation]:
    """As in "4 Stellplätze à 55 € = 220 €" and "15 €/m², also 2.100 €"."""
    products = [_times(count, piece, stated) for count in counts]
    closest = min(products, key=lambda product: abs(product.result - stated.value))
    results = {product.result for product in products} | {sum((product.result for product in products), ZERO)}
    # "Insgesamt" may take in the amounts before the product.
    earlier = [amount for amount in nearby(draft, stated, amounts) if amount.start < piece.start]
    others = partial_sums(earlier) if stated.says("total") or stated.says("result") else {ZERO}
    is_part_of_sum = stated.says("total") and any(amount.sentence == piece.sentence for amount in earlier)
    # A price per square metre may be worked out from the total, and rounded.
    is_explained = any(abs(piece.value * count.value - stated.value) <= count.value * CENT / 2 for count in counts)
    is_explained = is_explained or _fits_any(stated, {result + other for result in results for other in others})
    if is_near(stated.value, closest.result) and not is_part_of_sum and not is_explained:
        yield closest


def _by_year(first: Figure, second: Figure) -> Iterator[Calculation]:
    """As in "4.000 € monatlich (48.000 € im Jahr)"."""
    monthly, yearly = sorted((first, second), key=lambda figure: figure.value)
    is_explained = any(fits(monthly.value, yearly.value / months) for months in _SALARIES_A_YEAR)
    if (
        (monthly.per, yearly.per) == ("month", "year")
        and is_near(yearly.value, 12 * monthly.value)
        and not is_explained
    ):
        yield Calculation(yearly, 12 * monthly.value, ("12 ×", shown(monthly.value, monthly.unit)), (monthly,))


def _portions(draft: Draft, piece: Figure, count: Count, amounts: Sequence[Figure]) -> Iterator[Calculation]:
    """Instalments or shares that do not make up the whole."""
    others, section = nearby(draft, piece, amounts), draft.section(piece.start)
    wholes = [other for other in within(others, piece.line.start, piece.start) if not other.count]
    wholes += key_amounts(draft, amounts, *WHOLES, "share_capital", "deposit", "salary")
    whole = next((whole for whole in wholes if whole is not piece and is_near(whole.value, piece.extended)), None)
    passage = draft.text[max(section.start, piece.start - 600) : min(section.end, piece.line.end + 200)]
    has_rest = not cue("holding").search(piece.label) and cue("remainder").search(passage)
    if not whole or has_rest or any(other.count for other in others):
        return
    # An instalment may be rounded to the cent or to a whole amount; a share's nominal value is exact.
    rounding = ZERO if piece.value <= 1 else CENT if piece.value % 1 or piece.value < 100 else 50 * CENT
    results = {piece.extended + other for other in partial_sums(others)}
    totals = {amount.value * factor for amount in (*wholes, *others) for factor in _FACTORS}
    if not any(fits(total, result, count.value * rounding) for total in totals for result in results):
        yield _times(count, piece, whole)


def _number_of_rents(draft: Draft, stated: Figure) -> Count | None:
    """As in "drei Nettokaltmieten, also 2.400 €" and "2.400 € (drei Nettokaltmieten)"."""
    if (found := cue("rents", r"\b(\w+)(?: der)? (?:monatlichen )?{}(.{1,40})$").search(stated.label)) and only_links(
        found[2]
    ):
        start = stated.start - len(stated.label) + found.start()
    elif (found := cue("rents", r"(.{1,40}?)\b(\w+) {}").match(stated.tail)) and only_links(found[1]):
        start = stated.end + found.start(2)
    else:
        return None
    number = read_number(draft.source(start), start)
    return Count(start, number.end, number.value) if number and number.value and not stated.is_inexact else None


def _rents(draft: Draft, stated: Figure, count: Count, amounts: Sequence[Figure]) -> Iterator[Calculation]:
    for rent in key_amounts(draft, amounts, "base_rent"):
        product = _times(count, rent, stated)
        if count.value > 1 and is_near(stated.value, product.result, "0.4"):
            # The rent that is meant may include a garage, or be that of a later year.
            rents = {rent.value + other for other in partial_sums(nearby(draft, rent, amounts)[:6])}
            rents |= {amount.value for amount in within(amounts, 0, stated.line.start)[-200:]}
            if not _fits_any(stated, {count.value * amount for amount in rents}):
                yield product
