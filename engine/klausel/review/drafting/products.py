"""Amounts that differ from the product which the contract gives for them: by a count, an area or a rate."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from klausel.document import Span
from klausel.entities.rules.numbers import read_number
from klausel.review.drafting.calculation import CENT, Calculation, fits, is_near, partial_sums
from klausel.review.drafting.draft import Draft, cue, within
from klausel.review.drafting.figures import Count, Figure, shown

_WHOLES = ("price", "principal", "fee", "share_capital", "deposit", "salary")
_OTHER_FACTORS = tuple(map(Decimal, ("1", "12", "1.19", "1.07")))
_SALARIES_A_YEAR = tuple(map(Decimal, ("12", "12.5", "13", "13.5", "14")))
_REACH = 600


def wrong_products(draft: Draft, figures: Sequence[Figure]) -> Iterator[Calculation]:
    amounts = [figure for figure in figures if figure.is_money]
    for piece, stated in pairwise(amounts):
        if piece.sentence == stated.sentence and piece.unit == stated.unit and not stated.count:
            yield from _extension(draft, piece, stated, figures)
    for amount in amounts:
        if amount.count and cue("portions").search(draft.text, amount.count.end, amount.start):
            yield from _portions(draft, amount, amount.count, amounts)
        yield from _rents(draft, amount, amounts)
    for rate, stated in pairwise(figures):
        if rate.unit == "%" and stated.is_money and rate.sentence == stated.sentence and not stated.count:
            yield from _share(draft, rate, stated, amounts)


def _links(between: str) -> bool:
    """Whether the wording between two figures says no more than that the second follows from the first."""
    rest = cue("linking", r"\b{}(?!\w)").sub("", cue("total", r"\w*{}\w*").sub("", cue("result").sub("", between)))
    return not re.search(r"\w|;", rest)


def _key_amounts(draft: Draft, amounts: Sequence[Figure], *keys: str) -> list[Figure]:
    fields = filter(None, map(draft.field, keys))
    return [amount for field in fields for amount in within(amounts, field.start, field.end)[:1]]


def _nearby(draft: Draft, figure: Figure, amounts: Sequence[Figure]) -> list[Figure]:
    section = draft.section(figure.start)
    found = within(amounts, max(section.start, figure.start - _REACH), min(section.end, figure.end + _REACH))
    return [amount for amount in found if amount != figure and amount.unit == figure.unit]


def _times(stated: Figure, count: Count, piece: Figure) -> Calculation:
    steps = (shown(count.value), "×", shown(piece.value, piece.unit))
    return Calculation(stated, count.value * piece.value, steps, (count, piece))


def _extension(draft: Draft, piece: Figure, stated: Figure, figures: Sequence[Figure]) -> Iterator[Calculation]:
    """As in "4 Stellplätze à 55 € = 220 €", "15 €/m², also 2.100 €" and "4.000 € monatlich (48.000 € im Jahr)"."""
    between = re.sub(r"^ ?/ ?\w+|^ each", "", draft.text[piece.end : stated.start])
    if not _links(between) or not (stated.in_row or "(" in between or stated.says("result") or stated.says("total")):
        return
    counts = [piece.count] if piece.count else []
    if not counts and (piece.per_piece or "").lower() in ("m²", "m2", "qm", "quadratmeter"):
        counts = [Count(area.start, area.end, area.value) for area in figures if area.unit == "m²"][:20]
    if not counts and (piece.per, stated.per) == ("month", "year"):
        if any(fits(stated.value, piece.value * months, 12 * CENT) for months in _SALARIES_A_YEAR):
            return
        counts = [Count(piece.start, piece.end, Decimal(12))]
    results = {count.value * piece.value for count in counts} | {sum(count.value for count in counts) * piece.value}
    others = partial_sums([amount for amount in _nearby(draft, stated, figures) if amount.start < piece.start])
    if not counts or any(
        fits(stated.value, (result + other) * factor)
        for result in results
        for other in others
        for factor in _OTHER_FACTORS
    ):
        return
    closest = min(
        (_times(stated, count, piece) for count in counts), key=lambda found: abs(found.result - stated.value)
    )
    if is_near(stated.value, closest.result):
        yield closest


def _portions(draft: Draft, piece: Figure, count: Count, amounts: Sequence[Figure]) -> Iterator[Calculation]:
    """Instalments or shares that do not make up the whole."""
    nearby = _nearby(draft, piece, amounts)
    section = draft.section(piece.start)
    passage = draft.text[max(section.start, piece.start - _REACH) : min(section.end, piece.line.end + 200)]
    wholes = [
        amount for amount in nearby if amount.line == piece.line and amount.start < piece.start and not amount.count
    ]
    wholes += _key_amounts(draft, amounts, *_WHOLES)
    others = partial_sums(nearby)
    slack = (
        max(count.value * CENT, 2 * CENT)
        if piece.value % 1 or count.value > 400 or piece.value < 50
        else count.value - 1
    )
    slack = min(slack, piece.value / 2)
    if cue("remainder").search(passage) or any(
        fits(whole.value * factor, piece.extended + other, slack)
        for whole in (*wholes, *nearby)
        for other in others
        for factor in _OTHER_FACTORS
    ):
        return
    has_interest = draft.report.contract_type == "loan" or cue("interest").search(passage)
    for whole in wholes:
        is_annuity = has_interest and piece.extended > whole.value and not cue("no_interest").search(draft.text)
        is_alone = not any(amount.count and amount.extended < whole.value for amount in nearby)
        if (
            whole != piece
            and whole.unit == piece.unit
            and is_near(whole.value, piece.extended)
            and is_alone
            and not is_annuity
        ):
            yield replace(_times(whole, count, piece), place=Span(count.start, piece.end), operands=(whole,))
            return


def _rents(draft: Draft, stated: Figure, amounts: Sequence[Figure]) -> Iterator[Calculation]:
    """As in "drei Nettokaltmieten, also 2.400 €"."""
    found = cue("rents", r"(\w+) {}(.{1,40})$").search(stated.label)
    if not found or not _links(found[2]) or stated.says("inexact"):
        return
    start = stated.start - len(stated.label) + found.start()
    number = read_number(draft.source(start), start)
    for rent in _key_amounts(draft, amounts, "base_rent"):
        if number and number.value and number.value > 1 and rent.per in ("month", None):
            bases = {amount.value for amount in amounts} | {
                rent.value + other for other in partial_sums(_nearby(draft, rent, amounts)[:7])
            }
            product = _times(stated, Count(start, number.end, number.value), rent)
            if not any(fits(stated.value, base * number.value * factor) for base in bases for factor in _OTHER_FACTORS):
                yield from [product] if is_near(stated.value, product.result, "0.4") else []


def _share(draft: Draft, rate: Figure, stated: Figure, amounts: Sequence[Figure]) -> Iterator[Calculation]:
    """As in "zzgl. 19 % USt (190 €)", "zzgl. 19 % USt, also 1.190 €" and "20 % des Kaufpreises (4.000 €)"."""
    between = draft.text[rate.end : stated.start]
    is_vat = bool(cue("vat").search(rate.label[-45:] + between))
    between = cue("vat", r"{}\.?").sub("", between)
    of_what = re.match(r" (?:de[rs]|vom|of the) (?:\w+ )?\w+", between)
    if not _links(between[of_what.end() :] if of_what else between) or stated.says("inexact", 60) or stated.per_piece:
        return
    # In "10 % von 5.000 €" the amount is the base.
    if not is_vat and not (stated.in_row or "(" in between or stated.says("result", 30)):
        return
    nearby = _nearby(draft, stated, amounts)
    earlier = [amount for amount in nearby if amount.start < rate.start]
    share = rate.value / 100
    factors = (share, 1 + share, share / (1 + share), 1 / (1 + share), 1 - share, share / 12, share / 4, share * 12)
    bases = partial_sums(earlier) | {
        amount.value for amount in within(amounts, 0, stated.start)[-200:] if amount != stated
    }
    bases |= {amount.value for amount in nearby} | {sum((amount.value for amount in earlier), Decimal(0))}
    if any(fits(stated.value, base * factor) for base in bases for factor in factors):
        return
    named = earlier[-1:] if is_vat else [*earlier[:1], *_key_amounts(draft, amounts, *_WHOLES[:4])]
    for base in named:
        amount, percent = shown(base.value, base.unit), shown(rate.value, "%")
        if is_near(stated.value, base.value * share, "0.2"):
            yield Calculation(stated, base.value * share, (amount, "×", percent), (base, rate))
            return
        if is_vat and stated.value > base.value and is_near(stated.value, base.value * (1 + share), "0.1"):
            yield Calculation(stated, base.value * (1 + share), (amount, "+", percent), (base, rate))
            return
