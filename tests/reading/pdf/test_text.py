"""Characters, words and paragraphs."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from klausel.reading.pdf import read_pdf
from klausel.reading.pdf.glyphs import blank_glyphs, text_of
from klausel.reading.pdf.spelling import spell

GERMAN = "Die Parteien sind sich nach den Verhandlungen darüber einig, dass für die Wohnung und auch für die"
ENGLISH = "The parties have agreed that the Supplier shall, for the whole of the term and at its own cost, grant a"
CLAUSES = [
    f"({number}) Der Pächter hält die Gaststätte in der Zeit vom {number}. April bis zum 31. Oktober an mindestens "
    f"fünf Tagen der Woche geöffnet und trägt nach § {580 + number} BGB die Kosten der gewöhnlichen Ausbesserung. "
    + "Schäden am Inventar zeigt er dem Verpächter binnen einer Woche an. " * (number % 4)
    + "Weitere Ansprüche bleiben unberührt."
    for number in range(1, 31)
]


@pytest.mark.parametrize(
    ("lead", "end", "start", "expected"),
    [
        (GERMAN, "Kündi-", "gungsfrist", "Kündigungsfrist"),
        (GERMAN, "Heiz-", "und Nebenkosten", "Heiz- und Nebenkosten"),
        (GERMAN, "Vor-", "bzw. Nacharbeit", "Vor- bzw. Nacharbeit"),
        (GERMAN, "Baden-", "Württemberg", "Baden-Württemberg"),
        (GERMAN, "14-", "tägige Frist", "14-tägige Frist"),
        (GERMAN, "EU-", "weite Lizenz", "EU-weite Lizenz"),
        (GERMAN, "MV-", "0417", "MV-0417"),
        (GERMAN, "800,-", "monatlich", "800,- monatlich"),
        (GERMAN, "Frist -", "wie besprochen", "Frist - wie besprochen"),
        (GERMAN, "und/", "oder", "und/oder"),
        (GERMAN, "Erlaub-", "nis", "Erlaubnis"),
        (GERMAN, "Ausw-", "eis-Nummer", "Ausweis-Nummer"),
        (ENGLISH, "non-", "exclusive licence", "non-exclusive licence"),
        (ENGLISH, "royalty-", "free licence", "royalty-free licence"),
        (ENGLISH, "per-", "petual licence", "perpetual licence"),
    ],
)
def test_hyphen_at_the_end_of_a_line(sheet, lead, end, start, expected):
    sheet.put(60, 100, f"{lead} {end}", f"{start} gilt.")
    assert sheet.paragraphs() == [f"{lead} {expected} gilt."]


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("alignment", [0, 4], ids=["ragged", "justified"])
@pytest.mark.parametrize(("leading", "space"), [(12, 6), (12, 0), (20, 10)])
def test_paragraphs_are_rejoined_across_lines_columns_and_pages(tmp_path, columns, alignment, leading, space):
    def decorate(canvas, document):
        canvas.drawString(60, 810, "Pachtvertrag Zur Linde")
        canvas.drawRightString(540, 30, f"Seite {document.page} von 9")

    width = 480 / columns
    frames = [Frame(60 + index * width, 70, width, 700) for index in range(columns)]
    document = BaseDocTemplate(str(tmp_path / "a.pdf"), pageTemplates=[PageTemplate("p", frames, decorate)])
    style = ParagraphStyle("p", alignment=alignment, leading=leading, spaceAfter=space)
    document.build([Paragraph(clause, style) for clause in CLAUSES])
    result = read_pdf(tmp_path / "a.pdf")
    assert result.text.split("\n") == CLAUSES
    assert {"Pachtvertrag Zur Linde", "Seite 2 von 9"} <= set(result.margins)


@pytest.mark.parametrize("start", ["1. Mai 2031 gilt.", "§ 551 BGB gilt.", "Erika Sommer gilt."])
def test_a_number_at_the_start_of_a_line_begins_no_clause(sheet, start):
    sheet.put(60, 100, f"{GERMAN} Zeit ab dem", start)
    assert len(sheet.paragraphs()) == 1


def test_short_lines_stay_apart(sheet):
    lines = ["zwischen", "Lindner Bau GmbH", "vertreten durch Eva Lindner", "Am Wall 3", "28195 Bremen"]
    sheet.put(60, 100, *lines)
    assert sheet.paragraphs() == lines


def test_a_hanging_number_belongs_to_its_paragraph(sheet):
    for index, number in enumerate(["1.1", "1.2", "(a)"]):
        sheet.put(90, 100 + 26 * index, GERMAN, "Garage dasselbe gilt.")
        sheet.put(50, 100 + 26 * index, number)
    document = sheet.read()
    assert document.text.split("\n") == [f"{n} {GERMAN} Garage dasselbe gilt." for n in ["1.1", "1.2", "(a)"]]
    assert not any(paragraph.cell for paragraph in document.paragraphs)


def test_title_heading_and_bold(sheet):
    sheet.setFont("Helvetica-Bold", 20)
    sheet.drawCentredString(297, 760, "Leihvertrag")
    sheet.put(60, 130, "§ 1 Gegenstand", font="Helvetica-Bold", size=13)
    sheet.put(60, 150, f"{GERMAN} kleine", "Garage dasselbe gilt.")
    found = [(paragraph.style, paragraph.bold, paragraph.centred) for paragraph in sheet.read().paragraphs]
    assert found == [("title", True, True), ("heading", True, False), ("body", False, False)]


def test_annex_headings_are_no_running_header(sheet):
    for number in (1, 2, 3):
        sheet.put(60, 60, f"Anlage {number}")
        sheet.put(60, 100, f"Plan des {'abc'[number - 1]}-Flügels.")
        sheet.put(295, 810, str(number))
        sheet.showPage()
    document = sheet.read()
    assert document.text.count("Anlage") == 3
    assert document.margins == ("1", "2", "3")


def test_a_footnote_comes_last_and_its_mark_joins_no_number(sheet):
    sheet.put(60, 100, "Die Pacht beträgt EUR 800")
    sheet.put(60 + stringWidth("Die Pacht beträgt EUR 800", "Helvetica", 10), 96, "1", size=6)
    sheet.put(60, 780, "1 Ohne Steuer.", size=8)
    sheet.showPage()
    sheet.put(60, 100, "Sie ist monatlich zu zahlen.")
    document = sheet.read()
    assert document.text == "Die Pacht beträgt EUR 800¹\nSie ist monatlich zu zahlen.\n1 Ohne Steuer."
    assert document.paragraphs[-1].style == "note"


def test_a_ligature_keeps_later_boxes_in_place(sheet):
    sheet.put(60, 100, "Pﬂicht bis 01.06.2030 für 72 m²", font="Vera")
    document = sheet.read()
    assert document.text == "Pflicht bis 01.06.2030 für 72 m²"
    left = document.page_map.boxes[document.text.index("01.06")][0]
    assert left == pytest.approx(60 + stringWidth("Pﬂicht bis ", "Vera", 10), abs=0.5)


@pytest.mark.parametrize("accent_first", [True, False])
def test_an_accent_drawn_over_its_letter(sheet, accent_first):
    x = 60 + stringWidth("3. M", "Helvetica", 10)
    parts = [(60, "3. M"), (x + 1, "¨"), (x, "arz 2031")] if accent_first else [(60, "3. Marz 2031"), (x + 1, "¨")]
    for left, text in parts:
        sheet.put(left, 100, text)
    assert sheet.paragraphs() == ["3. März 2031"]


@pytest.mark.parametrize(
    ("target", "expected", "notices"), [("0308", "März 950,00", []), ("FFFD", "Ma\ufffdrz 950,00", ["undecodable"])]
)
def test_what_the_font_says_a_glyph_means(new_sheet, target, expected, notices):
    sheet = new_sheet(pageCompression=0)
    sheet.put(60, 100, "Ma¨rz 950,00", font="Vera")
    path = sheet.saved()
    path.write_bytes(path.read_bytes().replace(b"<00A8>", f"<{target}>".encode()))
    document = read_pdf(path)
    assert (document.text, [notice.kind for notice in document.notices]) == (expected, notices)


def test_an_undecodable_glyph_is_no_number_and_its_page_is_named(sheet):
    sheet.put(60, 100, "Die Miete beträgt")
    sheet.showPage()
    sheet.put(60, 100, "950,00 (cid:128)")
    document = sheet.read()
    assert document.text.endswith("950,00 \ufffd")
    assert [(notice.kind, notice.pages) for notice in document.notices] == [("undecodable", (2,))]


def test_letter_spacing_and_overprinting(sheet):
    sheet.drawString(60, 780, "MIETVERTRAG", charSpace=4)
    sheet.put(60, 100, "Kaution 500 EUR")
    sheet.put(60.3, 100, "Kaution 500 EUR")
    assert sheet.paragraphs() == ["MIETVERTRAG", "Kaution 500 EUR"]


WORDS = st.text("abcÄß§1.,-_(:", min_size=1, max_size=12)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(1, 9), st.integers(6, 20), st.lists(WORDS, min_size=1, max_size=4)), max_size=25))
def test_no_letter_is_lost_and_each_has_a_box(new_sheet, pieces):
    sheet = new_sheet()
    sheet.put(40, 40, "Vertrag")
    for index, (column, size, words) in enumerate(pieces):
        sheet.put(20 + 10 * column + 280 * (index % 2), 100 + 25 * (index // 2), " ".join(words)[:14], size=size)
    document = sheet.read()
    drawn = "Vertrag" + "".join(" ".join(words)[:14] for _, _, words in pieces)
    assert sorted(filter(str.isalnum, document.text + "".join(document.margins))) == sorted(filter(str.isalnum, drawn))
    assert [document.text[p.start : p.end] for p in document.paragraphs] == document.text.split("\n")
    for character, (left, top, right, bottom) in zip(document.text, document.page_map.boxes, strict=True):
        assert character.isspace() or (0 <= left < right <= 596 and 0 <= top < bottom <= 842)


def test_ligatures_that_ghostscript_garbled():
    assert text_of(spell(blank_glyphs("Schri\u6600\u7400form"))) == "Schriftform"


def test_a_raised_digit_that_claims_to_be_an_ordinary_one(new_sheet):
    sheet = new_sheet(pageCompression=0)
    sheet.put(60, 100, "bis 5.000¹ EUR", font="Vera")
    path = sheet.saved()
    assert b"<00B9>" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"<00B9>", b"<0031>"))
    assert read_pdf(path).text == "bis 5.000¹ EUR"


def test_letter_spacing_within_a_sentence(sheet):
    sheet.put(60, 100, "Die Wohnung wird vermietet an")
    sheet.drawString(205, 742, "Ida Roth", charSpace=3)
    assert sheet.paragraphs() == ["Die Wohnung wird vermietet an Ida Roth"]


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_stay_out_of_the_text(sheet, step):
    lines = ["und zahlt für jeden angefangenen Monat des Jahres einen Betrag von"] * 20
    sheet.put(60, 100, *lines)
    sheet.put(30, 100 + 13 * (step - 1), *map(str, range(step, 21, step)), pitch=13 * step)
    assert sheet.paragraphs() == [" ".join(lines)]


def test_the_numbers_of_items_are_no_line_numbers(sheet):
    sheet.put(60, 100, *["Lieferung und Einbau einer Tür aus Eiche"] * 4, pitch=26)
    sheet.put(30, 100, "10", "20", "30", "40", pitch=26)
    assert [word for word in sheet.read().text.split() if word.isdigit()] == ["10", "20", "30", "40"]


def test_an_amount_at_the_top_of_each_page_is_no_header(sheet):
    for clause in CLAUSES[:3]:
        sheet.put(60, 40, "Miete: 500,00 EUR")
        sheet.put(60, 100, clause[:70])
        sheet.showPage()
    assert sheet.read().text.count("500,00 EUR") == 3
