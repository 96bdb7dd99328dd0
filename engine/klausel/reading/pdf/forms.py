"""Fields, drawn blanks and tick boxes at their place in the text, and text that is struck through."""

import re
import textwrap

import numpy as np

from klausel.reading.assembly import Input, blank
from klausel.reading.pdf.geometry import BOTTOM, LEFT, RIGHT, TOP, Boxes, Mask, as_boxes, centred_in, heights
from klausel.reading.pdf.glyphs import ASCENT, Glyphs, among, joined, most_of_each_word, spread, text_of, without

BLANK = blank().text
_FILLERS = re.compile(r"_{2,}|[.…]{4,}|…{2,}")
_TICK_MARKS = "☐☒☑□■❑❏○◯✓✔✗✘"


def text_size(glyphs: Glyphs) -> float:
    return float(np.median(heights(glyphs["box"]))) if len(glyphs) else 10.0


def register(inputs: list[Input], control: Input) -> int:
    inputs.append(control)
    return len(inputs)


def with_entries(glyphs: Glyphs, entries: list[tuple[Input, str]], places: Boxes, inputs: list[Input]) -> Glyphs:
    """Each field's value replaces the underscores, printed box or stand-in text under it."""
    if not entries:
        return glyphs
    size, boxes = text_size(glyphs), glyphs["box"]
    stand_ins = among(glyphs, _TICK_MARKS)
    for match in _FILLERS.finditer(text_of(glyphs)):
        stand_ins[match.start() : match.end()] = True
    replaced = np.zeros(len(glyphs), bool)
    added = []
    for (control, value), place in zip(entries, places, strict=True):
        number = register(inputs, control)
        for line, box in _lines(value or BLANK, place, size):
            box = _on_nearest_line(box, place, boxes)
            written = box.copy()
            written[RIGHT] = min(box[RIGHT], box[LEFT] + 0.55 * size * len(line)) if value else box[RIGHT]
            added.append(spread(line, written, number))
            added[-1]["blank"] = place[[LEFT, RIGHT]]
            if value and control.name:
                replaced |= most_of_each_word(glyphs["spaced"], centred_in(boxes, written))
        replaced |= stand_ins & centred_in(boxes, place + as_boxes((-size, -2, size, 2))[0])
    return joined([without(glyphs, replaced), *added])


def _lines(value: str, place: Boxes, size: float) -> list[tuple[str, Boxes]]:
    left, top, right, bottom = place.tolist()
    if bottom - top < 2.4 * size:
        middle = (top + bottom) / 2
        return [(" ".join(value.split()), as_boxes((left, middle - size / 2, right, middle + size / 2))[0])]
    width = max(1, int((right - left) / (0.5 * size)))
    lines = [line for part in value.split("\n") for line in textwrap.wrap(part, width, break_long_words=False)]
    pitch = min(1.15 * size, (bottom - top) / len(lines))
    return [
        (line, as_boxes((left, top + n * pitch, right, top + n * pitch + min(size, pitch)))[0])
        for n, line in enumerate(lines)
    ]


def _on_nearest_line(box: Boxes, place: Boxes, boxes: Boxes) -> Boxes:
    """Fields are placed by eye, a little above or below their sentence."""
    size = box[BOTTOM] - box[TOP]
    offsets = (boxes[:, TOP] + boxes[:, BOTTOM] - box[TOP] - box[BOTTOM]) / 2
    beside = (boxes[:, RIGHT] <= place[LEFT] + size) | (boxes[:, LEFT] >= place[RIGHT] - size)
    offsets = offsets[beside & (np.abs(offsets) < 0.7 * size)]
    offset = offsets[np.abs(offsets).argmin()] if len(offsets) else 0
    shifted: Boxes = box + as_boxes((0, offset, 0, offset))[0]
    return shifted


def with_typed_values(glyphs: Glyphs, inputs: list[Input]) -> Glyphs:
    """Text written on a row of underscores or dots replaces that row."""
    runs = [match.span() for match in _FILLERS.finditer(text_of(glyphs))]
    if not runs:
        return glyphs
    boxes, fillers, replaced = glyphs["box"], np.zeros(len(glyphs), bool), np.zeros(len(glyphs), bool)
    for start, end in runs:
        fillers[start:end] = True
    for start, end in runs:
        # Neighbouring blanks are one run of characters, but not one stretch of the page.
        gaps = np.abs(boxes[start + 1 : end, LEFT] - boxes[start : end - 1, RIGHT]) > heights(boxes[start : end - 1])
        for run in np.split(np.arange(start, end), np.flatnonzero(gaps) + 1):
            left, top, _, bottom = boxes[run[0]].tolist()
            area = as_boxes((left, top - 0.15 * (bottom - top), boxes[run[-1], RIGHT], bottom))[0]
            value = centred_in(boxes, area) & ~fillers
            if value.any():
                replaced[run] = True
                _fill(glyphs, value, area, inputs)
                glyphs["box"][value, TOP::2] += bottom - boxes[value, BOTTOM:]
    return without(glyphs, replaced)


