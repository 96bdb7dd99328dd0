"""Read-only rich text whose links call functions, so that no text from a file can ever act as a link."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtWidgets import QTextBrowser

from klausel_desktop import colours


class Page(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAcceptDrops(False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(8)
        self._compose: Callable[[], str] = str
        self._actions: list[Callable[[], object]] = []
        self.anchorClicked.connect(self._follow)

    def present(self, compose: Callable[[], str]) -> None:
        """`compose` gives the HTML, and is asked again when the colours change."""
        self._compose, self._actions = compose, []
        self.setHtml(compose())

    def link(self, label: str, action: Callable[[], object]) -> str:
        self._actions.append(action)
        style = f"color: {colours.inserted().name()}; text-decoration: none"
        return f'<a href="action:{len(self._actions) - 1}" style="{style}">{escape(label)}</a>'

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.present(self._compose)

    def _follow(self, url: QUrl) -> None:
        self._actions[int(url.path())]()


def quiet(text: str) -> str:
    return f'<span style="color: {colours.muted().name()}">{escape(text)}</span>'


def paragraphs(text: str) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in text.splitlines() if line.strip())
