"""Fields, blanks, and text that must not supply a value."""

import pytest

from klausel.reading.pdf.rendering import render_page


def controls(document):
    return [(document.text[c.start : c.end], c.name, c.kind, c.filled) for c in document.controls]


@pytest.mark.parametrize("under", ["", "______________", "xxx,xx"])
@pytest.mark.parametrize(("value", "shown"), [("950,00", "950,00"), ("", "_____")])
def test_a_field_stands_in_its_sentence(sheet, under, value, shown):
    sheet.put(60, 100, "Die Miete beträgt")
    sheet.put(142, 100, under)
    sheet.put(226, 100, "Euro im Monat.")
    sheet.acroForm.textfield(name="miete", value=value, x=140, y=738, width=82, height=15, fontSize=10)
    document = sheet.read()
    assert document.text == f"Die Miete beträgt {shown} Euro im Monat."
    assert controls(document) == [(shown, "miete", "text", bool(value))]


def test_tick_boxes_choices_and_long_fields(sheet):
    sheet.acroForm.checkbox(name="keller", checked=True, x=60, y=740, size=10)
    sheet.acroForm.checkbox(name="garage", x=60, y=720, size=10)
    sheet.put(75, 100, "Keller", "Garage", "Zahlweise:", pitch=20)
    options = [("monatlich", "m"), ("jährlich", "j")]
    sheet.acroForm.choice(name="turnus", value="m", options=options, x=130, y=698, width=90, height=15)
    sheet.acroForm.textfield(name="mehr", value="Ein Hund ist erlaubt.", x=60, y=600, width=400, height=60)
    document = sheet.read()
    assert document.text == "☒ Keller\n☐ Garage\nZahlweise: monatlich\nEin Hund ist erlaubt."
    assert controls(document)[:2] == [("☒", "keller", "checkbox", True), ("☐", "garage", "checkbox", False)]


def test_form_values_are_drawn(new_sheet):
    images = []
    for value in ("", "950,00"):
        sheet = new_sheet()
        sheet.acroForm.textfield(name="miete", value=value, x=140, y=738)
        sheet.showPage()
        images.append(render_page(sheet.saved(), 0, 1))
    assert images[0].rgb != images[1].rgb


@pytest.mark.parametrize("drawn", [True, False], ids=["rule", "underscores"])
def test_a_value_written_on_a_blank_replaces_it(sheet, drawn):
    sheet.put(60, 100, "Die Kaution beträgt")
    sheet.rule(150, 102, 250, 102) if drawn else sheet.put(150, 100, "_" * 18)
    sheet.put(254, 100, "Euro.")
    sheet.put(175, 98, "1.500,00", font="Courier")
    document = sheet.read()
    assert document.text == "Die Kaution beträgt 1.500,00 Euro."
    assert controls(document) == [("1.500,00", "", "text", True)]


def test_a_drawn_line_is_a_blank_but_an_underline_is_not(sheet):
    sheet.put(60, 100, "Die Kaution beträgt")
    sheet.rule(78, 101.5, 112, 101.5)
    sheet.rule(150, 102, 250, 102)
    sheet.put(254, 100, "Euro.")
    sheet.rule(60, 200, 200, 200)
    sheet.put(60, 212, "Unterschrift")
    document = sheet.read()
    assert document.text == "Die Kaution beträgt _____ Euro.\n_____\nUnterschrift"
    assert controls(document) == [("_____", "", "text", False)] * 2


def test_typed_in_text_and_comments(sheet):
    sheet.put(60, 100, "Mieterin:")
    sheet.freeTextAnnotation("Ida Roth", "/Helv 10 Tf", Rect=(105, 738, 200, 752))
    sheet.textAnnotation("Bitte prüfen", Rect=(400, 700, 420, 720))
    document = sheet.read()
    assert (document.text, document.margins) == ("Mieterin: Ida Roth", ("Bitte prüfen",))


def test_struck_text_is_marked(sheet):
    sheet.put(60, 100, "Miete: 800 EUR 950 EUR")
    sheet.rule(90, 97, 130, 97)
    document = sheet.read()
    assert [document.text[span.start : span.end] for span in document.struck] == ["800 EUR"]


@pytest.mark.parametrize("way", ["white", "unpainted", "covered", "off the page"])
def test_text_that_cannot_be_seen_is_left_out_with_a_notice(sheet, way):
    sheet.put(60, 100, "Miete:")
    sheet.saveState()
    sheet.setFillGray(way == "white")
    sheet.drawString(700 if way == "off the page" else 92, 742, "800 EUR", mode=3 if way == "unpainted" else 0)
    if way == "covered":
        sheet.setFillGray(1)
        sheet.rect(90, 738, 60, 14, stroke=0, fill=1)
    sheet.restoreState()
    sheet.put(92, 100, "950 EUR")
    document = sheet.read()
    assert document.text == "Miete: 950 EUR"
    assert [(notice.kind, notice.pages) for notice in document.notices] == [("hidden_text", (1,))]


def test_white_on_dark_and_highlighted_text_is_kept(sheet):
    sheet.rect(55, 735, 200, 20, fill=1)
    sheet.put(60, 130, "950 EUR")
    sheet.setFillGray(1)
    sheet.put(60, 100, "Miete")
    sheet.setFillColor("yellow", alpha=0.4)
    sheet.rect(55, 705, 200, 20, stroke=0, fill=1)
    document = sheet.read()
    assert (document.text, document.notices) == ("Miete\n950 EUR", ())
