import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from reportlab.pdfgen.canvas import Canvas

from klausel.document import Cell, Document, Paragraph, Span
from klausel.reading import from_text
from klausel.report import Report
from klausel_desktop.views.marks import Marks
from klausel_desktop.views.text_view import TextView
from klausel_desktop.views.typesetting import Typesetter

LINES = st.text("aä §📎𝐀<&\t", min_size=1, max_size=8)
CELLS = st.none() | st.builds(Cell, st.integers(0, 1), st.integers(0, 2), st.integers(0, 2))


@given(st.lists(st.tuples(LINES, CELLS), min_size=1, max_size=12))
def test_every_character_is_found_again_in_the_set_text(qapp, lines):
    text, paragraphs = "", []
    for line, cell in lines:
        paragraphs.append(Paragraph(len(text), len(text) + len(line), cell=cell))
        text += line + "\n"
    target = QTextDocument()
    typesetter = Typesetter(Document(text, tuple(paragraphs)), (), target)
    cursor = QTextCursor(target)
    for offset in (offset for p in paragraphs for offset in range(p.start, p.end)):
        start, end = typesetter.position(offset), typesetter.position(offset + 1)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        assert cursor.selectedText() == text[offset]
        assert typesetter.offset(start) == offset


@pytest.mark.parametrize("zoom", [0, 3])
def test_the_original_marks_only_the_chosen_amount_on_a_rotated_page(user, tmp_path, zoom):
    canvas = Canvas(str(tmp_path / "quer.pdf"))
    canvas.setPageRotation(90)
    canvas.rotate(90)
    canvas.drawString(72, -100, "Mietvertrag über eine Wohnung. Die Grundmiete beträgt 500 EUR.")
    canvas.drawString(72, -160, "Die Kaution beträgt 500 EUR.")
    canvas.save()
    user.drop(tmp_path / "quer.pdf")
    view, original = user.desk.view, user.desk.view.original
    view.tabs.setCurrentWidget(original)
    view.zoom(zoom)
    user.click_term("deposit")
    deposit = user.term("deposit").field
    [box] = original.rectangles(0, deposit.start, deposit.end)
    assert deposit.start == user.report.text.rindex("500 EUR")
    assert deposit.start <= original.offset_at(box.center().toPoint()) < deposit.end

    def inked():
        picture = original.viewport().grab(box.toRect()).toImage().convertToFormat(QImage.Format.Format_Grayscale8)
        return min(picture.pixelColor(x, picture.height() // 2).lightness() for x in range(picture.width())) < 110

    user.until(inked)
    [rent] = original.rectangles(0, start := user.report.text.index("Mietvertrag"), start + 11)
    for act, x in ((user.qtbot.mousePress, rent.left() + 2), (user.qtbot.mouseRelease, rent.right() - 2)):
        point = rent.center().toPoint()
        point.setX(int(x))
        user.qtbot.mouseMove(original.viewport(), point)
        act(original.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert user.selected_text() == "Mietvertrag"


def test_a_selection_stays_put_while_the_rest_is_still_being_set(qtbot):
    document = from_text("\n".join(f"Absatz {number}" for number in range(500)))
    qtbot.addWidget(view := TextView(marks := Marks()))
    marks.show(report := Report(file="", sha256="", language="de", text=document.text))
    view.show_document(document, report)
    view.select(Span(document.paragraphs[300].start, document.paragraphs[300].end))
    qtbot.waitUntil(lambda: view.document().blockCount() == 500)
    assert view.textCursor().selectedText() == "Absatz 300"
