"""Totals that differ from their parts, whether the parts come before or after them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, groupby, takewhile

from klausel.messages import Phrase
from klausel.review.drafting.calculation import Calculation, fits, is_near, widened
from klausel.review.drafting.draft import Draft, Slip, cue, within
from klausel.review.drafting.figures import Figure, shown

_MOST_PARTS = 60
_WIDEST_GAP = 400
_ZERO = Decimal(0)
_USUAL_FACTORS = (Decimal(1), Decimal(12), 1 / Decimal(12))


@dataclass(frozen=True, slots=True)
class _Part:
    figure: Figure
    likely: Decimal
    """What it adds to the sum on the likeliest reading."""
    possible: tuple[Decimal, ...]


def wrong_totals(draft: Draft, figures: Sequence[Figure]) -> Iterator[Calculation]:
    for index, total in enumerate(figures):
        if _is_inexact(total) or total.per_piece or total.count and not total.in_row:
            continue
        section = draft.section(total.start)
        earlier = _run(total, reversed(figures[max(0, index - 3 * _MOST_PARTS) : index]), section.start, section.end)
        later = _run(total, iter(figures[index + 1 : index + 3 * _MOST_PARTS]), section.start, section.end)
        readings = [_parts_before(total, earlier), _parts_after(draft, total, later, figures)]
        rates = [rate.value for rate in within(figures, section.start, total.line.end)[-20:] if rate.unit == "%"]
        if any(readings) and not any(_explains(parts, total, rates) for parts in readings):
            yield from _closest(total, readings)


def incomplete_schedules(draft: Draft, figures: Sequence[Figure]) -> Iterator[Slip]:
    """Payments in percent, each due at some event, that do not make 100."""
    rates = [figure for figure in figures if figure.unit == "%"]
    for _, grouped in groupby(rates, lambda rate: draft.section(rate.start) if rate.in_row else rate.sentence):
        steps = list(grouped)
        total = sum((step.value for step in steps), _ZERO)
        if (
            len(steps) < 2
            or not 85 <= total <= 120
            or any(fits(Decimal(100), part, Decimal("0.2")) for part in accumulate(step.value for step in steps))
        ):
            continue
        passage = draft.text[max(0, steps[0].sentence.start - 120) : steps[-1].sentence.end]
        ending = draft.text[steps[-1].end : draft.section(steps[-1].start).end][:300]
        if (
            all(cue("milestone").search(draft[step.line] if step.in_row else step.tail) for step in steps)
            and cue("payment").search(passage)
            and not any(cue(name).search(passage) for name in ("scale", "inexact", "vat", "interest"))
            and not cue("remainder").search(ending)
        ):
            *parts, whole = [*(shown(step.value, "%") for step in steps), shown(total, "%")]
            message = Phrase(
                f"{' + '.join(part.en for part in parts)} = {whole.en}, not 100 %.",
                f"{' + '.join(part.de for part in parts)} = {whole.de}, nicht 100 %.",
            )
            yield Slip(steps[-1], message, steps[:-1])


def _is_inexact(figure: Figure) -> bool:
    return figure.says("inexact", 60) or bool(cue("inexact", r"(?: \w+){0,3} {}").match(figure.tail))


def _run(total: Figure, neighbours: Iterator[Figure], start: int, end: int) -> list[Figure]:
    """The figures of the total's unit in its clause, from the nearest on, up to the first wide gap."""
    run: list[Figure] = []
    for figure in takewhile(lambda figure: start <= figure.start < end, neighbours):
        if figure.unit == total.unit:
            if abs(figure.start - (run[-1] if run else total).start) > _WIDEST_GAP or len(run) == _MOST_PARTS:
                break
            run.append(figure)
    return run


def _is_total(figure: Figure) -> bool:
    if figure.in_row:
        wording = figure.label + figure.tail
        return bool(cue("total").search(wording) or cue("total_row").search(wording))
    return figure.says("total") or bool(cue("total", r" {}|\s(?:brutto|gross)").match(figure.tail))


def _parts_before(total: Figure, earlier: list[Figure]) -> list[_Part]:
    if total.unit != "m²" and not total.is_money and not total.in_row:
        return []
    in_sentence = [figure for figure in earlier if figure.sentence == total.sentence]
    if not total.in_row and total.says("result", 30) and not total.says("total"):
        earlier = in_sentence
    elif not _is_total(total) or (not total.says("total", 300) and not total.in_row and len(in_sentence) < 2):
        return []
    elif total.in_row and len(in_sentence) < 2:
        rows = (
            [next(row) for _, row in groupby(earlier, lambda figure: figure.line)] if total.tail.strip() == "" else []
        )
        earlier = rows if len(rows) > 1 and all(row.in_row for row in rows[:2]) else earlier
    if not total.says("total", 300) and sum(map(_is_total, earlier)) == len(earlier):
        return []
    parts, beyond_subtotal = [], False
    for figure in earlier:
        is_sure = figure.in_row or figure.sentence == total.sentence
        parts.append(_part(figure, total, optional=beyond_subtotal or not is_sure or _is_total(figure)))
        beyond_subtotal = beyond_subtotal or _is_total(figure)
    return parts


