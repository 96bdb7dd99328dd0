import json
import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QHelpEvent
from PySide6.QtWidgets import QInputDialog, QToolTip
from reportlab.pdfgen.canvas import Canvas

from klausel_desktop.window import SAMPLE
from tests.desktop.driving import LEASE, write_docx


@pytest.fixture
def lease(tmp_path):
    return write_docx(tmp_path / "Miete.docx", LEASE)


def test_drop_template_commentary_and_export(user, tmp_path):
    user.drop(SAMPLE)
    assert user.desk.view.legend.entries["MONEY"].text().startswith("Amount 5")
    assert user.term("base_rent").field.origin == "wording"

    user.choose_template("Residential lease")
    assert user.term("base_rent").field.origin == "template"
    assert user.term("base_rent").text(1) == "€890.00 a month"
    assert user.term("end_date").text(1) == "not stated"
    assert "% match" in user.window.toolbar.match.text()

    user.click_term("deposit")
    assert "3.560,00" in user.selected_text()
    assert user.desk.commentary.readings[0].passage.norms[0] == "BGB 551"

    exported = user.export("json", tmp_path / "report.json")
    command = [sys.executable, "-m", "klausel", "analyse", SAMPLE, "--template", "residential_lease"]
    assert exported.read_bytes() == subprocess.run(command, capture_output=True, check=True).stdout
    assert json.loads(exported.read_bytes())["slots"]


def test_the_sample_shows_everything_within_one_click(user):
    user.window.welcome.sample_button.click()
    user.wait()
    assert user.report.template.fits
    assert user.desk.findings.list.count() and user.desk.commentary.readings
    assert "Added" in user.desk.deviations.toPlainText()


def test_legend_switches_highlights_which_stay_in_place_after_an_emoji(user, lease):
    def highlighted():
        return [selection.cursor.selectedText() for selection in user.desk.view.text.extraSelections()]

    user.drop(lease)
    user.until(lambda: "2.800,00 EUR" in highlighted())
    user.desk.view.legend.entries["MONEY"].setCheckState(Qt.CheckState.Unchecked)
    user.until(lambda: "2.800,00 EUR" not in highlighted())
    assert "§ 551 BGB" in highlighted()


def test_commentary_follows_clicks_citations_and_typing(user, lease):
    commentary = user.desk.commentary
    user.drop(lease)
    user.click_text("leistet")
    assert commentary.readings[0].passage.norms[0] == "BGB 551"
    assert "keine Rechtsberatung" in commentary.page.toPlainText()
    user.click_text("551 BGB")
    assert "BGB 551 is not in your library" in commentary.page.toPlainText()
    user.click_text("den 2. April")
    assert "Nothing in the guide" in commentary.page.toPlainText()
    user.qtbot.keyClicks(commentary.search, "Probezeit")
    user.wait()
    assert "Probezeit" in commentary.readings[0].passage.title


def test_find_steps_through_matches_and_copies_exact_text(user, lease):
    user.drop(lease)
    toolbar = user.window.toolbar
    toolbar.finder.setText("kassel")
    for step, expected in ((0, "1 of 3"), (1, "2 of 3"), (-1, "1 of 3"), (-1, "3 of 3")):
        toolbar.find_next(step)
        assert (toolbar.hits.text(), user.selected_text()) == (expected, "Kassel")
    user.select("2.800,00 EUR")
    user.desk.copy()
    assert QGuiApplication.clipboard().text() == "2.800,00 EUR"


def test_bad_files_are_named_and_the_window_lives_on(user, lease, tmp_path):
    contents = {"<b>leer.docx": b"", "kaputt.pdf": b"%PDF-1.4 broken", "Bild.docx": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"}
    causes = set()
    for name, data in contents.items():
        path = tmp_path / (name.strip("<b>") if sys.platform == "win32" else name)
        path.write_bytes(data)
        user.drop(path)
        assert path.name in user.desk.message.headline.text()
        assert not user.window.menus.export.isEnabled()
        causes.add(user.desk.message.explanation.text())
    assert len(causes) == len(contents)
    user.drop(lease)
    assert user.term("deposit").field


def test_cancel_ends_the_worker_and_leaves_nothing_to_export(user, lease):
    user.drop(lease, wait=False)
    user.window.cancel_button.click()
    assert not user.window.session.worker.busy
    assert "cancelled" in user.window.status.text()
    assert not user.window.menus.export.isEnabled()
    user.drop(lease)
    assert user.window.menus.export.isEnabled()


def test_a_password_is_asked_for_until_it_is_right(user, tmp_path, monkeypatch):
    canvas = Canvas(str(tmp_path / "geheim.pdf"), encrypt="sesam")
    canvas.drawString(72, 700, "Die Miete beträgt 500 EUR.")
    canvas.save()
    answers = ["sesam", "falsch"]
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: (answers.pop(), True))
    user.drop(tmp_path / "geheim.pdf")
    assert not answers
    assert user.report.text == "Die Miete beträgt 500 EUR."


def test_switching_contracts_leaves_no_stale_highlight(user, lease, tmp_path):
    user.drop(lease, write_docx(tmp_path / "Darlehen.docx", "Das Darlehen beträgt 9.000 EUR."))
    for turn in range(1, 20):
        user.desk.contracts.setCurrentRow(turn % 2)
        user.wait()
    user.until(lambda: [s.cursor.selectedText() for s in user.desk.view.text.extraSelections()] == ["9.000 EUR"])
    assert user.window.preferences.recent[0].name == "Darlehen.docx"


def test_the_window_process_loads_no_analysis_library():
    probe = (
        "import sys, klausel_desktop.startup; print(*{'spacy', 'onnxruntime', 'pypdfium2', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, check=True).stdout.strip() == b""


def test_a_tooltip_names_type_value_and_origin_and_a_party_lights_up(user, tmp_path):
    user.drop(write_docx(tmp_path / "Miete.docx", f"{LEASE}\nHerr Lenz hat die Schlüssel erhalten."))
    user.click_text("700,00")
    text = user.desk.view.text
    point = text.cursorRect().center()
    QGuiApplication.sendEvent(text.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, text.mapToGlobal(point)))
    assert "Amount: €700.00" in QToolTip.text() and "recognised by rule" in QToolTip.text()
    user.click_text("Karl Lenz")
    marked = [user.report.text[mark.start : mark.end] for mark in user.desk.view.marks.within(0, 10_000)]
    assert (marked.count("Karl Lenz"), marked.count("Lenz"), marked.count("Ida Roth")) == (2, 2, 1)
