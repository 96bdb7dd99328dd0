"""Turns words into the terms that are compared: stems and the parts of compounds, each as a number."""

import re
from collections.abc import Iterable
from itertools import chain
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


def find_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def listed(key: str, language: Language) -> frozenset[str]:
    return frozenset(groups("search", key)[language])


def term(text: str) -> int:
    return crc32(text.encode())


class Analyser:
    """Compounds are split into the stems of the given vocabulary."""

    def __init__(self, language: Language, vocabulary: Iterable[str]) -> None:
        self._german = language == "de"
        self._stemmer = Stemmer.Stemmer(language, 0)
        self._known: dict[str, tuple[int, ...]] = dict.fromkeys(listed("stop_words", language), ())
        for role in listed("roles", language):
            for ending in ("", "s", "n", "in", "innen"):
                self._known[role + ending] = (term(role.upper()),)
        self._special = sorted(self._known)
        self._stems = {word: self._stem(word) for word in set(vocabulary).difference(self._known)}
        self._parts = frozenset(self._stems.values() if self._german else ())

    def terms(self, words: list[str]) -> list[int]:
        for word in set(words).difference(self._known):
            stem = self._stems.get(word) or self._stem(word)
            self._known[word] = tuple(map(term, (stem, *self._split(stem))))
        return list(chain.from_iterable(map(self._known.__getitem__, words)))

    def fingerprint(self) -> int:
        """Changes with anything, the code aside, that decides a word's terms."""
        return term(" ".join([Stemmer.version(), *self._special, *sorted(self._parts)]))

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
        for cut in range(_SHORTEST_PART, len(stem) - _SHORTEST_PART + 1):
            if (last := stem[cut:]) in self._parts:
                first = self._stem(stem[:cut])
                if first in self._parts:
                    return (first, *self._split(first), last, *self._split(last))
                if not lone and len(last) >= _SHORTEST_LONE_PART:
                    lone = (first, *self._split(first), last, *self._split(last))
        return lone
