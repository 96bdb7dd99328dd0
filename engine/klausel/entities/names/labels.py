"""The classes that the shipped models tell apart, and IOB2 tags."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from klausel.report import EntityType

CLASSES_OF_TYPE: dict[EntityType, tuple[str, ...]] = {
    "PER": ("PER", "RR", "AN"),
    "LOC": ("LD", "ST", "STR", "LDS"),
    "ORG": ("ORG", "UN", "INN", "GRT", "MRK"),
    "REF": ("GS", "VO", "EUN", "VS", "VT", "RS", "LIT"),
    "OTH": ("OTH",),
}
"""The 19 classes of the German LER corpus, and one for products and events."""

ENGLISH_CLASSES = {
    "PERSON": ("PER", "RR", "AN"),
    "LOCATION": ("LD", "ST", "STR", "LDS"),
    "BUSINESS": ("UN", "ORG"),
    "GOVERNMENT": ("INN",),
    "COURT": ("GRT",),
    "LEGISLATION/ACT": ("GS", "VO", "EUN", "VS"),
    "MISCELLANEOUS": ("OTH", "MRK", "VT", "RS", "LIT"),
}
"""The classes of the English E-NER corpus, with the German ones that each stands for."""

ENGLISH_CLASS = {german: english for english, classes in ENGLISH_CLASSES.items() for german in classes}
TYPE_OF_CLASS: dict[str, EntityType] = {label: kind for kind, labels in CLASSES_OF_TYPE.items() for label in labels}


@dataclass(frozen=True, slots=True)
class Mention:
    """A run of words, the last one excluded."""

    start: int
    end: int
    label: str
    confidence: float = 1.0


def read_tags(tags: Sequence[str], probabilities: Sequence[float] = ()) -> list[Mention]:
    """The mentions in IOB1 or IOB2 tags. A mention is as sure as its least sure word."""
    starts: list[int] = []
    ends: list[int] = []
    for index, tag in enumerate(tags):
        if tag.startswith("I-") and index and tags[index - 1][2:] == tag[2:]:
            ends[-1] = index + 1
        elif tag != "O":
            starts.append(index)
            ends.append(index + 1)
    return [
        Mention(start, end, tags[start][2:], min(probabilities[start:end], default=1.0))
        for start, end in zip(starts, ends, strict=True)
    ]


def write_tags(mentions: Iterable[Mention], length: int) -> list[str]:
    tags = ["O"] * length
    for mention in mentions:
        inside = [f"I-{mention.label}"] * (mention.end - mention.start - 1)
        tags[mention.start : mention.end] = [f"B-{mention.label}", *inside]
    return tags
