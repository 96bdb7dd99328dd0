"""CoNLL files: one word a line with its tag in the last column, and a blank line between sentences."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from charset_normalizer import from_bytes

from klausel.entities.names.labels import Mention, read_tags, write_tags
from klausel.messages import KlauselError

UNKNOWN = "?"
"""The label of words that may or may not be a name."""
_TAG = re.compile(r"O|[BI]-\S+")


@dataclass(frozen=True, slots=True)
class Sentence:
    words: tuple[str, ...]
    mentions: tuple[Mention, ...] = ()

    @property
    def tags(self) -> list[str]:
        return write_tags(self.mentions, len(self.words))

    def relabelled(self, labels: Mapping[str, str | None]) -> "Sentence":
        """With classes renamed. A class that maps to None is dropped; one that is not listed stays."""
        renamed = ((mention, labels.get(mention.label, mention.label)) for mention in self.mentions)
        return Sentence(self.words, tuple(replace(mention, label=label) for mention, label in renamed if label))


def read_text(path: Path) -> str:
    match = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if match is None or "\0" in str(match):
        raise KlauselError(
            "This is not a text file. Save the words as UTF-8 text, one on each line.",
            "Dies ist keine Textdatei. Speichern Sie die Wörter als UTF-8-Text, eines je Zeile.",
        )
    return str(match)


def parse_words(text: str) -> list[tuple[str, ...]]:
    """The first column alone, so that a file with or without tags will do."""
    return [tuple(columns[0] for _, columns in rows) for rows in _blocks(text)]


def parse_sentences(text: str) -> list[Sentence]:
    sentences = []
    for rows in _blocks(text):
        for number, columns in rows:
            if len(columns) < 2 or not _TAG.fullmatch(columns[-1]):
                raise KlauselError(
                    f"Line {number} does not end in a tag. Write the word, a space or tab, and O, B-CLASS or I-CLASS.",
                    f"Zeile {number} endet ohne Tag. Schreiben Sie das Wort, ein Leerzeichen oder einen Tabulator "
                    "und dann O, B-KLASSE oder I-KLASSE.",
                )
        if rows[0][1][0] != "-DOCSTART-":
            mentions = read_tags([columns[-1] for _, columns in rows])
            sentences.append(Sentence(tuple(columns[0] for _, columns in rows), tuple(mentions)))
    return sentences


def format_sentences(sentences: Iterable[Sentence]) -> str:
    return "".join(
        "".join(f"{word}\t{tag}\n" for word, tag in zip(sentence.words, sentence.tags, strict=True)) + "\n"
        for sentence in sentences
    )


def _blocks(text: str) -> Iterator[list[tuple[int, list[str]]]]:
    rows = enumerate((line.split() for line in text.split("\n")), 1)
    return (list(block) for filled, block in groupby(rows, key=lambda row: bool(row[1])) if filled)
