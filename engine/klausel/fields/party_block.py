"""Reads the opening of a contract: who is named there, under which role, and who only acts for someone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from klausel.document import Cell, Span
from klausel.fields.cues import party_cue
from klausel.fields.party_marks import Mark, RoleWords, find_marks
from klausel.fields.party_names import Name, find_names
from klausel.fields.wording import Wording
from klausel.models import Attribute

HEAD_LENGTH = 6000
LATEST_OPENING = 1500
"""Later than this and after other names, "between" is an ordinary word."""
LEAD_LENGTH = 240


@dataclass(slots=True)
class Party:
    name: Name
    introduced: bool
    """Whether it stands in the "between … and …" that names the parties."""
    listed: bool = True
    """Whether it stands where an item of that list is due, and not in passing."""
    role: str | None = None
    alias: str = ""
    """What the contract calls it from here on."""
    representatives: list[Name] = field(default_factory=list)


def read_block(wording: Wording, roles: Sequence[Attribute]) -> list[Party]:
    """The persons and organisations that may be parties, in order."""
    contents = [line.end for line in wording.paragraphs if line.style == "contents" and line.end < 3 * HEAD_LENGTH]
    head = Span(0, HEAD_LENGTH + max(contents, default=0))
    words = RoleWords(roles)
    marks = find_marks(wording, head, words)
    due = [mark.end for mark in marks if mark.kind in ("before", "opens")]
    names = find_names(wording, head, [*due, *_cells_below(wording, marks)], words.pattern)
    defined = [mark for mark in marks if mark.kind == "after"]
    names = [name for name in names if not any(mark.start <= name.start < mark.end for mark in defined)]
    marks = [mark for mark in marks if not any(name.start <= mark.start < name.end for name in names)]
    reader = _Reader(wording, words.keys)
    for event in _in_reading_order(wording, [*marks, *names]):
        if isinstance(event, Name):
            reader.name(event)
        elif not reader.mark(event):
            break
    return reader.parties


def _cells_below(wording: Wording, marks: list[Mark]) -> Iterator[int]:
    """Where a column that a role heads begins."""
    for mark in marks:
        if mark.role and (cell := wording.paragraph_at(mark.start).cell) and not cell.row:
            below = wording.cells.get(Cell(cell.table, 1, cell.column))
            yield from (below.start,) if below else ()


def _in_reading_order(wording: Wording, events: list[Mark | Name]) -> list[Mark | Name]:
    """A table whose columns are headed by roles is read column by column."""
    cells = {event.start: wording.paragraph_at(event.start).cell for event in events}
    columns: dict[tuple[int, int], set[int]] = {}
    starts: dict[int, int] = {}
    for event in sorted(events, key=lambda event: event.start):
        if cell := cells[event.start]:
            starts.setdefault(cell.table, event.start)
            if isinstance(event, Mark) and event.role:
                columns.setdefault((cell.table, cell.row), set()).add(cell.column)
    upright = {table for (table, _), used in columns.items() if len(used) > 1}

    def place(event: Mark | Name) -> tuple[int, int, int]:
        cell = cells[event.start]
        return (starts[cell.table], cell.column, event.start) if cell and cell.table in upright else (event.start, 0, 0)

    return sorted(events, key=place)


def _repeats(name: Name, party: Party) -> bool:
    """Whether the name is a short form of the party's."""
    return name.value != party.name.value and name.value in (party.alias, *party.name.value.replace(",", "").split())


