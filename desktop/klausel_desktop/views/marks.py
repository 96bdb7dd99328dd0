"""What is marked in the contract, for the text and the original pages alike."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor

from klausel.display import ENTITY_LABELS, show_value
from klausel.document import Span
from klausel.places import END, START, entity_at
from klausel.report import Entity, EntityType, Finding, Report
from klausel_desktop import colours
from klausel_desktop.language import _, interface_language, phrase


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    colour: QColor
    style: Literal["tint", "wave", "line"] = "tint"


class Marks(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.report: Report | None = None
        self.entities: Sequence[Entity] = ()
        """Those of the types that are switched on."""
        self.findings: Sequence[Finding] = ()
        """Those not dismissed, in reading order."""
        self._hidden: frozenset[EntityType] = frozenset()
        self._emphasised: Sequence[Span] = ()
        self._redline = False

    def show(self, report: Report | None) -> None:
        self.report, self._emphasised = report, ()
        self.findings = sorted((f for f in (report.findings if report else ()) if f.decision != "dismissed"), key=START)
        self.hide_types(self._hidden)

    def hide_types(self, types: frozenset[EntityType]) -> None:
        self._hidden = types
        self.entities = [e for e in (self.report.entities if self.report else ()) if e.type not in types]
        self.changed.emit()

    def emphasise(self, spans: Sequence[Span]) -> None:
        self._emphasised = spans
        self.changed.emit()

    def show_redline(self, shown: bool) -> None:
        self._redline = shown
        self.changed.emit()

    def within(self, start: int, end: int) -> Iterator[Mark]:
        """Views ask only for what is visible, so drawing does not slow down with the contract's length."""
        visible = slice(bisect_right(self.entities, start, key=END), bisect_left(self.entities, end, key=START))
        for entity in self.entities[visible]:
            yield Mark(entity.start, entity.end, colours.tint(entity.type))
        for span, colour, style in self._further():
            if span.start < end and span.end > start:
                yield Mark(max(span.start, start), min(span.end, end), colour, style)

    def describe(self, offset: int) -> str:
        """A tooltip, as HTML."""
        lines = [escape(describe_entity(entity))] if (entity := entity_at(self.entities, offset)) else []
        lines += [f"<b>{escape(phrase(f.title, f.title_de))}</b>" for f in self.findings if f.start <= offset < f.end]
        notes = self.report.notes if self.report else ()
        lines += [f"<i>{escape(note.text)}</i>" for note in notes if note.start <= offset < note.end]
        return "".join(f"<div>{line}</div>" for line in lines)

    def _further(self) -> Iterator[tuple[Span, QColor, Literal["tint", "wave", "line"]]]:
        if self.report is None:
            return
        blue, grey = colours.inserted(), colours.muted()
        for deviation in self.report.deviations if self._redline else ():
            for edit in deviation.edits or (deviation,):
                yield Span(edit.start, edit.end), blue, "line"
        for note in self.report.notes:
            yield Span(note.start, note.end), grey, "line"
        severities = {category: colours.severity(category) for category in ("law", "drafting")}
        for finding in self.findings:
            if finding.category in severities:
                yield Span(finding.start, finding.end), severities[finding.category], "wave"
        glow = colours.translucent(blue, 0.55)
        for span in self._emphasised:
            yield span, glow, "tint"


def describe_entity(entity: Entity) -> str:
    language = interface_language()
    origins = {"user": _("set by you"), "template": _("from the template"), "rules": _("recognised by rule")}
    origin = origins.get(entity.recogniser, _("recognised by the name model"))
    value = show_value(entity.value, language) or entity.party or entity.text
    return f"{ENTITY_LABELS[entity.type][language]}: {value} ({origin})"
