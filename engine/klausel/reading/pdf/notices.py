"""What limits the reading of a PDF, with the pages concerned."""

from collections.abc import Sequence
from itertools import groupby

from klausel.document import Notice
from klausel.messages import Phrase

_MESSAGES = {
    "damaged_pages": Phrase(
        "Damaged pages could not be read ({}). Export the PDF again.",
        "Beschädigte Seiten ließen sich nicht lesen ({}). Exportieren Sie das PDF erneut.",
    ),
    "ocr": Phrase(
        "Text was recognised from the page image by OCR ({}). Check names and figures against the original.",
        "Text wurde per OCR aus dem Seitenbild erkannt ({}). Prüfen Sie Namen und Zahlen am Original.",
    ),
    "ocr_doubtful": Phrase(
        "Some text, such as handwriting, was hardly legible and may be wrong or missing ({}).",
        "Einzelne Stellen, etwa Handschrift, waren kaum lesbar und können falsch sein oder fehlen ({}).",
    ),
    "ocr_layer": Phrase(
        "The text is what the scanner's own OCR recognised ({}). Check names and figures against the original.",
        "Der Text stammt aus der Texterkennung (OCR) des Scanners ({}). Prüfen Sie Namen und Zahlen am Original.",
    ),
    "pictures": Phrase(
        "No text was read from large pictures ({}).",
        "Aus großen Bildern wurde kein Text gelesen ({}).",
    ),
    "undecodable": Phrase(
        "The PDF does not say which characters some of its glyphs are ({}). They show as \ufffd; see the original.",
        "Das PDF gibt für einige Zeichen nicht an, was sie bedeuten ({}). Sie erscheinen als \ufffd; siehe Original.",
    ),
    "hidden_text": Phrase(
        "Invisible or covered text was left out ({}).",
        "Unsichtbarer oder verdeckter Text wurde nicht berücksichtigt ({}).",
    ),
}
ATTACHMENTS = Notice(
    "embedded_content",
    "Files attached to the PDF were not read. Save them from a PDF viewer and open them one by one.",
    "An das PDF angehängte Dateien wurden nicht gelesen. Speichern und öffnen Sie sie einzeln.",
)
DYNAMIC_FORM = Notice(
    "dynamic_form",
    "This is an XFA form, whose contents only Adobe Reader shows. Print it to a new PDF there.",
    "Dies ist ein XFA-Formular, dessen Inhalt nur Adobe Reader zeigt. Drucken Sie es dort in ein neues PDF.",
)


def notices_for(kinds_by_page: Sequence[set[str]]) -> tuple[Notice, ...]:
    notices = []
    for kind, message in _MESSAGES.items():
        if pages := tuple(number for number, kinds in enumerate(kinds_by_page, 1) if kind in kinds):
            en, de = ("page", "Seite") if len(pages) == 1 else ("pages", "Seiten")
            listed = _ranges(pages)
            notices.append(
                Notice(kind, message.en.format(f"{en} {listed}"), message.de.format(f"{de} {listed}"), pages)
            )
    return tuple(notices)


def _ranges(pages: Sequence[int]) -> str:
    runs = [[page for _, page in run] for _, run in groupby(enumerate(pages), lambda item: item[1] - item[0])]
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
