"""Markdown, by way of HTML, keeping what a contract means literally: blanks, typed numbers and gender stars."""

import re
from html import escape
from itertools import pairwise

from lxml.html.defs import tags
from markdown_it import MarkdownIt
from markdown_it.token import Token

from klausel.reading.plain import continues, lines_of

_LITERAL = re.compile(r"(?<![\\_])_{3,}|(?<=\w)\*(?=\w)|(?<=\[)\*+(?=\])")
_TAG = re.compile(r"(?<!\\)</?([A-Za-z][\w-]*)(?=[\s/>])")
_WRAPPED_AT = 70
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n")


def to_html(text: str) -> str:
    source = _FRONT_MATTER.sub("", "\n".join(lines_of(text)))
    source = _LITERAL.sub(lambda found: "".join(f"\\{character}" for character in found[0]), source)
    source = _TAG.sub(lambda found: found[0] if found[1] in tags else escape(found[0]), source)
    parser = (
        MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"]).disable(["code", "reference"])
    )
    tokens = parser.parse(source)
    _keep_typed_numbers(tokens)
    _keep_line_breaks(tokens, source.split("\n"))
    return str(parser.renderer.render(tokens, parser.options, {}))


def _keep_typed_numbers(tokens: list[Token]) -> None:
    """Cross-references mean the typed number, unless every item repeats the same one."""
    previous: dict[int, str] = {}
    for token in tokens:
        if token.type == "ordered_list_open":
            previous.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info:
            if token.info != previous.get(token.level):
                token.attrSet("value", token.info)
            token.attrSet("data-suffix", token.markup)
            previous[token.level] = token.info


def _keep_line_breaks(tokens: list[Token], lines: list[str]) -> None:
    """Keeps address lines apart, and joins only what an editor has wrapped."""
    for token in tokens:
        if token.map and token.children:
            breaks = (child for child in token.children if child.type in ("softbreak", "hardbreak"))
            for child, (line, following) in zip(breaks, pairwise(lines[slice(*token.map)]), strict=False):
                if not continues(line, following, _WRAPPED_AT):
                    child.type = "hardbreak"
