import pytest

from klausel.commentary.terms import Analyser, find_words

VOCABULARY = ["kaution", "konto", "miete", "stellplatz", "kosten", "abrechnung", "betrieb"]


def terms(text, vocabulary=VOCABULARY):
    return set(Analyser("de", vocabulary).terms(find_words(text)))


@pytest.mark.parametrize(
    ("compound", "parts"),
    [
        ("Kautionskonto", "Kaution Konto"),
        ("Betriebskostenabrechnung", "Betrieb Kosten Abrechnung"),
        ("Wohnwagenstellplätze", "Stellplatz"),
    ],
)
def test_a_compound_holds_its_parts(compound, parts):
    assert terms(compound) > terms(parts)


@pytest.mark.parametrize(
    "forms",
    ["Aufrechnung aufgerechnet aufzurechnen", "KÜNDIGUNG gekündigt kündigen", "Mieter Mieterinnen", "€ EUR Euro"],
)
def test_forms_of_a_word_are_one_term(forms):
    assert len(terms(forms)) == 1


def test_the_tenant_is_not_the_rent():
    assert terms("Mieter").isdisjoint(terms("Miete"))


def test_stop_words_and_numbers_are_no_terms():
    assert terms("gemäß § 5 Abs. 2 und 3") == set()


def test_the_fingerprint_follows_the_vocabulary():
    prints = [Analyser("de", words).fingerprint() for words in (VOCABULARY, VOCABULARY[::-1], VOCABULARY[1:])]
    assert prints[0] == prints[1] != prints[2]
