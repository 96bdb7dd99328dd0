"""Builds what the CRF looks up: gazetteers from packages, and similar words from vectors trained on the spot."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal
from zlib import crc32

import numpy as np

from klausel.entities.names.features import Lexicon, plain_form
from klausel.entities.names.pieces import WORD
from klausel.messages import Language
from klausel.training.conll import Sentence

FeatureSet = Literal["F", "FG", "FGL"]
_SIMILAR_WORDS = 4
_FREQUENT_WORDS = 4000


def build_lexicon(
    feature_set: FeatureSet,
    language: Language,
    sentences: Sequence[Sentence],
    lists: Mapping[str, Iterable[str]],
) -> Lexicon:
    """The sentences' tags are not used. `lists` are further gazetteers, each under its name."""
    return Lexicon(
        _gazetteers({**(_package_lists(language) if "G" in feature_set else {}), **lists}),
        _similar_words(sentences) if "L" in feature_set else {},
    )


def _package_lists(language: Language) -> dict[str, Iterable[str]]:
    from cleanco.termdata import terms_by_type

    from klausel.training.name_lists import name_lists

    names = name_lists(language)
    return {
        "first": [*names["native_first"], *names["foreign_first"]],
        "last": [*names["native_last"], *names["foreign_last"]],
        "city": [*names["listed_town"], *names["world_city"]],
        "country": [*names["listed_country"], *names["us_state"]],
        "form": [form for forms in terms_by_type.values() for form in forms],
    }


def _gazetteers(lists: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """A word that is a whole name counts for more than a part of one, so the two are listed apart."""
    holders: defaultdict[str, set[str]] = defaultdict(set)
    for list_name, names in lists.items():
        for name in names:
            if " " not in name:
                holders[plain_form(name)].add(list_name)
            else:
                for word in filter(str.istitle, WORD.findall(name)):
                    holders[plain_form(word)].add(f"{list_name}-part")
    return {word: sorted(found) for word, found in holders.items()}


def _similar_words(sentences: Sequence[Sentence]) -> dict[str, list[str]]:
    """Neighbours are taken from the frequent words, since only those get weights that can be trusted."""
    from gensim.models import Word2Vec

    texts = [[plain_form(word) for word in sentence.words] for sentence in sentences]
    model = Word2Vec(min_count=2, window=2, sg=1, vector_size=64, workers=1, hashfxn=lambda text: crc32(text.encode()))
    model.build_vocab(texts)
    if len(model.wv) <= _SIMILAR_WORDS:
        return {}
    model.train(texts, total_examples=len(texts), epochs=5)
    words, vectors = model.wv.index_to_key, model.wv.get_normed_vectors()
    nearest = (np.argsort(-(vectors[:_FREQUENT_WORDS] @ vector))[:_SIMILAR_WORDS] for vector in vectors)
    return {word: [words[index] for index in indices] for word, indices in zip(words, nearest, strict=True)}
