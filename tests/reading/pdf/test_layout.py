"""Tables and text that stands side by side."""

import textwrap

import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from klausel.document import Cell
from klausel.reading.pdf import read_pdf

BODY = "Mündliche Nebenabreden bestehen nicht, und jede Partei hat eine Ausfertigung dieses Vertrags erhalten."
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
TOP = [("VALIGN", (0, 0), (-1, -1), "TOP")]
GERMAN = "{}. Der Käufer hat die Ware nach der Lieferung zu prüfen und dem Verkäufer einen Mangel ohne Verzug anzuzeigen, wenn er sich auf ihn berufen will."  # noqa: E501
ENGLISH = "{}. The Buyer shall inspect the goods on delivery and shall notify the Seller of any defect."


def read_table(tmp_path, rows, style, **options):
    cells = [[Paragraph(text, ParagraphStyle("p")) for text in row] for row in rows]
    story = [Paragraph(BODY), Table(cells, style=style, spaceBefore=15, spaceAfter=15, **options), Paragraph(BODY)]
    SimpleDocTemplate(str(tmp_path / "a.pdf"), leftMargin=50, rightMargin=50).build(story)
    document = read_pdf(tmp_path / "a.pdf")
    return [(document.text[p.start : p.end], p.cell) for p in document.paragraphs]


def expected(rows):
    cells = [(text, Cell(0, r, c)) for r, row in enumerate(rows) for c, text in enumerate(row) if text]
    return [(BODY, None), *cells, (BODY, None)]


@pytest.mark.parametrize(
    "style",
    [
        GRID,
        GRID + TOP,
        TOP,
        [],
        [("INNERGRID", (0, 0), (-1, -1), 0.5, "black")],
        [("LINEBELOW", (0, 0), (-1, -1), 1, "grey")],
    ],
    ids=["grid", "grid-top", "open-top", "open", "inner", "level"],
)
def test_tables_are_read_cell_by_cell(tmp_path, style):
    rows = [
        ["Posten", "Fällig", "Betrag"],
        ["Grundmiete", "monatlich", "800,00 €"],
        ["Vorauszahlung auf die Kosten für Heizung und Warmwasser", "monatlich", "120,00 €"],
        ["Stellplatz", "", "40,00 €"],
    ]
    assert read_table(tmp_path, rows, style, colWidths=[170, 120, 100]) == expected(rows)


@pytest.mark.parametrize("style", [GRID + TOP, TOP], ids=["ruled", "open"])
def test_a_bilingual_contract_is_read_clause_by_clause_over_pages(tmp_path, style):
    rows = [[GERMAN.format(number), ENGLISH.format(number)] for number in range(1, 31)]
    assert read_table(tmp_path, rows, style) == expected(rows)


def test_a_repeated_header_row_is_read_once(tmp_path):
    rows = [["Raum", "Fläche"], *([f"Lager {number}", f"{number + 20} m²"] for number in range(60))]
    assert read_table(tmp_path, rows, GRID, repeatRows=1) == expected(rows)


@pytest.mark.parametrize("by_row", [True, False])
@pytest.mark.parametrize(
    ("left", "right"),
    [
        (["Vermieter", "Karl Lenz"], ["Mieterin", "Ida Roth"]),
        (["________________", "Karl Lenz", "Geschäftsführer"], ["________________", "Ida Roth"]),
        (["Acme Ltd", "By: Tom Hale", "Title: Director"], ["Birch LLC", "By: Ann Cole", "Title: Manager"]),
    ],
)
def test_signature_blocks_are_read_one_after_the_other(sheet, left, right, by_row):
    sheet.put(60, 100, BODY)
    placed = [(x, 150 + 14 * row, text) for x, block in ((60, left), (330, right)) for row, text in enumerate(block)]
    for x, y, text in sorted(placed, key=lambda item: item[1]) if by_row else placed:
        sheet.put(x, y, text)
    document = sheet.read()
    assert document.text.split("\n") == [BODY, *left, *right]
    assert [p.cell.column for p in document.paragraphs[1:]] == [0] * len(left) + [1] * len(right)


