import sys
from types import SimpleNamespace

import numpy as np
import pytest

from klausel.commentary import Library, Query
from klausel.commentary.baselines import PaperRanker
from klausel.commentary.evaluation import Case, Figures, evaluate
from klausel.commentary.shelf import Shelf
from klausel.commentary.statutes import read_statute
from klausel.messages import KlauselError
from tests.commentary.samples import law_xml


def library(method):
    return Library(Shelf.of([read_statute(law_xml())]), method, shelf_only=True)


@pytest.mark.parametrize(
    ("method", "words"),
    [
        ("tfidf", ["laut", "§", "die", "mieten", "steigen"]),
        ("tfidf-stopwords", ["laut", "§", "mieten", "steigen"]),
        ("tfidf-stems", ["laut", "§", "miet", "steig"]),
        ("tfidf-nouns", ["mieten"]),
    ],
)
def test_preparations(method, words):
    assert PaperRanker(method, (), "de").prepare("laut § 5: Die Mieten steigen.") == words


def test_by_sentence_a_chapter_scores_as_its_best_sentence():
    query = Query("Zieht ein Bienenschwarm aus, wird er herrenlos.")
    [(chapter, score)] = library("tfidf-sentences").rank(query, 1)
    assert (chapter.id, score) == ("BGB 961", 1)
    assert library("tfidf").rank(query, 1)[0][1] < 1


def test_word2vec_compares_sums_of_word_vectors(monkeypatch):
    class Vectors(dict):
        key_to_index = property(lambda self: self)
        vectors = np.array([[1, 0], [0.8, 0.6], [0, 1]], np.float32)

    model = SimpleNamespace(wv=Vectors(bienenschwarm=0, imker=1, werktag=2), corpus_count=4, epochs=1)
    model.build_vocab = model.train = lambda *_, **__: None
    monkeypatch.setitem(sys.modules, "gensim.models", SimpleNamespace(Word2Vec=lambda **_: model))
    ranked = library("word2vec").rank(Query("Der Imker"), 5)
    assert [(chapter.id, score) for chapter, score in ranked] == [("BGB 961", 0.8), ("BGB 573c", 0.6)]


def test_word2vec_without_gensim(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(KlauselError, match="gensim"):
        library("word2vec").search(Query("Miete"))


def test_figures_count_what_is_not_listed_as_last():
    cases = [
        Case(Query("Bienenschwarm"), frozenset({"BGB 961", "BGB 551"})),
        Case(Query("Arbeitsverhältnis Frist Werktag"), frozenset({"BGB 573c"})),
        Case(Query("Gartenzwerg"), frozenset({"BGB 622"})),
    ]
    expected = Figures(first_rank=(1 + 2 + 4) / 3, rp_score=(1 + 4 + 2 + 4) / 4, hit_at_5=2 / 3, mrr=1.5 / 3)
    assert evaluate(library("tfidf"), cases) == expected
