"""Dates that do not exist, and dates that cannot all be right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from klausel.entities.cues import words
from klausel.messages import Phrase
from klausel.report import Entity, Field
from klausel.review.drafting.draft import Draft, Slip, cue, within

_WEEKDAYS = "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag"
_WEEKDAYS_EN = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_DAYS_IN_MONTH = 30.44
_CONFLICTS = {
    "period": Phrase("The end ({}) lies before the beginning ({}).", "Das Ende ({}) liegt vor dem Beginn ({})."),
    "deadline": Phrase(
        "This date ({}) had already passed at signing ({}).",
        "Dieser Termin ({}) war bei Unterzeichnung ({}) schon verstrichen.",
    ),
    "birth": Phrase(
        "The contract is signed ({}) before this date of birth ({}).",
        "Die Unterzeichnung ({}) liegt vor diesem Geburtsdatum ({}).",
    ),
    "steps": Phrase(
        "This step ({}) does not come after the one before it ({}).",
        "Diese Stufe ({}) liegt nicht nach der vorigen ({}).",
    ),
}


@dataclass(frozen=True, slots=True)
class _Day:
    start: int
    end: int
    value: date


def impossible(draft: Draft) -> Iterator[Slip]:
    for entity in draft.entities("DATE"):
        quoted = draft.quote(entity)
        if entity.subtype is None and entity.value is None and _was_meant_as_date(draft, entity):
            yield Slip(entity, Phrase(f"The calendar has no {quoted}.", f"Den {quoted} gibt es im Kalender nicht."))
        elif (day := _day(entity)) and (
            named := cue("weekdays", r"\b({}),? (?:de[mnr] |the )?$").search(draft.before(entity, 20))
        ):
            weekday = day.value.weekday()
            if not re.fullmatch(words("drafting", "weekdays")[weekday], named[1].lower()):
                message = Phrase(
                    f"{quoted} is a {_WEEKDAYS_EN.split()[weekday]}, but the text says “{named[1]}”.",
                    f"Der {quoted} ist ein {_WEEKDAYS.split()[weekday]}; im Text steht „{named[1]}“.",
                )
                yield Slip(entity, message)


def _was_meant_as_date(draft: Draft, entity: Entity) -> bool:
    is_code = re.search(r"\b[4-9]\d[./-]", entity.text)
    return not is_code and not re.search(r"(?i)(?:page|seite|nr\.|no\.|version):? $", draft.before(entity, 12))


def conflicts(draft: Draft) -> Iterator[Slip]:
    days = [day for entity in draft.entities("DATE") if (day := _day(entity))]
    periods = list(_periods(draft, days))
    pairs = [("period", end, start) for start, end in periods if end.value < start.value]
    seen: set[date] = set()
    for kind, early, late in (*pairs, *_against_key_dates(draft, days), *_steps(draft, days)):
        if early.value not in seen:
            seen.add(early.value)
            message, quoted = _CONFLICTS[kind], (draft.quote(early), draft.quote(late))
            place, other = (late, early) if kind == "birth" else (early, late)
            yield Slip(place, Phrase(message.en.format(*quoted), message.de.format(*quoted)), (other,))
    for start, end in dict.fromkeys(periods):
        if end.value not in seen:
            yield from _wrong_length(draft, start, end)


def _day(item: Entity | Field | None) -> _Day | None:
    if item and isinstance(item.value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", item.value):
        return _Day(item.start, item.end, date.fromisoformat(item.value))
    return None


def _follows(draft: Draft, name: str, day: _Day) -> bool:
    return bool(cue(name, r"{}:?\s$").search(draft.before(day, 110)))


def _is_past(draft: Draft, day: _Day) -> bool:
    return draft.part(day.start) != "clause" or bool(cue("past").search(draft[draft.sentence(day.start)]))


def _periods(draft: Draft, days: list[_Day]) -> Iterator[tuple[_Day, _Day]]:
    """Dates that the text gives as the beginning and the end of one thing."""
    for first, second in pairwise(days):
        between = draft.text[first.end : second.start]
        if len(between) > 200 or draft.section(first.start) != draft.section(second.start):
            continue
        is_pair = _follows(draft, "begins", first) and _follows(draft, "ends", second) and not _is_past(draft, second)
        if is_pair or _is_range(draft.before(first, 80), between):
            yield first, second
    start, end = _day(draft.field("start_date")), _day(draft.field("end_date"))
    if start and end and not cue("offer").search(draft[draft.sentence(end.start)]):
        yield start, end


def _is_range(before: str, between: str) -> bool:
    if "\n" in between or cue("postponed").search(before):
        return False
    is_between = re.search(r"(?i)(?:zwischen|between)(?: dem| the)? $", before)
    return bool(
        re.fullmatch(r" (?:und|and)(?: dem| the)? ", between) if is_between else cue("until").fullmatch(between)
    )


def _is_due(draft: Draft, day: _Day) -> bool:
    is_deadline = _follows(draft, "deadline", day) or _follows(draft, "ends", day)
    sentence = draft.sentence(day.start)
    statement = draft.text[sentence.start : day.end] + re.split(" und |;", draft.text[day.end : sentence.end])[0]
    return bool(
        (is_deadline and cue("due").search(statement))
        or _follows(draft, "performance", day)
        or cue("then_due", r" {}\b").match(draft.after(day, 20))
    )


def _against_key_dates(draft: Draft, days: list[_Day]) -> Iterator[tuple[str, _Day, _Day]]:
    start, signed = _day(draft.field("start_date")), _day(draft.field("signing_date"))
    for day in days:
        is_early = any(key and day.value < key.value for key in (start, signed))
        if not is_early or _is_past(draft, day):
            continue
        sentence = draft[draft.sentence(day.start)]
        is_end = "probezeit" in sentence.lower() and (_follows(draft, "ends", day) or _follows(draft, "deadline", day))
        is_repayment = (
            draft.report.contract_type == "loan" and cue("repayment").search(sentence) and _is_due(draft, day)
        )
        if start and day.value < start.value and (is_end or is_repayment):
            yield "period", day, start
        # A contract may be signed after it began.
        elif signed and day.value < min(signed.value, (start or signed).value) and _is_due(draft, day):
            yield "deadline", day, signed
    for field in draft.report.fields:
        born = _day(field) if field.key.endswith("birth_date") else None
        if born and signed and signed.value < born.value:
            yield "birth", signed, born


def _steps(draft: Draft, days: list[_Day]) -> Iterator[tuple[str, _Day, _Day]]:
    """In a list of at least three steps that each start with "ab" and a date, one that goes back."""
    steps = [day for day in days if re.fullmatch(r"(?i)\W*(?:\w\W+)?(?:ab|from)(?: dem)? ", draft.before(day, 30))]
    for first, second, third in zip(steps, steps[1:], steps[2:], strict=False):
        lines = [draft.line(day.start) for day in (first, second, third)]
        adjacent = all(above.end + 1 == below.start for above, below in pairwise(lines))
        if adjacent and first.value < max(second.value, third.value) and third.value <= second.value:
            yield "steps", third, second


def _wrong_length(draft: Draft, start: _Day, end: _Day) -> Iterator[Slip]:
    """A term that is stated beside its dates and differs from them by more than a month."""
    line = draft.line(end.start)
    key_date = draft.field("start_date")
    if draft.line(start.start) != line and not (key_date and key_date.start == start.start):
        return
    months = ((end.value - start.value).days + 1) / _DAYS_IN_MONTH
    lead = start.start if start.start >= line.start else end.start
    nearby = within(draft.report.entities, max(line.start, lead - 120), draft.sentence(end.start).end)
    terms = [
        (entity, int(period[1]) * (12 if period[2] == "Y" else 1))
        for entity in nearby
        if (period := re.fullmatch(r"P(\d+)([YM])", str(entity.value)))
        and cue("term", "{} $").search(draft.before(entity, 50))
        and not cue("extension").search(draft.text[draft.sentence(entity.start).start : entity.end + 25])
    ]
    if len(terms) != 1:
        return
    [(stated, stated_months)] = terms
    if abs(stated_months - months) > 1.1 and not cue("new_subject").search(draft.text, stated.end, end.start):
        term, first, last = (draft.quote(place) for place in (stated, start, end))
        message = Phrase(
            f"From {first} to {last} is about {months:.0f} months, but the text says “{term}”.",
            f"Vom {first} bis zum {last} sind es rund {months:.0f} Monate; im Text steht „{term}“.",
        )
        yield Slip(end, message, (start, stated))
