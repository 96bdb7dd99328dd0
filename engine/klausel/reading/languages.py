"""German or English, for each paragraph and for the whole."""

import re
import tomllib
from collections import Counter
from dataclasses import replace
from functools import cache

from klausel.document import Document, Paragraph
from klausel.messages import Language
from klausel.reading.assembly import Block, Run, assemble
from klausel_resources import ROOT

_WORD = re.compile(r"\w+")
_SAMPLE = 400
"""The characters of a paragraph that are looked at."""
_SURE = 3
"""The lead in cue words that a name such as "Bank of Scotland" does not reach."""


@cache
def _votes() -> dict[str, int]:
    cues = tomllib.loads((ROOT / "cues" / "languages.toml").read_text("utf-8"))
    return {word: vote for language, vote in (("de", 1), ("en", -1)) for word in cues[language].split()}


def with_languages(document: Document) -> Document:
    """The whole is German if a third of it is, so that a bilingual contract counts as German."""
    leanings = [(paragraph, _leaning(document.text, paragraph)) for paragraph in document.paragraphs]
    votes = [leaning for _, leaning in leanings]
    german = sum(paragraph.end - paragraph.start for paragraph, leaning in leanings if leaning > 0)
    english = sum(paragraph.end - paragraph.start for paragraph, leaning in leanings if leaning < 0)
    main: Language = "de" if 2 * german >= english else "en"
    bilingual = 5 * min(german, english) > max(german, english) and max(votes) >= _SURE and min(votes) <= -_SURE
    columns: Counter[tuple[int, int] | None] = Counter()
    for paragraph, leaning in leanings:
        if paragraph.cell:
            columns[_column(paragraph)] += leaning
    paragraphs: list[Paragraph] = []
    for paragraph, leaning in leanings:
        if bilingual and abs(leaning) < _SURE <= abs(columns[_column(paragraph)]):
            leaning = columns[_column(paragraph)]
        language = paragraphs[-1].language if bilingual and paragraphs else main
        if abs(leaning) >= (1 if bilingual else _SURE):
            language = "de" if leaning > 0 else "en"
        paragraphs.append(paragraph if paragraph.language == language else replace(paragraph, language=language))
    return replace(document, language=main, paragraphs=tuple(paragraphs))


def languages_of(*texts: str) -> list[Language]:
    """One for each line of text; they differ only on clear evidence."""
    document = with_languages(assemble([Block([Run(text)]) for text in texts], "text"))
    return [paragraph.language for paragraph in document.paragraphs]


def _leaning(text: str, paragraph: Paragraph) -> int:
    """Above 0 for German, below for English."""
    votes = _votes()
    sample = text[paragraph.start : min(paragraph.end, paragraph.start + _SAMPLE)].lower()
    return sum(votes.get(word, 0) for word in _WORD.findall(sample))


def _column(paragraph: Paragraph) -> tuple[int, int] | None:
    return (paragraph.cell.table, paragraph.cell.column) if paragraph.cell else None
