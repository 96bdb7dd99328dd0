"""Tags words with a linear-chain CRF."""

import json
from collections.abc import Mapping, Sequence

import pycrfsuite

from klausel.entities.names.features import Features, Lexicon
from klausel.entities.names.labels import Mention, read_tags


class CrfTagger:
    def __init__(self, parts: Mapping[str, bytes]) -> None:
        # CRFsuite reads from these bytes for as long as it lives, without holding a reference.
        self._weights = parts["weights.crfsuite"]
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._weights)
        self._features = Features(Lexicon(**json.loads(parts["lexicon.json"])))

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[Mention]]:
        return [self._tag(words) for words in sentences]

    def _tag(self, words: Sequence[str]) -> list[Mention]:
        tags = self._tagger.tag(self._features(words))
        return read_tags(tags, [1.0 if tag == "O" else self._tagger.marginal(tag, at) for at, tag in enumerate(tags)])
