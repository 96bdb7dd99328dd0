"""The users' jobs, each from the drop to its export."""

import csv
import json

import docx
import pytest
from PySide6.QtWidgets import QInputDialog, QMessageBox

from klausel.report import Money
from tests.desktop.driving import LEASE, write_docx

EMPLOYMENT = """Arbeitsvertrag
Zwischen der Nordlicht Bau GmbH (Arbeitgeber) und Frau Ida Roth (Arbeitnehmerin) wird vereinbart:
§ 1 Beginn und Probezeit
Das Arbeitsverhältnis beginnt am 1. Juli 2024. Die ersten sechs Monate gelten als Probezeit.
Während der Probezeit kann mit einer Frist von zwei Wochen gekündigt werden.
§ 2 Vergütung
Das Gehalt beträgt monatlich 4.000 EUR brutto. Sämtliche Überstunden sind mit dem Gehalt abgegolten.
§ 3 Kündigung
Nach der Probezeit beträgt die Kündigungsfrist drei Monate zum Quartalsende."""


@pytest.fixture
def lease(tmp_path):
    return write_docx(tmp_path / "Miete.docx", LEASE)


def faults(user):
    return [finding for finding in user.report.findings if finding.category != "hint"]


def word_text(path):
    return "\n".join(node.text or "" for node in docx.Document(path).element.iter("{*}t"))


def test_checking_a_lease_keeps_decisions_and_ends_in_a_memo(open_window, lease, tmp_path):
    user = open_window()
    user.drop(lease)
    findings = user.desk.findings
    assert "checks were made" in findings.page.toPlainText()
    findings.list.setCurrentRow(0)
    assert "2.800,00 EUR" in user.selected_text()
    title = findings.current.title
    findings.accept_button.click()
    user.wait()
    assert title in word_text(user.export("memo", tmp_path / "Vermerk.docx"))
    findings.dismiss_button.click()
    user.wait()
    assert all(finding.title != title for finding in user.desk.view.marks.findings)
    user.window.close()

    again = open_window()
    again.drop(lease.rename(tmp_path / "verschoben.docx"))
    assert [finding.decision for finding in faults(again)] == ["dismissed"]


def test_a_due_diligence_leads_from_the_table_to_the_source_and_to_a_rent_roll(user, tmp_path):
    (folder := tmp_path / "Bestand").mkdir()
    for rent in (700, 950):
        write_docx(folder / f"{rent}.docx", LEASE.replace("700,00", f"{rent},00"))
    (folder / "kaputt.pdf").write_bytes(b"%PDF-1.4")
    user.drop(folder)
    table = user.window.folder
    user.until(lambda: len(table.reports()) == 2 and table.failures())
    report = next(report for report in table.reports() if report.file == "950.docx")
    rent = next(field for field in report.fields if field.key == "base_rent")
    table.source_requested.emit(folder / "950.docx", rent.start, rent.end)
    user.wait()
    assert user.selected_text() == "950,00 EUR"
    user.window.menus.table.trigger()
    user.until(user.window.menus.export.isEnabled)
    with user.export("csv", tmp_path / "Mieterliste.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [" ".join(row) for row in csv.reader(file)]
    assert all(any(name in row for row in rows) for name in ("700.docx", "950.docx", "kaputt.pdf"))


def test_advising_on_employment_shows_both_notice_periods(user, tmp_path):
    user.drop(write_docx(tmp_path / "Arbeit.docx", EMPLOYMENT))
    assert user.term("probation_notice_period").text(1) == "2 weeks"
    assert user.term("notice_period").text(1) == "3 months (zum Quartalsende)"
    user.window.desk.step_to_finding(True)
    assert "Überstunden" in user.selected_text()
    assert docx.Document(user.export("comments", tmp_path / "Anmerkungen.docx")).comments.get(0).text


def test_proofreading_reloads_the_saved_draft_and_keeps_notes(user, tmp_path, monkeypatch):
    mended = LEASE.replace("2.800,00 EUR", "2.100,00 EUR (in Worten: zweitausendeinhundert Euro)")
    draft = write_docx(tmp_path / "Entwurf.docx", mended.replace("zweitausendeinhundert", "zweitausend"))
    user.drop(draft)
    assert [finding.kind for finding in faults(user)] == ["words_against_digits"]
    monkeypatch.setattr(QInputDialog, "getMultiLineText", lambda *_: ("Übergabe klären", True))
    user.select("1. Mai 2024")
    user.correct("Add note…")
    write_docx(tmp_path / "neu.tmp", mended).replace(draft)
    user.until(lambda: "einhundert" in user.report.text and not user.window.session.running)
    report = json.loads(user.export("json", tmp_path / "Entwurf.json").read_bytes())
    assert not faults(user)
    assert [note["text"] for note in report["notes"]] == ["Übergabe klären"]


def test_comparing_drafts_shows_changed_terms_first(user, lease, tmp_path):
    user.drop(write_docx(tmp_path / "zurück.docx", LEASE.replace("2.800,00", "1.400,00")))
    user.choose_template("From file", lease)
    assert user.desk.deviations.toPlainText().startswith("Deposit: €2,800.00 → €1,400.00")
    report = json.loads(user.export("json", tmp_path / "Vergleich.json").read_bytes())
    assert [deviation["kind"] for deviation in report["deviations"]] == ["changed"]


def test_corrections_update_findings_and_can_be_undone(user, lease, monkeypatch):
    user.drop(lease)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("1.000 EUR", True))
    user.desk.editor.type_value(user.term("base_rent"))
    user.until(lambda: user.term("base_rent").field.origin == "user")
    assert user.term("base_rent").field.value == Money("1000.00", "EUR", "month")
    assert not faults(user)
    history = user.window.session.current.history
    for step, count in ((history.undo, 1), (history.redo, 0)):
        step()
        user.wait()
        assert len(faults(user)) == count
    user.select(" Wohnung ")
    user.correct("Mark as", "Other name")
    assert [entity.text for entity in user.report.entities if entity.recogniser == "user"] == ["Wohnung"]


def test_forgetting_removes_the_text_from_the_workspace(user, lease, home, monkeypatch):
    user.drop(lease)
    user.select("Ida Roth")
    user.correct("Remove highlight")
    monkeypatch.setattr(QMessageBox, "exec", lambda _box: QMessageBox.StandardButton.Yes)
    user.window.forget_contract()
    assert user.window.pages.currentWidget() is user.window.welcome
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"Roth" not in stored and b"Miete.docx" not in stored


def test_an_exported_report_opens_again_but_cannot_be_changed(user, lease, tmp_path):
    user.drop(lease)
    exported = user.report
    user.drop(user.export("json", tmp_path / "Bericht.json"))
    assert (user.report.fields, user.report.findings) == (exported.fields, exported.findings)
    user.desk.findings.list.setCurrentRow(0)
    assert not user.desk.findings.accept_button.isEnabled()
