"""Exact-span precision, recall and F1, and which classes are taken for which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from klausel.entities.names.labels import CLASSES_OF_TYPE, ENGLISH_CLASSES, TYPE_OF_CLASS
from klausel.entities.names.tagger import Tagger
from klausel.training.conll import Sentence

NOTHING = "O"
COARSE_CLASSES: dict[str, str] = {
    **{label: kind for kind in ("PER", "LOC", "ORG") for label in CLASSES_OF_TYPE[kind]},
    **dict.fromkeys(("GS", "VO", "EUN"), "NRM"),
    **dict.fromkeys(("VS", "VT"), "REG"),
    **{english: TYPE_OF_CLASS[classes[0]] for english, classes in ENGLISH_CLASSES.items()},
    **dict.fromkeys(("LEGISLATION/ACT", "MISCELLANEOUS"), "MISC"),
}
"""Leitner's seven classes for LER, and CoNLL's four for E-NER."""


@dataclass(frozen=True, slots=True)
class Score:
    right: int
    found: int
    expected: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.expected, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.expected, 1)


@dataclass(frozen=True, slots=True)
class Evaluation:
    confusion: Counter[tuple[str, str]]
    """How often a span of the first class was found as the second. NOTHING stands for a span that one side lacks."""

    @property
    def classes(self) -> list[str]:
        """Those that the expected tags use. A corpus says nothing about the others, so they are not scored."""
        return sorted({expected for expected, _ in self.confusion} - {NOTHING})

    def score(self, label: str | None = None) -> Score:
        """For one class, or summed over all."""
        labels = {label} if label else set(self.classes)
        return Score(
            sum(self.confusion[name, name] for name in labels),
            sum(count for (_, found), count in self.confusion.items() if found in labels),
            sum(count for (expected, _), count in self.confusion.items() if expected in labels),
        )


def compare(expected: Sequence[Sentence], found: Sequence[Sentence], *, coarse: bool = False) -> Evaluation:
    confusion: Counter[tuple[str, str]] = Counter()
    for pair in zip(expected, found, strict=True):
        wanted, given = (
            {(m.start, m.end): m.label for m in sentence.relabelled(COARSE_CLASSES if coarse else {}).mentions}
            for sentence in pair
        )
        confusion.update((wanted.get(span, NOTHING), given.get(span, NOTHING)) for span in wanted | given)
    return Evaluation(confusion)


def tag_sentences(tagger: Tagger, sentences: Sequence[tuple[str, ...]]) -> list[Sentence]:
    return [Sentence(words, tuple(found)) for words, found in zip(sentences, tagger.tag(sentences), strict=True)]


def folds(sentences: Sequence[Sentence], count: int) -> Iterator[tuple[list[Sentence], list[Sentence]]]:
    """Training and test sentences for each fold: shuffled, and stratified by each sentence's rarest class."""
    frequency = Counter(mention.label for sentence in sentences for mention in sentence.mentions)
    ordered = Random(0).sample(sentences, len(sentences))
    ordered.sort(key=lambda sentence: min(((frequency[m.label], m.label) for m in sentence.mentions), default=(0, "")))
    for fold in range(count):
        yield [sentence for at, sentence in enumerate(ordered) if at % count != fold], ordered[fold::count]
