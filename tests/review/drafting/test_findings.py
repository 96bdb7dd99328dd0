from dataclasses import replace

import numpy as np
import pytest

from klausel.document import Notice, PageMap, Span
from klausel.reading import from_text
from klausel.review.drafting import catalogue

WORDS = "Der Preis beträgt 500 € (in Worten: sechshundert Euro)."
PADDING = "\n§ 8 Schluss\n" + "Änderungen dieses Vertrages bedürfen der Schriftform. " * 30


@pytest.mark.parametrize(
    ("text", "places", "english", "german"),
    [
        (
            WORDS,
            ["500 €", "sechshundert Euro"],
            "The digits say 500 €, but the words say “sechshundert Euro” (600).",
            "In Ziffern steht 500 €, in Worten aber „sechshundert Euro“ (600).",
        ),
        (
            "Die Miete beträgt 1.500 € und 2 Stellplätze zu je 50 €, insgesamt 1.650 €.",
            ["1.650 €", "1.500 €", "50 €"],
            "1,500.00 EUR + 2 × 50.00 EUR = 1,600.00 EUR, but the contract states 1,650.00 EUR.",
            "1.500,00 EUR + 2 × 50,00 EUR = 1.600,00 EUR; im Vertrag steht aber 1.650,00 EUR.",
        ),
        (
            "Der Vertrag läuft vom 01.05.2025 bis zum 30.04.2025.",
            ["30.04.2025", "01.05.2025"],
            "The end (30.04.2025) lies before the beginning (01.05.2025).",
            "Das Ende (30.04.2025) liegt vor dem Beginn (01.05.2025).",
        ),
    ],
)
def test_a_conflict_shows_all_its_places(proofread, text, places, english, german):
    [finding], _ = proofread(text)
    assert [text[span.start : span.end] for span in (finding, *finding.related)] == places
    assert (finding.category, finding.message, finding.message_de) == ("drafting", english, german)


@pytest.mark.parametrize(("scanned_page", "category"), [(1, "hint"), (2, "drafting")])
def test_a_slip_on_a_scanned_page_is_only_a_hint(proofread, scanned_page, category):
    pages = PageMap(((595, 842),) * 2, np.zeros(len(WORDS), np.int16), np.zeros((len(WORDS), 4), np.float32))
    scan = replace(from_text(WORDS), page_map=pages, notices=(Notice("ocr", "", "", (scanned_page,)),))
    [finding], _ = proofread(scan)
    assert finding.category == category
    assert ("check the original" in finding.message) == (category == "hint")


def test_struck_text_raises_nothing(proofread):
    findings, _ = proofread(replace(from_text(WORDS), struck=(Span(0, len(WORDS)),)))
    assert findings == []


def test_a_check_can_be_switched_off(proofread):
    findings, runs = proofread(WORDS, frozenset({"words_against_digits"}))
    assert findings == []
    assert [run.kind for run in runs] == [kind for kind, _ in catalogue()]
    assert [run.kind for run in runs if run.status == "switched_off"] == ["words_against_digits"]


@pytest.mark.parametrize(
    ("definition", "use"),
    [
        ("Die Halle wird übergeben (nachfolgend „Übergabetag“).", "Vor Ablauf des Übergabetages zahlt niemand."),
        ("Geschützt sind alle Daten („Vertrauliche Information“).", "Vertraulichen Informationen gilt Sorgfalt."),
        ('"Affiliated Company" means any company of the group.', "The Affiliated Companies may use the goods."),
    ],
)
def test_an_unused_definition_is_a_hint(proofread, definition, use):
    [finding], _ = proofread(f"Vertrag\n§ 1 Begriffe\n{definition}")
    assert (finding.category, finding.kind) == ("hint", "unused_definition")
    assert proofread(f"Vertrag\n§ 1 Begriffe\n{definition}\n{use}")[0] == []


def test_a_missing_usual_clause_is_a_hint(proofread):
    loan = "Darlehensvertrag\n§ 1 Darlehen\nDas Darlehen ist in einem Jahr zurückzuzahlen."
    [finding], _ = proofread(loan + PADDING)
    assert (finding.category, finding.kind) == ("hint", "missing_clause")
    assert "Verzinsung" in finding.message_de
    assert proofread(f"{loan} Es ist zinslos.{PADDING}")[0] == []
