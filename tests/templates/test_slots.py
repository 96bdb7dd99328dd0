from dataclasses import replace

import pytest

from klausel.document import Span
from klausel.reading import from_text
from klausel.report import Money
from tests.templates.comparing import COMMON, compare, edits, values


@pytest.mark.parametrize(
    ("template", "contract", "expected"),
    [
        ("Mieterin ist {{Mieter}}.", "Mieterin ist Mia Peters.", ["Mia Peters"]),
        ("{{VORNAME}} {{NACHNAME}} zieht ein.", "Ida Roth zieht ein.", ["Ida", "Roth"]),
        ("{{Straße}} {{Ort}} ist es.", "Am Hang 4a 50667 Köln ist es.", ["Am Hang 4a", "50667 Köln"]),
        ("____, ____, ____", "Ida Roth, Am Hang 4, 50667 Köln", ["Ida Roth", "Am Hang 4", "50667 Köln"]),
        ("{{Name}}, {{Betrag}} zahlt.", "Roth, Lenz & Co. KG, 500 € zahlt.", ["Roth, Lenz & Co. KG", "500 €"]),
        ("Laws of the State of {law}.", "Laws of the State of State of California.", ["State of California"]),
        ("Beginn am ............ Danach frei.", "Beginn am 01.10.2024. Danach frei.", ["01.10.2024"]),
        ("Es liefert die {{Firma}}.", "Es liefert die Lenz Bau e.K.", ["Lenz Bau e.K."]),
        ("Es dauert ___ Jahr(e), liebe Mieter/in.", "Es dauert 2 Jahre, liebe Mieter.", ["2"]),
        ("Tenant {{tenant}} pays.", 'Tenant "Michael" pays.', ["Michael"]),
        ("eine ___-Zimmer-Wohnung", "eine 3-Zimmer-Wohnung", ["3"]),
        ("Miete: ______ €", "Miete: __950,00__ €", ["950,00"]),
        ("Miete: ______ €", "Miete: ______ €", [""]),
        ("Miete: {{Miete}} im Monat", "Miete: {{Miete}} im Monat", [""]),
        ("Miete: ____ Garage: ____", "Miete: Garage: 40 €", ["", "40 €"]),
        ("Anschrift:\n{{Anschrift}}", "Anschrift:\nAm Hang 4\n50667 Köln", ["Am Hang 4\n50667 Köln"]),
        ("Beginn:\n{{Beginn}}", "Beginn:\n1. März 2024", ["1. März 2024"]),
        ("1. {{Mieter}}", "2. Ida Roth", ["Ida Roth"]),
        ("{{Mieter}}", "I. Roth", ["I. Roth"]),
        ("☐ möbliert ☐ leer", "☐ möbliert ☒ leer", ["", "☒"]),
        ("[ ] Der Vertrag endet bald.\n[ ] Er läuft immer weiter.", "[x] Er läuft immer weiter.", ["", "[x]"]),
        ("Es wohnt dort Herr/Frau ____.", "Es wohnt dort Frau Roth.", ["Frau", "Roth"]),
        ("Die Kaution wurde/wird gezahlt.", "Die Kaution wurde/wird gezahlt.", [""]),
        ("Es wird {^z}zinsfrei gewährt{/z}{#z}mit {satz} verzinst{/z}.", "Es wird mit 3 % verzinst.", ["3 %"]),
        ("Der Mieter heizt selbst.\nAlternativ: Geliefert wird Fernwärme.", "Geliefert wird Fernwärme.", []),
        ("Name:\nDatum:\nOrt: ___", "Name: Ida Roth\nDatum:\nOrt: Köln", ["Ida Roth", "", "Köln"]),
    ],
)
def test_filling_is_no_deviation(template, contract, expected):
    report = compare(template, contract)
    assert (values(report), report.deviations) == (expected, ())
    assert all(report.text[slot.start : slot.end] == slot.text for slot in report.slots)


@pytest.mark.parametrize(
    ("contract", "edit"),
    [
        ("Die Miete beträgt mindestens 500 € im Monat.", ("", "mindestens")),
        ("Die Miete beträgt 500 € nicht im Monat.", ("", "nicht")),
        ("Die Miete übersteigt 500 € im Monat.", ("beträgt", "übersteigt")),
        ("Die Miete beträgt 500 € zuzüglich aller Steuern im Monat.", ("", "zuzüglich aller Steuern")),
        ("Die Miete beträgt 500 € Monat.", ("im", "")),
    ],
)
def test_an_edit_next_to_a_blank_stays_out_of_it(contract, edit):
    report = compare("Die Miete beträgt [Betrag] im Monat.", contract)
    assert (values(report), edits(report)) == (["500 €"], [edit])


