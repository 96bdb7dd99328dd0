"""Turns what a reader found, block by block, into a Document with its offsets."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, groupby
from typing import Literal

from klausel.document import Cell, Control, Document, Format, Paragraph, Span, Style
from klausel.reading.characters import normalise
from klausel.reading.limits import check_characters

_SPACES = re.compile(r" {2,}")
_BOX = re.compile("[☐☑☒]")
_TABS = re.compile(r" ?\t[ \t]*")


@dataclass(frozen=True, slots=True, eq=False)
class Input:
    """A control whose range is not known yet. Compared by identity, as neighbours may share a name."""

    name: str = ""
    kind: Literal["text", "checkbox"] = "text"
    filled: bool = False


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    bold: bool = False
    struck: bool = False
    input: Input | None = None
    underlined: bool = False


@dataclass(slots=True)
class Block:
    """A paragraph of the file. Each line feed in its runs starts another paragraph of the Document."""

    runs: list[Run] = field(default_factory=list)
    style: Style = "body"
    level: int = 0
    centred: bool = False
    cell: Cell | None = None
    source: int = 0
    number: str = ""
    """The computed number or bullet."""


def tick_box(ticked: bool, name: str = "") -> Run:
    return Run("☒" if ticked else "☐", input=Input(name, "checkbox", ticked))


def blank(name: str = "") -> Run:
    """A place to write in that has no characters of its own."""
    return Run("_____", input=Input(name))


def assemble(blocks: Iterable[Block], format: Format) -> Document:
    parts: list[str] = []
    paragraphs: list[Paragraph] = []
    struck: list[Span] = []
    inputs: dict[Input, Span] = {}
    position = 0
    for block in blocks:
        for line in _lines(_numbered(block)):
            start = position
            for run in line:
                end = position + len(run.text)
                if (run.struck or run.input) and (visible := run.text.strip()):
                    first = position + run.text.index(visible[0])
                    last = first + len(visible)
                    if run.struck:
                        struck.append(Span(first, last))
                    if run.input:
                        inputs[run.input] = Span(inputs[run.input].start if run.input in inputs else first, last)
                parts.append(run.text)
                position = end
            bold = all(run.bold for run in line if any(map(str.isalpha, run.text))) and any(run.bold for run in line)
            paragraphs.append(
                Paragraph(
                    start, position, "de", block.style, block.level, bold, block.centred, block.cell, block.source
                )
            )
            parts.append("\n")
            position += 1
            check_characters(position - 1)
    text = "".join(parts[:-1])
    controls = [Control(at.start, at.end, mark.name, mark.kind, mark.filled) for mark, at in inputs.items()]
    return Document(
        text,
        tuple(paragraphs),
        format,
        controls=_with_typed_boxes(controls, text),
        struck=_joined(struck, text),
    )


def _numbered(block: Block) -> list[Run]:
    """The runs with the number before them, which looks like the first of them."""
    if not block.number:
        return block.runs
    runs = list(dropwhile(lambda run: not run.text.strip(" \t"), block.runs))
    if not runs:
        return [] if block.number == "•" else [Run(block.number)]
    struck = all(run.struck for run in runs if run.text.strip())
    return [Run(f"{block.number} ", runs[0].bold, struck), *runs]


def _lines(runs: list[Run]) -> Iterator[list[Run]]:
    """The lines that are not empty, with single spaces or tabs between words and none at the ends."""
    line: list[Run] = []
    gap = ""
    # Word splits runs anywhere, even between a letter and its accent.
    for marks, alike in groupby(runs, lambda run: (run.bold, run.struck, run.input)):
        for index, piece in enumerate(normalise("".join(run.text for run in alike)).split("\n")):
            if index and line:
                yield line
                line = []
            piece = gap + piece if line else piece.lstrip()
            words = piece.rstrip()
            gap = _single_spaced(piece[len(words) :])
            if words:
                line.append(Run(_single_spaced(words), *marks))
    if line:
        yield line


def _single_spaced(text: str) -> str:
    text = _SPACES.sub(" ", text) if "  " in text else text
    return _TABS.sub("\t", text) if "\t" in text else text


def _with_typed_boxes(controls: list[Control], text: str) -> tuple[Control, ...]:
    known = {control.start for control in controls if control.kind == "checkbox"}
    boxes = (box for box in _BOX.finditer(text) if box.start() not in known)
    typed = [Control(*box.span(), kind="checkbox", filled=box[0] != "☐") for box in boxes]
    return tuple(sorted(controls + typed, key=lambda control: control.start))


def _joined(spans: list[Span], text: str) -> tuple[Span, ...]:
    joined: list[Span] = []
    for span in spans:
        if joined and text[joined[-1].end : span.start] in ("", " "):
            span = Span(joined.pop().start, span.end)
        joined.append(span)
    return tuple(joined)
