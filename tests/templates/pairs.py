"""Makes a template and an edited copy out of any filled contract, and knows what a comparison should find."""

import random
import re
from collections import Counter
from dataclasses import dataclass, field, replace

import docx

from klausel.document import Cell

STYLES = ("{{%s}}", "--%s--", "[%s]", "${%s}", "«%s»", "{%s}", "__________", "..............", "……", "_ _ _ _")
GENERIC = {"PER": "Name", "ORG": "Name", "LOC": "Ort", "DATE": "Datum", "MONEY": "Betrag", "DURATION": "Frist"}
SWAPS = {"und": "oder", "kann": "muss", "die": "keine", "ist": "ist nicht", "wird": "wird nicht", "von": "von nur"}
SWAPS |= {"and": "or", "shall": "may", "is": "is not", "der": "", "the": ""}
MISREADINGS = (("ü", "u"), ("ä", "a"), ("rn", "m"), ("l", "I"), ("ß", "ss"), ("ö", "o"))
NUMBERED = re.compile(r"^\((\d+)\) ")


@dataclass
class Line:
    pieces: list[str]
    """Wording and values by turns."""
    names: list[str]
    cell: Cell | None = None
    heading: bool = False
    deviation: str | None = None

    @property
    def filled(self):
        return "".join(self.pieces)

    def blanked(self, style):
        marks = iter(style % name if "%" in style else style for name in self.names)
        return "".join(next(marks) if index % 2 else piece for index, piece in enumerate(self.pieces))


@dataclass
class Pair:
    style: str
    template: list[Line]
    contract: list[Line]
    removed: list[Line] = field(default_factory=list)

    @property
    def values(self):
        return Counter(value for line in self.contract for value in line.pieces[1::2])

    @property
    def deviations(self):
        found = [(line.deviation, ending(line.filled)) for line in self.contract if line.deviation]
        return Counter([*found, *(("removed", "") for _ in self.removed)])


def ending(text):
    """Enough of a paragraph to know it by."""
    return re.sub(r"\W", "", text)[-20:]


def make_pair(document, entities, seed, style=None):
    """Blanks most of the entities; then adds, removes, moves and changes one paragraph each, and renumbers."""
    chance = random.Random(seed)
    lines = [_line(document, paragraph, entities, chance) for paragraph in document.paragraphs]
    pair = Pair(style or chance.choice(STYLES), list(lines), list(lines))
    clauses = [line for line in lines if not line.cell and len(" ".join(line.pieces[::2]).split()) > 11]
    chance.shuffle(clauses)
    if len(clauses) < 6:
        return pair
    added, removed, moved, changed = clauses[:4]
    pair.template = [line for line in lines if line is not added]
    pair.removed = [removed]
    edited = {id(added): Line([added.filled], [], deviation="added"), id(changed): _changed(changed, chance)}
    position = {id(line): index for index, line in enumerate(lines)}
    far = [line for line in clauses[4:] if abs(position[id(line)] - position[id(moved)]) > 6]
    pair.contract = []
    for line in lines:
        if line is not removed and not (far and line is moved):
            pair.contract.append(edited.get(id(line), line))
        if far and line is far[0]:
            pair.contract.append(replace(moved, deviation="moved"))
    pair.contract = _renumbered(pair.contract)
    return pair


def misread(pair, seed):
    """The pair with the slips that OCR makes in about one word of twenty."""
    chance = random.Random(seed)

    def slip(word):
        return word[0].replace(*chance.choice(MISREADINGS), 1) if chance.random() < 0.3 else word[0]

    def noisy(line):
        pieces = [p if i % 2 or line.deviation else re.sub(r"\w{4,}", slip, p) for i, p in enumerate(line.pieces)]
        return replace(line, pieces=pieces)

    return replace(pair, contract=[noisy(line) for line in pair.contract])


def write_docx(path, lines, style=None):
    """As a template if a style of blank is given."""
    file, tables = docx.Document(), {}
    for line in lines:
        text = line.blanked(style) if style else line.filled
        if line.cell is None:
            file.add_paragraph(text, "Heading 1" if line.heading else None)
            continue
        if line.cell.table not in tables:
            cells = [other.cell for other in lines if other.cell and other.cell.table == line.cell.table]
            size = (max(cell.row for cell in cells) + 1, max(cell.column for cell in cells) + 1)
            tables[line.cell.table] = file.add_table(*size, "Table Grid")
        cell = tables[line.cell.table].cell(line.cell.row, line.cell.column)
        (cell.add_paragraph() if cell.text else cell.paragraphs[0]).add_run(text)
    file.save(path)
    return path


def _line(document, paragraph, entities, chance):
    pieces, names, done = [], [], paragraph.start
    for entity in entities:
        within = paragraph.start <= entity.start and entity.end <= paragraph.end
        if within and entity.type not in ("REF", "XREF") and chance.random() < 0.75:
            pieces += [document.text[done : entity.start], entity.text]
            names.append(GENERIC.get(entity.type, "Text"))
            done = entity.end
    return Line([*pieces, document.text[done : paragraph.end]], names, paragraph.cell, paragraph.style == "heading")


def _changed(line, chance):
    """One word changed, next to a blank if the paragraph has such a word."""
    places = [
        (index + 1 < len(line.pieces) and word.end() + 1 == len(piece), chance.random(), index, word)
        for index, piece in enumerate(line.pieces)
        if index % 2 == 0
        for word in re.finditer(rf"(?<= )(?:{'|'.join(SWAPS)})(?= )", piece)
    ]
    if not places:
        return line
    _, _, index, word = max(places, key=lambda place: place[:2])
    pieces, old = list(line.pieces), line.pieces[index]
    pieces[index] = (old[: word.start()] + SWAPS[word[0]] + old[word.end() :]).replace("  ", " ")
    return replace(line, pieces=pieces, deviation="changed")


def _renumbered(lines):
    count, renumbered = 0, []
    for line in lines:
        count = count + 1 if NUMBERED.match(line.pieces[0]) else 0
        renumbered.append(replace(line, pieces=[NUMBERED.sub(f"({count}) ", line.pieces[0]), *line.pieces[1:]]))
    return renumbered
