"""HTML, as a browser shows it without fetching or running anything."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import count

from lxml import etree
from lxml.html.defs import block_tags

from klausel.document import Cell, Document, Format, Notice, Style
from klausel.reading import failures, notices
from klausel.reading.assembly import Block, Input, Run, assemble, blank, tick_box
from klausel.reading.characters import raised
from klausel.reading.numerals import integer, letters, roman

_SECTIONS = "article|aside|body|details|figcaption|figure|footer|header|main|nav|section|summary"
_BLOCKS = block_tags.union(_SECTIONS.split("|")) - {"del", "ins"}
_UNSEEN = frozenset({"head", "title", "script", "style", "template", "svg", "xml"})
_HIDDEN = re.compile(r"display:none|visibility:hidden|mso-hide:all")
_BOLD = re.compile(r"font-weight:(?:bold|[6-9]00)")
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--", re.DOTALL)
_LIST_TYPES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}


@dataclass(frozen=True, slots=True)
class _Look:
    bold: bool = False
    struck: bool = False
    raised: bool = False
    preformatted: bool = False
    centred: bool = False
    style: Style = "body"
    level: int = 0
    cell: Cell | None = None


def read_html(html: str, format: Format = "html") -> Document:
    walk = _Walk(html)
    return replace(assemble(walk.blocks, format), notices=tuple(dict.fromkeys(walk.notices)))


def html_blocks(html: str) -> list[Block]:
    return _Walk(html).blocks


class _Walk:
    def __init__(self, html: str) -> None:
        self.blocks = [Block()]
        self.notices: list[Notice] = []
        self._tables = count()
        self._number = ""
        self._open = False
        parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
        root = etree.fromstring(html.encode(), parser)
        if root is None:
            return
        sheets = "".join(sheet.text or "" for sheet in root.iter("style")).partition("@media")[0]
        self._rules = _rules(sheets)
        try:
            for part in (root, *root.itersiblings()):
                self._element(part, _Look())
        except RecursionError as error:
            raise failures.damaged() from error

    def _element(self, element: etree._Element, look: _Look) -> None:
        tag = element.tag
        if not isinstance(tag, str) or tag in _UNSEEN:
            return
        selectors = (f"{prefix}.{name}" for prefix in ("", tag) for name in element.get("class", "").split())
        rules = [self._rules.get(selector, "") for selector in selectors]
        css = ";".join([*rules, element.get("style", "")]).replace(" ", "").lower()
        if tag == "del" or element.get("hidden") is not None or _HIDDEN.search(css):
            if "".join(map(str, element.itertext())).strip():
                self.notices.append(notices.TRACKED_CHANGES if tag == "del" else notices.HIDDEN_TEXT)
            return
        look = _changed(look, element, css)
        self._open &= tag not in _BLOCKS
        if tag == "br":
            self._add(Run("\n"), look)
        elif tag in ("input", "select"):
            self._add(_form_value(element), look)
        elif tag == "table":
            self._table(element, look)
        else:
            self._content(element, look, css)
        self._open &= tag not in _BLOCKS

    def _content(self, element: etree._Element, look: _Look, css: str) -> None:
        self._write(element.text, look)
        kind = next((kind for name, kind in _LIST_TYPES.items() if name in css), element.get("type", "1"))
        unmarked = "list-style:none" in css or "list-style-type:none" in css
        number = integer(element.get("start"), 1)
        for child in element:
            if child.tag == "li" and not unmarked:
                number = integer(child.get("value"), number)
                self._number = _numeral(number, kind) + child.get("data-suffix", ".") if element.tag == "ol" else "•"
                number += 1
            self._element(child, look)
            if child.tag == "li":
                self._number = ""
            self._write(child.tail, look)

    def _table(self, table: etree._Element, look: _Look) -> None:
        index, rows = next(self._tables), count()

        def parts(parent: etree._Element, row: int) -> None:
            column = 0
            self._write(parent.text, look)
            for child in parent:
                if child.tag in ("tr", "thead", "tbody", "tfoot") and not _HIDDEN.search(
                    child.get("style", "").replace(" ", "")
                ):
                    parts(child, next(rows) if child.tag == "tr" else row)
                elif child.tag in ("td", "th"):
                    self._element(child, replace(look, cell=Cell(index, row, column)))
                    column += integer(child.get("colspan"), 1)
                else:
                    self._element(child, look)
                self._write(child.tail, look)

        parts(table, 0)

    def _write(self, text: str | None, look: _Look) -> None:
        if text and (self._open or text.strip()):
            text = text if look.preformatted else _WHITE_SPACE.sub(" ", text)
            self._add(Run(raised(text) if look.raised else text, look.bold, look.struck), look)

    def _add(self, run: Run, look: _Look) -> None:
        if not self._open:
            self.blocks.append(Block([], look.style, look.level, look.centred, look.cell, number=self._number))
            self._open, self._number = True, ""
        self.blocks[-1].runs.append(run)


def _rules(sheet: str) -> dict[str, str]:
    """The declarations for each selector. Only ".name" and "tag.name" are ever looked up."""
    rules: dict[str, list[str]] = defaultdict(list)
    for rule in _COMMENT.sub("", sheet).split("}"):
        selectors, _, declarations = rule.partition("{")
        for selector in selectors.rpartition(";")[2].split(","):
            rules[selector.strip()].append(declarations)
    return {selector: ";".join(declarations) for selector, declarations in rules.items()}


def _changed(look: _Look, element: etree._Element, css: str) -> _Look:
    tag = element.tag
    if tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
        look = replace(look, style="heading", level=int(tag[1]), bold=True)
    elif tag == "li":
        look = replace(look, level=look.level + 1)
    return replace(
        look,
        bold=look.bold or tag in ("b", "strong", "th") or bool(_BOLD.search(css)),
        struck=look.struck or tag in ("s", "strike") or "line-through" in css,
        raised=look.raised or tag == "sup",
        preformatted=look.preformatted or tag in ("pre", "textarea"),
        centred=look.centred or tag == "center" or "text-align:center" in css or element.get("align") == "center",
    )


def _form_value(element: etree._Element) -> Run:
    name, kind = element.get("name") or element.get("id", ""), element.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return tick_box(element.get("checked") is not None, name)
    if kind in ("hidden", "submit", "button", "reset", "password"):
        return Run("")
    options = sorted(element.iter("option"), key=lambda option: option.get("selected") is None)
    text = (options[0].text or "") if options else element.get("value", "")
    return Run(text, input=Input(name, filled=True)) if text.strip() else blank(name)


def _numeral(number: int, kind: str) -> str:
    numeral = {"A": letters, "I": roman}.get(kind.upper(), str)(number)
    return numeral.lower() if kind.islower() else numeral
