import csv
from dataclasses import replace
from datetime import datetime

import openpyxl
import pytest

from klausel.messages import KlauselError
from klausel.report import Money, Slot
from tests.export.reports import LEASE, field


def sheet_rows(path, sheet=0):
    headings, *rows = openpyxl.load_workbook(path).worksheets[sheet].values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def csv_rows(path, delimiter=";"):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def test_the_workbook_has_real_dates_and_numbers(exported):
    [row] = sheet_rows(exported("xlsx", LEASE, language="en"))
    expected = {
        "File": "Müller.docx",
        "Landlord": None,
        "Tenant": "Jördis Öztürk",
        "Start of the lease": datetime(2031, 3, 1),
        "Base rent": 1050.5,
        "Base rent (detail)": "EUR a month",
        "Notice period": "3 months (zum Monatsende)",
        "Deposit": "vier Monatsmieten",
        "Review": "open",
        "Notes": "Mit der Mandantin klären.",
        "Legal findings": 1,
        "Match (%)": 93,
        "Deviations": 1,
        "Limits": "Page 1 was read by OCR.",
    }
    assert {heading: row[heading] for heading in expected} == expected


def test_the_second_sheet_lists_the_findings_that_stand(exported):
    [row] = sheet_rows(exported("xlsx", LEASE), sheet=1)
    assert (row["Klausel"], row["Befund"], row["Wortlaut"]) == ("§ 2", "Kaution zu hoch", "vier Monatsmieten")


@pytest.mark.parametrize(
    ("fields", "heading", "cell"),
    [
        ([field("tenant", "Ida"), field("tenant", "Karl")], "Tenant", "Ida; Karl"),
        ([field("base_rent", None, "Miete", unsure=True)], "Base rent", "unsure: “Miete”"),
        ([field("start_date", "2031-03")], "Start of the lease", "March 2031"),
        ([field("tenant.birth_date", "1899-12-01")], "Tenant: Date of birth", "1 December 1899"),
        ([field("tenant.register_number", "20310301")], "Tenant: Register number", "20310301"),
        ([field("deposit", Money("0.00", "CHF"))], "Deposit", 0),
        ([field("deposit", Money("5.00", "CHF"))], "Deposit (detail)", "CHF"),
        ([field("zimmer", 3)], "Zahl der Zimmer", 3),
    ],
)
def test_each_kind_of_field_has_its_cell(exported, fields, heading, cell):
    report = replace(LEASE, fields=tuple(fields), slots=(Slot("Zahl der Zimmer", 0, 1, "3", key="zimmer"),))
    assert sheet_rows(exported("xlsx", report, language="en"))[0][heading] == cell


@pytest.mark.parametrize("text", ["=1+1", "+49 221 1234", "-2+3", "@SUM(A1)"])
def test_text_never_becomes_a_formula(exported, text):
    report = replace(LEASE, file=text, fields=(field("tenant", text),))
    cells = [cell for cell in openpyxl.load_workbook(exported("xlsx", report)).active[2] if cell.value == text]
    assert [cell.data_type for cell in cells] == ["s", "s"]
    assert csv_rows(exported("csv", report))[0]["Mieter"] == f"'{text}"


def test_csv_is_written_as_excel_expects_in_each_language(exported):
    path = exported("csv", LEASE)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfDatei;")
    assert {"Jördis Öztürk", "01.03.2031", "1050,50", "72,5"} <= set(csv_rows(path)[0].values())
    assert {"2031-03-01", "1050.50", "72.5"} <= set(csv_rows(exported("csv", LEASE, language="en"), ",")[0].values())


def test_other_types_duplicates_and_failures_share_the_table(exported):
    job = replace(LEASE, file="job.pdf", model="employment", text=LEASE.text + ".", fields=(field("employee", "Ida"),))
    failures = [("bad.pdf", KlauselError("It is empty.", "Sie ist leer."))]
    rows = csv_rows(exported("csv", LEASE, job, replace(LEASE, file="copy.pdf"), failures=failures))
    assert [(row["Datei"], row["Arbeitnehmer"], row["Duplikat von"], row["Rechtliche Befunde"]) for row in rows] == [
        ("Müller.docx", "", "", "1"),
        ("job.pdf", "Ida", "", "1"),
        ("copy.pdf", "", "Müller.docx", "1"),
        ("bad.pdf", "", "", ""),
    ]
    assert rows[-1]["Einschränkungen"] == "Nicht analysiert: Sie ist leer."