def test_a_sentence_added_after_a_blank_stays_out_of_it():
    report = compare("Sitz ist [Ort].", "Sitz ist Bremen. Er kann jederzeit verlegt werden.")
    assert values(report) == ["Bremen"]
    assert "Er kann jederzeit verlegt werden" in edits(report)[0][1]


def test_a_struck_alternative_is_not_chosen():
    document = from_text("Die Kaution wurde/wird gezahlt." + COMMON)
    report = compare("Die Kaution wurde/wird gezahlt.", replace(document, struck=(Span(12, 17),)))
    assert (values(report), report.deviations) == (["wird"], ())


def test_slots_are_typed_normalised_and_keyed():
    report = compare(
        "An {{Mieter}} ab {{Beginn}}, Kaution {{Kaution}} €, Fläche {{Wohnfläche}} m².",
        "An Frau Ida Roth ab 1. März 2024, Kaution 2.400,00 €, Fläche 72,5 m².",
    )
    assert [(slot.key, slot.type, slot.value) for slot in report.slots] == [
        ("tenant", "PER", "Ida Roth"),
        ("start_date", "DATE", "2024-03-01"),
        ("deposit", "MONEY", Money("2400.00", "EUR")),
        ("area_sqm", None, 72.5),
    ]


def test_a_slot_reveals_a_name_that_no_recogniser_found():
    report = compare("Es zieht {{Mieter}} ein.", "Es zieht Sommer Regen ein.")
    assert [(e.text, e.type, e.recogniser) for e in report.entities] == [("Sommer Regen", "PER", "template")]


@pytest.mark.parametrize(
    ("template", "contract", "value", "added"),
    [
        ("Du darfst in …… arbeiten.", "Du darfst in Peru arbeiten, sofern Kunden anrufen.", "Peru", "Kunden anrufen"),
        ("Er wird als ___ eingestellt.", "Er wird als Koch eingestellt und kann umziehen.", "Koch", "und kann"),
        ("Gerichtsstand ist ___.", "Gerichtsstand ist Köln, soweit er Kaufmann ist.", "Köln", "soweit er"),
        ("Work is done in [Location].", "Work is done in Leeds, unless they object.", "Leeds", "unless they"),
        ("Sitz ist [Ort].", "Sitz ist Lindenstraße 4 oder jeder andere Betrieb.", "Lindenstraße 4", "oder jeder"),
        (
            "Es gilt ___.",
            "Es gilt Tarif B, wenn sich der Betrieb nicht bis Ostern anders entscheidet.",
            "Tarif B",
            "wenn",
        ),
        ("Er darf ___ halten.", "Er darf einen Hund nicht halten.", "einen Hund", "nicht"),
        ("Es sind ___ Stunden.", "Es sind bis zu 40 Stunden.", "40", "bis zu"),
        ("Sie beträgt ___ Euro.", "Sie beträgt 900 Euro und wird nicht verzinst.", "900", "und wird nicht"),
    ],
)
def test_words_added_near_a_value_are_a_deviation(template, contract, value, added):
    report = compare(template, contract)
    [(removed, inserted)] = edits(report)
    assert (values(report), removed) == ([value], "")
    assert added in inserted


@pytest.mark.parametrize(
    ("template", "contract", "value"),
    [
        ("Sonstiges: ___", "Sonstiges: Er streicht, sofern es nötig ist", "Er streicht, sofern es nötig ist"),
        ("Er zahlt, sofern ___ zustimmt.", "Er zahlt, sofern der ganze Beirat zustimmt.", "der ganze Beirat"),
        ("Er zahlt bar/unbar [Nichtzutreffendes streichen] aus.", "Er zahlt unbar aus.", "unbar"),
        ("Er zahlt bar/unbar (Unzutreffendes streichen) aus.", "Er zahlt bar (Unzutreffendes streichen) aus.", "bar"),
    ],
)
def test_free_entries_and_instructions_are_no_deviation(template, contract, value):
    report = compare(template, contract)
    assert (values(report), report.deviations) == ([value], ())
