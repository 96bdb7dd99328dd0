"""Leads internal references to their clauses."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from klausel.document import Document, Span
from klausel.entities.cues import words
from klausel.entities.rules.provisions import Part, Provision, read_listing
from klausel.entities.scanner import Source, paragraph_at
from klausel.entities.tokens import split_sentences
from klausel.report import Clause, Entity

_NUMBER = re.compile(r"(?P<label>§|[^\W\d]{3,}\.?(?= ))? ?(?:N[ro]\. ?)?\(?(?P<number>[^()]*?)[.):\s]*")
_ROMAN = {"i": 1, "v": 5, "x": 10}
_FIRST_UNLIKELY_CLAUSE = 100


@dataclass(slots=True)
class _Node:
    span: Span
    parent: "_Node | None" = None
    label: str = ""
    number: str = ""
    is_annex: bool = False
    children: list["_Node"] = field(default_factory=list)
    numbered: dict[str, list["_Node"]] = field(default_factory=dict)
    """All clauses below it by number, in reading order."""


def resolve(entities: Sequence[Entity], document: Document, text: str, clauses: Sequence[Clause]) -> list[Entity]:
    """The entities with the targets of their references, and without the numbers that clauses give themselves."""
    tree = _Tree(document, text, clauses)
    resolved = []
    for entity in entities:
        if entity.type != "XREF":
            resolved.append(entity)
        elif not tree.is_own_number(entity):
            reference = tree.resolved(entity)
            if reference.target or entity.confidence == 1:
                resolved.append(reference)
    return resolved


class _Tree:
    def __init__(self, document: Document, text: str, clauses: Sequence[Clause]) -> None:
        self._text = text
        self._document = document
        self._clause_starts = {clause.start for clause in clauses if clause.number or clause.kind == "annex"}
        self._root = _Node(Span(0, len(text)))
        self._nodes = [self._root]
        for clause in clauses:
            parent = self._around(clause.start)
            match = _NUMBER.fullmatch(clause.number)
            label, number = (match["label"] or "", _key(match["number"])) if match else ("", "")
            node = _Node(Span(clause.start, clause.end), parent, label.lower(), number, clause.kind == "annex")
            parent.children.append(node)
            for ancestor in _upwards(parent):
                ancestor.numbered.setdefault(number, []).append(node)
                if ancestor.is_annex:
                    break
            self._nodes.append(node)

    def is_own_number(self, entity: Entity) -> bool:
        paragraph = paragraph_at(self._document, entity.start)
        if paragraph.style == "contents" or entity.end == paragraph.end == len(entity.text):
            return True
        if self._text[paragraph.start : entity.start].strip("#*_ \t"):
            return False
        if paragraph.start in self._clause_starts or paragraph.style in ("title", "heading"):
            return True
        heading = re.match(r"[.:]?\s*(?:$|-|[A-ZÄÖÜ])", self._text[entity.end : paragraph.end])
        return bool(heading) and entity.subtype != "annex" and len(entity.text.split()) <= 2

    def resolved(self, entity: Entity) -> Entity:
        language = paragraph_at(self._document, entity.start).language
        listing = read_listing(Source(self._text, language), entity.start, of_statute=False)
        if listing is None or entity.subtype == "external":
            return entity
        targets = [self._find(provision, entity) for provision in listing.provisions]
        if all(targets):
            return replace(entity, target=targets[0], confidence=1.0)
        head = listing.provisions[0].parts[0]
        section = re.match(r"\d+(?![.\d])", head.number)
        is_high = section and int(section[0]) >= _FIRST_UNLIKELY_CLAUSE
        if head.label in ("§", "Section") and (is_high or " ff" in entity.text):
            # The section of a law that is named elsewhere. Which one is not guessed.
            return replace(entity, type="REF", subtype="GS", value=None, confidence=0.7)
        return entity

    def _around(self, position: int) -> _Node:
        last = self._nodes[bisect_right(self._nodes, position, key=lambda node: node.span.start) - 1]
        return next((node for node in _upwards(last) if position < node.span.end), self._root)

    def _find(self, provision: Provision, entity: Entity) -> Span | None:
        head, *finer = provision.parts
        here = self._around(entity.start)
        if head.label == "Satz":
            return self._sentence(head, entity.start)
        if entity.subtype == "annex":
            named = [node for node in self._root.numbered.get(_key(head.number), ()) if node.is_annex]
            node = min(named, key=lambda node: node.label != head.label.lower(), default=None)
        elif entity.subtype == "relative":
            scopes = [scope for scope in _upwards(here) if scope.parent and not scope.is_annex]
            node = next((found for scope in scopes if (found := _below(scope, head))), None)
            # In English, "paragraph 2" is rather clause 2 than clause 7.2.
            if head.label == "para." and (node is None or "." in node.number):
                node = _clause(here, head) or node
            if node is None and scopes:
                return self._unnumbered(scopes[-1], head)
        else:
            node = _clause(here, head)
        for part in finer:
            if node is None or part.label in ("Satz", "Halbsatz", "Alt."):
                break
            if (below := _below(node, part)) is None:
                return self._unnumbered(node, part)
            node = below
        return node.span if node else None

    def _unnumbered(self, node: _Node, part: Part) -> Span | None:
        """The clause itself, where the part may be one of its plain paragraphs or stand inside a line."""
        number = part.number.strip("()")
        text = self._text[node.span.start : node.span.end]
        if re.search(rf"(?<![\w.])(?<!Abs\. )(?:\(?{re.escape(number)}\)|{re.escape(number)}\.) ", text):
            return node.span
        alike = [child for child in node.children if child.number[:1].isdigit() == number.isdigit()]
        lines = text.count("\n") + 1
        return node.span if not alike and number.isdigit() and int(number) <= lines else None

    def _sentence(self, part: Part, position: int) -> Span:
        paragraph = paragraph_at(self._document, position)
        sentences = split_sentences(self._text[paragraph.start : paragraph.end], paragraph.language)
        if part.number.isdigit() and 0 < int(part.number) <= len(sentences):
            sentence = sentences[int(part.number) - 1]
            return Span(paragraph.start + sentence.start, paragraph.start + sentence.end)
        return Span(paragraph.start, paragraph.end)


def _upwards(node: _Node | None) -> Iterator[_Node]:
    while node:
        yield node
        node = node.parent


def _key(number: str) -> str:
    """One spelling for "5.01", "5.1" and "V.1"."""
    parts = re.sub(r"[\s()\"“”]", "", number).split(".")
    if re.fullmatch("[IVX]+", parts[0]):
        digits = [_ROMAN[letter] for letter in parts[0].lower()]
        parts[0] = str(sum(-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=True)))
    return ".".join(part.lstrip("0") or part for part in parts)


def _clause(here: _Node, head: Part) -> _Node | None:
    """The clause with this number: first in the annex that refers to it, then in the contract itself."""
    for scope in _upwards(here):
        if scope.parent and not scope.is_annex and head.label not in ("Nr.", "Ziffer", "Punkt"):
            continue
        if scope.parent and not scope.is_annex and scope.label not in ("§", "artikel", "art."):
            continue
        if node := _numbered(scope, head.label, _key(head.number)):
            return node
    return None


def _numbered(scope: _Node, label: str, number: str) -> _Node | None:
    named = [node for node in scope.numbered.get(number, ()) if not node.is_annex]
    fitting = [node for node in named if node.label[:3] == label.lower()[:3]]
    # "§ 7" is no paragraph (7) of another clause, but may be clause "7." of a part.
    outer = [node for node in named if "." in number or not node.parent or not node.parent.number.isdigit()]
    outer += [node for node in named if node.parent is scope]
    if label == "§" and "." not in number and any(child.label == "§" for child in scope.children):
        outer = []
    if found := fitting or outer or (named if label not in words("references", "statutory") else []):
        return min(found, key=lambda node: len(list(_upwards(node))))
    # "Ziffer 7.2" and "§ 7a" may mean § 7 (2) and § 7 a).
    split = re.fullmatch(r"(.+)\.(\w+)|(.*\d)([a-z])", number)
    parent = split and _numbered(scope, label, split[1] or split[3])
    return _below(parent, Part("", split[2] or split[4])) if split and parent else None


def _below(node: _Node, part: Part) -> _Node | None:
    number = _key(part.number)
    for spelling in (number, f"{node.number}.{number}", f"{node.number}{number}" if number.isalpha() else "?"):
        if found := node.numbered.get(spelling):
            return next((child for child in found if child.parent is node), found[0])
    split = re.fullmatch(r"(\d+)([a-z])", number)
    parent = split and _below(node, Part("", split[1]))
    return (_below(parent, Part("", split[2])) or parent) if split and parent else None
