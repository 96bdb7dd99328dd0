from dataclasses import replace

import pytest

from klausel.document import Cell, Control
from klausel.reading import from_text
from klausel.templates import load_template, template_from


def blanks(text):
    return template_from(from_text(text), "form").blanks


@pytest.mark.parametrize(
    "mark", ["--Mieter--", "{{Mieter}}", "{{ Mieter }}", "{Mieter}", "${Mieter}", "[Mieter]", "«Mieter»", "<<Mieter>>"]
)
def test_named_conventions(mark):
    [blank] = blanks(f"Die Wohnung erhält {mark}, wie vereinbart.")
    assert (blank.name, blank.end - blank.start) == ("Mieter", len(mark))


@pytest.mark.parametrize(
    "mark", ["______", "_ _ _ _", "........", "…", "…..…", ". . . . .", "[●]", "[____]", "__.__.20__", "xx.xx.xxxx"]
)
def test_anonymous_conventions(mark):
    [blank] = blanks(f"Übergabe: {mark} vor Ort")
    assert (blank.name, blank.end - blank.start) == ("Übergabe", len(mark))


@pytest.mark.parametrize(
    "text",
    [
        "Der Preis beträgt 2.500,-- Euro -- brutto.",
        "Bad/WC und/oder Küche, höchstens 30 km/h, siehe Fußnote [1].",
        "Die Alpen AG (nachfolgend «Vermieterin») vermietet.",
        "Schreiben Sie an <post@example.org>.",
        "NAME UND SITZ DER GESELLSCHAFT",
    ],
)
def test_ordinary_wording_has_no_blanks(text):
    assert blanks(text) == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kundenname: ____\tTelefon: ____", [("Kundenname", "name"), ("Telefon", "identifier")]),
        ("Er zahlt eine Kaution in Höhe von ____ Euro.", [("Kaution", "money")]),
        ("Die Wohnung besteht aus: \n__ Zimmer, __ m²", [("Zimmer", "number"), ("Zimmer (2)", "number")]),
        ("Der Vertrag beginnt am [Datum].", [("Vertrag beginnt am: Datum", "date")]),
        ("_______ _______\n(Ort) (Unterschrift)", [("Ort", "place"), ("Unterschrift", "signature")]),
        ("Besondere Vereinbarungen:\n________", [("Besondere Vereinbarungen", "text")]),
        ('The investor shall pay $[____] (the "Purchase Amount").', [("Purchase Amount", "money")]),
        ("☐ möbliert ☐ leer", [("möbliert", "tick"), ("leer", "tick")]),
        ("Die Kaution wurde/wird gezahlt.", [("wurde/wird", "choice")]),
        ("Köln, den ______", [("Datum", "date")]),
        ("Party Name:\nDate:", [("Party Name", "name"), ("Date", "date")]),
        ("[Laufzeit, z.B. 5 Jahre]", [("Laufzeit", "period")]),
    ],
)
def test_name_and_kind_come_from_the_surroundings(text, expected):
    assert [(blank.name, blank.kind) for blank in blanks(text)] == expected


def test_the_cell_to_the_left_is_a_label():
    document = from_text("Kaufpreis\n______")
    cells = tuple(replace(p, cell=Cell(0, 0, column)) for column, p in enumerate(document.paragraphs))
    [blank] = template_from(replace(document, paragraphs=cells), "form").blanks
    assert (blank.name, blank.kind) == ("Kaufpreis", "money")


@pytest.mark.parametrize(("name", "expected"), [("kaution", "kaution"), ("Textfeld 1_2", "Sicherheit")])
def test_a_control_is_named_by_its_tag_unless_that_says_nothing(name, expected):
    document = from_text("Sicherheit: Klicken Sie hier")
    controls = (Control(12, len(document.text), name),)
    assert [blank.name for blank in template_from(replace(document, controls=controls), "form").blanks] == [expected]


def test_the_fields_of_a_form_that_was_filled_in_are_wording():
    document = replace(from_text("Kaution: 2.400 €"), controls=(Control(9, 16, "kaution", filled=True),))
    assert template_from(document, "form").blanks == ()


@pytest.mark.parametrize(("text", "is_draft"), [("Die Miete beträgt 500 Euro.", True), ("Miete: ____", False)])
def test_a_template_without_blanks_is_a_draft(text, is_draft):
    assert template_from(from_text(text), "form").is_draft is is_draft


def test_public_templates_yield_named_blanks(shared):
    for path in (shared / "data" / "contracts").glob("*template*"):
        found = load_template(path).blanks
        assert len(found) >= 8 and all(blank.name for blank in found), path.name
