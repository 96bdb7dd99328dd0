"""A copy of a Word contract, with each finding as a comment on its words."""

from bisect import bisect_right
from copy import deepcopy
from io import BytesIO
from itertools import groupby

import docx
from docx.document import Document as WordDocument
from docx.oxml.text.paragraph import CT_P
from docx.oxml.text.run import CT_R
from docx.text.run import Run
from rapidfuzz.distance import Indel

from klausel.document import Document
from klausel.export.request import Request
from klausel.export.wording import explanation, standing_findings, xml_safe
from klausel.messages import KlauselError
from klausel.reading import contents, read
from klausel.reading.encryption import decrypted
from klausel.reading.formats import Kind, detect
from klausel.reading.word.markup import W


def render(request: Request) -> bytes:
    report, file = request.reports[0], BytesIO()
    document, word = _opened(request)
    anchors = _Anchors(document, word)
    for finding in sorted(standing_findings(report), key=lambda finding: finding.start):
        runs = [Run(run, word) for run in anchors.runs(finding.start, finding.end)]
        comment = word.add_comment(runs, author="Klausel", initials="K")
        comment.paragraphs[0].add_run(xml_safe(request.say(finding.title, finding.title_de))).bold = True
        for line in explanation(finding, report, request):
            comment.add_paragraph(xml_safe(line))
    word.save(file)
    return file.getvalue()


def _opened(request: Request) -> tuple[Document, WordDocument]:
    if request.source is None:
        raise KlauselError(
            "Comments need the contract's Word file, not just its report. Export from the contract itself.",
            "Für Kommentare wird die Word-Datei benötigt, nicht nur der Bericht. Exportieren Sie aus dem Vertrag.",
        )
    data = contents(request.source)
    if detect(data) is Kind.ENCRYPTED:
        data = decrypted(data, request.password)
    if detect(data) is not Kind.WORD:
        raise _not_docx()
    document = read(request.source, password=request.password)
    if document.text != request.reports[0].text:
        raise KlauselError(
            "The contract has changed since it was analysed. Analyse it again.",
            "Der Vertrag wurde seit der Analyse geändert. Analysieren Sie ihn erneut.",
        )
    try:
        return document, docx.Document(BytesIO(data))
    except (KeyError, ValueError) as error:  # Templates, files with macros, and Strict Open XML.
        raise _not_docx() from error


def _not_docx() -> KlauselError:
    return KlauselError(
        "Comments can be added only to an ordinary DOCX file. Save the contract as DOCX, or export the memo.",
        "Kommentare lassen sich nur in eine gewöhnliche DOCX-Datei einfügen. "
        "Speichern Sie den Vertrag als DOCX oder exportieren Sie den Prüfvermerk.",
    )


class _Anchors:
    """Leads from offsets in the text to runs of the Word file."""

    def __init__(self, document: Document, word: WordDocument) -> None:
        self._text = document.text
        self._elements: list[CT_P] = list(word.element.body.iter(f"{W}p")) or [word.add_paragraph()._p]
        # A line break makes several lines of one Word paragraph.
        groups = groupby(document.paragraphs, key=lambda line: (line.source, line.style == "note"))
        self._lines = [list(lines) for _, lines in groups]
        self._starts = [lines[0].start for lines in self._lines]

    def runs(self, start: int, end: int) -> list[CT_R]:
        """The runs that hold the range, split where it begins and ends; failing that, the whole paragraph's."""
        first, last = (max(bisect_right(self._starts, offset) - 1, 0) for offset in (start, max(end - 1, start)))
        return [run for index in range(first, last + 1) for run in self._runs_within(index, start, end)]

    def _runs_within(self, index: int, start: int, end: int) -> list[CT_R]:
        lines = self._lines[index]
        own = self._elements[lines[0].source]
        # Word allows no comment in a text box, so it goes on the paragraph that holds the box.
        paragraph: CT_P = own.xpath("ancestor-or-self::w:p")[0]
        runs: list[CT_R] = paragraph.xpath(".//w:r[w:t][not(ancestor::w:txbxContent or ancestor::w:moveFrom)]")
        if paragraph is own and lines[0].style != "note":
            offset, shown = lines[0].start, self._text[lines[0].start : lines[-1].end]
            stored = _carried_over(shown, "".join(run.text for run in runs), start - offset, end - offset)
            runs = _cut_out(runs, stored) or runs
        return runs or [paragraph.add_r()]


def _carried_over(shown: str, stored: str, start: int, end: int) -> range:
    """The same range in the file's text, which lacks computed numbers and may have other spaces."""
    kept = [
        block.b + step
        for block in Indel.opcodes(shown, stored).as_matching_blocks()
        for step in range(max(start - block.a, 0), min(end - block.a, block.size))
    ]
    return range(kept[0], kept[-1] + 1) if kept else range(0)


def _cut_out(runs: list[CT_R], wanted: range) -> list[CT_R]:
    inside, position = [], 0
    for run in runs:
        start, end = wanted.start - position, wanted.stop - position
        position += len(run.text)
        if start < len(run.text) and end > 0:
            _split(run, end)
            inside.append(_split(run, start))
    return inside


def _split(run: CT_R, at: int) -> CT_R:
    """The part of the run from `at` on. A run that holds more than plain text stays whole."""
    text = run.text
    if not 0 < at < len(text) or any(part.tag not in (f"{W}rPr", f"{W}t", f"{W}tab") for part in run):
        return run
    rest = deepcopy(run)
    run.text, rest.text = text[:at], text[at:]
    run.addnext(rest)
    return rest
