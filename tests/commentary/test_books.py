import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from klausel.commentary.importing import read_source
from klausel.messages import KlauselError
from tests.commentary.samples import HANDBOOK, write_epub, write_zip, xhtml

PAGES = ["<h1>Miete</h1><h2>Kaution</h2><p>Sie ist begrenzt.</p>", "<h2>Tiere</h2><p>Hunde bellen.</p>"]
OUTLINE = [(("Miete",), "Kaution", "Sie ist begrenzt."), (("Miete",), "Tiere", "Hunde bellen.")]


def outline(path):
    return [(chapter.path, chapter.title, chapter.text) for chapter in read_source(path).chapters]


def written(tmp_path, text, name="book.md"):
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / name


def test_epub_is_read_in_the_order_of_its_spine(tmp_path):
    path = write_epub(tmp_path / "book.epub", PAGES)
    assert outline(path) == OUTLINE
    assert read_source(path).chapters[0].citation == "Mietrecht kompakt, Miete, Kaution"


@pytest.mark.parametrize(
    ("name", "text"),
    [("b.xhtml", xhtml("".join(PAGES))), ("b.md", "# Miete\n## Kaution\nSie ist begrenzt.\n## Tiere\nHunde bellen.")],
)
def test_marked_up_text(tmp_path, name, text):
    assert outline(written(tmp_path, text, name)) == OUTLINE


def test_word(tmp_path):
    book = docx.Document()
    book.add_heading("Miete", 1)
    for _, title, text in OUTLINE:
        book.add_heading(title, 2)
        book.add_paragraph(text)
    book.save(tmp_path / "book.docx")
    assert outline(tmp_path / "book.docx") == OUTLINE


def test_plain_text_is_split_at_numbered_headings(tmp_path):
    path = written(tmp_path, "1. Kaution\n\nSie ist begrenzt.\n\n2. Tiere\n\nHunde bellen.\n", "book.txt")
    assert outline(path) == [((), "1. Kaution", "Sie ist begrenzt."), ((), "2. Tiere", "Hunde bellen.")]


def test_a_pdf_gives_pages(tmp_path):
    canvas = Canvas(str(tmp_path / "Handbuch.pdf"))
    for number, (_, title, text) in enumerate(OUTLINE, 1):
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(72, 700, f"{number}. {title}")
        canvas.setFont("Helvetica", 11)
        canvas.drawString(72, 660, text)
        canvas.showPage()
    canvas.save()
    chapters = read_source(tmp_path / "Handbuch.pdf").chapters
    assert [(c.title, c.source) for c in chapters] == [("1. Kaution", "Handbuch, S. 1"), ("2. Tiere", "Handbuch, S. 2")]


def test_a_long_chapter_goes_on_under_its_heading(tmp_path):
    paragraphs = [f"Absatz {number} ist so lang wie die anderen{' auch' * 40}." for number in range(60)]
    chapters = read_source(written(tmp_path, "\n\n".join(["# Kaution", *paragraphs]))).chapters
    assert len({chapter.id for chapter in chapters}) == len(chapters) > 2
    assert {chapter.title for chapter in chapters} == {"Kaution"}
    assert [line for chapter in chapters for line in chapter.text.split("\n")] == paragraphs


@pytest.mark.parametrize(
    ("text", "norms"),
    [
        (HANDBOOK, ("BGB 551",)),
        ("# Frist\nSiehe § 1 KSchG, vor allem § 622 BGB. Auch § 622 Abs. 3 BGB gilt.", ("BGB 622", "KSchG 1")),
        ("# § 551 BGB\nSiehe § 562 BGB.", ("BGB 551", "BGB 562")),
        ("# § 551 Sicherheit\nAnders als § 562 BGB gilt § 551 BGB.", ("BGB 551", "BGB 562")),
        ("# § 5 Sicherheit\nSiehe § 551 BGB.", ("BGB 551",)),
    ],
)
def test_a_chapter_names_its_main_section_first(tmp_path, text, norms):
    assert read_source(written(tmp_path, text)).chapters[0].norms == norms


def test_a_protected_epub_is_refused(tmp_path):
    listing = '<encryption><CipherReference URI="OPS/text/Teil%200.xhtml"/></encryption>'
    with pytest.raises(KlauselError, match="DRM"):
        read_source(write_epub(tmp_path / "book.epub", PAGES, {"META-INF/encryption.xml": listing}))


def test_broken_files_name_their_fault(tmp_path):
    cut = tmp_path / "cut.epub"
    cut.write_bytes(write_epub(tmp_path / "whole.epub", PAGES).read_bytes()[:300])
    faults = {
        cut: "damaged",
        written(tmp_path, xhtml("<p>Bitte melden Sie sich an.</p>"), "login.epub"): "damaged",
        write_zip(tmp_path / "hollow.epub", {"META-INF/container.xml": "<container/>"}): "damaged",
        written(tmp_path, "# Nur\n## Überschriften"): "no text",
        written(tmp_path, "", "empty.txt"): "empty",
        tmp_path / "missing.epub": "does not exist",
    }
    for path, fault in faults.items():
        with pytest.raises(KlauselError, match=fault):
            read_source(path)
