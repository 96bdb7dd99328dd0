"""CRF-F, -FG, -FGL, BiLSTM and BERT on LER, beside the figures of Leitner, Rehm and Moreno-Schneider (2019).

    python tests/benchmarks/entities_leitner.py CORPORA [CRF-F CRF-FG CRF-FGL BiLSTM BERT shipped-crf shipped-neural]

The paper uses ten folds; this uses the official test split, and its sentences that occur nowhere else. The coarse
figure merges the classes after tagging, where the paper trains anew. The CRFs are trained with passive-aggressive
updates in place of L-BFGS.
"""

import argparse
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from klausel.entities.names.tagger import load_tagger, shipped_model
from klausel.training.crf import train_crf
from klausel.training.evaluation import compare, tag_sentences
from klausel.training.lexicon import build_lexicon
from klausel.training.methods import Method, train_and_tag
from klausel.training.recipe.corpora import Corpora

PAPER = {
    "CRF-F": (0.9305, 0.9311),
    "CRF-FG": (0.9312, 0.9322),
    "CRF-FGL": (0.9323, 0.9322),
    "BiLSTM": (0.9546, 0.9579),
}


def crf(corpora, test, features):
    lexicon = build_lexicon(
        features, "de", corpora.ler + corpora.germeval, corpora.law_codes if "G" in features else {}
    )
    with TemporaryDirectory() as folder:
        train_crf(corpora.ler, lexicon, Path(folder, "crf.model"))
        return tag_sentences(load_tagger(Path(folder, "crf.model")), [sentence.words for sentence in test])


def bilstm(corpora, test):
    from entities_bilstm import train_and_tag_bilstm

    return train_and_tag_bilstm(corpora.ler, test, corpora.germeval + corpora.statutes)


def bert(corpora, test):
    method = Method("neural", base="distilbert/distilbert-base-german-cased", layers=6, epochs=3, rate=1e-4)
    return train_and_tag(corpora.ler, test, method)


def shipped(_corpora, test, recogniser):
    return tag_sentences(load_tagger(shipped_model(recogniser, "de")), [sentence.words for sentence in test])


SYSTEMS = {
    **{f"CRF-{features}": partial(crf, features=features) for features in ("F", "FG", "FGL")},
    "BiLSTM": bilstm,
    "BERT": bert,
    **{f"shipped-{recogniser}": partial(shipped, recogniser=recogniser) for recogniser in ("crf", "neural")},
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("systems", nargs="*", default=list(SYSTEMS))
    arguments = parser.parse_args()
    corpora = Corpora(arguments.corpora)
    test, unseen = corpora.read("ler/test.conll"), corpora.read("ler/test_unseen.conll")
    print(f"{'':16}{'fine':>8}{'coarse':>8}{'unseen':>8}   paper (fine, coarse)")
    for name in arguments.systems:
        found = SYSTEMS[name](corpora, test)
        by_words = {sentence.words: sentence for sentence in found}
        fine = compare(test, found)
        results = [fine, compare(test, found, coarse=True), compare(unseen, [by_words[s.words] for s in unseen])]
        print(f"{name:16}" + "".join(f"{result.score().f1:8.4f}" for result in results), " ", PAPER.get(name, ""))
        print("   ", *(f"{label} {fine.score(label).f1:.2f}" for label in fine.classes), flush=True)


if __name__ == "__main__":
    main()
