"""How paragraphs and runs look, with what they inherit from their styles."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from klausel.document import Style
from klausel.messages import Language
from klausel.reading.characters import SMALLEST_TYPE
from klausel.reading.numerals import integer
from klausel.reading.word.colours import PAPER, fill
from klausel.reading.word.markup import Element, W, child, is_on, value

_FONT_PROPERTIES = [
    W + name
    for name in ("b", "vanish", "strike", "dstrike", "u", "vertAlign", "rFonts", "sz", "color", "shd", "highlight")
]
_BODY_LEVEL = 9
_MAX_ANCESTORS = 50


class Font(NamedTuple):
    bold: bool = False
    hidden: bool = False
    struck: bool = False
    underlined: bool = False
    raised: bool = False
    family: str = ""
    tiny: bool = False
    colour: str = ""
    shading: str = ""
    highlight: str = ""

    def changed_by(self, properties: Element | None) -> "Font":
        font = self
        for element in () if properties is None else properties.iterchildren(*_FONT_PROPERTIES):
            match element.tag.removeprefix(W):
                case "b":
                    font = font._replace(bold=is_on(element))
                case "vanish":
                    font = font._replace(hidden=is_on(element))
                case "strike":
                    font = font._replace(struck=is_on(element))
                case "dstrike":
                    font = font._replace(struck=font.struck or is_on(element))
                case "u":
                    font = font._replace(underlined=is_on(element))
                case "vertAlign":
                    font = font._replace(raised=element.get(f"{W}val") == "superscript")
                case "rFonts":
                    font = font._replace(family=element.get(f"{W}ascii", font.family))
                case "sz":
                    font = font._replace(tiny=0 < integer(element.get(f"{W}val"), 0) < 2 * SMALLEST_TYPE)
                case "color":
                    font = font._replace(colour=element.get(f"{W}val", ""))
                case "shd":
                    font = font._replace(shading=fill(element))
                case "highlight":
                    font = font._replace(highlight=fill(element))
        return font


@dataclass(frozen=True, slots=True)
class Layout:
    font: Font
    style_id: str = ""
    style: Style = "body"
    outline_level: int = 0
    centred: bool = False
    list_id: str | None = None
    list_level: int | None = None
    ruled_tabs: bool = False
    """Its tab stops draw a line or dots."""
    shading: str = ""

    def changed_by(self, properties: Element | None) -> "Layout":
        layout = self
        for element in () if properties is None else properties:
            stated = element.get(f"{W}val")
            if element.tag == f"{W}jc":
                layout = replace(layout, centred=stated == "center")
            elif element.tag == f"{W}outlineLvl" and layout.style in ("body", "heading"):
                level = integer(stated, _BODY_LEVEL)
                is_body = level >= _BODY_LEVEL
                layout = replace(
                    layout, style="body" if is_body else "heading", outline_level=0 if is_body else level + 1
                )
            elif element.tag == f"{W}numPr":
                list_level = value(element, "ilvl")
                layout = replace(
                    layout,
                    list_id=value(element, "numId") or layout.list_id,
                    list_level=layout.list_level if list_level is None else integer(list_level, 0),
                )
            elif element.tag == f"{W}tabs":
                layout = replace(layout, ruled_tabs=any(tab.get(f"{W}leader", "none") != "none" for tab in element))
            elif element.tag == f"{W}shd":
                layout = replace(layout, shading=fill(element))
        return layout


class Styles:
    def __init__(self, roots: list[Element]) -> None:
        self._styles = {s.get(f"{W}styleId", ""): s for root in roots for s in root.iterchildren(f"{W}style")}
        self._default = next(
            (
                key
                for key, s in self._styles.items()
                if s.get(f"{W}type") == "paragraph" and s.get(f"{W}default") == "1"
            ),
            "",
        )
        self._layouts: dict[str, Layout] = {}
        languages = [element.get(f"{W}val", "") for root in roots for element in root.iter(f"{W}lang")]
        self.language: Language = "de" if languages and languages[0].startswith("de") else "en"

    def layout(self, properties: Element | None) -> Layout:
        """The layout of a paragraph with these properties."""
        style_id = value(properties, "pStyle") or self._default
        if style_id not in self._layouts:
            layout = Layout(Font(), style_id)
            for style in self._lineage(style_id):
                layout = _named(layout, (value(style, "name") or "").lower()).changed_by(child(style, "pPr"))
                layout = replace(layout, font=layout.font.changed_by(child(style, "rPr")))
            self._layouts[style_id] = layout
        return self._layouts[style_id].changed_by(properties)

    def font(self, inherited: Font, properties: Element | None) -> Font:
        """The font of a run with these properties."""
        for style in self._lineage(value(properties, "rStyle")):
            inherited = inherited.changed_by(child(style, "rPr"))
        return inherited.changed_by(properties)

    def shades_table(self, properties: Element | None) -> bool:
        """Whether a table with these properties may colour some of its cells."""
        sources = [] if properties is None else [properties, *self._lineage(value(properties, "tblStyle"))]
        return any(fill(shading) not in ("", PAPER) for source in sources for shading in source.iter(f"{W}shd"))

    def _lineage(self, style_id: str | None) -> list[Element]:
        """The style and those it is based on, the most general first."""
        lineage: list[Element] = []
        while style_id is not None and style_id in self._styles and len(lineage) < _MAX_ANCESTORS:
            lineage.insert(0, self._styles[style_id])
            style_id = value(lineage[0], "basedOn")
        return lineage


def _named(layout: Layout, name: str) -> Layout:
    """Built-in styles keep their English names in every language of Word."""
    kind, _, level = name.partition(" ")
    if name == "title":
        return replace(layout, style="title")
    if kind in ("toc", "contents"):
        return replace(layout, style="contents")
    if kind == "heading" and integer(level, 0):
        return replace(layout, style="heading", outline_level=int(level))
    return replace(layout, style="body") if name == "subtitle" else layout