def _fill(glyphs: Glyphs, value: Mask, area: Boxes, inputs: list[Input]) -> None:
    glyphs["blank"][value] = area[[LEFT, RIGHT]]
    if not glyphs["input"][value].any():
        # The last word may run over the end of its blank.
        whole = value | (most_of_each_word(glyphs["spaced"], value) & (glyphs["box"][:, LEFT] > area[LEFT]))
        glyphs["input"][whole] = register(inputs, Input(filled=True))


def outside(rules: Boxes, fields: Boxes) -> Boxes:
    """The rules that are not just the frame or line of a field."""
    margin = as_boxes((-4, -4, 4, 4))
    frames = fields + margin
    within = (rules[:, None, :2] >= frames[:, :2]) & (rules[:, None, 2:] <= frames[:, 2:])
    rest: Boxes = rules[~np.any(np.all(within, axis=2), axis=1)]
    return rest


def strike(glyphs: Glyphs, rules: Boxes, areas: Boxes) -> Boxes:
    """Marks the glyphs that a level rule or a strike-out runs through, and returns the other rules."""
    boxes, sizes = glyphs["box"], heights(glyphs["box"])
    for area in areas:
        glyphs["struck"] |= centred_in(boxes, area)
    middles = (boxes[:, LEFT] + boxes[:, RIGHT]) / 2
    low, high = boxes[:, TOP] + (ASCENT - 0.13) * sizes, boxes[:, TOP] + (ASCENT - 0.52) * sizes
    striking = np.zeros(len(rules), bool)
    for index, (left, y, right, _) in enumerate(rules.tolist()):
        crossed = (high < y) & (y < low) & (left < middles) & (middles < right)
        # A border that happens to cross some text is much longer than that text.
        if crossed.any() and (boxes[crossed, RIGHT] - boxes[crossed, LEFT]).sum() > 0.5 * (right - left):
            glyphs["struck"] |= crossed & (glyphs["input"] == 0)
            striking[index] = True
    return rules[~striking]


def with_drawn_blanks(glyphs: Glyphs, rules: Boxes, inputs: list[Input]) -> Glyphs:
    """A level rule is a blank if it stands in a line of text, or has a caption as a signature line does."""
    if not len(glyphs) or not len(rules):
        return glyphs
    boxes, size = glyphs["box"], text_size(glyphs)
    text_width = max(boxes[:, RIGHT].max() - boxes[:, LEFT].min(), 35 * size)
    added = []
    for left, y, right, _ in rules.tolist():
        if not 1.5 * size < right - left < 0.9 * text_width:
            continue
        area = as_boxes((left, y - ASCENT * size, right, y + (1 - ASCENT) * size))[0]
        in_line = (boxes[:, BOTTOM] > y - 0.45 * size) & (boxes[:, TOP] < y - 0.3 * size)
        written = in_line & (boxes[:, RIGHT] > left + 1) & (boxes[:, LEFT] < right - 1)
        beside = boxes[in_line & ~written]
        before = left - beside[beside[:, LEFT] < left, RIGHT].max(initial=-np.inf)
        after = beside[beside[:, LEFT] > left, LEFT].min(initial=np.inf) - right
        if written.any():
            spare = right - left - (boxes[written, RIGHT].max() - boxes[written, LEFT].min())
            if (before < 3 * size or after < size) and spare > 1.5 * size:
                _fill(glyphs, written, area, inputs)
        elif not _underlines_heading(boxes, left, y, right, size) and (
            before < 12 * size or after < size or _has_caption(glyphs, left, y, right, size)
        ):
            added.append(spread(BLANK, _on_nearest_line(area, area, boxes), register(inputs, Input())))
    return joined([glyphs, *added])


def _underlines_heading(boxes: Boxes, left: float, y: float, right: float, size: float) -> bool:
    above = boxes[centred_in(boxes, as_boxes((left, y - 3 * size, right, y))[0])]
    return bool(((heights(above) > 1.15 * size) & (y - above[:, BOTTOM] < 0.6 * heights(above))).any())


def _has_caption(glyphs: Glyphs, left: float, y: float, right: float, size: float) -> bool:
    below = glyphs[centred_in(glyphs["box"], as_boxes((left, y, right, y + 1.6 * size))[0])]
    footnote = len(below) > 0 and (text_of(below)[0].isdigit() or text_of(below)[0] == "*")
    return len(below) > 0 and not footnote and 5 * size < right - left < 26 * size
