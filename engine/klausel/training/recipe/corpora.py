"""Reads the public corpora, and brings their classes in line with LER's."""

import json
import re
from functools import cached_property
from pathlib import Path

from klausel.entities.names.labels import CLASSES_OF_TYPE, Mention
from klausel.entities.names.pieces import WORD
from klausel.entities.tokens import split_sentences
from klausel.training.conll import UNKNOWN, Sentence, parse_sentences
from klausel.training.recipe.cuad import Cuad

_OPEN_CLASSES: dict[str, str | None] = {
    "LOC": "|".join(CLASSES_OF_TYPE["LOC"]),
    "ORG": "ORG|UN|INN|GRT",
    # GermEval counts laws, works and awards as OTH.
    "OTH": "OTH|GS|VO|EUN|VT|LIT",
    # English MISC is mostly nationalities, which are no names here.
    "MISC": "O|OTH",
    **{kind + ending: None for kind in ("PER", "ORG", "LOC", "OTH") for ending in ("deriv", "part")},
}
_NO_NAME = re.compile(
    r"(?i)borrower|lender|bank|.* agent|erisa|commonwealth|.*(dollar|euro|franken|mark|pfund|cent|yen)s?|eur|usd|chf|dm"
    r"|[$€£]|deutsch|latein|\w+isch(en?)?"
)
_MAY_HOLD_NAME = re.compile(
    r"[<>§]|Artikel|[Gg]esetz(?!l)|[Vv]erordnung|[a-z]sordnung|prozessordnung|Richtlinie|Buch|Bund|Deutsch|Europ|Union|Berlin"
    r"|[A-Z]\w*[A-Z]|weggefallen|Übereinkommen|Abkommen|Schweiz|[a-z]ordnung"
)


class Corpora:
    """A folder that holds ler, germeval, wikigold, fin, cuad and statutes, as docs/training.md describes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str) -> list[Sentence]:
        return parse_sentences((self.folder / name).read_text("utf-8"))

    @cached_property
    def ler(self) -> list[Sentence]:
        return self.read("ler/train.conll")

    @cached_property
    def germeval(self) -> list[Sentence]:
        """Its development split is left for measuring."""
        return [_aligned(sentence) for part in ("train", "test") for sentence in self.read(f"germeval/{part}.conll")]

    @cached_property
    def wikigold(self) -> list[Sentence]:
        return [_aligned(sentence) for sentence in self.read("wikigold/wikigold.conll.txt")]

    @cached_property
    def fin(self) -> list[Sentence]:
        return [_with_laws_open(_aligned(sentence)) for part in "53" for sentence in self.read(f"fin/FIN{part}.txt")]

    @cached_property
    def cuad(self) -> Cuad:
        return Cuad(self.folder / "cuad")

    @cached_property
    def statute_sentences(self) -> list[str]:
        """Legal German that names nobody: role words and capitalised nouns in plenty."""
        lines = (self.folder / "statutes/bgb.jsonl").read_text("utf-8").splitlines()
        lines += (self.folder / "statutes/others.jsonl").read_text("utf-8").splitlines()
        paragraphs = [line for row in map(json.loads, lines) for line in (row["title"], *row["text"].split("\n"))]
        sentences = (text[span.start : span.end] for text in paragraphs for span in split_sentences(text, "de"))
        return [text for text in dict.fromkeys(sentences) if 5 < len(text) < 300 and not _MAY_HOLD_NAME.search(text)]

    @cached_property
    def statutes(self) -> list[Sentence]:
        return [Sentence(tuple(WORD.findall(text))) for text in self.statute_sentences]

    @cached_property
    def laws(self) -> list[tuple[str, str]]:
        """The abbreviation and title of each federal law."""
        rows = (self.folder / "statutes/law-abbreviations.tsv").read_text("utf-8").splitlines()[1:]
        return [(row.split("\t")[0], row.split("\t")[-1]) for row in rows]

    @property
    def law_codes(self) -> dict[str, list[str]]:
        """Gazetteers of the abbreviations of acts and of ordinances."""
        codes = [(code, "erordnung" in title) for code, title in self.laws if " " not in code]
        return {
            "law": [code for code, is_ordinance in codes if not is_ordinance],
            "ordinance": [code for code, is_ordinance in codes if is_ordinance],
        }


def mention_text(sentence: Sentence, mention: Mention) -> str:
    return " ".join(sentence.words[mention.start : mention.end])


def _aligned(sentence: Sentence) -> Sentence:
    """Without role words, currencies and languages, and with each coarse class open to its fine ones."""
    names = tuple(mention for mention in sentence.mentions if not _NO_NAME.fullmatch(mention_text(sentence, mention)))
    return Sentence(sentence.words, names).relabelled(_OPEN_CLASSES)


def _with_laws_open(sentence: Sentence) -> Sentence:
    """The loan agreements leave laws unmarked, which must not teach that they are none."""
    tags = sentence.tags
    if not {"Act", "ACT", "Code", "CODE", "ERISA", "Regulation", "U.S.C"} & set(sentence.words):
        return sentence
    unmarked = (
        at for at, word in enumerate(sentence.words) if tags[at] == "O" and (word == "of" or not word.islower())
    )
    return Sentence(sentence.words, (*sentence.mentions, *(Mention(at, at + 1, UNKNOWN) for at in unmarked)))
