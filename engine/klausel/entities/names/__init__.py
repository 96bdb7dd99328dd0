"""Finds names with a learned model: people, organisations, places, products and laws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from klausel.document import Document, Paragraph
from klausel.entities.names.labels import ENGLISH_CLASS, TYPE_OF_CLASS, Mention
from klausel.entities.names.passages import CELL_BREAK, passages, separator
from klausel.entities.names.tagger import shared_tagger, shipped_model
from klausel.entities.options import EntityOptions
from klausel.messages import Language
from klausel.report import Entity

_LEAST_FOR_ONE_WORD = 0.6
"""Below this confidence, a single capitalised word is likelier a noun than a name."""


@dataclass(frozen=True, slots=True)
class _Words:
    texts: tuple[str, ...]
    starts: list[int | None]
    """Where each word stands in the document; None for a tab or the gap between two paragraphs."""


def find_names(document: Document, options: EntityOptions) -> list[Entity]:
    """The names that the chosen model finds, in reading order and without overlaps."""
    if options.recogniser == "rules":
        return []
    recogniser = options.recogniser
    blocks = list(passages(document))
    found: list[Entity] = []
    for language in sorted({block[0].language for block in blocks}):
        tagger = shared_tagger(shipped_model(recogniser, language), options.threads)
        texts = [_words(document, block, recogniser) for block in blocks if block[0].language == language]
        distinct = list(dict.fromkeys(words.texts for words in texts))
        mentions = dict(zip(distinct, tagger.tag(distinct), strict=True))
        for words in texts:
            for mention in mentions[words.texts]:
                found += _entities(document, words, mention, language, recogniser)
    return sorted(found, key=lambda entity: entity.start)


def _words(document: Document, block: Sequence[Paragraph], recogniser: str) -> _Words:
    texts: list[str] = []
    starts: list[int | None] = []
    for index, paragraph in enumerate(block):
        if index:
            texts.append(separator(block[index - 1], paragraph))
            starts.append(None)
        text, done = document.text[paragraph.start : paragraph.end], 0
        for start, end in split_words(text, paragraph.language, recogniser):
            if "\t" in text[done:start]:
                texts.append(CELL_BREAK)
                starts.append(None)
            done = end
            texts.append(text[start:end])
            starts.append(paragraph.start + start)
    return _Words(tuple(texts), starts)


def split_words(text: str, language: Language, recogniser: str) -> list[tuple[int, int]]:
    """The CRF reads spaCy's tokens. The network has sub-words of its own, and so starts without spaCy."""
    if recogniser == "crf":
        from klausel.entities.tokens import tokenize

        return [(span.start, span.end) for span in tokenize(text, language) if text[span.start : span.end].strip()]
    from klausel.entities.names.pieces import WORD

    return [match.span() for match in WORD.finditer(text)]


def _entities(
    document: Document, words: _Words, mention: Mention, language: Language, recogniser: str
) -> Iterator[Entity]:
    """One entity for each line or cell that the mention touches."""
    if mention.end - mention.start == 1 and mention.confidence < _LEAST_FOR_ONE_WORD:
        return
    label = mention.label
    # In a contract a brand names a product, where a court decision means its owner.
    kind = "OTH" if label == "MRK" else TYPE_OF_CLASS[label]
    subtype = ENGLISH_CLASS[label] if language == "en" else None if label == "OTH" else label
    for is_gap, run in groupby(range(mention.start, mention.end), key=lambda at: words.starts[at] is None):
        if is_gap:
            continue
        inside = list(run)
        start = words.starts[inside[0]] or 0
        end = (words.starts[inside[-1]] or 0) + len(words.texts[inside[-1]])
        text = document.text[start:end]
        # Court decisions shorten names to a letter; in a contract, a letter numbers something.
        if sum(map(str.isalpha, text)) > 1:
            yield Entity(start, end, text, kind, subtype, None, recogniser, round(mention.confidence, 2))
