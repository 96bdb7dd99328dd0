"""Words and sentences of one paragraph, mindful of legal abbreviations."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from klausel.document import Span
from klausel.entities.cues import words
from klausel.messages import Language

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

_STOP = re.compile(r"[.!?][\"'“”«»’)\]]{0,3}\s+(?=[\"'„“«»‘(\[]?([A-ZÄÖÜ§]\w*))")
_LAST_WORD = re.compile(r"[\w.-]*$")
_OWN_NUMBER = re.compile(r"\s*(?:§+|Art\.|Artikel|Article|Section)?\s*(?:[\d.]+|[IVX]+\.|[A-Za-z]\.)")
_INITIALS_OR_ORDINAL = re.compile(r"(?:[^\W\d]\.)+|.*[sS]tr\.|.*-Nr\.|\d{1,3}\.|\d\d?\.\d\d?\.|[IVX]+\.")
_LONGEST_WORD = 200


def tokenize(text: str, language: Language) -> list[Span]:
    """The tokens, without white space. The first call imports spaCy."""
    # spaCy's affix search is quadratic in the length of a word, so long rows of dots are cut up first.
    cut = re.sub(rf"(\S{{{_LONGEST_WORD}}})\S", r"\1 ", text)
    return [
        Span(token.idx, token.idx + len(token)) for token in _pipeline(language).tokenizer(cut) if not token.is_space
    ]


def split_sentences(text: str, language: Language) -> list[Span]:
    """The sentences, without the white space between them. Needs no spaCy, so any stage can afford it."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    sentences = []
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, start, stop, language):
            sentences.append(Span(start, stop.start() + len(stop[0].rstrip())))
            start = stop.end()
    return [*sentences, Span(start, end)] if start < end else sentences


def _ends_sentence(text: str, start: int, stop: re.Match[str], language: Language) -> bool:
    end = stop.start() + 1
    if stop[0][0] != ".":
        return True
    if end - start < 20 and _OWN_NUMBER.fullmatch(text, start, end):
        return False
    last = _LAST_WORD.search(text, max(start, end - 30), end)
    word = last[0] if last else ""
    opens = stop[1] in _listed("openers")
    if word in _listed("closing"):
        return opens
    if word in _listed(language) or word.lower() in _listed(language):
        return False
    if language == "en" and word[0].isdigit():
        return True
    # "am 3. Werktag" and "K. Lenz" go on; "gilt § 5. Der" and "Anlage B. Die" do not.
    return opens or not _INITIALS_OR_ORDINAL.fullmatch(word)


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(words("abbreviations", key))


@cache
def _pipeline(language: Language) -> Pipeline:
    import spacy
    from spacy.util import compile_suffix_regex

    nlp = spacy.blank(language)
    tokenizer: Any = nlp.tokenizer
    # A year is no ordinal: its full stop is a token of its own.
    tokenizer.suffix_search = compile_suffix_regex([*(nlp.Defaults.suffixes or ()), r"(?<=\d{4})\."]).search
    spellings = sorted(_listed(language) | {word[0].upper() + word[1:] for word in _listed(language)})
    tokenizer.rules = {**tokenizer.rules, **{word: [{"ORTH": word}] for word in spellings}}
    return nlp
