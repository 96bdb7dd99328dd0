"""How much Klausel reads, and the refusals past that."""

from klausel.messages import KlauselError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 300 * MEGABYTE
MAX_XML_BYTES = 300 * MEGABYTE
MAX_PAGES = 3_000
MAX_CHARACTERS = 15_000_000
MAX_PAGE_CHARACTERS = 1_000_000
MAX_CONVERSION_SECONDS = 120
MAX_PIXELS = 25_000_000
"""A larger page is rendered at a lower resolution."""


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise _too_large(
            "The file is larger than {} MB.", "Die Datei ist größer als {} MB.", MAX_FILE_BYTES // MEGABYTE
        )


def check_xml_size(size: int) -> None:
    if size > MAX_XML_BYTES:
        raise _too_large(
            "Unpacked, the document is larger than {} MB.",
            "Entpackt ist das Dokument größer als {} MB.",
            MAX_XML_BYTES // MEGABYTE,
        )


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise _too_large("The document has more than {} pages.", "Das Dokument hat mehr als {} Seiten.", MAX_PAGES)


def check_characters(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise _too_large(
            "The document has more than {} characters.", "Das Dokument hat mehr als {} Zeichen.", MAX_CHARACTERS
        )


def check_page_characters(count: int) -> None:
    if count > MAX_PAGE_CHARACTERS:
        raise _too_large(
            "A page has more than {} characters.", "Eine Seite hat mehr als {} Zeichen.", MAX_PAGE_CHARACTERS
        )


def _too_large(en: str, de: str, limit: int) -> KlauselError:
    return KlauselError(
        en.format(f"{limit:,}") + " Split it into smaller files.",
        de.format(f"{limit:,}".replace(",", ".")) + " Teilen Sie den Inhalt auf kleinere Dateien auf.",
    )
