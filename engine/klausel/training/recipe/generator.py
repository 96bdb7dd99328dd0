"""Writes contract language whose names are known, as training data."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from klausel.entities.names import split_words
from klausel.entities.names.labels import Mention
from klausel.entities.options import Recogniser
from klausel.messages import Language
from klausel.training.conll import Sentence
from klausel.training.name_lists import name_lists
from klausel.training.recipe.grammar import Grammar, Stretch, load_rules

_SCANNED_SHARE = 0.07
_MISREAD_SHARE = 0.12
_MISREADINGS = (
    *(("ü", "u"), ("ä", "a"), ("ö", "o"), ("ü", "ue"), ("ß", "B"), ("ß", "ss"), ("Ü", "U"), ("é", "e"), ("§", "$")),
    *(("l", "I"), ("I", "l"), ("l", "1"), ("0", "O"), ("O", "0"), ("m", "rn"), ("rn", "m"), ("e", "c"), ("i", "í")),
)


def generate(
    language: Language, recogniser: Recogniser, pools: Mapping[str, Sequence[str]], random: Random
) -> Iterator[Sentence]:
    """Endless passages, split into the recogniser's words. `pools` adds the rules that come from corpora."""
    grammar = Grammar({**load_rules(language), **name_lists(language), **pools}, random)
    while True:
        sentence = _sentence(grammar.generate("passage"), language, recogniser)
        if random.random() < _SCANNED_SHARE:
            sentence = Sentence(tuple(_misread(word, random) for word in sentence.words), sentence.mentions)
        if sentence.words:
            yield sentence


def _sentence(stretches: Sequence[Stretch], language: Language, recogniser: Recogniser) -> Sentence:
    """Split as a whole, as a contract would be. A word belongs to the name that it starts in."""
    text = "".join(stretch for stretch, _ in stretches)
    spans = split_words(text, language, recogniser)
    mentions, start = [], 0
    for stretch, label in stretches:
        if label and (inside := [at for at, span in enumerate(spans) if start <= span[0] < start + len(stretch)]):
            mentions.append(Mention(inside[0], inside[-1] + 1, label))
        start += len(stretch)
    return Sentence(tuple(text[first:last] for first, last in spans), tuple(mentions))


def _misread(word: str, random: Random) -> str:
    possible = [pair for pair in _MISREADINGS if pair[0] in word]
    return word.replace(*random.choice(possible), 1) if possible and random.random() < _MISREAD_SHARE else word
