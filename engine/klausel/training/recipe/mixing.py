"""What each model reads, and in which proportions."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from klausel.entities.names.labels import Mention
from klausel.entities.options import Recogniser
from klausel.messages import Language
from klausel.training.conll import UNKNOWN, Sentence
from klausel.training.name_lists import name_lists
from klausel.training.recipe.corpora import Corpora, mention_text
from klausel.training.recipe.generator import generate
from klausel.training.recipe.pools import corpus_pools


def corpus_pass(corpora: Corpora, random: Random) -> list[Sentence]:
    """Every sentence that holds a name, and a fresh share of those that do not and so teach less."""
    return [
        *thinned(corpora.ler, 0.2, random),
        *thinned(corpora.germeval, 0.3, random),
        *thinned(corpora.wikigold, 0.5, random),
        *thinned(corpora.fin, 0.5, random),
        *thinned(corpora.cuad.sentences, 0.1, random),
        *thinned(corpora.statutes, 0.1, random),
    ]


def contract_pass(corpora: Corpora, random: Random) -> list[Sentence]:
    """The corpora again, with generated passages that are new in every pass."""
    return [
        *corpus_pass(corpora, random),
        *generated(corpora, "de", "neural", 30_000, random),
        *generated(corpora, "en", "neural", 8_000, random),
    ]


def crf_sentences(corpora: Corpora, language: Language, random: Random) -> list[Sentence]:
    if language == "de":
        general = random.sample(_settled(corpora.germeval, "de"), 6_000)
        return [*dict.fromkeys(corpora.ler), *general, *generated(corpora, "de", "crf", 16_000, random)]
    real = [*corpora.wikigold, *corpora.fin, *thinned(corpora.cuad.sentences, 0.2, random)]
    return [*_settled(real, "en"), *generated(corpora, "en", "crf", 10_000, random)]


def generated(
    corpora: Corpora, language: Language, recogniser: Recogniser, count: int, random: Random
) -> list[Sentence]:
    return list(islice(generate(language, recogniser, corpus_pools(corpora, language), random), count))


def thinned(sentences: list[Sentence], share: float, random: Random) -> list[Sentence]:
    return [
        sentence
        for sentence in dict.fromkeys(sentences)
        if any(mention.label != UNKNOWN for mention in sentence.mentions) or random.random() < share
    ]


def _settled(sentences: list[Sentence], language: Language) -> list[Sentence]:
    """A CRF cannot leave a class open: the lists choose one, and sentences with unknown words are left out."""
    lists = name_lists(language)
    countries, cities = {*lists["listed_country"], *lists["us_state"]}, {*lists["listed_town"], *lists["world_city"]}

    def chosen(sentence: Sentence) -> Iterator[Mention]:
        for mention in sentence.mentions:
            first, name = mention.label.split("|")[0], mention_text(sentence, mention)
            if first == "LD" and "|" in mention.label:
                first = "LD" if name in countries else "ST" if name in cities else "LDS"
            elif first == "ORG" and (language == "en" or name.endswith(("GmbH", "AG", "KG", "Bank"))):
                first = "UN"
            if first != "O":
                yield Mention(mention.start, mention.end, first)

    known = (sentence for sentence in sentences if all(mention.label != UNKNOWN for mention in sentence.mentions))
    return [Sentence(sentence.words, tuple(chosen(sentence))) for sentence in known]
