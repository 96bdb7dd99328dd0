"""The amounts, percentages and areas of a contract, each with the wording that belongs to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from klausel.document import Span
from klausel.entities.rules.numbers import parse_digits, read_number
from klausel.messages import Phrase
from klausel.report import Money
from klausel.review.drafting.draft import Draft, around, cue

_AREA = re.compile(r"(?<![\w.,])(\d[\d.,]{0,10}) ?(?:m²|m2\b|qm\b|Quadratmeter)")
_BARE_AMOUNT = re.compile(r"(?m)(?:^|(?<=\t))-?(\d{1,3}(?:[.,]?\d{3}){0,3}[.,]\d\d)$")
_PER_PIECE = re.compile(
    r"(?i) ?(?:netto |brutto )?(?:/ ?|(?:pro|je|per) )(?!monat|jahr|kalender|month|year|annum)(\w+)"
)
_LONGEST_ROW = 130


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
    """A currency, "%" or "m²"."""
    per: str | None
    label: str
    """What its sentence says between the previous figure of this unit and itself."""
    tail: str
    """What its sentence says after it, up to the next figure."""
    line: Span
    sentence: Span
    in_row: bool
    """It stands in a table or in an entry of a list."""
    count: Count | None
    """The 3 of "3 Raten zu je 500 €"."""

    @property
    def is_money(self) -> bool:
        return self.unit not in ("%", "m²")

    @property
    def per_piece(self) -> str | None:
        """The "m²" of "12 €/m²"."""
        found = _PER_PIECE.match(self.tail)
        return found[1] if found else None

    @property
    def extended(self) -> Decimal:
        return self.value * self.count.value if self.count else self.value

    def says(self, name: str, reach: int = 80) -> bool:
        return bool(cue(name).search(self.label[-reach:]))


def shown(value: Decimal, unit: str = "") -> Phrase:
    places = 2 if unit not in ("", "%", "m²") else min(4, max(0, -int(value.normalize().as_tuple().exponent)))
    english = f"{value:,.{places}f} {unit}".strip()
    return Phrase(english, english.translate(str.maketrans(",.", ".,")))


def find_figures(draft: Draft) -> list[Figure]:
    found = sorted(_quantities(draft), key=lambda quantity: quantity[0].start)
    figures: list[Figure] = []
    ends: dict[str, int] = {}
    for index, (span, value, unit, per) in enumerate(found):
        line, sentence = draft.line(span.start), draft.sentence(span.start)
        label = draft.text[max(sentence.start, ends.get(unit, 0), span.start - 300) : span.start]
        ends[unit] = span.end
        if figures and _repeats(figures[-1], value, unit, draft[span], label):
            continue
        following = found[index + 1][0].start if index + 1 < len(found) else sentence.end
        tail = draft.text[span.end : min(sentence.end, following, span.end + 200)]
        count = _count(draft, span, label)
        figures.append(
            Figure(span.start, span.end, value, unit, per, label, tail, line, sentence, _is_row(draft, line), count)
        )
    return figures


def _quantities(draft: Draft) -> Iterator[tuple[Span, Decimal, str, str | None]]:
    currency = "EUR"
    for entity in draft.entities("MONEY", "PERCENT"):
        if isinstance(entity.value, Money):
            currency = entity.value.currency
            yield Span(entity.start, entity.end), Decimal(entity.value.amount), currency, entity.value.per
        elif isinstance(entity.value, int | float) and entity.subtype is None:
            yield Span(entity.start, entity.end), Decimal(str(entity.value)), "%", None
    # A table may name its currency only in the heading.
    for pattern, unit in ((_AREA, "m²"), (_BARE_AMOUNT, currency)):
        for found in pattern.finditer(draft.text):
            is_cell = draft.line(found.start()).start < found.start()
            if (
                (unit == "m²" or is_cell)
                and found[1][-1].isdigit()
                and not around(draft.report.entities, found.start(1))
            ):
                value = parse_digits(found[1], draft.source(found.start()).language)
                yield Span(found.start(1), found.end()), value, unit, None


def _repeats(previous: Figure, value: Decimal, unit: str, written: str, label: str) -> bool:
    """Whether this is the previous figure again, in words or in digits."""
    if previous.unit != unit:
        return False
    if not re.search(r"\d", written) and cue("in_words").search(label):
        return True
    return previous.value == value and bool(re.fullmatch(r" ?\( ?", label))


def _is_row(draft: Draft, line: Span) -> bool:
    text = draft[line] if line.end - line.start < 300 else ""
    is_entry = (
        re.match(r"[-•*]|\(?[a-z]{1,3}\)", text) or not text.endswith(".") or re.search(r"\b[a-zA-Z]{1,4}\.$", text)
    )
    return "\n" in text or "\t" in text[8:] or (0 < len(text) <= _LONGEST_ROW and bool(is_entry))


def _count(draft: Draft, amount: Span, label: str) -> Count | None:
    joint = cue("each", r"{}\s*$|\n$|\t$").search(label)
    if not joint:
        return None
    offset = amount.start - len(label)
    for word in reversed(list(re.finditer(r"(?<![\w.,/-])\w+", label[: joint.start()]))[-14:]):
        start = offset + word.start()
        entity = around(draft.report.entities, start)
        number = read_number(draft.source(start), start)
        if not number or not number.value or number.value == 1 or (entity and entity.type != "DURATION"):
            continue
        counted = re.sub(r"\([^()]*\)", "", draft.text[number.end : amount.start])
        is_numbering = re.search(r"(?i)(?:nrn?\.|nummern?|nos?\.|bis|-) ?$", draft.text[max(0, start - 9) : start])
        if is_numbering or not re.match(r"[\sx×]", counted) or start == draft.line(start).start and counted[0] != " ":
            continue
        is_marked = re.search(r"(?i)\b(?:je|jeweils|à|á|x|each)\b|[×*@]", counted) or draft.after(amount, 5) == " each"
        is_cell = re.fullmatch(r"(?: \S+)?[\n\t]", counted)
        if is_cell or (
            joint[0].strip() and (is_marked or cue("portions").search(counted) or len(counted.split()) == 2)
        ):
            return Count(start, number.end, number.value)
        return None
    return None
