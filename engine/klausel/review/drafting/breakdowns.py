"""The parts that a contract lists after their whole: of a rent, a price or the share capital."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from klausel.review.drafting.calculation import ZERO
from klausel.review.drafting.draft import Draft, cue, within
from klausel.review.drafting.figures import PERCENT, Figure
from klausel.review.drafting.parts import Part, part_of

_MOST_PAYMENTS = 40


def later_payments(draft: Draft, whole: Figure, figures: Sequence[Figure]) -> list[Figure]:
    """The amounts by which a price or a loan is paid, in whichever clause they stand."""
    later = [figure for figure in within(figures, whole.end, len(draft.text)) if figure.unit == whole.unit]
    if rest := next(filter(_is_rest, later), None):
        return [*within(later, draft.section(rest.start).start, rest.end)][-_MOST_PAYMENTS:]
    for named in cue("wholes", r"{}[^.\n€$£\d]{0,70}[:\n]").finditer(draft.text, whole.end):
        if cue("breakdown").search(named[0]):
            return [*within(later, named.end(), draft.section(named.start()).end)][:_MOST_PAYMENTS]
    return []


def parts_after(draft: Draft, whole: Figure, payments: list[Figure], run: Iterable[Figure]) -> list[Part]:
    if whole.unit == PERCENT or not (payments or whole.is_capital or _announces_parts(draft, whole)):
        return []
    later = [figure for figure in payments or run if figure.extended < whole.value and not figure.is_inexact]
    if whole.is_capital:
        later = [figure for figure in later if _is_holding(draft, figure)]
    elif _leaves_rest_open(draft, later):
        return []
    parts: list[Part] = []
    for figure in later:
        # "10 Anteile zu je 100 €, insgesamt 1.000 €" is one part.
        restates = (
            any(part.figure.count and part.figure.line == figure.line for part in parts[-1:]) and not figure.count
        )
        part = part_of(whole, figure, optional=bool(whole.is_capital or payments or restates or figure.total_word))
        is_repeated = restates and (figure.value == parts[-1].likely or figure.total_word or figure.in_row)
        parts.append(replace(part, likely=ZERO) if is_repeated else part)
    return parts


def _is_rest(figure: Figure) -> bool:
    return figure.says("remainder", 60)


def _leaves_rest_open(draft: Draft, parts: list[Figure]) -> bool:
    if not parts or any(map(_is_rest, parts)):
        return False
    return bool(cue("remainder").search(draft.text, parts[0].start, parts[-1].line.end + 80))


def _announces_parts(draft: Draft, whole: Figure) -> bool:
    """By words, by a colon or by a bracket with amounts."""
    following = re.sub(r" ?\((?:\D*|\D{0,4}[\d.,]+ ?\D{0,4})\)", "", draft.text[whole.end : whole.end + 250])
    lead = re.split(r"[€$£;]|EUR|Euro|RMB|CHF|m²", following, maxsplit=1)[0]
    if whole.says("breakdown", 30) or cue("changing").search(lead):
        return False
    return bool(re.match(r"[^.\n\t:\d]{0,45}:|(?: \w+){0,2} \([^)]{0,35}$", lead) or cue("breakdown").search(lead))


def _is_holding(draft: Draft, figure: Figure) -> bool:
    is_named = figure.in_row or cue("holding").search(draft[figure.sentence])
    return bool(is_named) and not cue("no_holding").search(figure.wording)
