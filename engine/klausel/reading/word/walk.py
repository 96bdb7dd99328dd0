"""Walks one story of a Word file (body, note, header or text box) in reading order."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from klausel.document import Cell, Notice
from klausel.reading import failures, notices
from klausel.reading.assembly import Block, Input, Run, blank, tick_box
from klausel.reading.characters import from_font, raised
from klausel.reading.numerals import integer
from klausel.reading.word.colours import PAPER, UNKNOWN, blends_in, shading_of
from klausel.reading.word.formulas import MATH, linear
from klausel.reading.word.inputs import Field, content_control, with_drawn_lines
from klausel.reading.word.markup import Element, W, child, value
from klausel.reading.word.numbering import Numbering
from klausel.reading.word.styles import Font, Layout, Styles

_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SKIPPED = frozenset({"pPr", "rPr", "sdtPr", "sdtEndPr", "sectPr", "del", "moveFrom", "rt", "proofErr"})
_CODE = re.compile(r"(?!d[89a-f]..)[0-9a-f]{2,4}", re.IGNORECASE)
_DEEPEST_FIELD = 100


@dataclass(slots=True)
class Shared:
    """What the stories of one file have in common."""

    styles: Styles
    numbering: Numbering
    sources: dict[Element, int]
    imported: Callable[[Element], list[Block]]
    """Reads the file that an `altChunk` stands for."""
    has_backdrop: bool
    notices: list[Notice] = field(default_factory=list)
    notes: list[tuple[str, str | None, int]] = field(default_factory=list)
    """Kind, id and source paragraph of each note that is referred to."""
    tables: Iterator[int] = field(default_factory=count)


def read_story(root: Element, shared: Shared, cell: Cell | None = None, ground: str = "") -> list[Block]:
    walk = _Walk(shared, cell, ground)
    walk.children(root)
    if walk.in_instruction():  # All text after the field's begin was taken for its instruction.
        raise failures.damaged()
    return walk.blocks


class _Walk:
    def __init__(self, shared: Shared, cell: Cell | None, ground: str) -> None:
        self.blocks: list[Block] = []
        self._shared = shared
        self._cell = cell
        self._block = Block()
        self._continued = False
        self._layout = Layout(Font())
        self._number: tuple[str, int] | None = None
        self._font = Font()
        self._ground = ground
        """The colour of the cell or text box; "" on bare paper."""
        self._input: Input | None = None
        self._fields: list[Field] = []
        self._boxes: list[Element] = []

    def children(self, parent: Iterable[Element]) -> None:
        """An element that is not known is entered, so that no wrapper hides its text."""
        for element in parent:
            if not isinstance(element.tag, str):
                continue
            match name := element.tag.rpartition("}")[2]:
                case "r":
                    self._run(element)
                case "t":
                    self._write(from_font(element.text or "", self._font.family).replace("\n", " "))
                case _ if name in _SKIPPED:
                    pass
                case "p" if element.tag == f"{W}p":
                    self._paragraph(element)
                case _ if name in _CHARACTERS:
                    self._write(_CHARACTERS[name])
                case "tbl":
                    self._table(element)
                case "sdt":
                    self._control(element)
                case "fldChar" | "instrText" | "fldSimple":
                    self._field(name, element)
                case "sym":
                    self._write(_symbol(element))
                case "textpath":
                    self._write(element.get("string", "") + "\n")
                case "txbxContent" if self._font.hidden:
                    self._shared.notices.append(notices.HIDDEN_TEXT)
                case "txbxContent":
                    self._boxes.append(element)
                case "footnoteReference" | "endnoteReference" if not self._font.hidden:
                    self._shared.notes.append(
                        (name.removesuffix("Reference"), element.get(f"{W}id"), self._block.source)
                    )
                case "AlternateContent":
                    self.children(_one_form(element))
                case "f" | "d" | "sSup" if element.tag.startswith(MATH):
                    self._write(linear(element))
                case "altChunk":
                    self.blocks += self._shared.imported(element)
                case _:
                    self.children(element)

    def in_instruction(self) -> bool:
        return not all(open_field.in_result for open_field in self._fields)

    def _paragraph(self, element: Element) -> None:
        properties = child(element, "pPr")
        layout = self._shared.styles.layout(properties)
        if not self._continued:
            source = self._shared.sources.get(element, 0)
            self._block = Block([], layout.style, layout.outline_level, layout.centred, self._cell, source)

        self._layout, self._font = layout, layout.font
        self._number = None
        self.children(element)
        if any(open_field.kind == "TOC" for open_field in self._fields):
            self._block.style = "contents"

        # Without its mark, a paragraph runs on into the next one.
        mark = child(properties, "rPr")
        mark_font = self._shared.styles.font(layout.font, mark)
        runs_on = mark_font.hidden or child(mark, "del") is not None or child(mark, "moveFrom") is not None
        has_text = any(run.text.strip() for run in self._block.runs)
        only_ends_section = not has_text and child(properties, "sectPr") is not None
        if not self._continued and (has_text or not runs_on) and not only_ends_section:
            self._finish(layout)
        self._continued = runs_on and has_text
        boxes, self._boxes = self._boxes, []
        for box in boxes:
            self.blocks += read_story(box, self._shared, self._cell, UNKNOWN)

    def _finish(self, layout: Layout) -> None:
        block = self._block
        if block.style != "contents":
            block.runs[:] = with_drawn_lines(block.runs, layout.ruled_tabs)
        block.number, level = self._own_number()
        block.level = block.level or level
        self.blocks.append(block)

    def _own_number(self) -> tuple[str, int]:
        """Counts the paragraph, once."""
        self._number = self._number or self._shared.numbering.next(self._layout)
        return self._number

    def _run(self, element: Element) -> None:
        inherited = self._font
        self._font = self._shared.styles.font(inherited, child(element, "rPr"))
        self.children(element)
        self._font = inherited

    def _write(self, text: str) -> None:
        font = self._font
        if self._fields and self.in_instruction():
            return
        if font.hidden:
            if text.strip():
                self._shared.notices.append(notices.HIDDEN_TEXT)
            return
        if (font.tiny or font.colour) and text.strip() and self._is_unseen():
            text = " "
        if self._input and self._input.kind == "checkbox" and len(text.strip()) == 1:
            text = tick_box(self._input.filled).text
        text = raised(text) if font.raised else text
        self._block.runs.append(Run(text, font.bold, font.struck, self._input, font.underlined))

    def _is_unseen(self) -> bool:
        """Unlike hidden text, tiny or white text keeps its room on the line."""
        font = self._font
        ground = font.highlight or font.shading or self._layout.shading or self._ground
        if not font.tiny and not blends_in(font.colour, ground or PAPER):
            return False
        certain = font.tiny or bool(ground) or not self._shared.has_backdrop
        self._shared.notices.append(notices.HIDDEN_TEXT if certain else notices.WHITE_TEXT)
        return certain

    def _table(self, element: Element) -> None:
        outer, table = self._cell, next(self._shared.tables)
        rows = (row for row in _parts(element, "tr") if child(child(row[0], "trPr"), "del") is None)
        inherited, outer_ground = self._input, self._ground
        ground = UNKNOWN if self._shared.styles.shades_table(child(element, "tblPr")) else outer_ground
        for index, (row, row_input) in enumerate(rows):
            column = integer(value(child(row, "trPr"), "gridBefore"), 0)
            for cell, cell_input in _parts(row, "tc"):
                properties = child(cell, "tcPr")
                merged = any(value(properties, name) in ("", "continue") for name in ("vMerge", "hMerge"))
                if not merged and child(properties, "cellDel") is None:
                    self._cell, self._continued = Cell(table, index, column), False
                    self._input = cell_input or row_input or inherited
                    self._ground = shading_of(properties) or shading_of(child(row, "tblPrEx")) or ground
                    self.children(cell)
                column += integer(value(properties, "gridSpan"), 1)
        self._cell, self._continued, self._input, self._ground = outer, False, inherited, outer_ground

    def _control(self, element: Element) -> None:
        outer, first = self._input, len(self.blocks)
        properties, content = child(element, "sdtPr"), child(element, "sdtContent")
        own = content_control(properties)
        self._input = own or outer
        if own and (content is None or all(not (text.text or "").strip() for text in content.iter(f"{W}t"))):
            self._empty_control(own, element)
        else:
            self.children(element)
        self._input = outer
        if value(child(properties, "docPartObj"), "docPartGallery") == "Table of Contents":
            for block in self.blocks[first:]:
                block.style = "contents"

    def _empty_control(self, control: Input, element: Element) -> None:
        """Gives a control without text something to show."""
        self.children(element)
        shows_something = next(element.iter(f"{W}sym", f"{W}drawing", f"{W}delText"), None) is not None
        if not shows_something and not self._font.hidden:
            self._block.runs.append(Run("☐", input=control) if control.kind == "checkbox" else blank(control.name))

    def _field(self, name: str, element: Element) -> None:
        runs, step = self._block.runs, element.get(f"{W}fldCharType")
        if name == "fldSimple":
            self._fields.append(Field(runs, len(runs), None, [element.get(f"{W}instr", "")], in_result=True))
            self.children(element)
            step = "end"
        if len(self._fields) > _DEEPEST_FIELD:
            raise failures.damaged()
        if step == "begin":
            self._fields.append(Field(runs, len(runs), child(element, "ffData")))
        elif not self._fields:
            return
        elif step == "separate":
            self._fields[-1].in_result = True
        elif step == "end":
            closed = self._fields.pop()
            if closed.kind == "TOC" and any(run.text.strip() for run in runs):
                self._block.style = "contents"
            if not self._font.hidden and not self.in_instruction():
                closed.close()
                if closed.kind.startswith(("LISTNUM", "AUTONUM")):
                    self._number_field(closed)
        else:
            self._fields[-1].instruction.append(element.text or "")

    def _number_field(self, closed: Field) -> None:
        self._own_number()  # The field counts on from it.
        number = self._shared.numbering.of_field(closed.kind, "".join(closed.instruction), self._layout)
        if not number:
            self._shared.notices.append(notices.MISSING_NUMBERS)
        elif not any(run.text.strip() for run in closed.runs[closed.start :]):
            self._write(f"{number} ")


def _parts(parent: Element, name: str, control: Input | None = None) -> Iterator[tuple[Element, Input | None]]:
    """The rows of a table or the cells of a row, each with the content control that wraps it."""
    for element in parent:
        if element.tag == W + name:
            yield element, control
        elif element.tag == f"{W}sdt":
            yield from _parts(element, name, content_control(child(element, "sdtPr")) or control)
        elif element.tag not in (f"{W}del", f"{W}moveFrom"):
            yield from _parts(element, name, control)


def _one_form(alternatives: Element) -> Iterable[Element]:
    """Word stores a text box twice, in a modern and a fallback form."""
    forms = alternatives.iterchildren(f"{_COMPATIBILITY}Choice", f"{_COMPATIBILITY}Fallback")
    return next((form for form in forms if next(form.iter("{*}t", f"{W}sym", "{*}textpath"), None) is not None), ())


def _symbol(element: Element) -> str:
    code = element.get(f"{W}char", "")
    return from_font(chr(int(code, 16)), element.get(f"{W}font", "")) if _CODE.fullmatch(code) else ""
