"""Dictionary, HMM, CRF and BERT on E-NER, beside Table 3 of Au, Lampos and Cox (2022).

    python tests/benchmarks/entities_au.py CORPORA [dictionary hmm crf small bert]

G is general English, L is E-NER. WikiGold stands in for CoNLL-2003, which is not free and far larger. The paper
uses five folds and four classes; this uses one split, and adds the seven classes. `small` is the shipped network's
architecture, trained anew. No model is kept, as E-NER's licence forbids commercial use.
"""

import argparse
from collections import Counter, defaultdict
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from klausel.entities.names.labels import Mention, read_tags
from klausel.training.conll import Sentence
from klausel.training.evaluation import COARSE_CLASSES, compare, folds
from klausel.training.methods import Method, train_and_tag
from klausel.training.recipe.corpora import Corpora

PAPER = {
    "dictionary": (0.596, 0.136, 0.491),
    "hmm": (0.622, 0.148, 0.401),
    "crf": (0.820, 0.216, 0.902),
    "bert": (0.905, 0.611, 0.961),
}


def dictionary(training, test):
    """The longest phrase that was a name in training, with its most frequent class."""
    classes = defaultdict(Counter)
    for sentence in training:
        for mention in sentence.mentions:
            classes[sentence.words[mention.start : mention.end]][mention.label] += 1
    longest = max(map(len, classes))

    def mentions(words):
        start = 0
        while start < len(words):
            ends = range(min(start + longest, len(words)), start, -1)
            end = next((end for end in ends if words[start:end] in classes), None)
            if end:
                yield Mention(start, end, classes[words[start:end]].most_common(1)[0][0])
            start = end or start + 1

    return [Sentence(sentence.words, tuple(mentions(sentence.words))) for sentence in test]


def hmm(training, test):
    """Tags are the states and words the observations. An unknown word is judged like the words seen once."""
    tags = ["O", *sorted({tag for sentence in training for tag in sentence.tags} - {"O"})]
    transitions = np.full((len(tags), len(tags)), 1e-3)
    emissions = defaultdict(lambda: np.zeros(len(tags)))
    for sentence in training:
        states = [tags.index(tag) for tag in sentence.tags]
        for before, after in pairwise([0, *states]):
            transitions[before, after] += 1
        for word, state in zip(sentence.words, states, strict=True):
            emissions[word][state] += 1
    totals = sum(emissions.values())
    unknown = sum(counts for counts in emissions.values() if counts.sum() == 1)
    transitions = np.log(transitions / transitions.sum(axis=1, keepdims=True))

    def viterbi(words):
        best, pointers = np.where(np.arange(len(tags)) == 0, 0, -np.inf), []
        for word in words:
            steps = best[:, None] + transitions
            pointers.append(steps.argmax(axis=0))
            best = steps.max(axis=0) + np.log(emissions.get(word, unknown) / totals + 1e-9)
        path = [best.argmax()]
        for pointer in pointers[:0:-1]:
            path.append(pointer[path[-1]])
        return [tags[state] for state in reversed(path)]

    return [Sentence(sentence.words, tuple(read_tags(viterbi(sentence.words)))) for sentence in test]


SYSTEMS = {
    "dictionary": dictionary,
    "hmm": hmm,
    "crf": partial(train_and_tag, method=Method("crf", "en", "FGL")),
    "small": partial(train_and_tag, method=Method("neural", "en", epochs=6, rate=4e-4)),
    "bert": partial(train_and_tag, method=Method("neural", base="google-bert/bert-base-cased", layers=12, rate=5e-5)),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("systems", nargs="*", default=list(SYSTEMS))
    arguments = parser.parse_args()
    corpora = Corpora(arguments.corpora)
    general, general_test = next(folds(corpora.read("wikigold/wikigold.conll.txt"), 5))
    legal, legal_test = corpora.read("ener/train.conll"), corpora.read("ener/test.conll")
    print(f"{'':12}{'G to G':>9}{'G to L':>9}{'L to L':>9}{'7 classes':>11}   paper")
    for name in arguments.systems:
        by_general = SYSTEMS[name](general, general_test + legal_test)
        by_legal = SYSTEMS[name](legal, legal_test)
        results = [
            compare(general_test, by_general[: len(general_test)]),
            compare([s.relabelled(COARSE_CLASSES) for s in legal_test], by_general[len(general_test) :]),
            compare(legal_test, by_legal, coarse=True),
        ]
        ours = "".join(f"{result.score().f1:9.4f}" for result in results)
        print(f"{name:12}{ours}{compare(legal_test, by_legal).score().f1:11.4f}   {PAPER.get(name, '')}", flush=True)


if __name__ == "__main__":
    main()
