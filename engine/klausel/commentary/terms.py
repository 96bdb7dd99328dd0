"""Turns words into the terms that are compared: stems and the parts of compounds, each as a number."""

import re
from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar
from zlib import crc32

import Stemmer

from klausel.entities.cues import groups
from klausel.messages import Language

_WORD = re.compile(r"[a-zß-öø-ÿ]{2,50}|[€%]")
_SIGNS = {"€": "euro", "eur": "euro", "%": "prozent"}
_PARTICLE = "ab|an|auf|aus|bei|durch|ein|fest|fort|frei|her|heraus|hin|mit|nach|um|vor|weiter|zu|zurück"
_INFIX = re.compile(rf"(?:({_PARTICLE})(?:ge|zu)|ge)(?=\w{{3,}}(?:t|te[mnrs]?|en|ene[mnrs]?)$)")
_SHORTEST_PART = 4
_SHORTEST_LONE_PART = 6
"""The last part of a compound must be this long if the first is unknown."""
_ROLE_ENDINGS = ("", "s", "n", "in", "innen")

Result = TypeVar("Result")


def find_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def listed(key: str, language: Language) -> frozenset[str]:
    return frozenset(groups("search", key)[language])


def term(text: str) -> int:
    return crc32(text.encode())


def norm_term(norm: str) -> int:
    return term(norm.lower())


class _Memo(dict[str, Result]):
    """Unlike with functools.cache, a known word costs one look-up and no call."""

    def __init__(self, compute: Callable[[str], Result]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> Result:
        result = self[word] = self._compute(word)
        return result


class Analyser:
    """Compounds are split into the stems of the given vocabulary."""

    def __init__(self, language: Language, vocabulary: Iterable[str]) -> None:
        self.language = language
        self._german = language == "de"
        self._stemmer = Stemmer.Stemmer(language, 0)
        self._stems = _Memo(self._stem)
        self._terms = _Memo(self._analyse)
        self._terms.update(dict.fromkeys(listed("stop_words", language), ()))
        roles = listed("roles", language)
        self._terms.update({role + end: (term(role.upper()),) for role in roles for end in _ROLE_ENDINGS})
        self._special = sorted(self._terms)
        subjects = set(vocabulary).difference(self._terms) if self._german else ()
        self._parts = frozenset(map(self._stems.__getitem__, subjects))
        self.formalities = self.terms(listed("formalities", "de") | listed("formalities", "en") | roles)

    def terms(self, words: Iterable[str]) -> list[int]:
        return list(chain.from_iterable(map(self._terms.__getitem__, words)))

    def fingerprint(self) -> int:
        """Changes with anything, the code aside, that decides a word's terms."""
        return term(" ".join([Stemmer.version(), *self._special, *sorted(self._parts)]))

    def _analyse(self, word: str) -> tuple[int, ...]:
        stem = self._stems[word]
        return tuple(map(term, (stem, *self._split(stem))))

    def _stem(self, word: str) -> str:
        word = _SIGNS.get(word, word)
        # The stemmer keeps "aufgerechnet" and "aufzurechnen" apart from "Aufrechnung".
        if self._german and (infix := _INFIX.match(word)):
            word = (infix[1] or "") + word[infix.end() :]
        stem: str = self._stemmer.stemWord(word)
        if self._german and len(stem) > 6:
            stem = stem.removesuffix("ung")
        return stem.removesuffix("t") if self._german and len(stem) > 4 else stem

    def _split(self, stem: str) -> tuple[str, ...]:
        lone: tuple[str, ...] = ()
        for cut in range(_SHORTEST_PART, len(stem) - _SHORTEST_PART + 2):
            # A short stem keeps the "t" that a compound's has lost: "kost", but "nebenkos".
            last = stem[cut:] if len(stem) - cut >= _SHORTEST_PART else stem[cut:] + "t"
            if last in self._parts:
                first = self._stems[stem[:cut]]
                if first in self._parts:
                    return (first, *self._split(first), last, *self._split(last))
                if not lone and len(last) >= _SHORTEST_LONE_PART:
                    lone = (first, *self._split(first), last, *self._split(last))
        return lone
