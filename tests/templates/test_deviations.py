from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klausel.document import Notice
from klausel.reading import from_text
from tests.templates.comparing import COMMON, compare, edits, kinds

A = "Der Mieter darf Kleintiere ohne Erlaubnis in der Wohnung halten."
B = "Die Betriebskosten werden einmal jährlich nach der Wohnfläche abgerechnet."
C = "Am Ende sind alle Schlüssel an die Hausverwaltung zurückzugeben."
D = "Bauliche Veränderungen bedürfen stets einer vorherigen schriftlichen Zustimmung."


def numbered(*paragraphs):
    return "\n".join(f"({number}) {text}" for number, text in enumerate(paragraphs, 1))


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (A, A.replace("ohne", "nicht ohne"), [("", "nicht")]),
        (A, A.replace("ohne Erlaubnis ", ""), [("ohne Erlaubnis", "")]),
        ("Die Miete ist 1.250,00 EUR.", "Die Miete ist 1.750,00 EUR.", [("1.250,00", "1.750,00")]),
        ("Es gilt Anlage 𝐀.", "Es gilt Anlage 𝐁.", [("𝐀", "𝐁")]),
        ("Das ist zulässig.", "Das ist unzulässig.", [("zulässig", "unzulässig")]),
        ("3 Schlüssel werden übergeben.", "4 Schlüssel werden übergeben.", [("3", "4")]),
        ("Beginn\n1. März 2024", "Beginn\n2. März 2024", [("1", "2")]),
        ("§ 551 BGB bleibt unberührt.", "§ 552 BGB bleibt unberührt.", [("§ 551", "§ 552")]),
        ("Der Saldo ist 500 Euro.", "Der Saldo ist -500 Euro.", [("500", "-500")]),
        (f"§ 1 Tiere\n{A}", f"§ 1 Haustiere\n{A}", [("Tiere", "Haustiere")]),
        ("☒ möbliert ☐ leer", "☐ möbliert ☐ leer", [("☒", "☐")]),
    ],
)
def test_a_change_is_found_as_whole_words(before, after, expected):
    report = compare(before, after)
    assert (kinds(report), edits(report)) == (["changed"], expected)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (B, B.replace("Betriebskosten", "Betriebs- kosten")),
        (B, B.replace("Betriebskosten", "Betriebs-\nkosten")),
        (B, B.replace(" nach", "\nnach")),
        (f"{A} {B}", f"{A}\n{B}"),
        (numbered(A, B), f"(1) {A} (2) {B}"),
        (numbered(A, B), f"a) {A}\nb) {B}"),
        (numbered(A, B), f"{A}\n{B}"),
        (f"§ 1 Tiere\n{A}", f"Artikel 7 TIERE\n{A}"),
        (f"1 Tiere\n{A}\n2 Kosten\n{B}", f"2 Tiere\n{A}\n3 Kosten\n{B}"),
        ("Die „Wohnung“ – leer", 'Die "Wohnung" - leer'),
        ("Heiz- und Nebenkosten, z.B. 5%", "Heiz-und Nebenkosten, z. B. 5 %"),
        (
            f"§ 1 Tiere\n{A}\n§ 2 Rest\nEs gilt § 1 entsprechend.",
            f"§ 2 Tiere\n{A}\n§ 3 Rest\nEs gilt § 2 entsprechend.",
        ),
    ],
)
def test_layout_and_renumbering_never_count(before, after):
    assert compare(before, after).deviations == ()


@pytest.mark.parametrize(
    ("after", "kind", "text", "wording"),
    [
        (numbered(A, D, B, C), "added", f"(2) {D}", ""),
        (numbered(A, C), "removed", "", f"(2) {B}"),
        (numbered(B, C, A), "moved", f"(3) {A}", f"(1) {A}"),
    ],
)
def test_whole_paragraphs(after, kind, text, wording):
    report = compare(numbered(A, B, C), after)
    assert [(d.kind, report.text[d.start : d.end], d.template_text) for d in report.deviations] == [
        (kind, text, wording)
    ]


def test_a_replaced_paragraph_is_removed_and_added():
    assert sorted(kinds(compare(numbered(A, B, C), numbered(A, D, C)))) == ["added", "removed"]


def test_a_moved_paragraph_may_also_have_changed():
    report = compare(numbered(A, B, C), numbered(B, C, A.replace("darf", "darf keine")))
    assert (sorted(kinds(report)), edits(report)) == (["changed", "moved"], [("", "keine")])


def test_an_added_paragraph_does_not_fill_a_line_of_blanks():
    report = compare(
        f"{A}\n____, ____", f"{A}\nEr trägt Kosten bis 110,00 € je Fall, im Jahr bis 400,00 €.\nKöln, 3. Mai 2025"
    )
    assert (kinds(report), [slot.text for slot in report.slots]) == (["added"], ["Köln", "3. Mai 2025"])


def test_dropping_every_option_is_a_deviation():
    assert kinds(compare(f"{C}\n{D}\n☐ {A}\n☐ {B}", f"{C}\n{D}")) == ["removed", "removed"]


def test_one_figure_in_every_tenth_of_300_clauses():
    def clauses(step):
        lines = (f"§ {n} Für Leistung {n} zahlt der Kunde {500 + step * (n % 10 == 0)} Euro." for n in range(1, 301))
        return "\n".join(lines)

    assert edits(compare(clauses(0), clauses(1))) == [("500", "501")] * 30


def test_a_scan_is_forgiven_its_slips_but_no_negation():
    scan = from_text("Der Mieter hat keinen Anspruch auf Ruckzahlung, auch nicht fur KIeintiere und Mobe1" + COMMON)
    before = "Der Mieter hat einen Anspruch auf Rückzahlung, auch nicht für Kleintiere und Möbel."
    assert edits(compare(before, replace(scan, notices=(Notice("ocr", "", ""),)))) == [("einen", "keinen")]


PIECES = st.lists(
    st.sampled_from([A, B, "\n", "____", "{{x}}", "(1)", "☐", "Herr/Frau", "1.", "-", "5 €", ":", "…", "."])
)


@given(PIECES, PIECES)
def test_every_range_lies_in_the_text(before, after):
    report = compare(" ".join(before) + COMMON * 3, " ".join(after) + COMMON * 3)
    for found in (*report.slots, *report.deviations, *(edit for d in report.deviations for edit in d.edits)):
        assert 0 <= found.start <= found.end <= len(report.text)
    assert all(d.start < d.end for d in report.deviations if d.kind != "removed")
