"""The rows of the table, and how they are sorted and filtered. Light enough for the window."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from klausel.portfolio.packing import Packed
from klausel.report import Report

PLACEHOLDER = "\ufffc"
DAYS_IN_MONTH = 30

Scale = Literal["text", "date", "money", "period", "number"]
Condition = Literal["contains", "at_least", "at_most", "not_stated", "unsure"]
State = Literal["all", "open", "reviewed", "findings", "unsure", "duplicates"]


class Column(NamedTuple):
    key: str
    label: str
    scale: Scale = "text"

    @property
    def is_term(self) -> bool:
        """The keys of the other columns start with "#"."""
        return bool(self.key) and not self.key.startswith("#")


class Cell(NamedTuple):
    text: str
    magnitude: float | None = None
    """The ordinal of a date, the days of a period, what a recurring amount comes to in a month, or the number."""
    start: int = 0
    end: int = 0
    state: Literal["stated", "confirmed", "unsure", "not_stated", "alarming"] = "stated"
    detail: str = ""


class Wording(NamedTuple):
    """One clause of one contract, with a placeholder for each name and figure."""

    label: str
    heading: str
    start: int
    end: int
    pattern: str
    fillings: tuple[str, ...]
    findings: tuple[tuple[str, str, bool], ...]
    """Kind, title, and whether it is still open."""


@dataclass(frozen=True, slots=True)
class Row:
    path: Path
    name: str
    text_hash: str
    """Equal for contracts that differ only in file format or layout."""
    reviewed: bool
    has_findings: bool
    columns: tuple[Column, ...]
    cells: Mapping[str, Cell]
    """By column. A term that the contract's type does not have has no cell."""
    report: Packed[Report]
    wordings: Packed[tuple[Wording, ...]]

    @property
    def is_unsure(self) -> bool:
        return any(cell.state == "unsure" for cell in self.cells.values())


@dataclass(frozen=True, slots=True)
class Filter:
    state: State = "all"
    column: str | None = None
    """Without one, "contains" looks at the name and every cell."""
    condition: Condition = "contains"
    words: str = ""
    bound: float = 0


def columns_of(rows: Iterable[Row]) -> list[Column]:
    """In the order of their first appearance, with the parts of a term directly after it."""
    columns: dict[str, Column] = {}
    for own in dict.fromkeys(row.columns for row in rows):
        for column in own:
            columns.setdefault(column.key, column)
    order = {key: index for index, key in enumerate(columns)}
    return sorted(columns.values(), key=lambda c: (c.is_term, order.get(c.key.partition(".")[0], order[c.key])))


def duplicates(rows: Iterable[Row]) -> dict[str, str]:
    """For the name of each contract whose text an earlier row has too, that row's name."""
    first: dict[str, str] = {}
    return {row.name: first[row.text_hash] for row in rows if first.setdefault(row.text_hash, row.name) != row.name}


def filtered(rows: Sequence[Row], wanted: Filter) -> list[Row]:
    match wanted.state:
        case "open" | "reviewed":
            rows = [row for row in rows if row.reviewed == (wanted.state == "reviewed")]
        case "findings":
            rows = [row for row in rows if row.has_findings]
        case "unsure":
            rows = [row for row in rows if row.is_unsure]
        case "duplicates":
            repeated = {name for pair in duplicates(rows).items() for name in pair}
            rows = [row for row in rows if row.name in repeated]
    return [row for row in rows if _meets(row, wanted)]


def ordered(rows: Sequence[Row], column: str, *, descending: bool = False) -> list[Row]:
    """Values come first in either direction, then terms given by reference, unsure ones, and those not stated."""
    measured, worded, unsure, missing = groups = [list[Row]() for _ in range(4)]
    for row in rows:
        cell = row.cells.get(column)
        if cell is None or cell.state in ("not_stated", "unsure"):
            (unsure if cell and cell.state == "unsure" else missing).append(row)
        else:
            (worded if cell.magnitude is None else measured).append(row)
    measured.sort(key=lambda row: row.cells[column].magnitude or 0, reverse=descending)
    worded.sort(key=lambda row: _collated(row.cells[column].text), reverse=descending)
    return [row for group in groups for row in group]


def _collated(text: str) -> str:
    return text.casefold().replace("ä", "a").replace("ö", "o").replace("ü", "u")


def _meets(row: Row, wanted: Filter) -> bool:
    cell = row.cells.get(wanted.column or "")
    if wanted.condition == "contains":
        if not wanted.words.strip():
            return True
        cells = row.cells.values() if wanted.column is None else [cell] if cell else []
        text = "\n".join([row.name if wanted.column is None else "", *(cell.text for cell in cells)]).casefold()
        return all(word in text for word in wanted.words.casefold().split())
    if cell is None or wanted.condition in ("not_stated", "unsure"):
        return cell is not None and cell.state == wanted.condition
    if cell.magnitude is None:
        return False
    return cell.magnitude >= wanted.bound if wanted.condition == "at_least" else cell.magnitude <= wanted.bound
