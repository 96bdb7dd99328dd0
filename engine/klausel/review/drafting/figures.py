"""The amounts, percentages, areas, numbers of shares and days of leave, each with the wording that belongs to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from klausel.document import Span
from klausel.entities.rules.numbers import parse_digits, read_number
from klausel.messages import Phrase
from klausel.report import Entity, Money
from klausel.review.drafting.draft import Draft, around, cue, within

PERCENT, AREA, SHARES, DAYS = _MEASURES = "%", "m²", "shares", "days"

_AREA = re.compile(r"(?<![\w.,])(\d(?:[\d.,]{0,10}\d)?) ?(?:m²|m2\b|qm\b|Quadratmeter)")
_SHARES = re.compile(r"(?<![\w.,])(\d[\d.,]{0,10}\d) (?:Geschäftsanteile|Stückaktien|Aktien|(?:ordinary )?shares)")
_BARE_AMOUNT = re.compile(r"(?m)(?:^|(?<=\t))-?(\d{1,3}(?:[.,]?\d{3}){0,3}[.,]\d\d)$")
_NO_PIECE = "monat|jahr|kalender|month|year|annum|überweis|lastschr|scheck|bank"
_PER_PIECE = re.compile(rf"(?i) ?(?:netto |brutto )?(?:/ ?|(?:pro|je|per) )(?!{_NO_PIECE})(\w+)")
_LIST_ENTRY = re.compile(r"^(?:[-•*]|\(?[a-z]{1,3}\))|(?:[^.]|MwSt\.|USt\.|mtl\.|p\. ?a\.)$")
_NUMBERING = re.compile(r"(?i)(?:nrn?\.|nummern?|nos?\.|bis|\d ?-) ?$")
_LONGEST_ENTRY = 130
_REACH = 600


@dataclass(frozen=True, slots=True)
class Count:
    start: int
    end: int
    value: Decimal


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    value: Decimal
    unit: str
    """A currency, PERCENT, AREA, SHARES or DAYS."""
    per: str | None
    label: str
    """What its sentence says between the previous figure of this unit and itself."""
    tail: str
    """What its sentence says after it, up to the next figure."""
    caption: str
    """How its line begins."""
    line: Span
    sentence: Span
    in_row: bool
    """It stands in a table or in an entry of a list."""
    count: Count | None
    """The 3 of "3 Raten zu je 500 €"."""

    @property
    def is_money(self) -> bool:
        return self.unit not in _MEASURES

    @property
    def per_piece(self) -> str | None:
        """The "m²" of "12 €/m²"."""
        found = _PER_PIECE.match(self.tail)
        return found[1] if found else None

    @property
    def extended(self) -> Decimal:
        return self.value * self.count.value if self.count else self.value

    @property
    def wording(self) -> str:
        """The words on both sides that may describe it."""
        return f"{self.label[-80:]} {self.tail if self.in_row else self.tail[:25]}"

    @property
    def is_inexact(self) -> bool:
        return self.says("inexact", 60) or bool(cue("inexact", r"(?: \w+){0,3} {}").match(self.tail))

    @property
    def is_capital(self) -> bool:
        return self.says("capital", 120) or (self.unit == SHARES and "eingeteilt" in self.label + self.tail)

    @property
    def total_word(self) -> str | None:
        """The word that calls it a total."""
        if self.in_row:
            wording = self.caption if self.label.isspace() else self.wording
            found = cue("total", r"{}\w*").search(wording) or cue("total_row").search(wording)
        else:
            found = cue("total", r"{}\w*").search(self.label[-80:]) or cue("total", " {}").match(self.tail)
        return found[0].lower() if found else None

    def says(self, name: str, reach: int = 80) -> bool:
        return bool(cue(name).search(self.label[-reach:]))


def shown(value: Decimal, unit: str = SHARES) -> Phrase:
    """With its unit, unless it counts things."""
    places = min(4, max(0, -int(value.normalize().as_tuple().exponent))) if unit in _MEASURES else 2
    english = f"{value:,.{places}f}" + ("" if unit in (SHARES, DAYS) else f" {unit}")
    return Phrase(english, english.translate(str.maketrans(",.", ".,")))


def find_figures(draft: Draft) -> list[Figure]:
    """In reading order. An amount that is written twice, in digits and in words, is one figure."""
    found = sorted(_quantities(draft), key=lambda quantity: quantity[0].start)
    figures: list[Figure] = []
    ends: dict[str, int] = {}
    for index, (span, value, unit, per) in enumerate(found):
        line, sentence = draft.line(span.start), draft.sentence(span.start)
        label = draft.text[max(sentence.start, ends.get(unit, 0), span.start - 300) : span.start]
        ends[unit] = span.end
        if figures and figures[-1].unit == unit and _repeats(draft[figures[-1]], label, draft[span]):
            continue
        following = found[index + 1][0].start if index + 1 < len(found) else sentence.end
        tail = draft.text[span.end : min(sentence.end, following, span.end + 200)]
        caption = draft.text[line.start : min(span.start, line.start + 40)]
        place = (line, sentence, _is_row(draft, line), _count(draft, span, label))
        figures.append(Figure(span.start, span.end, value, unit, per, label, tail, caption, *place))
    return figures


def key_amounts(draft: Draft, figures: Sequence[Figure], *keys: str) -> list[Figure]:
    fields = filter(None, map(draft.field, keys))
    return [figure for field in fields for figure in within(figures, field.start, field.end)[:1]]


def nearby(draft: Draft, figure: Figure, figures: Sequence[Figure]) -> list[Figure]:
    """The other figures of its unit around it, within its clause."""
    section = draft.section(figure.start)
    found = within(figures, max(section.start, figure.start - _REACH), min(section.end, figure.end + _REACH))
    return [other for other in found if other is not figure and other.unit == figure.unit]


def _quantities(draft: Draft) -> Iterator[tuple[Span, Decimal, str, str | None]]:
    currency = "EUR"
    for entity in draft.entities("MONEY", "PERCENT", "DURATION"):
        if isinstance(entity.value, Money):
            currency = entity.value.currency
            yield Span(entity.start, entity.end), Decimal(entity.value.amount), currency, entity.value.per
        elif isinstance(entity.value, int | float) and entity.subtype is None:
            yield Span(entity.start, entity.end), Decimal(str(entity.value)), PERCENT, None
        elif (days := re.fullmatch(r"P(\d+)D", str(entity.value))) and _is_leave(draft, entity):
            yield Span(entity.start, entity.end), Decimal(days[1]), DAYS, None
    # A table may name its currency only in its heading.
    for pattern, unit in ((_AREA, AREA), (_SHARES, SHARES), (_BARE_AMOUNT, currency)):
        for found in pattern.finditer(draft.text):
            start = found.start(1)
            stands_alone = unit == currency and draft.line(start).start == found.start()
            if not stands_alone and not around(draft.report.entities, start):
                yield Span(start, found.end()), parse_digits(found[1], draft.source(start).language), unit, None


def _is_leave(draft: Draft, days: Entity) -> bool:
    return bool(cue("leave").search(draft.before(days, 200) + days.text + draft.after(days, 40)))


def is_in_words(written: str) -> bool:
    return not re.search(r"\d", re.sub(r"\d\d/100", "", written))


def _repeats(previous: str, between: str, written: str) -> bool:
    return is_in_words(previous) != is_in_words(written) and bool(cue("in_words", r"{}|\( ?$").search(between))


def _is_row(draft: Draft, line: Span) -> bool:
    text = draft[line] if line.end - line.start < 300 else ""
    return "\n" in text or "\t" in text[8:] or (len(text) <= _LONGEST_ENTRY and bool(_LIST_ENTRY.search(text)))


def _count(draft: Draft, amount: Span, label: str) -> Count | None:
    """The last number before the amount, if the wording or a table's columns multiply the two."""
    joint = cue("each", r"{}\s*$|[\n\t]$").search(label)
    if not joint:
        return None
    for word in reversed(list(re.finditer(r"(?<![\w.,/-])\w+", label[: joint.start()]))[-14:]):
        start = amount.start - len(label) + word.start()
        entity, number = around(draft.report.entities, start), read_number(draft.source(start), start)
        if not number or not number.value or number.value == 1 or (entity and entity.type != "DURATION"):
            continue
        if _NUMBERING.search(draft.text[max(0, start - 9) : start]) or draft.text[number.end] not in " \t\nx×":
            continue
        counted = re.sub(r"\([^()]*\)", "", draft.text[number.end : amount.start])
        if joint[0].isspace():
            multiplies = bool(re.fullmatch(r"(?: \S+)?[\n\t]", counted)) and _has_further_amount(draft, amount)
        else:
            is_marked = (
                re.search(r"(?i)\b(?:je|jeweils|à|á|x|rate of)\b|satz von|[×*@]", counted)
                or draft.after(amount, 5) == " each"
            )
            multiplies = bool(is_marked or cue("portions").search(counted) or re.fullmatch(r" \w+ (?:zu|at) ", counted))
        return Count(start, number.end, number.value) if multiplies else None
    return None


def _has_further_amount(draft: Draft, amount: Span) -> bool:
    """Without one, the number before an amount in a row is its position, not its count."""
    return bool(re.match(r"\S*[\n\t]\D{0,4}\d[\d.,]*+(?! ?%)", draft.after(amount, 20)))