class _Reader:
    """Walks through the block. A role holds for the names before it or after it, as its wording says."""

    def __init__(self, wording: Wording, roles: list[str]) -> None:
        self.wording = wording
        self.roles = roles
        self.parties: list[Party] = []
        self.waiting: list[Party] = []
        self.role: str | None = None
        self.introduced = False
        self.position = 0
        self.after_representative = False

    def mark(self, mark: Mark) -> bool:
        """False once the block is over."""
        if mark.kind == "closes":
            if self._complete():
                return False
            self.role, self.introduced = None, self.introduced and not self.parties
        elif mark.kind == "opens":
            settled = any(party.alias or party.role for party in self.parties if party.introduced)
            if settled or (self._complete() and not self.introduced) or (self.parties and mark.start > LATEST_OPENING):
                return True
            # A title or cover page may have named the parties before, and less fully.
            self.parties = [party for party in self.parties if not party.introduced]
            self.introduced = True
        elif mark.kind == "before" or (mark.kind == "either" and (self.role or not self._awaits_role())):
            self.role = mark.role
        else:
            for party in self._defined_by(mark):
                party.role, party.alias = party.role or mark.role, mark.alias
            self.role = None
        self.waiting, self.position, self.after_representative = [], mark.end, False
        return True

    def name(self, name: Name) -> None:
        text = self.wording.text
        lead = text[max(self.position if self.position <= name.start else 0, name.start - LEAD_LENGTH) : name.start]
        fellow = self.after_representative and name.person and party_cue("joins").fullmatch(lead)
        self.position, self.after_representative = name.end, False
        agents = [party for party in self.waiting if not party.alias]
        if agents and not name.person and party_cue("acts_for").search(lead):
            self.parties = [party for party in self.parties if party not in agents]
            self.waiting = [party for party in self.waiting if party not in agents]
            principal = self._add(name, listed=True)
            for agent in agents:
                principal.representatives += [*agent.representatives, agent.name]
        elif party_cue("members").search(text, max(0, name.start - LEAD_LENGTH), name.start):
            self.parties = [party for party in self.parties if party not in agents or party.name.person]
            self._add(name, listed=True)
        elif fellow or party_cue("represents").search(lead):
            self.after_representative = True
            if self.parties:
                self.parties[-1].representatives.append(name)
        elif not self._is_bystander(name, lead) and not any(_repeats(name, party) for party in self.parties):
            self._add(name, self._is_listed(name, lead))

    def _is_bystander(self, name: Name, lead: str) -> bool:
        line_start = max(self.wording.paragraph_at(name.start).start, name.start - LEAD_LENGTH)
        line = self.wording.text[line_start : name.start]
        in_brackets = line.count("(") > line.count(")")
        return bool(in_brackets or party_cue("bystanders").search(lead) or party_cue("authorities").match(name.value))

    def _is_listed(self, name: Name, lead: str) -> bool:
        statement = self.wording.statement_at(name.start)
        street = re.match(r" \d", self.wording.text[name.end : name.end + 2])
        town = lead == ", " and " " not in name.value
        heading = name.person and statement.paragraph.style == "heading" and not (self.introduced or self.role)
        if street or town or heading:
            return False  # The recogniser took it for a name.
        if statement.paragraph.cell and statement.label:
            # In a table, the row's label says what the name is: a party's, or that of its health insurer.
            label = statement.label[0]
            fresh = label.start >= max([name.start - len(lead), *(party.name.end for party in self.parties)])
            if fresh and not party_cue("name_rows").search(self.wording.text[label.start : label.end]):
                return False
        return bool(party_cue("lists").search(lead))

    def _defined_by(self, mark: Mark) -> list[Party]:
        if introduced := [party for party in self.waiting if party.introduced]:
            return introduced
        statement = self.wording.statement_at(mark.start)
        near = [party for party in self.waiting if statement.start <= party.name.start < mark.start]
        return [party for party in near or self.waiting if party.listed] or near[-1:]

    def _add(self, name: Name, listed: bool) -> Party:
        party = Party(name, self.introduced and listed, listed, self.role if listed else None)
        self.parties.append(party)
        self.waiting.append(party)
        return party

    def _awaits_role(self) -> bool:
        return any(party.introduced or self.parties[0].role for party in self.waiting)

    def _complete(self) -> bool:
        found = {party.role for party in self.parties}
        introduced = sum(party.introduced for party in self.parties)
        return introduced > 1 or (len(self.roles) > 1 and found >= set(self.roles[:2]))
