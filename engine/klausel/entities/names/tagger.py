"""Opens a model file, whichever kind of recogniser it holds."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from klausel.entities.names.archive import ModelError, read_parts
from klausel.entities.names.labels import Mention
from klausel.messages import Language
from klausel_resources import ROOT


class Tagger(Protocol):
    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[Mention]]:
        """The mentions in each sentence. A sentence's result does not depend on the others."""


def load_tagger(path: Path, threads: int = 0) -> Tagger:
    parts = read_parts(path)
    if {"network.onnx", "tokenizer.json", "tags.json"} <= parts.keys():
        from klausel.entities.names.neural import NeuralTagger

        return NeuralTagger(parts, threads)
    if {"weights.crfsuite", "lexicon.json"} <= parts.keys():
        from klausel.entities.names.crf import CrfTagger

        return CrfTagger(parts)
    raise ModelError


def shipped_model(recogniser: str, language: Language) -> Path:
    """One network serves both languages; each has a CRF of its own."""
    return ROOT / "weights" / (f"crf-{language}.model" if recogniser == "crf" else "neural.model")


shared_tagger = cache(load_tagger)
