"""Commentary on the selection, free-text search, and the full text of a passage."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QVBoxLayout, QWidget

from klausel.document import Span
from klausel.messages import KlauselError
from klausel.places import clauses_at, entity_at, paragraph_index
from klausel.report import Citation
from klausel.workspace.database import Workspace
from klausel_desktop import lookups
from klausel_desktop.jobs import Analysis
from klausel_desktop.language import _, interface_language
from klausel_desktop.lookups import Reading
from klausel_desktop.panels.pages import Page, paragraphs, quiet
from klausel_desktop.workers import Worker

_LONGEST_QUERY = 20_000
_STATUTE_SITE = "www.gesetze-im-internet.de"


class CommentaryPanel(QWidget):
    library_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.worker = Worker(self)
        self.worker.idle.connect(self._send_waiting)
        self._asked: tuple[object, ...] = ()
        self._waiting: Callable[[], None] | None = None
        self.readings: Sequence[Reading] = ()
        self.search = QLineEdit(placeholderText=_("Search commentary and statutes"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.textEdited.connect(self._search_typed)
        self.page = Page(_("Commentary"))
        header = QHBoxLayout()
        header.setContentsMargins(8, 4, 4, 0)
        header.addWidget(QLabel(f"<b>{_('Commentary')}</b>"))
        header.addWidget(self.search)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(header)
        layout.addWidget(self.page)
        self.reset()

    def reset(self) -> None:
        self._asked, self._waiting, self.readings = (), None, ()
        self._say(_("Click into a clause or select any text to see what the commentary says on it."))

    def warm_up(self) -> None:
        self.worker.run(lookups.read, self._workspace, ("",), on_result=len, on_error=self._fail)

    def follow(self, analysis: Analysis, span: Span) -> None:
        """Comments on the selection or, for a caret or a single entity, on the clause around it."""
        document, report = analysis.document, analysis.report
        clauses = clauses_at(report, span.start)
        paragraph = document.paragraphs[paragraph_index(document, span.start)]
        entity = entity_at(report.entities, span.start)
        if span.start == span.end or (entity and span.end <= entity.end):
            around = clauses[-1] if clauses else paragraph
            no_terms = clauses and clauses[0].kind in ("title", "parties", "signatures")
            span = Span(0, 0) if no_terms else Span(around.start, around.end)
        heading = next((clause.heading for clause in reversed(clauses) if clause.heading), "")
        text = report.text[span.start : span.end][:_LONGEST_QUERY]
        self.search.clear()
        self._ask(self._list, lookups.search, text, heading, report.contract_type, paragraph.language)

    def open_citations(self, citations: Sequence[Citation]) -> None:
        self._ask(partial(self._show_cited, citations), lookups.read, tuple(citation.id for citation in citations))

    def _search_for(self, words: str) -> None:
        self.search.setText(words)
        self._search_typed(words)

    def _search_typed(self, words: str) -> None:
        if words.strip():
            self._ask(self._list, lookups.search, words[:_LONGEST_QUERY], "", None, None)
        else:
            self.reset()

    def _ask(self, show: Callable[[list[Reading]], None], lookup: Callable[..., object], *arguments: object) -> None:
        """While the caret moves, only its latest place is looked up."""
        if arguments == self._asked:
            return
        self._asked = arguments

        def answer(readings: list[Reading]) -> None:
            if arguments == self._asked:
                show(readings)

        self._waiting = partial(
            self.worker.run, lookup, self._workspace, *arguments, on_result=answer, on_error=self._fail
        )
        if not self.worker.busy:
            self._send_waiting()

    def _send_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting()

    def _list(self, readings: Sequence[Reading]) -> None:
        self.readings = readings
        if readings:
            self.page.present(lambda: "".join(map(self._excerpt, readings)))
        else:
            self._say(_("Nothing in the guide or your library relates to this text."))

    def _excerpt(self, reading: Reading) -> str:
        passage, link = reading.passage, self.page.link
        read = partial(self.page.present, lambda: self._back() + self._whole(reading))
        actions = [link(_("Read in full"), read), link(_("Copy"), partial(_copy, passage.excerpt, reading))]
        return (
            f"<p><b>{link(passage.title, read)}</b><br>{escape(passage.excerpt)}<br>"
            f"<small>{quiet(passage.source)}</small><br>{' · '.join(actions)}</p>"
        )

    def _whole(self, reading: Reading) -> str:
        passage, link = reading.passage, self.page.link
        norms = [link(n, partial(self.open_citations, [Citation(n)])) for n in passage.norms if n != passage.id]
        return (
            f"<p><b>{escape(passage.title)}</b><br><small>{quiet(passage.source)}</small></p>{paragraphs(reading.text)}"
            f"<p>{' · '.join([*norms, *map(escape, reading.decisions)])}</p>"
            f"<p>{link(_('Copy with citation'), partial(_copy, reading.text, reading))}</p>"
        )

    def _show_cited(self, citations: Sequence[Citation], found: Sequence[Reading]) -> None:
        missing = [citation for citation in citations if all(r.passage.id != citation.id for r in found)]
        self.page.present(lambda: "".join([self._back(), *map(self._whole, found), *map(self._missing, missing)]))

    def _missing(self, citation: Citation) -> str:
        link, url = self.page.link, QUrl(citation.url or "")
        actions = [link(_("Search the commentary for it"), partial(self._search_for, citation.id))]
        if not citation.url or url.host() == _STATUTE_SITE:
            actions.append(link(_("Add statutes to the library…"), self.library_requested.emit))
        # A reopened report can hold any address.
        if url.scheme() in ("http", "https"):
            label = _("Read it at {site} in the browser").format(site=url.host())
            actions.append(link(label, partial(QDesktopServices.openUrl, url)))
        lack = _("{citation} is not in your library.").format(citation=citation.id)
        return f"<p>{escape(lack)}<br>{'<br>'.join(actions)}</p>"

    def _back(self) -> str:
        def go_back() -> None:
            self._asked = ()
            self._list(self.readings)

        return f"<p>{self.page.link(_('‹ Back to the results'), go_back)}</p>" if self.readings else ""

    def _fail(self, error: KlauselError) -> None:
        self._asked = ()
        self._say(error.phrase[interface_language()])

    def _say(self, text: str) -> None:
        self.page.present(partial(quiet, text))


def _copy(text: str, reading: Reading) -> None:
    QGuiApplication.clipboard().setText(f"{text}\n({reading.citation})")
