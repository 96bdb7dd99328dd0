"""What is searched, and what is searched for."""

from dataclasses import dataclass
from typing import Literal

from klausel.messages import Language

Kind = Literal["guide", "statute", "book"]
Method = Literal[
    "default",
    "tfidf",
    "tfidf-stopwords",
    "tfidf-stems",
    "tfidf-nouns",
    "tfidf-sentences",
    "word2vec",
    "word2vec-stopwords",
    "word2vec-stems",
    "word2vec-nouns",
    "word2vec-sentences",
]
"""How passages are ranked. All but the default are those of Landthaler et al. (2018)."""


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    heading: str = ""
    """The headings of the clause that the text stands in."""
    contract_type: str | None = None
    language: Language | None = None
    """Told from the words if not given."""
    norms: tuple[str, ...] | None = None
    """The sections ("BGB 551") and file numbers that the text cites. Read from the text if not given."""


@dataclass(frozen=True, slots=True)
class Chapter:
    """An article of the guide, a section of a statute or a chapter of a book."""

    id: str
    title: str
    text: str
    """One line per paragraph."""
    kind: Kind
    source: str
    """The guide or law with its date, or the book with its page."""
    citation: str
    """What to put beside a quotation."""
    norms: tuple[str, ...] = ()
    """The sections that it treats, as in "BGB 551", the main one first."""
    path: tuple[str, ...] = ()
    """The headings above it, the outermost first."""
    decisions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Source:
    """A book or a law."""

    name: str
    """A law's abbreviation or a book's file name. A library holds one source of each name."""
    title: str
    kind: Kind
    date: str
    """The day of a law's version, in ISO 8601; empty for a book."""
    language: Language
    chapters: tuple[Chapter, ...]
