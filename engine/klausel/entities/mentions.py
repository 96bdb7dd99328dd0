"""Finds the other mentions of a name, and ties all mentions of one party together."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from klausel.entities.cues import either, words
from klausel.entities.roles import TITLES, is_generic
from klausel.entities.rules.organisations import LEGAL_FORM
from klausel.entities.scanner import pattern
from klausel.report import Entity

_WORD = re.compile(r"\w+")
_DEFINITION = re.compile(r"[^\n\"„“]{0,250}?(?:\n[^\n\"„“]{0,80}?){0,4}?[\"„“]([^\n\"„“”]{2,40}?)[,.]?[\"“”]")
_AFTER_DETERMINER = rf"\b{either(words('parties', 'determiners'))}\x20([A-ZÄÖÜ]\w+)(?![\w-])"
_SURE_ENOUGH_TO_CARRY = 0.7


def occurrences(text: str, names: Mapping[str, Entity]) -> Iterator[Entity]:
    """Each name's entity, moved to every place where it stands as whole words, as written or in capitals."""
    spellings = {name.upper(): model for name, model in names.items() if len(name) > 5} | dict(names)
    lengths: dict[str, set[int]] = defaultdict(set)
    for name in spellings:
        if first := _WORD.match(name):
            lengths[first[0]].add(len(name))
    for word in _WORD.finditer(text) if lengths else ():
        if word[0] in lengths:
            start = word.start()
            for end in (start + length for length in sorted(lengths[word[0]], reverse=True)):
                if (model := spellings.get(text[start:end])) and _stands_alone(text, start, end):
                    yield replace(model, start=start, end=end, text=text[start:end])
                    break


def carried(names: Sequence[Entity], text: str) -> list[Entity]:
    """All mentions of the names that are sure, and of their short forms."""
    sure = [name for name in names if name.confidence >= _SURE_ENOUGH_TO_CARRY and name.type != "REF"]
    votes: Counter[tuple[str, str]] = Counter((name.text, name.type) for name in sure)
    forms: dict[str, Entity] = {}
    for name in sorted(sure, key=lambda name: -votes[name.text, name.type]):
        forms.setdefault(name.text, name)
    for name in list(forms.values()):
        for short in _short_forms(name):
            forms.setdefault(short, name)
    common = _common_words(text) if forms else set()
    # The article in "die Nordlicht" says nothing against a firm, that in "im Winter" much against a person.
    forms = {
        form: name
        for form, name in forms.items()
        if len(form) > 2 and form.lower() not in common and (name.type in ("ORG", "OTH") or form not in common)
    }
    forms |= defined_terms(names, text)
    return list(occurrences(text, forms))


def defined_terms(names: Sequence[Entity], text: str) -> dict[str, Entity]:
    """Short names that the contract gives, as in: Nordlicht Bau GmbH ("NLB"). Role words are none."""
    terms: dict[str, Entity] = {}
    for name in names:
        match = _DEFINITION.match(text, name.end) if name.type in ("PER", "ORG") else None
        if match and match[1] != name.text and not is_generic(match[1]) and _abbreviates(match[1], name.text):
            terms.setdefault(match[1], name)
    return terms


def linked(entities: Sequence[Entity], text: str) -> list[Entity]:
    """The entities, with the full name on each mention of a person or organisation that fits only one."""
    names = [entity for entity in entities if entity.type in ("PER", "ORG")]
    full: dict[str, Entity] = {}
    for name in names:
        full.setdefault(_identity(name.text), name)
    bearers: dict[tuple[str, str], set[str]] = defaultdict(set)
    for name in full.values():
        for short in (*_short_forms(name), *_leading_words(name)):
            bearers[name.type, _identity(short)].add(_identity(name.text))
    defined = {(name.type, _identity(term)): _identity(name.text) for term, name in defined_terms(names, text).items()}

    def party(name: Entity) -> str | None:
        key = (name.type, _identity(name.text))
        # "Nordlicht Bau" stands between "Nordlicht" and "Nordlicht Bau GmbH", and is no party of its own.
        longest = {bearer for bearer in bearers.get(key, ()) if (name.type, bearer) not in bearers}
        candidates = {defined[key]} if key in defined else longest or {key[1]}
        return full[candidates.pop()].text if len(candidates) == 1 else None

    parties = {(name.type, name.text): name for name in names}
    party_of = {key: party(name) for key, name in parties.items()}
    return [replace(e, party=party_of[e.type, e.text]) if e.type in ("PER", "ORG") else e for e in entities]


def without_legal_form(name: str) -> str:
    return pattern(rf",? {LEGAL_FORM}\Z").sub("", name)


def _stands_alone(text: str, start: int, end: int) -> bool:
    return not re.match(r"-?\w", text[end : end + 2]) and text[max(0, start - 1) : start] not in ("-", "@", "/")


def _identity(name: str) -> str:
    return " ".join(_WORD.findall(re.sub(r"(?<=gericht)e?s\b", "", name.casefold())))


def _short_forms(name: Entity) -> Iterable[str]:
    parts = name.text.split()
    forms = []
    if name.type == "PER" and len(parts) > 1:
        particle = next((at for at, part in enumerate(parts) if at and part in words("parties", "particles")), -1)
        forms = [
            parts[0],
            parts[-1],
            " ".join(parts[particle:]),
            f"{parts[0][0]}. {parts[-1]}",
            f"{parts[0]} {parts[-1]}",
        ]
    elif name.type == "ORG":
        forms = [without_legal_form(name.text)]
    elif name.type == "LOC" and re.fullmatch(r"(?:\w\w?-)?\d{4,5}", parts[0]) and name.subtype == "ST":
        forms = [" ".join(parts[1:])]
    return [
        form for form in forms if form != name.text and not is_generic(form) and not pattern(TITLES).match(form + " ")
    ]


def _leading_words(name: Entity) -> list[str]:
    parts = without_legal_form(name.text).split() if name.type == "ORG" else []
    return [" ".join(parts[:count]) for count in range(1, len(parts))]


def _abbreviates(term: str, name: str) -> bool:
    own, given = _identity(name).split(), _identity(term).split()
    if given and set(given) <= set(own):
        return True
    letters = iter("".join(own))
    return term.isupper() and len(term) <= 6 and term[0] == name[0] and all(c in letters for c in "".join(given))


def _common_words(text: str) -> set[str]:
    """Words in lower case, and capitalised ones that follow an article."""
    lower = {word.strip(",.;:()") for word in set(text.split()) if word.islower()}
    return lower | set(pattern(_AFTER_DETERMINER).findall(text))
