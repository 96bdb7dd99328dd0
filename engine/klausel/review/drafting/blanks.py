"""Blanks that nobody filled in, and alternatives between which nobody chose."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from klausel.document import Span
from klausel.entities.cues import groups, words
from klausel.fields.cues import simplified
from klausel.messages import Phrase
from klausel.review.drafting.draft import Draft, Placed, Slip, around, cue, within
from klausel.templates.marks import TICK, TICKED, Mark, written_marks

_NEGATED = re.compile(
    r"(?i)\b(\w{2,30}) ?/ ?(?:(?:un|nicht |not |non-)\1|\1 (?:nicht|not|keine?n?))\b|\b(?:un|nicht )(\w{4,30}) ?/ ?\2\b"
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
    lines = _by_line(draft, [place for place in places if not _is_in_rejected_option(draft, place)])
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
    places += [Span(*found.span()) for found in _BRACKETED_CHOICE.finditer(draft.text) if _offers_choice(found[0])]
    places += [
        line for line in draft.lines if cue("alternative").search(draft[line]) and not re.search(TICK, draft[line])
    ]
    for first, *others in _by_line(draft, [place for place in places if not _is_in_rejected_option(draft, place)]):
        quoted = draft.quote(first)
        message = Phrase(
            f"A choice is still to be made: “{quoted}”.", f"Hier ist noch eine Auswahl zu treffen: „{quoted}“."
        )
        yield Slip(first, message, others)
    yield from _unticked(draft)


def _unticked(draft: Draft) -> Iterator[Slip]:
    """Several boxes in one clause, none of them ticked."""
    boxes = [Span(*found.span()) for found in re.finditer(TICK, draft.text)]
    for _, grouped in groupby(boxes, lambda box: draft.section(box.start)):
        first, *others = group = list(grouped)
        if others and _is_in_terms(draft, first) and not any(TICKED.search(draft[box]) for box in group):
            message = Phrase(
                f"None of these {len(group)} boxes is ticked.", f"Keines dieser {len(group)} Kästchen ist angekreuzt."
            )
            yield Slip(first, message, others)


def _by_line(draft: Draft, places: Sequence[Placed]) -> list[list[Placed]]:
    ordered = sorted((place for place in places if _is_in_terms(draft, place)), key=lambda place: place.start)
    return [list(line) for _, line in groupby(ordered, lambda place: draft.line(place.start))]


def _is_in_terms(draft: Draft, place: Placed) -> bool:
    """Signatures come last, and the forms in an annex are filled in later still."""
    line = draft[draft.line(place.start)]
    return draft.part(place.start) not in ("signatures", "annex") and not (
        len(re.findall(r"[^\W_]+", line)) < 12 and cue("signing").search(line.replace("\n", "\t"))
    )


def _is_in_rejected_option(draft: Draft, place: Placed) -> bool:
    boxes = re.findall(TICK, draft.before(place, 600))
    return bool(boxes) and not TICKED.search(boxes[-1])


def _offers_choice(bracketed: str) -> bool:
    return (
        not re.search(r"\*|_|●|https?:|\band/or|\bund/oder", bracketed)
        and not cue("remark").search(bracketed)
        and all(re.search(r"\w", option) for option in bracketed.split("]")[:-1])
    )


def _is_blank(draft: Draft, mark: Mark) -> bool:
    written = draft[mark]
    if mark.kind != "text":
        return mark.kind in ("opening", "closing")
    if written[0] in "_.…":
        return _is_gap(draft, mark)
    if written.startswith(("{{", "${", "[[", "<<", "%")):
        return "*" not in written
    if written[0].isalpha():
        return written == "TBD" or (not mark.placeholder and not _masks_a_number(draft, mark))
    if "*" in written or cue("remark").search(written) or _BRACKETED_CHOICE.fullmatch(written):
        return False
    if not mark.placeholder:
        return not _is_quoted(draft, mark)
    return bool(cue("prompt").search(mark.placeholder)) or _names_a_value(mark.placeholder)


def _names_a_value(placeholder: str) -> bool:
    """As "[Datum]" or "[Name des Mieters]" do, unlike a remark in brackets."""
    names = (*words("blanks", "generic"), *(name for row in groups("blanks", "kind_named").values() for name in row))
    written = simplified(placeholder).split()
    endings = tuple(name for name in names if len(name) > 3)
    is_named = any(word.endswith(endings) or word in ("ort", "plz") for word in written)
    return bool(re.fullmatch(r"(?i)[x.,/ ]+|.*[_●].*", placeholder)) or (
        is_named and len(written) <= 5 and not re.search(r"\d", placeholder)
    )


def _masks_a_number(draft: Draft, mark: Mark) -> bool:
    return bool(
        re.search(r"(?i)(?:\d{2}|xx)[ -]?$", draft.before(mark, 4))
        or re.match(r"(?i)[ -]?(?:\d|xx)", draft.after(mark, 3))
    )


def _is_gap(draft: Draft, rule: Placed) -> bool:
    """Whether a ruled or dotted line wants an entry, rather than dividing, leading the eye or lying under one."""
    before, after = draft.before(rule, 80), draft.after(rule, 80)
    if not re.search(r"[^\W\d_]{2}", before + after) or _is_quoted(draft, rule):
        return False
    if (
        re.match(r" ?\d+$", after)
        or re.search(r"_ ?[^\s_][^_]{0,30}(?<=\w)$|\d$", before)
        or re.match(r"[^\W_]", after)
    ):
        return False
    if within(draft.report.entities, rule.end, rule.end + 2) and re.match(r"\s?\D{0,4}\d", after):
        return False
    if draft[rule] in ("...", "…", "...."):
        # An ellipsis, unless it stands where a value is due.
        return before.endswith(" ") and not before.endswith((", ", ". ")) and bool(re.search(r"\w", before))
    return True


def _is_quoted(draft: Draft, place: Placed) -> bool:
    return bool(re.search(r"(?:„|(?<!\S)[“\"])[^„“”\"]*$", draft.before(place, 400)))
