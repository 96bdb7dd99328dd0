"""Opening a PDF with PDFium, which only one thread may use at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from klausel.messages import KlauselError
from klausel.reading.failures import locked

# PDFium is not thread-safe even across documents. Everything is closed while the lock is held, so that the garbage
# collector never calls into it from another thread.
_PDFIUM = threading.RLock()


@contextmanager
def open_pdf(path: Path, password: str | None) -> Iterator[pdfium.PdfDocument]:
    with _PDFIUM:
        try:
            with pdfium.PdfDocument(path, password=password) as pdf:
                if pdf.get_formtype() != raw.FORMTYPE_XFA_FULL:
                    pdf.init_forms()
                yield pdf
        except pdfium.PdfiumError as error:
            raise _explained(error.err_code, password) from error


def _explained(code: int | None, password: str | None) -> KlauselError:
    if code == raw.FPDF_ERR_PASSWORD:
        return locked(password)
    if code == raw.FPDF_ERR_SECURITY:
        return KlauselError(
            "The PDF is locked by a certificate or by rights management. Ask for an unprotected copy.",
            "Das PDF ist durch ein Zertifikat oder eine Rechteverwaltung gesperrt. "
            "Bitte fordern Sie eine ungeschützte Kopie an.",
        )
    return KlauselError(
        "The PDF is damaged or incomplete. Download or export it again.",
        "Das PDF ist beschädigt oder unvollständig. Bitte laden oder exportieren Sie es erneut.",
    )
