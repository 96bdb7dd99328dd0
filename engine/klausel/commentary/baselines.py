"""The rankings of Landthaler et al. (2018), "Semantic Text Matching of Contract Clauses and Legal Comments in
Tenancy Law": cosines between TF-IDF vectors or sums of word vectors, after one of five preparations."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import Stemmer

from klausel.commentary.excerpts import sentences
from klausel.commentary.postings import Floats, Postings
from klausel.commentary.sources import Chapter, Method, Query
from klausel.commentary.terms import listed, term
from klausel.messages import KlauselError, Language

_TOKEN = re.compile(r"[^\W\d_]+|§")
_DIMENSIONS = 300
_EPOCHS = 100

Texts = Sequence[list[str]]
Cosines = Callable[[Texts], Floats]


class PaperRanker:
    """Sees only the query's text. By sentence, a chapter ranks as its best sentence does."""

    def __init__(self, method: Method, chapters: Sequence[Chapter], language: Language) -> None:
        self.chapters = chapters
        self._language = language
        self._stop_words = listed("stop_words", language)
        self._stemmer = Stemmer.Stemmer(language)
        model, _, self._preparation = method.partition("-")
        texts = [f"{chapter.title}\n{chapter.text}" for chapter in chapters]
        parts = [sentences(text, language) if self._preparation == "sentences" else [text] for text in texts]
        self._first_parts = np.cumsum([0, *map(len, parts)])[:-1]
        prepared = [self.prepare(part) for own in parts for part in own]
        if model == "tfidf":
            self._cosines = _tf_idf(prepared)
        else:
            # As in the paper, stop words and other parts of speech stay in the text that the vectors learn from.
            stems = self._preparation == "stems"
            self._cosines = _word2vec(prepared, prepared if stems else [_tokens(text) for text in texts])

    def scores(self, queries: Sequence[Query]) -> Floats:
        cosines = self._cosines([self.prepare(query.text) for query in queries])
        return np.maximum.reduceat(cosines, self._first_parts, axis=1)

    def prepare(self, text: str) -> list[str]:
        if self._preparation in ("", "sentences"):
            return _tokens(text)
        if self._preparation == "nouns" and self._language == "de":
            # German capitalises its nouns, which stands in for the paper's tagger.
            text = " ".join(word for word in _TOKEN.findall(text) if word[0].isupper())
        words = [word for word in _tokens(text) if word not in self._stop_words]
        return self._stemmer.stemWords(words) if self._preparation == "stems" else words


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def _tf_idf(texts: Texts) -> Cosines:
    def count(texts: Texts) -> Postings:
        return Postings.count([*map(term, words)] for words in texts)

    counts = count(texts)

    def vectors(own: Postings) -> Postings:
        return own.with_weights(own.weights * counts.rarity(own.terms)).normalised()

    index = vectors(counts)
    return lambda queries: index.match(vectors(count(queries)))


def _word2vec(texts: Texts, training: Texts) -> Cosines:
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise KlauselError(
            "The word2vec methods need gensim. Install it with: pip install gensim",
            "Die word2vec-Verfahren benötigen gensim. Installieren Sie es mit: pip install gensim",
        ) from error
    # Several workers would give other vectors on each run.
    model = Word2Vec(vector_size=_DIMENSIONS, epochs=_EPOCHS, workers=1, seed=1)
    model.build_vocab(training)
    if len(model.wv):
        model.train(training, total_examples=model.corpus_count, epochs=model.epochs)

    def vectors(texts: Texts) -> Floats:
        known = ([model.wv.key_to_index[word] for word in words if word in model.wv] for words in texts)
        sums = np.array([model.wv.vectors[places].sum(axis=0) for places in known], np.float32)
        sums /= np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-9)
        return sums

    index = vectors(texts)
    return lambda queries: vectors(queries) @ index.T
