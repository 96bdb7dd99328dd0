"""What the CRF sees of a word: the three feature sets of Leitner, Rehm and Moreno-Schneider (2019).

F is spelling in a window of two words, G adds gazetteers and L the most similar words.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

_RUNS = re.compile(r"(.)\1{2,}")
_DIGITS = re.compile(r"\d")
_WINDOW = (-2, -1, 0, 1, 2)


@dataclass(frozen=True, slots=True)
class Lexicon:
    gazetteers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a word in its plain form, the lists of names that hold it."""
    similar: Mapping[str, Sequence[str]] = field(default_factory=dict)


class Features:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._seen_from = lru_cache(maxsize=50_000)(self._word_features)

    def __call__(self, words: Sequence[str]) -> list[list[str]]:
        padded = ["", "", *words, "", ""]
        views = [self._seen_from(word) for word in padded]
        shapes = [_shape(word) for word in padded]
        plain = [plain_form(word) for word in padded]
        return [
            [
                *(feature for offset in _WINDOW for feature in views[at + offset][offset + 2]),
                f"shapes={shapes[at - 1]} {shapes[at]} {shapes[at + 1]}",
                f"before={plain[at - 1]} {plain[at]}",
                f"after={plain[at]} {plain[at + 1]}",
                *_closing_words(padded, shapes, at),
            ]
            for at in range(2, len(words) + 2)
        ]

    def _word_features(self, word: str) -> list[list[str]]:
        """The features that a word gives to each place in the window."""
        plain = plain_form(word)
        far = [f"w={plain}", f"shape={_shape(word)}"]
        similar = [f"like={other}" for other in self._lexicon.similar.get(plain, ())]
        near = [*far, f"s3={plain[-3:]}", *(f"in={name}" for name in self._lexicon.gazetteers.get(plain, ()))]
        affixes = [f"p{size}={word[:size]}" for size in (2, 4) if len(word) > size]
        affixes += [f"s{size}={word[-size:]}" for size in (1, 2, 4, 6) if len(word) > size]
        own = ["bias", *near, *affixes, *similar]
        near += similar[:2]
        sets = (far, near, own, near, far)
        return [[f"{offset}{name}" for name in names] for offset, names in zip(_WINDOW, sets, strict=True)]


def plain_form(word: str) -> str:
    return _DIGITS.sub("0", word.lower())


def _closing_words(words: Sequence[str], shapes: Sequence[str], at: int) -> list[str]:
    """The abbreviation that ends a citation or a firm's name tells its class, and often lies outside the window."""
    if shapes[at] == "xx":
        return []
    for ahead in range(at + 1, min(at + 10, len(words))):
        if shapes[ahead].count("X") > 1:
            return [f"next={words[ahead]}", f"next-end={words[ahead][-1]}"]
        if shapes[ahead] == "xx" and len(words[ahead]) > 3:
            break
    return []


@lru_cache(maxsize=50_000)
def _shape(word: str) -> str:
    if word.isdigit():
        return f"d{min(len(word), 6)}"
    letters = "".join("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word[:30])
    return _RUNS.sub(r"\1\1", letters)
