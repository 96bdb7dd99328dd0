"""Amounts that differ from the percentage given for them, and percentages that do not make a whole."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, groupby, pairwise

from klausel.messages import Phrase
from klausel.review.drafting.calculation import WHOLES, ZERO, Calculation, fits, is_near, only_links, partial_sums
from klausel.review.drafting.draft import Draft, Slip, cue, within
from klausel.review.drafting.figures import PERCENT, Figure, key_amounts, nearby, shown

_HUNDRED = Decimal(100)
_SHORTEST_ENTRY = 10


def wrong_percentages(draft: Draft, figures: Sequence[Figure]) -> Iterator[Calculation]:
    amounts = [figure for figure in figures if figure.is_money]
    for rate, stated in pairwise(figures):
        if rate.unit == PERCENT and rate.value and stated.is_money and _results_from(draft, rate, stated):
            yield from _share(draft, rate, stated, amounts)
    for first, second in pairwise(amounts):
        net, gross = sorted((first, second), key=lambda figure: figure.value)
        if net.sentence == gross.sentence and _is_called(net, "net") and _is_called(gross, "gross"):
            yield from _gross(draft, net, gross, figures)


def _is_vat(rate: Figure) -> bool:
    return bool(cue("vat").search(rate.label[-45:] + rate.tail[:40]))


def _is_called(amount: Figure, name: str) -> bool:
    return bool(cue(name, " {}").match(amount.tail) or cue(name, r"{}\w*:? $").search(amount.label))


def _results_from(draft: Draft, rate: Figure, stated: Figure) -> bool:
    """In "10 % von 5.000 €" the amount is no result, but the base."""
    if rate.sentence != stated.sentence or stated.count or stated.is_inexact or stated.per_piece:
        return False
    between = cue("vat", r"{}\.?").sub("", draft.text[rate.end : stated.start])
    is_announced = _is_vat(rate) or re.search(r"[(\t\n]", between) or stated.says("result", 30)
    return bool(is_announced) and only_links(re.sub(r"^ (?:de[rs]|vom|of the) (?:\w+ )?\w+", "", between))


def _share(draft: Draft, rate: Figure, stated: Figure, amounts: Sequence[Figure]) -> Iterator[Calculation]:
    """As in "zzgl. 19 % USt (190 €)", "zzgl. 19 % USt, also 1.190 €" and "20 % des Kaufpreises (4.000 €)"."""
    others = nearby(draft, stated, amounts)
    earlier = within(others, 0, rate.start)
    share = rate.value / _HUNDRED
    named = earlier[-1:] if _is_vat(rate) else [*earlier[:1], *key_amounts(draft, amounts, *WHOLES, "share_capital")]
    misses = [miss for base in named for miss in _readings(base, rate, stated)]
    if misses:
        bases = partial_sums(earlier) | {sum((amount.value for amount in earlier), ZERO)}
        bases |= {amount.value for amount in (*others, *within(amounts, 0, stated.start)[-200:])}
        factors = (share, 1 + share, share / (1 + share), 1 / (1 + share), 1 - share, share / 12, share / 4, share * 12)
        if not any(fits(stated.value, base * factor) for base in bases for factor in factors):
            yield misses[0]


def _readings(base: Figure, rate: Figure, stated: Figure) -> Iterator[Calculation]:
    amount, percent = shown(base.value, base.unit), shown(rate.value, PERCENT)
    share = base.value * rate.value / _HUNDRED
    if _is_vat(rate) and stated.value > base.value:
        if is_near(stated.value, base.value + share, "0.1"):
            yield Calculation(stated, base.value + share, (amount, "+", percent), (base, rate))
        return
    steps: list[Phrase | str] = [amount, "×", percent]
    if _is_vat(rate) and cue("gross").search(rate.label[-40:]):
        share = base.value * rate.value / (_HUNDRED + rate.value)
        steps += ["÷", shown(_HUNDRED + rate.value, PERCENT)]
    if is_near(stated.value, share, "0.2"):
        yield Calculation(stated, share, steps, (base, rate))


def _gross(draft: Draft, net: Figure, gross: Figure, figures: Sequence[Figure]) -> Iterator[Calculation]:
    """As in "5.000 € netto (5.950 € brutto)", where the clause states the rate."""
    first, second = sorted((net, gross), key=lambda figure: figure.start)
    section = draft.section(net.start)
    around = within(figures, max(section.start, net.start - 600), min(section.end, net.end + 600))
    rates = [rate for rate in around if rate.unit == PERCENT and _is_vat(rate)]
    is_explained = any(fits(gross.value, net.value * (1 + rate.value / _HUNDRED)) for rate in rates)
    if rates and not is_explained and only_links(draft.text[first.end : second.start]):
        yield from _readings(net, rates[0], gross)


def incomplete_wholes(draft: Draft, figures: Sequence[Figure]) -> Iterator[Slip]:
    """Payments or holdings in percent that do not make 100."""
    rates = [figure for figure in figures if figure.unit == PERCENT]
    for _, grouped in groupby(rates, lambda rate: draft.section(rate.start) if rate.in_row else rate.sentence):
        steps = list(grouped)
        sums = list(accumulate(step.value for step in steps))
        if len(steps) < 2 or not 80 <= sums[-1] <= 120 or any(fits(_HUNDRED, part, Decimal("0.2")) for part in sums):
            continue
        is_whole_list = not any(_is_step(draft, rate) for rate in nearby(draft, steps[0], rates) if rate not in steps)
        if is_whole_list and (_are_payments(draft, steps) or _are_holdings(draft, steps)):
            parts, total = [shown(step.value, PERCENT) for step in steps], shown(sums[-1], PERCENT)
            message = Phrase(
                f"{' + '.join(part.en for part in parts)} = {total.en}, not 100 %.",
                f"{' + '.join(part.de for part in parts)} = {total.de}, nicht 100 %.",
            )
            yield Slip(steps[-1], message, steps[:-1])


def _is_step(draft: Draft, rate: Figure) -> bool:
    """Whether it is tied to an event. A long cell beside it may name the event."""
    if rate.line.end - rate.line.start < _SHORTEST_ENTRY:
        return True
    return bool(cue("milestone").search(draft[rate.line] if rate.in_row else rate.tail))


def _are_payments(draft: Draft, steps: list[Figure]) -> bool:
    passage = draft.text[max(0, steps[0].sentence.start - 120) : steps[-1].sentence.end]
    ending = draft.text[steps[-1].end : min(steps[-1].end + 300, draft.section(steps[-1].start).end)]
    return bool(
        all(_is_step(draft, step) for step in steps)
        and cue("payment").search(passage)
        and not any(step.is_inexact for step in steps)
        and not any(cue(name).search(passage) for name in ("scale", "interest"))
        and not cue("remainder").search(ending)
        and not any(map(_is_vat, steps))
    )


def _are_holdings(draft: Draft, steps: list[Figure]) -> bool:
    lead = draft.text[max(draft.section(steps[0].start).start, steps[0].start - 600) : steps[0].start]
    is_list = len({step.line for step in steps}) == len(steps)
    return (
        is_list
        and bool(cue("capital").search(lead))
        and not any(cue("no_holding").search(step.wording) for step in steps)
    )
