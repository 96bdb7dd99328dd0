"""Tags words with a linear-chain CRF."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pycrfsuite

from klausel.entities.names.features import Features, Lexicon
from klausel.entities.names.labels import Mention, read_tags

_SHARPNESS = 2


class CrfTagger:
    def __init__(self, parts: Mapping[str, bytes]) -> None:
        # CRFsuite reads from these bytes for as long as it lives, without holding a reference.
        self._weights = parts["weights.crfsuite"]
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._weights)
        self._knows_outside = "O" in self._tagger.labels()
        self._features = Features(Lexicon(**json.loads(parts["lexicon.json"])))

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[Mention]]:
        return [self._tag(words) for words in sentences]

    def _tag(self, words: Sequence[str]) -> list[Mention]:
        features = self._features(words)
        tags = self._tagger.tag(features)
        return [replace(mention, confidence=self._confidence(mention, features, tags)) for mention in read_tags(tags)]

    def _confidence(self, mention: Mention, features: list[list[str]], tags: list[str]) -> float:
        """How far the mention scores above no mention. Passive-aggressive training gives margins, not probabilities."""
        if not self._knows_outside:
            return 1.0
        start, end = max(mention.start - 1, 0), mention.end + 1
        without = [*tags[start : mention.start], *"O" * (mention.end - mention.start), *tags[mention.end : end]]
        self._tagger.set(features[start:end])
        found, rival = (self._tagger.probability(choice) for choice in (tags[start:end], without))
        return float(1 / (1 + (rival / found) ** _SHARPNESS)) if found > 0 else 0.5
