import re
from itertools import islice
from random import Random

import pytest

from klausel.entities.names.labels import TYPE_OF_CLASS
from klausel.training.name_lists import name_lists
from klausel.training.recipe.generator import generate
from klausel.training.recipe.grammar import Grammar, load_rules

FROM_CORPORA = "last sentence noun act ordinance act_code firm with_party with_product with_place"
POOLS = {f"real_{name}": ["Muster"] for name in FROM_CORPORA.split()}
LANGUAGES = pytest.mark.parametrize("language", ["de", "en"])


def test_the_notation():
    rules = {"start": ["{upper:{a|a}} <PER {=name} {=name}> ¦ {end}"], "name": ["Ida", "Ole"], "end": ["{x{y|y}|xy}"]}
    grammar = Grammar(rules, Random(0))
    assert {tuple(grammar.generate("start")) for _ in range(30)} == {
        (("A ", None), (f"{name} {name}", "PER"), (" | xy", None)) for name in ("Ida", "Ole")
    }


@LANGUAGES
def test_every_rule_that_is_named_exists(language):
    rules = load_rules(language)
    named = {name for choices in rules.values() for choice in choices for name in re.findall(r"\{=?(\w+)\}", choice)}
    assert named - {*rules, *name_lists(language), *POOLS} == set()


@LANGUAGES
def test_passages_are_varied_and_well_marked(language):
    sentences = list(islice(generate(language, "neural", POOLS, Random(0)), 3000))
    labels = {mention.label for sentence in sentences for mention in sentence.mentions}
    assert {"PER", "UN", "STR", "ST", "LD", "GRT", "INN", "GS", "OTH"} <= labels <= set(TYPE_OF_CLASS)
    assert len(set(sentences)) > 2300
    assert sum(not sentence.mentions for sentence in sentences) > 150
    assert not {word for sentence in sentences for word in sentence.words} & set("{}<>")
    openings = {sentence.words[mention.start] for sentence in sentences for mention in sentence.mentions}
    assert not openings & {"Herr", "Herrn", "Frau", "the", "Mr", "¶", "|", "„", ","}
    assert sentences[:50] == list(islice(generate(language, "neural", POOLS, Random(0)), 50))