def test_labels_stay_with_their_values_when_drawn_first(sheet):
    sheet.put(60, 100, "Vermieter:", "Mieterin:", "Beginn:")
    sheet.put(300, 100, "Karl Lenz", "Ida Roth", "1. Mai 2031")
    assert sheet.paragraphs() == ["Vermieter:", "Karl Lenz", "Mieterin:", "Ida Roth", "Beginn:", "1. Mai 2031"]


def test_two_columns_drawn_row_by_row_under_a_title(sheet):
    text = " ".join(GERMAN.format("Nr")[4:] for _ in range(6))
    lines = textwrap.wrap(text, 48)
    half = (len(lines) + 1) // 2
    sheet.put(150, 70, "Allgemeine Bedingungen für den Verkauf", size=15)
    for row in range(half):
        for x, line in zip((60, 310), lines[row::half], strict=False):
            sheet.put(x, 100 + 13 * row, line)
    title, *rest = sheet.paragraphs()
    assert (title, " ".join(rest)) == ("Allgemeine Bedingungen für den Verkauf", text)
    assert len(rest) == 1


def test_a_watermark_and_a_note_along_the_edge_stay_out_of_the_text(sheet):
    sheet.put(60, 100, BODY)
    for angle, x, y, text in ((45, 200, 300, "ENTWURF"), (90, 25, 300, "Formular 12")):
        sheet.saveState()
        sheet.translate(x, y)
        sheet.rotate(angle)
        sheet.drawString(0, 0, text)
        sheet.restoreState()
    document = sheet.read()
    assert (document.text, document.margins) == (BODY, ("ENTWURF", "Formular 12"))


def test_two_addresses_side_by_side(sheet):
    left, right = ["Hofgut Lindenau GbR", "Am Bach 11", "34537 Wildungen"], ["Eva Krämer", "Ring 4", "34117 Kassel"]
    sheet.put(60, 100, *left)
    sheet.put(320, 100, *right)
    assert sheet.paragraphs() == left + right


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("first_lines", [1, 2])
def test_a_row_that_runs_over_the_end_of_a_page_is_one_row(sheet, ruled, first_lines):
    label = ["Rückgabe der", "Räume und der", "Schlüssel"]
    terms = textwrap.wrap(GERMAN.format(1)[3:], 62)
    for top, rows in (
        (700, [(["Miete"], ["950,00 €"]), (["Kaution"], ["2.000,00 €"]), (label[:first_lines], terms[:first_lines])]),
        (80, [(label[first_lines:], terms[first_lines:]), (["Beginn"], ["1. Mai"]), (["Ende"], ["offen"])]),
    ):
        for index, (left, right) in enumerate(rows):
            sheet.put(60, top + 36 * index, *left)
            sheet.put(140, top + 36 * index, *right)
            if ruled:
                for x, width in ((56, 80), (136, 305)):
                    sheet.rect(x, 842 - top - 36 * index - 24, width, 36)
        sheet.showPage()
    assert sheet.paragraphs()[4:7] == [" ".join(label), " ".join(terms), "Beginn"]


def test_the_rest_of_a_single_cell_goes_back_into_its_row(sheet):
    terms = textwrap.wrap(GERMAN.format(1)[3:], 62)
    for index, row in enumerate([("Miete", "950,00 €"), ("Kaution", "2.000,00 €"), ("Prüfung", terms[0])]):
        sheet.put(60, 700 + 26 * index, row[0])
        sheet.put(140, 700 + 26 * index, row[1])
    sheet.showPage()
    sheet.put(140, 80, *terms[1:])
    assert sheet.paragraphs()[4:] == ["Prüfung", " ".join(terms)]


def test_sums_stay_with_their_labels_where_the_first_column_is_empty(tmp_path):
    rows = [["Pos.", "Ware", "Preis"], ["1", "Fräse", "100,00 €"], ["", "Steuer", "19,00 €"], ["", "Summe", "119,00 €"]]
    assert read_table(tmp_path, rows, [], colWidths=[80, 150, 100]) == expected(rows)


def test_prices_after_dots_end_their_lines(sheet):
    lines = [f"{label}{'.' * 130}{price}" for label, price in (("a) Miete", "1.680,00 €"), ("insgesamt", "1.725,00 €"))]
    sheet.put(60, 100, *lines, BODY)
    assert sheet.paragraphs() == [*lines, BODY]
