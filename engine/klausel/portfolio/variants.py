"""Finds the contracts that share a form, and groups the variants of each of its clauses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from klausel.portfolio.packing import Packed, pack
from klausel.portfolio.table import PLACEHOLDER, Wording

SHARED_WORDING = 0.4
"""So much of its text must be word for word that of a form's first contract."""
SIMILARITY = 60
"""In percent. Above it, two wordings under different headings are variants of one clause."""
AGREEMENT = 1 / 3
"""A name or figure that so many contracts agree on belongs to the form."""
LEFT_OUT = "[…]"

_LAYOUT = re.compile("[\\s\\-\"'„“”«»‚‘’]+")


class Member(NamedTuple):
    name: str
    start: int
    end: int


class SharedFinding(NamedTuple):
    kind: str
    title: str
    contracts: int
    still_open: int


class Variant(NamedTuple):
    text: str
    members: tuple[Member, ...]
    findings: tuple[SharedFinding, ...]


@dataclass(frozen=True, slots=True)
class Topic:
    """One clause of a form."""

    label: str
    identical: int
    differing: int
    variants: Packed[tuple[Variant, ...]]
    """The commonest first."""
    has_open_findings: bool


@dataclass(frozen=True, slots=True)
class Form:
    names: tuple[str, ...]
    topics: tuple[Topic, ...]


_Use = tuple[str, Wording]


def find_forms(contracts: Mapping[str, Packed[tuple[Wording, ...]]]) -> list[Form]:
    """The forms that at least two of the named contracts share, the commonest first."""
    key = cache(lambda pattern: _LAYOUT.sub("", pattern.casefold()))
    wordings = {name: packed.unpack() for name, packed in contracts.items()}
    keys = {name: [key(wording.pattern) for wording in own] for name, own in wordings.items()}
    groups = sorted((group for group in _by_form(keys) if len(group) > 1), key=len, reverse=True)
    return [Form(tuple(names), tuple(_topics(names, wordings, keys))) for names in groups]


def _by_form(keys: Mapping[str, Sequence[str]]) -> list[list[str]]:
    forms: list[list[str]] = []
    forms_with: dict[str, list[int]] = defaultdict(list)
    uses = Counter(key for own in keys.values() for key in set(own))
    # The most ordinary contract founds each form, so that an odd one cannot split it.
    for name in sorted(keys, key=lambda name: -fmean([uses[key] for key in keys[name]] or [0])):
        own = dict.fromkeys(keys[name])
        shared: Counter[int] = Counter()
        for key in own:
            shared.update(dict.fromkeys(forms_with[key], len(key)))
        if shared and (best := shared.most_common(1)[0])[1] >= SHARED_WORDING * sum(map(len, own)):
            forms[best[0]].append(name)
            continue
        for key in own:
            forms_with[key].append(len(forms))
        forms.append([name])
    order = {name: index for index, name in enumerate(keys)}
    return [sorted(names, key=order.__getitem__) for names in forms]


@dataclass(frozen=True, slots=True)
class _Gathering:
    """The wordings of one clause. No contract has two of them."""

    key: str
    heading: str
    names: set[str]
    wordings: list[list[_Use]]


def _topics(
    names: Sequence[str], wordings: Mapping[str, Sequence[Wording]], keys: Mapping[str, Sequence[str]]
) -> Iterator[Topic]:
    same: dict[tuple[str, int], list[_Use]] = defaultdict(list)
    for name in names:
        seen: Counter[str] = Counter()
        for key, wording in zip(keys[name], wordings[name], strict=True):
            seen[key] += 1
            same[key, seen[key]].append((name, wording))
    gatherings: list[_Gathering] = []
    for (key, _), uses in sorted(same.items(), key=lambda item: -len(item[1])):
        users, heading = {name for name, _ in uses}, uses[0][1].heading.casefold()
        home = _closest(key, heading, [known for known in gatherings if known.names.isdisjoint(users)])
        if home is None:
            gatherings.append(home := _Gathering(key, heading, set(), []))
        home.names.update(users)
        home.wordings.append(uses)
    for gathering in sorted(gatherings, key=lambda known: fmean(wording.start for _, wording in known.wordings[0])):
        usual = _fixed(gathering.wordings[0])
        found = (variant for uses in gathering.wordings for variant in _variants(uses, usual))
        variants = tuple(sorted(found, key=lambda variant: -len(variant.members)))
        [(label, _)] = Counter(wording.label for _, wording in gathering.wordings[0]).most_common(1)
        identical = len(variants[0].members)
        still_open = any(finding.still_open for variant in variants for finding in variant.findings)
        yield Topic(
            label or variants[0].text[:40], identical, len(gathering.names) - identical, pack(variants), still_open
        )


def _closest(key: str, heading: str, candidates: Sequence[_Gathering]) -> _Gathering | None:
    from rapidfuzz.fuzz import ratio

    namesakes = [known for known in candidates if heading and known.heading == heading]
    least = 0 if namesakes else SIMILARITY
    scored = [(ratio(key, known.key, score_cutoff=least), known) for known in namesakes or candidates]
    return max((pair for pair in scored if pair[0] >= least), key=lambda pair: pair[0], default=(0, None))[1]


def _fixed(uses: Sequence[_Use]) -> list[bool]:
    """For each placeholder of a wording, whether its filling belongs to the form, as the cap on minor repairs does."""
    commonest = (max(Counter(values).values()) for values in zip(*(w.fillings for _, w in uses), strict=True))
    return [count >= max(AGREEMENT * len(uses), min(2, len(uses))) for count in commonest]


def _variants(uses: Sequence[_Use], usual: list[bool]) -> Iterator[Variant]:
    """Splits equal wordings by their fixed fillings. With as many placeholders, the usual wording tells which."""
    first = uses[0][1]
    fixed = usual if len(usual) == len(first.fillings) else _fixed(uses)
    by_fillings: dict[tuple[str, ...], list[_Use]] = defaultdict(list)
    for name, wording in uses:
        shown = (filling if is_fixed else LEFT_OUT for filling, is_fixed in zip(wording.fillings, fixed, strict=True))
        by_fillings[tuple(shown)].append((name, wording))
    for fillings, alike in by_fillings.items():
        text = "".join(chain(*zip(first.pattern.split(PLACEHOLDER), (*fillings, ""), strict=True)))
        members = tuple(Member(name, wording.start, wording.end) for name, wording in alike)
        yield Variant(text, members, tuple(_findings(alike)))


def _findings(uses: Sequence[_Use]) -> Iterator[SharedFinding]:
    titles = {kind: title for _, wording in uses for kind, title, _ in wording.findings}
    for kind, title in titles.items():
        states = [[is_open for own, _, is_open in wording.findings if own == kind] for _, wording in uses]
        yield SharedFinding(kind, title, sum(map(bool, states)), sum(map(any, states)))
