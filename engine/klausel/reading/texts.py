"""Files that are text underneath: plain text, Markdown, HTML and web archives."""

import re
from dataclasses import replace

from klausel.document import Document
from klausel.reading import failures, notices
from klausel.reading.limits import MAX_CHARACTERS, check_characters
from klausel.reading.plain import decode, read_plain

_HEAD = 20_000
_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|(?:html|head|meta|body|div|p|h\d|table|ol)[\s>])", re.I
)
_HTML_PAGE = re.compile(r"<(?:html|body)[\s>]", re.I)
_MARKDOWN = re.compile(
    r"^#{1,6} +\S|(?<![*\w])\*\*\w[^*\n]{0,200}(?<=\S)\*\*(?!\*)|^\|[ :]*-{3}[-|: ]*\r?$|^={3,80}\r?$", re.M
)
_WEB_ARCHIVE = re.compile(rb"\A(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}?content-type: *multipart/related", re.I)


def read_text(data: bytes) -> Document:
    document = _parse(source_text(data))
    if "\ufffd" in document.text:
        return replace(document, notices=(*document.notices, notices.UNDECODABLE))
    return document


def source_text(data: bytes) -> str:
    """The decoded file; for a web archive, which wikis hand out as ".doc", its page."""
    if _WEB_ARCHIVE.match(data, 0, _HEAD):
        from email import message_from_bytes

        pages = (part for part in message_from_bytes(data).walk() if part.get_content_type() == "text/html")
        page = next((page.get_payload(decode=True) for page in pages), None)
        if not isinstance(page, bytes):
            raise failures.damaged()
        data = page
    if len(data) > 4 * MAX_CHARACTERS:
        check_characters(len(data) // 4)
    return decode(data)


def _parse(text: str) -> Document:
    head = text[:_HEAD]
    is_markdown = bool(_MARKDOWN.search(head))
    if _HTML_PAGE.search(head) or (_HTML.match(head) and not is_markdown):
        from klausel.reading.web import read_html

        return read_html(text)
    if head.lstrip().startswith("<?xml"):
        raise failures.foreign("XML data", "eine XML-Datei")
    if is_markdown:
        from klausel.reading.markdown import to_html
        from klausel.reading.web import read_html

        return read_html(to_html(text), "markdown")
    return read_plain(text)
