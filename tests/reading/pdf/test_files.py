"""Whole files: rotation, scans, passwords, damage, limits and threads."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image
from pypdfium2 import PdfDocument
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader

from klausel.messages import KlauselError, PasswordError
from klausel.reading import limits
from klausel.reading.pdf import read_pdf
from klausel.reading.pdf.rendering import render_page

SENTENCES = ["Die Miete beträgt 500 EUR im Monat.", "Die Kaution nach § 4 beträgt 500 EUR."]


def picture(path, scale=2):
    image = render_page(path, 0, scale)
    return Image.frombytes("RGB", (image.width, image.height), image.rgb)


def scan_of(new_sheet, angle=0):
    original = new_sheet()
    original.put(60, 100, *SENTENCES, size=12, pitch=30)
    return ImageReader(picture(original.saved()).rotate(angle, Image.BICUBIC, expand=angle == 90, fillcolor="white"))


def assert_boxes_cover_the_ink(path, document, scale, slack=1):
    ink = np.array(picture(path, scale).convert("L")) < 128
    for left, top, right, bottom in (document.page_map.boxes + np.array([-1, -1, 1, 1]) * slack).clip(0) * scale:
        ink[int(top) : int(bottom) + 1, int(left) : int(right) + 1] = False
    assert not ink.any()


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("scale", [1, 1.75])
def test_boxes_follow_rotation_and_crop(sheet, tmp_path, rotation, scale):
    sheet.put(60, 100, *SENTENCES, pitch=30)
    path = tmp_path / "turned.pdf"
    with pdfium.PdfDocument(sheet.saved()) as pdf:
        pdf[0].set_rotation(rotation)
        pdf[0].set_cropbox(30, 200, 500, 800)
        pdf.save(path)
    document = read_pdf(path)
    assert document.text.split("\n") == SENTENCES
    assert_boxes_cover_the_ink(path, document, scale)
    first, second = (document.page_map.boxes[i] for i in (document.text.index("500"), document.text.rindex("500")))
    assert np.abs(first - second).max() > 20


@pytest.mark.parametrize("angle", [2, 90, 180])
def test_a_scan_is_read_offline_however_it_lay(new_sheet, monkeypatch, capfd, angle):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    sheet = new_sheet()
    size = A4[::-1] if angle == 90 else A4
    sheet.setPageSize(size)
    sheet.drawImage(scan_of(new_sheet, angle), 0, 0, *size)
    path = sheet.saved()
    document = read_pdf(path)
    assert document.text.split("\n") == SENTENCES
    assert_boxes_cover_the_ink(path, document, 1, slack=4)
    assert capfd.readouterr() == ("", "")


def test_a_mixed_file_names_its_scanned_pages_and_reports_progress(new_sheet):
    sheet = new_sheet()
    sheet.put(60, 100, "Mietvertrag.")
    sheet.showPage()
    sheet.drawImage(scan_of(new_sheet), 0, 0, *A4)
    sheet.put(60, 400, "Eingang 4711")
    steps = []
    document = read_pdf(sheet.saved(), progress=lambda *step: steps.append(step))
    assert document.text.split("\n") == ["Mietvertrag.", *SENTENCES, "Eingang 4711"]
    assert [(notice.kind, notice.pages) for notice in document.notices] == [("ocr", (2,))]
    assert steps == [(0, 2), (1, 2), (2, 2)]


@pytest.mark.parametrize("under", [True, False])
def test_a_scanners_own_text_layer_is_used(new_sheet, under):
    sheet = new_sheet()
    steps = [
        lambda: sheet.drawImage(scan_of(new_sheet), 0, 0, *A4),
        lambda: sheet.drawString(60, 742, SENTENCES[0], mode=0 if under else 3),
    ]
    for step in reversed(steps) if under else steps:
        step()
    document = sheet.read()
    assert (document.text, [notice.kind for notice in document.notices]) == (SENTENCES[0], ["ocr_layer"])


def test_passwords(new_sheet):
    sheet = new_sheet(encrypt="geheim")
    sheet.put(60, 100, SENTENCES[0])
    path = sheet.saved()
    assert read_pdf(path, "geheim").text == SENTENCES[0]
    assert render_page(path, 0, 1, "geheim").width == 596
    for password, message in ((None, "Enter its password"), ("falsch", "wrong")):
        with pytest.raises(PasswordError, match=message):
            read_pdf(path, password)


def test_a_file_cut_short(sheet):
    sheet.put(60, 100, SENTENCES[0])
    path = sheet.saved()
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(KlauselError, match="damaged"):
        read_pdf(path)


def test_an_empty_page_gives_an_empty_text(sheet):
    sheet.showPage()
    assert sheet.read().text == ""


def test_too_many_pages(sheet):
    for _ in range(limits.MAX_PAGES + 1):
        sheet.showPage()
    with pytest.raises(KlauselError, match="3,000 pages"):
        sheet.read()


def test_too_many_characters(sheet, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 50)
    sheet.put(60, 100, *SENTENCES)
    with pytest.raises(KlauselError, match="50 characters"):
        sheet.read()


def test_a_huge_page_is_drawn_smaller(sheet):
    sheet.setPageSize((14_400, 14_400))
    sheet.showPage()
    image = render_page(sheet.saved(), 0, 4)
    assert len(image.rgb) == 3 * image.width * image.height <= 3 * limits.MAX_PIXELS


def test_threads_read_and_draw_side_by_side(sheet):
    sheet.put(60, 100, *SENTENCES, pitch=30)
    path = sheet.saved()

    def work(_):
        return read_pdf(path).text, render_page(path, 0, 0.3)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(50))) == {work(0)}


def test_a_scanned_table_and_a_defined_term(new_sheet):
    original = new_sheet()
    original.put(60, 80, "Der Vermieter überlässt den Raum Nord (das „Lager“) mit 72 m² Fläche.", size=12)
    original.grid([60, 200, 340], [742, 722, 702])
    original.put(64, 114, "Grundmiete", "Stellplatz", size=12, pitch=20)
    original.put(204, 114, "800,00 EUR", "40,00 EUR", size=12, pitch=20)
    sheet = new_sheet()
    sheet.drawImage(ImageReader(picture(original.saved()).rotate(1, Image.BICUBIC, fillcolor="white")), 0, 0, *A4)
    document, wanted = sheet.read(), read_pdf(original._filename)
    assert document.text == wanted.text
    assert [p.cell for p in document.paragraphs] == [p.cell for p in wanted.paragraphs] != [None] * 5


def test_a_long_file_is_counted_before_it_is_read(sheet, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 1000)
    for _ in range(40):
        sheet.put(60, 100, *SENTENCES)
        sheet.showPage()
    steps = []
    with pytest.raises(KlauselError, match="characters"):
        read_pdf(sheet.saved(), progress=lambda done, _: steps.append(done))
    assert steps == []


def test_a_sample_of_its_pages_settles_that_a_file_is_too_long(sheet, monkeypatch):
    for _ in range(200):
        sheet.put(60, 100, "Miete")
        sheet.showPage()
    path, opened, get_page = sheet.saved(), [], PdfDocument.get_page
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 1000)
    read_pdf(path)
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 999)
    monkeypatch.setattr(PdfDocument, "get_page", lambda pdf, index: opened.append(index) or get_page(pdf, index))
    with pytest.raises(KlauselError, match="999 characters"):
        read_pdf(path)
    assert 0 < len(opened) < 100


def test_an_overfull_page(sheet, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGE_CHARACTERS", 20)
    sheet.put(60, 100, *SENTENCES)
    with pytest.raises(KlauselError, match="A page has more"):
        sheet.read()


def test_tiny_text_is_left_out(sheet):
    sheet.put(60, 100, "Die Miete beträgt 950 EUR.")
    sheet.put(60, 200, "Die Miete beträgt 1 EUR.", size=1)
    document = sheet.read()
    assert (document.text, [notice.kind for notice in document.notices]) == (
        "Die Miete beträgt 950 EUR.",
        ["hidden_text"],
    )


def test_a_page_whose_font_gives_no_meanings_is_recognised(new_sheet):
    sheet = new_sheet(pageCompression=0)
    sheet.put(60, 100, *SENTENCES, font="Vera", size=12, pitch=30)
    path = sheet.saved()
    path.write_bytes(re.sub(rb"(?<=> <)00[4-7][0-9A-F](?=>)", b"FFFD", path.read_bytes()))
    document = read_pdf(path)
    assert (document.text.split("\n"), [notice.kind for notice in document.notices]) == (SENTENCES, ["ocr"])
