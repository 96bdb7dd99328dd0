"""Lines to paragraphs: where the author pressed Return, and where a line merely ran out of room."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from klausel.document import Cell
from klausel.reading.hyphenation import is_conjunction
from klausel.reading.pdf.cues import cues
from klausel.reading.pdf.lines import Line, merge

_CLOSED = re.compile(r"[.:;!?][\"'“”’»«)\]⁰¹²³⁴⁵⁶⁷⁸⁹]*$")
_ITEM_END = re.compile(r"(?:,|[,;] (?:und|oder|sowie|and|or))$")
_BROKEN_WORD = re.compile(r"\w[-\u00ad]$")
_LABEL = re.compile(r"[A-ZÄÖÜ][^:;\d]{0,30}:(?:\s|$)")
_FIGURE = re.compile(r"[\d.,]*\d(?:,[-–])?(?: ?(?:€|%|EUR|Euro))?")
_AMOUNT = r"(?:€|EUR) ?[\d.,]+[-–]?|-?[\d.,]+[-–]? ?(?:€|EUR|Euro)|-?[\d.,]*[.,]\d\d"
_LEADER = re.compile(rf"(?:\.{{4}}|(?:\. ){{3}}|\t)\.? ?(?:\d{{1,3}}|{_AMOUNT})$")


@dataclass(frozen=True, slots=True)
class Typesetting:
    """The habits of a document."""

    size: float
    pitch: float
    """From one line of a paragraph to the next, in ems."""
    spaced: bool
    """It leaves room between paragraphs."""


@dataclass(slots=True, eq=False)
class Passage:
    """A paragraph, and the edges of the column in which its last line stands."""

    lines: list[Line]
    left: float
    right: float
    cell: Cell | None = None
    note: bool = False


def measure(pages: Iterable[Sequence[Line]]) -> Typesetting:
    sizes: Counter[float] = Counter()
    pitches: Counter[float] = Counter()
    ends = []
    for lines in pages:
        for line in lines:
            sizes[round(line.size, 1)] += len(line.text)
        for index, line in enumerate(lines):
            below = next((other for other in lines[index + 1 : index + 4] if _stands_below(line, other)), None)
            if below and len(line.text) > 25:
                pitch = (below.bottom - line.bottom) / max(line.size, 1)
                if not _CLOSED.search(line.text) and pitch < 3:
                    pitches[round(pitch, 1)] += 1 + 4 * below.text[0].islower()
                elif line.text.endswith(".") and cues().marker.match(below.text):
                    ends.append(pitch)
    pitch = max(pitches, key=pitches.__getitem__, default=1.3)
    pitch = pitch if pitches[pitch] > 4 else min(pitch, 1.5)
    spaced = sum(end > pitch + 0.25 for end in ends) > 0.8 * len(ends)
    return Typesetting(max(sizes, key=sizes.__getitem__, default=10), pitch, spaced)


def _stands_below(line: Line, other: Line) -> bool:
    return other.row != line.row and other.cell == line.cell and other.left < line.right and line.left < other.right


def whole_rows(lines: Iterable[Line]) -> list[Line]:
    """One line for each row, with a tab for each gap that is too wide for a space."""
    groups = [list(group) for _, group in groupby(lines, lambda line: line.row)]
    rows = []
    for index, parts in enumerate(groups):
        if len(parts) == 1:
            rows.append(parts[0])
            continue
        gaps = [(after.left - before.right) / max(before.size, 1) for before, after in pairwise(parts)]
        near = groups[max(0, index - 1) : index + 2]
        flush = len(gaps) > 1 or any(len(row) == 1 and abs(row[0].right - parts[-1].right) < 0.5 for row in near)
        justified = flush and max(gaps) - min(gaps) < 0.2 and all(" " not in part.text for part in parts[1:])
        rows.append(merge(parts, ["\t" if gap > 2 and not justified else " " for gap in gaps]))
    return rows


def split(lines: Iterable[Line], left: float, right: float, setting: Typesetting) -> list[Passage]:
    passages: list[Passage] = []
    rows = whole_rows(lines)
    right = min(right, _wrapping_edge(rows))
    for line, after in zip(rows, [*rows[1:], None], strict=False):
        if passages and _follows(passages[-1], line, after, setting):
            passages[-1].lines.append(line)
        else:
            passages.append(Passage([line], left, right))
    return passages


def _wrapping_edge(rows: list[Line]) -> float:
    """The right edge that the lines themselves show, if several of the longest plainly go on in the next."""
    rights = sorted(line.right for line in rows)
    edge = rights[-1 - len(rights) // 25] if rights else 0
    wrapped = sum(
        (after.text[0].islower() or is_unfinished(line.text))
        and len(line.text) > 22
        and line.right > edge - 3 * line.size
        for line, after in pairwise(rows)
    )
    return edge if wrapped >= 3 else float("inf")


def _follows(passage: Passage, line: Line, after: Line | None, setting: Typesetting) -> bool:
    last, settled = passage.lines[-1], len(passage.lines) > 1
    size = max(last.size, line.size, 1)
    pitch = (line.bottom - last.bottom) / size
    usual = (last.bottom - passage.lines[-2].bottom) / size + 0.04 if settled else setting.pitch
    if pitch < 0.9 and line.left > last.right and cues().marker.fullmatch(last.text):
        return True  # a bullet in a font with another baseline
    if pitch <= usual + 0.26:
        return continues(passage, line, line.left, setting.spaced)
    # A paragraph may have a line spacing of its own, and a raised sign or a field may widen one line.
    evenly = not settled and after is not None and abs((after.bottom - line.bottom) / size - pitch) < 0.05
    unfinished = line.text[0].islower() or is_unfinished(last.text) or (evenly and len(last.text) > 60)
    near = pitch < (usual + 0.45 if settled else 2.5)
    return near and unfinished and not _is_closed(last) and _is_full(passage, line) and not _marker(line)


def continues(passage: Passage, line: Line, left: float, spaced: bool) -> bool:
    """By wording and width alone. `left` is where the line would begin if it stood in the passage's column."""
    last = passage.lines[-1]
    marker, full = _marker(line), _is_full(passage, line)
    lower = line.text[0].islower() and not marker
    if _BROKEN_WORD.search(last.text[-2:]) and (lower or (full and not marker)):
        return True
    if _stands_alone(last, line) or (marker and _begins_item(marker, last, line, spaced)):
        return False
    if not full:
        # An indented or centred block, or one that was broken by hand, ends its lines early.
        share = (last.right - last.left) / max(passage.right - passage.left, 1)
        long = len(last.text) > 30 and share > (0.8 if last.text.endswith(",") else 0.6)
        return long and not _is_closed(last) and (_is_open(last.text) or (lower and " " in line.text))
    if lower or _is_open(last.text):
        return True
    if not spaced and _is_closed(last) and _LABEL.match(line.text):
        return False
    indented = left - last.left > 0.8 * last.size and not _marker(last)
    outdented = last.left - left > 0.8 * last.size and len(passage.lines) > 1
    return not (
        _ends_heading(passage, line) or _begins_entry(passage, line) or (_is_closed(last) and (indented or outdented))
    )


