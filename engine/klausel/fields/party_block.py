"""Reads the opening of a contract: who is named there, under which role, and who only acts for someone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from klausel.document import Cell, Span
from klausel.entities.cues import either
from klausel.entities.roles import is_role
from klausel.fields.cues import names_of, party_cue
from klausel.fields.party_names import Name, find_names
from klausel.fields.wording import Wording
from klausel.models import Attribute

HEAD_LENGTH = 6000
LATEST_OPENING = 1500
"""Later than this and after other names, "between" is an ordinary word."""
LEAD_LENGTH = 240


@dataclass(frozen=True, slots=True)
class _Mark:
    """A word that orders the block."""

    start: int
    end: int
    kind: Literal["before", "after", "either", "opens", "closes"]
    """For a role or short name: on which side of its names it stands."""
    role: str | None = None
    alias: str = ""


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
    body = next((p for p in wording.document.paragraphs[::-1] if p.style == "contents"), None)
    head = Span(0, HEAD_LENGTH + (body.end if body and body.end < HEAD_LENGTH * 3 else 0))
    words = re.compile(
        rf"(?i)(?<![\w-])(?:{'|'.join(f'({_called(role)})' for role in roles)})(?:/-?in|[*:_]in|\(in\))?(?!\w)"
    )
    marks = list(_marks(wording, head, roles, words))
    due = [mark.end for mark in marks if mark.kind in ("before", "opens")]
    names = find_names(wording, head, [*due, *_cells_below(wording, marks)], words)
    defined = [mark for mark in marks if mark.kind == "after"]
    names = [name for name in names if not any(mark.start <= name.start < mark.end for mark in defined)]
    marks = [mark for mark in marks if not any(name.start <= mark.start < name.end for name in names)]
    reader = _Reader(wording, [role.key for role in roles])
    for event in _in_reading_order(wording, [*marks, *names]):
        if isinstance(event, Name):
            reader.name(event)
        elif not reader.mark(event):
            break
    return reader.parties


def _called(role: Attribute) -> str:
    return either(names_of(role)) + "(?:in|innen|n|s|e|partei|seite)?"


def _marks(wording: Wording, head: Span, roles: Sequence[Attribute], words: re.Pattern[str]) -> Iterator[_Mark]:
    text = wording.text

    def role_of(word: re.Match[str] | None) -> str | None:
        return roles[word.lastindex - 1].key if word and word.lastindex else None

    definitions = list(party_cue("definitions").finditer(text, head.start, head.end))
    for definition in definitions:
        alias = next((group for group in definition.groups() if group), "")
        if not party_cue("no_name").search(alias) or words.search(alias):
            role = role_of(words.search(alias) or words.search(definition[0]))
            yield _Mark(*definition.span(), "after", role, alias.strip())
    for word in words.finditer(text, head.start, head.end):
        if any(definition.start() <= word.start() < definition.end() for definition in definitions):
            continue
        paragraph = wording.paragraph_at(word.start())
        before, after = text[max(paragraph.start, word.start() - 40) : word.start()], text[word.end() : paragraph.end]
        shape = f"{before}@{after[:40]}"
        named = any(entity.type in ("PER", "ORG") for entity in wording.entities_in(word.end() + 1, word.end() + 14))
        if party_cue("role_after").search(shape):
            yield _Mark(*word.span(), "after", role_of(word), word[0])
        elif label := party_cue("role_before").search(shape):
            yield _Mark(word.start(), word.end() + label.end() - len(before) - 1, "before", role_of(word), word[0])
        elif party_cue("role_alone").search(shape):
            yield _Mark(
                *word.span(), "before" if paragraph.cell and not paragraph.cell.column else "either", role_of(word)
            )
        elif named and party_cue("role_with_name").search(shape):
            yield _Mark(*word.span(), "before", role_of(word), word[0])
    for aside in re.compile(r"\((?:\w{3} )?(\w+)\)").finditer(text, head.start, head.end):
        if is_role(aside[1]) and not words.search(aside[1]):
            yield _Mark(*aside.span(), "after", None, aside[1])
    yield from (_Mark(*m.span(), "opens") for m in party_cue("opens").finditer(text, head.start, head.end))
    for paragraph in wording.paragraphs:
        if (
            paragraph.start < head.end
            and paragraph.style == "heading"
            and not words.search(text, paragraph.start, paragraph.end)
        ):
            yield _Mark(paragraph.start - 1, paragraph.start - 1, "closes")
    yield from (_Mark(*m.span(), "closes") for m in party_cue("closes").finditer(text, head.start, head.end))


def _cells_below(wording: Wording, marks: list[_Mark]) -> Iterator[int]:
    """Where a column that a role heads begins."""
    for mark in marks:
        if mark.role and (cell := wording.paragraph_at(mark.start).cell) and not cell.row:
            below = wording.cells.get(Cell(cell.table, 1, cell.column))
            yield from (below.start,) if below else ()


def _in_reading_order(wording: Wording, events: list[_Mark | Name]) -> list[_Mark | Name]:
    """A table whose columns are headed by roles is read column by column."""
    cells = {event.start: wording.paragraph_at(event.start).cell for event in events}
    columns: dict[tuple[int, int], set[int]] = {}
    starts: dict[int, int] = {}
    for event in sorted(events, key=lambda event: event.start):
        if cell := cells[event.start]:
            starts.setdefault(cell.table, event.start)
            if isinstance(event, _Mark) and event.role:
                columns.setdefault((cell.table, cell.row), set()).add(cell.column)
    upright = {table for (table, _), used in columns.items() if len(used) > 1}

    def place(event: _Mark | Name) -> tuple[int, int, int]:
        cell = cells[event.start]
        return (starts[cell.table], cell.column, event.start) if cell and cell.table in upright else (event.start, 0, 0)

    return sorted(events, key=place)


def _shortens(name: Name, full: Name) -> bool:
    return " " not in name.value and name.value in full.value.split() and name.value != full.value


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

    def mark(self, mark: _Mark) -> bool:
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
        line = text[max(self.wording.paragraph_at(name.start).start, name.start - LEAD_LENGTH) : name.start]
        listed = self.after_representative and name.person and party_cue("joins").fullmatch(lead)
        self.position, self.after_representative = name.end, False
        agents = [party for party in self.waiting if not party.alias]
        if agents and not name.person and party_cue("acts_for").search(lead):
            self.parties = [party for party in self.parties if party not in agents]
            self.waiting = [party for party in self.waiting if party not in agents]
            self._add(name, True).representatives += (
                n for agent in agents for n in (*agent.representatives, agent.name)
            )
        elif listed or party_cue("represents").search(lead):
            self.after_representative = True
            if self.parties:
                self.parties[-1].representatives.append(name)
        elif not (
            party_cue("bystanders").search(lead)
            or party_cue("authorities").match(name.value)
            or line.count("(") > line.count(")")
            or any(
                _shortens(name, party.name) or name.value == party.alias != party.name.value for party in self.parties
            )
        ):
            self._add(name, self._is_listed(name, lead))

    def _is_listed(self, name: Name, lead: str) -> bool:
        statement = self.wording.statement_at(name.start)
        if re.match(r" \d", self.wording.text[name.end : name.end + 2]):
            return False  # A street.
        if statement.paragraph.cell and statement.label:
            # In a table, the row's label says what the name is: a party's, or that of its health insurer.
            label = statement.label[0]
            fresh = label.start >= max([name.start - len(lead), *(party.name.end for party in self.parties)])
            if fresh and not party_cue("name_rows").search(self.wording.text[label.start : label.end]):
                return False
        return bool(party_cue("lists").search(lead))

    def _defined_by(self, mark: _Mark) -> list[Party]:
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
