"""Does in the window what a user would do."""

import docx
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from klausel.document import Span
from klausel.export import FORMATS

PATIENCE = 90_000
LEASE = """Wohnraummietvertrag
Zwischen Frau Ida Roth, Lindenweg 4, 34117 Kassel (Vermieterin), und Herrn Karl Lenz (Mieter) wird vereinbart:
§ 1 Mietsache
Vermietet wird die Wohnung im Haus Am Anger 9, 34121 Kassel. Das Mietverhältnis beginnt am 1. Mai 2024.
§ 2 Miete
Die monatliche Grundmiete beträgt 700,00 EUR.
§ 3 Kaution
📎 Der Mieter leistet eine Kaution von 2.800,00 EUR. Im Übrigen gilt § 551 BGB.
Kassel, den 2. April 2024"""


def write_docx(path, text):
    document = docx.Document()
    for line in text.splitlines():
        document.add_paragraph(line)
    document.save(path)
    return path


class User:
    def __init__(self, window, qtbot, monkeypatch):
        self.window, self.desk, self.qtbot, self._monkeypatch = window, window.desk, qtbot, monkeypatch

    @property
    def report(self):
        return self.window.session.analysis.report

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def wait(self):
        self.until(lambda: not self.window.session.running and not self.desk.commentary.worker.busy)

    def drop(self, *paths, wait=True):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(400, 300), *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(400, 300), *how))
        if wait:
            self.wait()

    def choose_template(self, label, file=None):
        self._monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
        box = self.window.toolbar.templates
        box.setCurrentIndex(box.findText(label, Qt.MatchFlag.MatchStartsWith))
        box.activated.emit(box.currentIndex())
        self.wait()

    def select(self, words):
        start = self.report.text.index(words)
        self.desk.view.jump(Span(start, start + len(words)))
        self.wait()

    def click_text(self, words):
        start = self.report.text.index(words) + 1
        text = self.desk.view.text
        text.select(Span(start, start))
        self.qtbot.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=text.cursorRect().center() + QPoint(2, 0))
        self.wait()

    def selected_text(self):
        return self.desk.view.text.textCursor().selectedText()

    def term(self, key):
        return next(term for term in self.desk.terms.terms if term.key == key)

    def click_term(self, key):
        terms = self.desk.terms
        terms.scrollToItem(self.term(key))
        self.qtbot.mouseClick(
            terms.viewport(), Qt.MouseButton.LeftButton, pos=terms.visualItemRect(self.term(key)).center()
        )
        self.wait()

    def correct(self, *labels):
        """Goes through the context menu of the selected text."""
        menu = QMenu()
        self.desk.editor.offer_for_selection(menu, self.desk.view.text.selection())
        offered = menu.actions()
        for label in labels[:-1]:
            offered = next(submenu for submenu in menu.findChildren(QMenu) if submenu.title() == label).actions()
        next(action for action in offered if action.text() == labels[-1]).trigger()
        self.wait()

    def export(self, key, target):
        def answer(dialog):
            dialog.selectNameFilter(next(f for f in dialog.nameFilters() if f.startswith(FORMATS[key].label.en)))
            dialog.selectFile(str(target))
            return 1

        self._monkeypatch.setattr(QFileDialog, "exec", answer)
        assert self.window.menus.export.isEnabled()
        with self.qtbot.waitSignal(self.window.exporter.written, timeout=PATIENCE):
            self.window.menus.export.trigger()
        self.until(lambda: not self.window.exporter.worker.busy)
        return target