def _marker(line: Line) -> str:
    return found[0] if (found := cues().marker.match(line.text)) else ""


def _is_closed(line: Line) -> bool:
    return _CLOSED.search(line.text[-12:]) is not None and not _is_open(line.text)


def _stands_alone(last: Line, line: Line) -> bool:
    """Another size of type, an entry of contents or prices, a signature line, or one figure above another."""
    resized = abs(last.size - line.size) > 0.12 * last.size
    figures = line.text[0].isdigit() and _FIGURE.fullmatch(last.text)
    return bool(resized or figures or _LEADER.search(last.text[-24:]) or not last.text.strip("_.… "))


def _ends_heading(passage: Passage, line: Line) -> bool:
    last = passage.lines[-1]
    return last.bold != line.bold and (
        _is_closed(last) or (last.bold and len(passage.lines) == 1) or len(line.text) < 40
    )


def _begins_entry(passage: Passage, line: Line) -> bool:
    """The lines of a form reach the edge without being one paragraph."""
    first, last = passage.lines[0].text, passage.lines[-1]
    labels = _LABEL.match(line.text) and (_LABEL.match(first) or ": " in last.text[-45:]) and last.text[-1] != ","
    filled = last.text.endswith(("___", "....")) or (last.glyphs["input"][-1] and len(last.text) < 50)
    return bool(labels or filled or "\t" in line.text)


def _begins_item(marker: str, last: Line, line: Line, spaced: bool) -> bool:
    """Or is it a date, a citation or an item within a sentence that happens to begin the line?"""
    if line.hanging or marker in "•▪■◦●☐☒☑□" or line.bold != last.bold:
        return True
    if spaced:
        return _is_closed(last) and last.text.endswith(".") and marker[0] not in "§–—-"
    return _is_closed(last) or _ITEM_END.search(last.text) is not None


def is_unfinished(text: str) -> bool:
    return _is_open(text) or _BROKEN_WORD.search(text[-2:]) is not None


def _is_open(text: str) -> bool:
    return text.rpartition(" ")[2].lstrip("(") in cues().open_ends and (" " in text or is_conjunction(text))


def _is_full(passage: Passage, line: Line) -> bool:
    """The next line's first word would not have fitted."""
    last = passage.lines[-1]
    room = passage.right - last.right
    beside = [
        other for other in (line, *passage.lines[-2:-1]) if len(other.text) > 30 and other.text[:9] != last.text[:9]
    ]
    if len(last.text) > 30 and any(abs(other.right - last.right) < 0.1 for other in beside) and not _is_closed(last):
        return True  # justified to an edge of its own
    if is_centred(last, passage):
        room += last.left - passage.left
    elif last.left - passage.left > 0.5 * (passage.right - passage.left) and " " not in line.text.strip("€ "):
        return False  # figures set flush right
    return room < line.word_width() + 0.9 * last.size


def is_centred(line: Line, passage: Passage) -> bool:
    before, after = line.left - passage.left, passage.right - line.right
    return before > 1.5 * line.size and abs(before - after) < max(1.2 * line.size, 0.1 * before)


def runs_on(passage: Passage, following: Passage) -> bool:
    """Whether a paragraph goes on in the next column or on the next page, where no gap can tell."""
    last, line = passage.lines[-1], following.lines[0]
    if is_centred(line, following) and not line.text[0].islower():
        return False
    if line.text[0].islower() and not _marker(line) and not _is_closed(last):
        return len(last.text) > 25 or len(passage.lines) > 1 or is_unfinished(last.text)
    shift = following.left - passage.left if abs(following.left - passage.left) > 8 * last.size else 0
    if not continues(passage, line, line.left - shift, spaced=False):
        return False
    if _is_closed(last) and not line.text[0].islower():
        numbered = bool(_marker(passage.lines[0]))
        flush = passage.right - last.right < 0.1 * last.size
        justified = len(passage.lines) > 2 and abs(passage.lines[-2].right - passage.lines[-3].right) < 0.1 * last.size
        return not line.bold and (flush or (numbered and not justified))
    return True
