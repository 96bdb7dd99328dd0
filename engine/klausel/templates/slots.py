"""What the contract has in each blank: typed, normalised and keyed; and the entities that this reveals."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from klausel.document import Document
from klausel.entities.values import parse_value
from klausel.models import ContractModel
from klausel.report import Entity, EntityType, Slot
from klausel.templates.alignment import Alignment
from klausel.templates.filling import ENTITY_TYPES, MEASURES
from klausel.templates.linking import link_blanks, own_attribute
from klausel.templates.marks import TICKED
from klausel.templates.template import Blank, BlankKind, Template
from klausel.templates.tokens import BLANK

_NAMES = ("PER", "ORG", "LOC", "OTH")
_CHOSEN = re.compile(r"[/ ]*(.*?)[/*) ]*")
_QUOTED = re.compile(r'["„“]([^"„“”]+)["“”]')
_SEVERAL = re.compile(r"[,;\n]| (?:und|oder|and|or) ")
LONGEST_NAME = 8


def read_slots(
    template: Template, model: ContractModel, alignment: Alignment, entities: Sequence[Entity]
) -> tuple[Slot, ...]:
    """One slot for each blank, in the order of the template."""
    document, attributes, places = alignment.contract.document, model.by_key(), dict(_places(alignment))
    slots = []
    for blank, link in zip(template.blanks, link_blanks(template, model), strict=True):
        start, end = places.get(blank.start, (0, 0))
        text = document.text[start:end]
        if core := (_CHOSEN if blank.kind == "choice" else _QUOTED).fullmatch(text):
            start, end, text = start + core.start(1), start + core.end(1), core[1]
        if _is_unchosen(blank, text):
            end, text = start, ""
        within = _overlapping(entities, start, end) if text else []
        key = link.key if link else None
        kind = attributes[key].kind if key else blank.kind
        if link and link.basis == "context" and _contradicts(kind, text, within):
            key, kind = None, blank.kind
        slots.append(_typed(Slot(blank.name, start, end, text, key=key), blank, kind, within, document))
    return tuple(slots)


def improved_entities(entities: Sequence[Entity], slots: Sequence[Slot], model: ContractModel) -> tuple[Entity, ...]:
    """A blank for a name or a place tells its borders better than a recogniser does."""
    attributes = model.by_key()
    found: dict[int, Entity] = {entity.start: entity for entity in entities}
    for slot in slots:
        kind = attributes[slot.key].kind if slot.key else None
        name = slot.value if isinstance(slot.value, str) else ""
        if kind not in ("name", "place") or not slot.type or slot.type not in _NAMES or name not in slot.text:
            continue
        start = slot.start + slot.text.index(name)
        end = start + len(name)
        within = _overlapping(entities, start, end)
        is_one_name = name[:1].isalnum() and len(name.split()) <= LONGEST_NAME and not _SEVERAL.search(name)
        if is_one_name and all(
            e.type in _NAMES and start <= e.start and e.end <= end and e.text != name for e in within
        ):
            for entity in within:
                found.pop(entity.start, None)
            party = name if slot.type != "LOC" else None
            found[start] = Entity(start, end, name, slot.type, recogniser="template", party=party)
    return tuple(found[start] for start in sorted(found))


def _places(alignment: Alignment) -> Iterator[tuple[int, tuple[int, int]]]:
    """By the blank's start: its range in the contract, which for an empty one lies where it would be."""
    tokens, place = alignment.contract.tokens, 0
    for index, token in enumerate(alignment.template.tokens):
        if fill := alignment.fills.get(index):
            place = tokens[fill[-1]].end
            yield token.start, (tokens[fill[0]].start, place)
        elif token.key == BLANK:
            yield token.start, (place, place)
        elif index in alignment.matches:
            place = tokens[alignment.matches[index]].end


def _is_unchosen(blank: Blank, text: str) -> bool:
    if blank.kind == "tick":
        return not TICKED.search(text)
    return blank.kind == "choice" and len(re.findall(r"\w+", text)) > blank.placeholder.count("/")


def _overlapping(entities: Sequence[Entity], start: int, end: int) -> Sequence[Entity]:
    first = bisect_right(entities, start, key=lambda entity: entity.end)
    return entities[first : bisect_left(entities, end, key=lambda entity: entity.start)]


def _contradicts(kind: BlankKind | None, text: str, within: Sequence[Entity]) -> bool:
    """Whether the value is plainly of another kind than the context suggested."""
    expected = ENTITY_TYPES.get(kind)
    if not text or not expected or any(entity.type in expected for entity in within):
        return False
    return expected[0] in MEASURES or any(entity.type != "OTH" for entity in within)


def _typed(slot: Slot, blank: Blank, kind: BlankKind | None, within: Sequence[Entity], document: Document) -> Slot:
    if not slot.text:
        return slot
    expected = ENTITY_TYPES.get(kind, ())
    covering = (e for e in within if 2 * (min(e.end, slot.end) - max(e.start, slot.start)) > len(slot.text))
    entity = next((e for e in within if e.type in expected), None) or next(covering, None)
    if entity and entity.type not in _NAMES and kind != "number":
        return replace(slot, type=entity.type, value=entity.value)
    attribute = own_attribute(replace(blank, kind=kind or ("name" if entity and entity.type == "PER" else None)))
    value = parse_value(slot.text, attribute.kind if attribute else "name", document.language)
    guess: EntityType | None = entity.type if entity else None
    if value is not None and expected and guess not in expected and kind != "signature":
        guess = expected[0] if kind != "name" else _kind_of_name(blank, slot.text)
    return replace(slot, type=guess, value=value)


def _kind_of_name(blank: Blank, text: str) -> EntityType:
    looks_personal = re.fullmatch(r"(?:[A-ZÄÖÜ][^\W\dA-Z]*\.?[ -]?){1,4}", text[:60]) is not None
    return "PER" if looks_personal and not re.search("(?i)firma|bank|company", blank.name) else "ORG"
