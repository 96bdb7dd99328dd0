"""A review memo for Word: limits, key terms, findings, notes, deviations, and what was and was not checked."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO

import docx
from docx.oxml.ns import qn
from docx.shared import Cm

from klausel.display import show_value
from klausel.export.request import Request
from klausel.export.wording import (
    CATEGORIES,
    explanation,
    quoted,
    show_field,
    standing_findings,
    template_label,
    terms,
    type_label,
    xml_safe,
)
from klausel.messages import Phrase
from klausel.places import clause_label
from klausel.report import Deviation, Edit, Field, Finding, Value

_DEVIATIONS = {
    "added": Phrase("Added", "Hinzugefügt"),
    "removed": Phrase("Removed", "Entfernt"),
    "changed": Phrase("Changed", "Geändert"),
    "moved": Phrase("Moved", "Verschoben"),
}
_STATUSES = {
    "checked": Phrase("Checked", "Geprüft"),
    "value_missing": Phrase("Not checked, as a value is missing", "Nicht geprüft, da ein Wert fehlt"),
    "not_in_force": Phrase("Not checked, as the rule was not in force", "Nicht geprüft, da die Regel nicht galt"),
    "switched_off": Phrase("Not checked, as switched off", "Nicht geprüft, da ausgeschaltet"),
}
_CAVEAT = Phrase(
    "Made by Klausel from fixed checks. It does not replace reading the contract: a clause without a finding may "
    "still be void. Look up each source before citing it.",
    "Von Klausel anhand fester Prüfregeln erstellt. Der Vermerk ersetzt nicht die Lektüre des Vertrags: Auch eine "
    "Klausel ohne Befund kann unwirksam sein. Schlagen Sie jede Quelle nach, bevor Sie sie zitieren.",
)


def render(request: Request) -> bytes:
    memo, file = _Memo(request), BytesIO()
    memo.opening()
    memo.key_terms()
    memo.findings()
    memo.notes()
    memo.comparison()
    memo.scope()
    memo.document.save(file)
    return file.getvalue()


class _Memo:
    def __init__(self, request: Request) -> None:
        self.document = docx.Document()
        self._request, self._say, self._language = request, request.say, request.language
        self._report = request.reports[0]
        self._place = partial(clause_label, self._report)
        self._terms = terms(self._report, request)

    def opening(self) -> None:
        title, page = self._say("Review memo", "Prüfvermerk"), self.document.sections[0]
        page.page_width, page.page_height, page.left_margin, page.right_margin = Cm(21), Cm(29.7), Cm(2.5), Cm(2.5)
        for language in self.document.styles.element.iter(qn("w:lang")):
            language.set(qn("w:val"), self._say("en-GB", "de-DE"))
        self.document.styles["Normal"].font.name = "Calibri"
        properties = self.document.core_properties
        properties.title, properties.author, properties.comments = title, "Klausel", ""
        self._write(title, "Title")
        self._write(f"{type_label(self._report, self._request)}: {self._report.file}")
        self._write(_CAVEAT[self._language])
        if self._report.notices:
            self._write(self._say("Limits of this analysis", "Einschränkungen der Analyse"), "Heading 1")
            for notice in self._report.notices:
                self._write(self._say(notice.message, notice.message_de), "List Bullet")

    def key_terms(self) -> None:
        self._write(self._say("Key terms", "Eckdaten"), "Heading 1")
        rows = [
            (term.label, show_field(field, term.unit, self._request), self._origin(field))
            for term in self._terms
            for field in term.fields
        ]
        self._table(self._say("Term;Value;Clause", "Angabe;Wert;Klausel"), rows, (6.3, 7, 2.7))
        if missing := [term.label for term in self._terms if not term.fields]:
            self._write(f"{self._say('Not found', 'Nicht gefunden')}: {', '.join(missing)}.")

    def findings(self) -> None:
        findings = standing_findings(self._report)
        if not findings:
            self._write(self._say("Findings", "Befunde"), "Heading 1")
            self._write(
                self._say(
                    "None within the scope of the checks below. This does not mean that all is in order.",
                    "Keine im Rahmen des unten genannten Prüfumfangs. Das heißt nicht, dass alles in Ordnung ist.",
                )
            )
        for category, label in CATEGORIES.items():
            if listed := [finding for finding in findings if finding.category == category]:
                self._write(label[self._language], "Heading 1")
                for finding in listed:
                    self._finding(finding)

    def notes(self) -> None:
        if self._report.notes:
            self._write(self._say("Notes", "Notizen"), "Heading 1")
        for note in self._report.notes:
            self._passage(self._place(note.start) or self._say("Note", "Notiz"), note.start, note.end, [note.text])

    def comparison(self) -> None:
        report, match = self._report, self._report.template
        if not match:
            return
        name = quoted(template_label(match.name, self._request), self._request)
        self._write(self._say(f"Comparison with {name}", f"Vergleich mit {name}"), "Heading 1")
        if not match.fits:
            self._write(self._say("The template does not fit this contract.", "Die Vorlage passt nicht zum Vertrag."))
            return
        labels = {term.key: term.label for term in self._terms}
        changes = [
            (labels.get(term.key, term.key), *("; ".join(map(self._shown, side)) for side in (term.before, term.after)))
            for term in report.changed_terms
        ]
        self._table(self._say("Term;Before;Now", "Angabe;Bisher;Jetzt"), changes, (5, 5.5, 5.5))
        for deviation in report.deviations:
            self._deviation(deviation)
        if not report.deviations:
            self._write(self._say("The wording does not deviate.", "Der Wortlaut weicht nicht ab."))

    def scope(self) -> None:
        self._write(self._say("Scope of the checks", "Prüfumfang"), "Heading 1")
        if not self._report.checks:
            self._write(self._say("No check was made.", "Es wurde keine Prüfung vorgenommen."))
        for status, label in _STATUSES.items():
            if titles := [self._say(c.title, c.title_de) for c in self._report.checks if c.status == status]:
                paragraph = self.document.add_paragraph()
                paragraph.add_run(f"{label[self._language]}: ").bold = True
                paragraph.add_run(xml_safe("; ".join(titles)) + ".")

    def _origin(self, field: Field) -> str:
        """A value that the user typed may have no place."""
        place = self._place(field.start) if field.end > field.start else ""
        return f"{place} {self._say('(confirmed)', '(bestätigt)')}" if field.confirmed else place

    def _finding(self, finding: Finding) -> None:
        title, place = self._say(finding.title, finding.title_de), self._place(finding.start)
        accepted = self._say(" (accepted)", " (bestätigt)") if finding.decision == "accepted" else ""
        heading = f"{place}: {title}{accepted}" if place else title + accepted
        self._passage(heading, finding.start, finding.end, explanation(finding, self._report, self._request))

    def _deviation(self, deviation: Deviation) -> None:
        """As in a redline: the template's words are struck out, and the contract's underlined."""
        kind, place = _DEVIATIONS[deviation.kind][self._language], self._place(deviation.start)
        self._write(f"{place}: {kind}" if place else kind, "Heading 2")
        whole = Edit(deviation.start, deviation.end, deviation.template_text)
        paragraph, text, done = self.document.add_paragraph(), self._report.text, deviation.start
        for edit in deviation.edits or (() if deviation.kind == "moved" else (whole,)):
            paragraph.add_run(xml_safe(text[done : edit.start]))
            if edit.template_text:
                paragraph.add_run(xml_safe(edit.template_text) + " ").font.strike = True
            paragraph.add_run(xml_safe(text[edit.start : edit.end])).underline = True
            done = edit.end
        paragraph.add_run(xml_safe(text[done : deviation.end]))

    def _passage(self, heading: str, start: int, end: int, remarks: Sequence[str]) -> None:
        self._write(heading, "Heading 2")
        if wording := self._report.text[start:end]:
            self._write(quoted(wording, self._request), "Quote")
        for remark in remarks:
            self._write(remark)

    def _shown(self, value: Value) -> str:
        return show_value(value, self._language)

    def _write(self, text: str, style: str | None = None) -> None:
        self.document.add_paragraph(xml_safe(text), style)

    def _table(self, headings: str, rows: Sequence[Sequence[str]], widths: Sequence[float]) -> None:
        """Headings are separated by semicolons; widths are in centimetres."""
        if not rows:
            return
        table = self.document.add_table(0, len(widths), "Light Grid Accent 1")
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Cm(width)
        for row in (headings.split(";"), *rows):
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = xml_safe(text.strip())
        self.document.add_paragraph()