def _parts_after(draft: Draft, whole: Figure, later: list[Figure], figures: Sequence[Figure]) -> list[_Part]:
    if not whole.is_money:
        return []
    is_capital = whole.says("capital", 120)
    price = draft.field("price")
    if price and price.start <= whole.start < price.end and not any(figure.says("remainder") for figure in later):
        rest = next((figure for figure in figures if figure.start > whole.end and figure.says("remainder", 40)), None)
        if rest and rest not in later:
            paid = within(figures, max(whole.end, draft.section(rest.start).start), rest.end)
            later = [figure for figure in paid if figure.unit == whole.unit]
    later = [figure for figure in later if figure.extended < whole.value and not _is_inexact(figure)]
    if not later:
        return []
    lead = draft.text[whole.sentence.start : later[0].start]
    has_rest = any(figure.says("remainder", 40) for figure in later)
    if is_capital:
        later = [figure for figure in later if figure.in_row or cue("holding").search(draft[figure.sentence])]
    elif not has_rest and not (cue("breakdown").search(lead[-250:]) and later[0].start - whole.end < 250):
        return []
    if later and not has_rest and cue("remainder").search(draft.text, later[0].start, later[-1].line.end + 80):
        return []
    parts: list[_Part] = []
    for figure in later:
        restates = (
            bool(parts)
            and parts[-1].figure.count is not None
            and parts[-1].figure.line == figure.line
            and not figure.count
        )
        part = _part(figure, whole, optional=is_capital or has_rest or _is_total(figure) or restates)
        is_repeated = restates and (figure.value == parts[-1].likely or _is_total(figure))
        likely = _ZERO if is_repeated or (figure.per_piece and not figure.count) else figure.extended
        parts.append(_Part(figure, likely, part.possible))
    return parts


def _part(figure: Figure, total: Figure, *, optional: bool) -> _Part:
    wording = figure.label[-80:] + (figure.tail if figure.in_row else figure.tail[:25])
    possible = [figure.extended, figure.value]
    if figure.per and total.per and figure.per != total.per:
        possible += [figure.value * factor for factor in _USUAL_FACTORS]
    is_deducted = cue("deduction").search(wording) or re.search(r"\S\s+-$", figure.label)
    if is_deducted:
        possible.insert(0, -figure.extended)
    is_left_out = (figure.per_piece and not figure.count) or re.search(
        r"\b(?:davon|darin|of which)\b", figure.label.lower()
    )
    if (
        optional
        or is_deducted
        or is_left_out
        or figure.count
        or cue("aside").search(wording)
        or "(" in figure.label[-20:]
    ):
        possible.append(_ZERO)
    return _Part(figure, _ZERO if is_left_out else possible[0], tuple(possible))


def _explains(parts: list[_Part], total: Figure, rates: list[Decimal]) -> bool:
    """Whether the nearest parts give the total on any reading, be it with a rate on top or for a year."""
    factors = [*_USUAL_FACTORS, *(1 + sign * rate / 100 for rate in (*rates, Decimal(19)) for sign in (1, -1))]
    sums = {_ZERO}
    for part in parts:
        sums = widened(sums, part.possible)
        if not sums or any(fits(total.value, result * factor) for result in sums for factor in factors):
            return True
    return False


def _closest(total: Figure, readings: list[list[_Part]]) -> Iterator[Calculation]:
    candidates = []
    for parts in readings:
        counted = [part for part in parts if part.likely]
        for length in range(2, len(counted) + 1):
            chosen = sorted(counted[:length], key=lambda part: part.figure.start)
            result = sum((part.likely for part in chosen), _ZERO)
            if is_near(total.value, result) and (
                min(part.likely for part in chosen) < 0 or max(part.likely for part in chosen) < total.value
            ):
                candidates.append(Calculation(total, result, _steps(chosen), [part.figure for part in chosen]))
    yield from sorted(candidates, key=lambda candidate: abs(candidate.result - total.value))[:1]


def _steps(parts: list[_Part]) -> list[Phrase | str]:
    steps: list[Phrase | str] = []
    for part in parts:
        count = part.figure.count
        steps += ["−" if part.likely < 0 else "+", *([shown(count.value), "×"] if count else [])]
        steps.append(shown(part.figure.value, part.figure.unit))
    return steps[1:] if steps[0] == "+" else steps
