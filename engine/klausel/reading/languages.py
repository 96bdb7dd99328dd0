"""German or English, for each paragraph and for the whole."""

import re
import tomllib
from dataclasses import replace
from functools import cache

from klausel.document import Document
from klausel.messages import Language
from klausel_resources import ROOT

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 400
"""The characters of a paragraph that are looked at."""


@cache
def _votes() -> dict[str, int]:
    cues = tomllib.loads((ROOT / "cues" / "languages.toml").read_text("utf-8"))
    return {word: vote for language, vote in (("de", 1), ("en", -1)) for word in cues[language].split()}


def with_languages(document: Document) -> Document:
    """The language of the whole is German if a third of it is: a bilingual contract counts as German."""
    votes = _votes()
    leanings = [
        sum(
            votes.get(word, 0) for word in _WORD.findall(document.text[p.start : min(p.end, p.start + _SAMPLE)].lower())
        )
        for p in document.paragraphs
    ]
    lengths = [(p.end - p.start, leaning) for p, leaning in zip(document.paragraphs, leanings, strict=True)]
    german = sum(length for length, leaning in lengths if leaning > 0)
    english = sum(length for length, leaning in lengths if leaning < 0)
    main: Language = "de" if 2 * german >= english else "en"
    # In a contract of one language, a name such as "Bank of Scotland" must not turn its line.
    needed = 1 if 5 * min(german, english) > max(german, english) else 3
    paragraphs = []
    in_column: dict[int | None, Language] = {}
    for paragraph, leaning in zip(document.paragraphs, leanings, strict=True):
        column = paragraph.cell.column if paragraph.cell else None
        language = in_column.get(column, main) if needed == 1 else main
        if abs(leaning) >= needed:
            language = in_column[column] = "de" if leaning > 0 else "en"
        paragraphs.append(paragraph if paragraph.language == language else replace(paragraph, language=language))
    return replace(document, language=main, paragraphs=tuple(paragraphs))
