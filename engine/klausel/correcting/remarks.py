"""The user's notes, verdicts on findings and review mark."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from klausel.corrections import Correction, DecideFinding, SetNote, SetReviewed, overlap
from klausel.document import Notice
from klausel.report import Finding, Note, Report

QUOTATION_LENGTH = 60


def add_remarks(report: Report, corrections: Sequence[Correction], lost: Sequence[str] = ()) -> Report:
    """`lost` are the quotations of corrections whose place is gone. Light enough for the window."""
    notes = {(note.start, note.end): note.text for note in report.notes}
    findings, reviewed = list(report.findings), report.reviewed
    for correction in corrections:
        match correction:
            case SetNote(start, end, text):
                notes[start, end] = text.strip()
            case SetReviewed():
                reviewed = correction.reviewed
            case DecideFinding(finding, decision) if (index := _index(findings, finding)) is not None:
                findings[index] = replace(findings[index], decision=decision)
    return replace(
        report,
        notes=tuple(Note(start, end, text) for (start, end), text in sorted(notes.items()) if text),
        findings=tuple(findings),
        reviewed=reviewed,
        notices=(*report.notices, *map(_lost, dict.fromkeys(lost))),
    )


def _index(findings: Sequence[Finding], decided: Finding) -> int | None:
    """A verdict holds for the same kind of finding in the same place. Its message tells apart those without a place."""
    kindred = [index for index, finding in enumerate(findings) if finding.kind == decided.kind]
    alike = [index for index in kindred if decided.start == decided.end or overlap(findings[index], decided)]
    if decided.start == decided.end or len(alike) > 1:
        alike = [index for index in alike if findings[index].message == decided.message]
    return min(alike, key=lambda index: abs(findings[index].start - decided.start), default=None)


def _lost(quotation: str) -> Notice:
    shown = shorten(quotation, QUOTATION_LENGTH, placeholder=" …")
    return Notice(
        "correction_lost",
        f"Your correction or note on “{shown}” is not applied, since that passage can no longer be found. "
        "Make it again if it still holds.",
        f"Ihre Korrektur oder Notiz zu „{shown}“ wird nicht angewendet, weil die Stelle nicht mehr zu finden ist. "
        "Bitte wiederholen Sie sie, falls sie noch gilt.",
    )
