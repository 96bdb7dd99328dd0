"""Blanks that nobody filled in, and alternatives between which nobody chose."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from klausel.document import Span
from klausel.entities.cues import groups, words
from klausel.fields.cues import simplified
from klausel.messages import Phrase
from klausel.review.drafting.draft import Draft, Placed, Slip, around, cue
from klausel.templates.marks import TICK, TICKED, Mark, written_marks

_NEGATED = re.compile(
    r"(?i)\b(\w{2,30}) ?/ ?(?:(?:un|nicht |not )\1|\1 (?:nicht|not|keine?n?))\b|\b(?:un|nicht )(\w{4,30}) ?/ ?\2\b"
)
_BRACKETED_CHOICE = re.compile(
    r"\[[^][\n]{1,150}\] ?(?:/|oder|or|OR)? ?\[[^][\n]{1,150}\]|\[[^][\n]+\w ?/ ?\w[^][\n]*\]"
)
_MOST_LINES = 12


def unfilled(draft: Draft) -> Iterator[Slip]:
    empty = [control for control in draft.document.controls if control.kind == "text" and not control.filled]
    places: list[Placed] = [
        *(mark for mark in written_marks(draft.text) if not around(empty, mark.start) and _is_blank(draft, mark)),
        *(Span(*found.span()) for found in cue("open_point").finditer(draft.text)),
        *(control for control in empty if re.search(r"[^\W_]", draft[control]) or _is_gap(draft, control)),
    ]
    choices = _bracketed_choices(draft)
    lines = _by_line(draft, [place for place in places if not around(choices, place.start)])
    if len(lines) > _MOST_LINES:
        first, *others = (place for line in lines for place in line)
        message = Phrase(
            f"{len(others) + 1} blanks are not filled in. This seems to be an empty form.",
            f"{len(others) + 1} Lücken sind nicht ausgefüllt. Dies scheint ein leeres Formular zu sein.",
        )
        yield Slip(first, message, others)
        return
    for first, *others in lines:
        lead = " ".join(draft.before(first, 60).split()[-4:])
        quoted = f"{lead} {draft.quote(first)[:40]}".strip()
        message = Phrase(f"Something is still to be entered: “{quoted}”.", f"Hier fehlt noch eine Angabe: „{quoted}“.")
        yield Slip(first, message, others)


def unchosen(draft: Draft) -> Iterator[Slip]:
    patterns = [_NEGATED, cue("opposites"), *([] if draft.document.struck else [cue("strike_out")])]
    places = [Span(*found.span()) for pattern in patterns for found in pattern.finditer(draft.text)]
    places += _bracketed_choices(draft)
    places += [
        line for line in draft.lines if cue("alternative").search(draft[line]) and not re.search(TICK, draft[line])
    ]
    for first, *others in _by_line(draft, places):
        quoted = draft.quote(first)
        message = Phrase(
            f"A choice is still to be made: “{quoted}”.", f"Hier ist noch eine Auswahl zu treffen: „{quoted}“."
        )
        yield Slip(first, message, others)
    yield from _unticked(draft)


def _unticked(draft: Draft) -> Iterator[Slip]:
    """Several boxes in one clause, none of them ticked. In a form with ticks, "none" may be the answer."""
    boxes = [Span(*found.span()) for found in re.finditer(TICK, draft.text) if found[0] != "○"]
    boxes = [box for box in boxes if not _is_empty_bracket(draft, box)]
    has_ticks = any(TICKED.search(draft[box]) for box in boxes)
    for _, grouped in groupby(boxes, lambda box: draft.section(box.start)):
        first, *others = group = list(grouped)
        needs_answer = not has_ticks or any(cue("negation").search(draft.after(box, 80)) for box in group)
        is_open = needs_answer and not any(TICKED.search(draft[box]) for box in group)
        if others and is_open and _is_in_terms(draft, first):
            message = Phrase(
                f"None of these {len(group)} boxes is ticked.", f"Keines dieser {len(group)} Kästchen ist angekreuzt."
            )
            yield Slip(first, message, others)


def _by_line(draft: Draft, places: Sequence[Placed]) -> list[list[Placed]]:
    """The places that should have been settled before signing."""
    due = (place for place in places if _is_in_terms(draft, place) and not _is_in_rejected_option(draft, place))
    ordered = sorted(due, key=lambda place: place.start)
    return [list(line) for _, line in groupby(ordered, lambda place: draft.line(place.start))]


def _is_in_terms(draft: Draft, place: Placed) -> bool:
    """Signatures come last, and the forms in an annex are filled in later still."""
    part, line = draft.part(place.start), draft.line(place.start)
    if part == "parties":
        return True
    is_caption = line.end - line.start < 300 and len(re.findall(r"[^\W_]+", draft[line])) < 12
    return not (
        part in ("signatures", "annex")
        or (is_caption and cue("signing").search(draft[line].replace("\n", "\t")))
        or cue("signing_labels", r"{}[\s_]*$").search(draft.before(place, 120))
    )


def _is_in_rejected_option(draft: Draft, place: Placed) -> bool:
    boxes = re.findall(TICK, draft.before(place, 600))
    return bool(boxes) and not TICKED.search(boxes[-1])


def _bracketed_choices(draft: Draft) -> list[Span]:
    return [Span(*found.span()) for found in _BRACKETED_CHOICE.finditer(draft.text) if _offers_choice(found[0])]


def _offers_choice(bracketed: str) -> bool:
    options = re.findall(r"\[([^][]*)\]", bracketed)
    return not (
        re.search(r"[*_●]|https?:|\band/or|\bund/oder|m²|/ ?(?i:year|jahr|month|monat)", bracketed)
        or cue("remark").search(bracketed)
        or any(_names_a_value(option) or not re.search(r"\w", option) for option in options)
    )


def _is_blank(draft: Draft, mark: Mark) -> bool:
    written = draft[mark]
    if mark.kind != "text":
        return mark.kind in ("opening", "closing") or _is_empty_bracket(draft, mark)
    if written[0] in "_.…":
        return _is_gap(draft, mark)
    if written[0].isalpha():
        return written == "TBD" or (not mark.placeholder and not _is_redaction(draft, mark))
    if "*" in written or cue("remark").search(written):
        return False
    if written.startswith(("{{", "${", "[[", "<<", "%")) or cue("prompt").search(mark.placeholder):
        return True
    is_heading = re.search(r"[\dIVX)] $", draft.before(mark, 2)) and len(mark.placeholder) > 3
    if is_heading or _is_quoted(draft, mark):
        return False
    is_due = re.fullmatch(r"[A-ZÄÖÜ\d][^/]{2,50}", mark.placeholder) and _wants_value(draft, mark)
    return bool(is_due) or not mark.placeholder or _names_a_value(mark.placeholder)


def _wants_value(draft: Draft, place: Placed) -> bool:
    return bool(cue("before_value", "{} ?$").search(draft.before(place, 20)))


def _is_empty_bracket(draft: Draft, box: Placed) -> bool:
    """Inside a sentence, "[ ]" is no tick box."""
    before = draft.before(box, 200)
    is_alone = re.search(r"[^\W\d]{2} $", before) and not re.search(TICK, before + draft.after(box, 200))
    return bool(
        re.fullmatch(r"\[ +\]", draft[box]) and (is_alone or before.endswith((", ", "(")) or _wants_value(draft, box))
    )


def _names_a_value(placeholder: str) -> bool:
    """As "[Datum]" or "[Name des Mieters]" do, unlike a remark in brackets."""
    names = (*words("blanks", "generic"), *(name for row in groups("blanks", "kind_named").values() for name in row))
    written = simplified(placeholder).split()
    endings = tuple(name for name in names if len(name) > 3)
    is_named = any(word.endswith(endings) or word in ("ort", "plz") for word in written)
    return bool(re.fullmatch(r"(?i)[x.,/ ]+|.*[_●].*", placeholder)) or (
        is_named and len(written) <= 5 and not re.search(r"\d", placeholder)
    )


def _is_redaction(draft: Draft, mark: Mark) -> bool:
    """A long row of X, or X in place of some of a number's digits."""
    before, after = draft.before(mark, 4), draft.after(mark, 3)
    in_number = re.search(r"(?i)(?:\d\d|xx)[ -]?$", before) or re.match(r"(?i)[ -]?(?:\d|xx)", after)
    return bool(in_number or re.fullmatch("[xX]{6,}", draft[mark]))


def _is_gap(draft: Draft, rule: Placed) -> bool:
    """Whether a ruled or dotted line wants an entry, rather than dividing, leading the eye or lying under one."""
    before, after = draft.before(rule, 80), draft.after(rule, 80)
    if not re.search(r"[^\W\d_]{2}", before + after):
        return False
    leads_to_entry = re.match(r"(?!EUR|Euro|qm|m²|km)[^\W_]|\s?(?:[€$£]|EUR)? ?\d(?!\d{3,4}\b)", after)
    ends_entry = re.search(r"_ ?[^\s_][^_]{0,30}(?<=\w)$|\d(?<!20)(?<!20\d)$", before)
    if leads_to_entry or ends_entry or (not before and after.startswith(" *")):
        return False
    if draft[rule] in ("...", "…", "...."):
        # An ellipsis, unless it stands where a value is due.
        return bool(re.search(r"[\w:€] $", before)) and not _is_quoted(draft, rule)
    return True


def _is_quoted(draft: Draft, place: Placed) -> bool:
    return bool(re.search(r"(?:„|(?<!\S)[“\"])[^„“”\"]*$", draft.before(place, 400)))
