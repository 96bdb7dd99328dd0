from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klausel.document import Document, Paragraph, Span
from klausel.entities import find_entities, recognition
from klausel.entities.options import EntityOptions
from klausel.reading import from_text
from klausel.report import Entity

RULES = EntityOptions("rules")


@pytest.fixture
def with_model(monkeypatch, marked):
    """Like `marked`, with a model that finds the first occurrence of each given name."""

    def with_model(text, **guesses):
        def find_names(document, options):
            starts = [(document.text.index(name), name, kind) for kind, names in guesses.items() for name in names]
            return [Entity(at, at + len(name), name, kind, None, None, "neural", 0.9) for at, name, kind in starts]

        monkeypatch.setattr(recognition, "find_names", find_names)
        return marked(text)

    return with_model


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        ("mit Herrn Dr. ‹Karl Lenz›, heute", {"PER": ["Herrn Dr. Karl Lenz,"]}),
        ("die Mieterin ‹Ida Roth› zahlt", {"PER": ["Mieterin Ida Roth"]}),
        ("bei der „‹Seebank›“.", {"ORG": ["der „Seebank“."]}),
        ("Der Vermieter und die Bank zahlen.", {"PER": ["Vermieter"], "ORG": ["Bank"]}),
        ("mit [Karl Muster] und {{Firma Nord GmbH}}", {"PER": ["Karl Muster"]}),
        ("in ‹Lindenweg 4›, ‹24103 Kiel›", {"LOC": ["Lindenweg 4, 24103 Kiel"]}),
        ("die ‹Kiebitz Bau GmbH & Co. KG› baut", {"ORG": ["Kiebitz Bau GmbH"]}),
        ("die ‹Lenz Hoch und Tief GmbH› baut", {"ORG": ["Lenz Hoch und Tief GmbH"]}),
        ("die Bauherrin ‹Kiebitz Bau GmbH› baut", {"ORG": ["Kiebitz Bau GmbH"]}),
        ("mit Herrn Oberst a. D. ‹Karl Lenz›, heute", {"PER": ["Oberst", "D. Karl Lenz"]}),
        ("K A U F V E R T R A G", {"ORG": ["K A U F V E R T R A G"]}),
        ("Drittens: Die AN hat frei.", {"LOC": ["Drittens"], "ORG": ["AN"]}),
        ("in ‹B 6, 12›, ‹68159 Mannheim›", {"LOC": ["B 6"]}),
        ("am ‹1. August 2030›", {"PER": ["August"]}),
    ],
)
def test_boundaries(with_model, text, guesses):
    with_model(text, **guesses)


def test_a_name_is_carried_to_its_other_mentions_and_they_are_linked(with_model):
    names = with_model("Es mietet ‹Ida Roth›. ‹Roth› zahlt, und ‹Ida› putzt.\n‹IDA ROTH›", PER=["Ida Roth"])
    assert {(name.type, name.party) for name in names} == {("PER", "Ida Roth")}


def test_a_surname_that_is_also_a_noun_needs_its_title(with_model):
    with_model("Es mietet ‹Jan Winter›. Im Haus heizt Herr ‹Winter› im Winter.", PER=["Jan Winter"])


def test_a_shared_surname_belongs_to_nobody(with_model):
    names = with_model("‹Ida Roth› und ‹Max Roth› mieten. Frau ‹Roth› zahlt.", PER=["Ida Roth", "Max Roth"])
    assert [name.party for name in names] == ["Ida Roth", "Max Roth", None]


def test_short_forms_and_defined_terms_lead_to_the_firm(marked):
    names = marked("Die ‹Nord Licht Bau GmbH› („‹NLB›“ oder „Käuferin“) kauft. ‹NLB› zahlt, ‹Nord Licht Bau› haftet.")
    assert {name.party for name in names} == {"Nord Licht Bau GmbH"}


def test_a_firm_and_its_partner_stay_apart(marked):
    names = marked("die ‹Kiebitz GmbH & Co. KG›, vertreten durch die ‹Kiebitz GmbH›")
    assert [name.party for name in names] == [name.text for name in names]


def test_known_names(marked):
    known = (("zebra\u00a0 works", "ORG"), ("Lenz", "PER"))
    names = marked("für ‹Zebra Works› und ‹Lenz›, nicht Lenzen oder die ‹Lenz Bau AG›", known_names=known)
    assert [name.recogniser for name in names] == ["known_names", "known_names", "rules"]


def test_struck_text_yields_no_entity():
    document = from_text("Die Miete beträgt 800 EUR 950 EUR bei der Nord GmbH.")
    document = replace(document, struck=(Span(18, 25), Span(42, 51)))
    assert [entity.text for entity in find_entities(document, (), RULES)] == ["950 EUR"]


def test_odd_spaces_and_dashes_are_read_and_kept():
    text = "nach §\u00a0551\u202fBGB: 1\u2009250,\u2014\u00a0€"
    law, money = find_entities(Document(text, (Paragraph(0, len(text)),)), (), RULES)
    assert (law.value[0].id, money.value.amount, money.text) == ("BGB 551", "1250.00", text[16:])


def test_a_date_after_a_million_characters_is_found():
    document = from_text("Die Vertragsparteien vereinbaren Folgendes.\n" * 28_000 + "Ende ist der 31.07.2032.")
    [date] = find_entities(document, (), RULES)
    assert (date.start, date.value) == (len(document.text) - 11, "2032-07-31")


PIECES = (
    "§ §§ Art. Abs. S. Nr. Anlage Section (a) ( ) , . - / 1 31 2024 50667 1.000,5 € EUR % bis und ein tausend Mai Uhr"
)
PIECES += " Monate BGB ff. IV GmbH Herr Köln Straße Act Gesetz über IBAN DE89 @ a.de Tel. „ “ ² ٣ İ ſ"


@given(st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", "", "\n"])), max_size=80))
def test_any_text_gives_ordered_entities_that_match_it(pieces):
    document = from_text("Vertrag " + "".join(map("".join, pieces)))
    done = 0
    for entity in find_entities(document, (), RULES):
        assert done <= entity.start < entity.end
        assert entity.text == document.text[entity.start : entity.end].strip()
        done = entity.end
