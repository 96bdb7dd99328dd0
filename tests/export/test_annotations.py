from dataclasses import replace

import cassis
from lxml import etree

from klausel.report import Entity
from klausel.training.conll import parse_sentences
from tests.export.reports import LEASE, TEXT, at


def mentions(path):
    sentences = parse_sentences(path.read_text("utf-8"))
    return [(" ".join(s.words[m.start : m.end]), m.label) for s in sentences for m in s.mentions]


def test_conll_is_what_training_reads(exported):
    assert mentions(exported("conll", LEASE, LEASE)) == [(entity.text, entity.type) for entity in LEASE.entities] * 2


def test_conll_follows_an_entity_into_a_word_and_past_a_sentence_end(exported):
    quotes = ("Kündigung", "Monatsmieten. Haustiere", "sind")
    report = replace(LEASE, entities=tuple(Entity(*at(quote), quote, "OTH") for quote in quotes))
    assert [words for words, _ in mentions(exported("conll", report))] == [
        "Kündigung",
        "Monatsmieten . Haustiere",
        "sind",
    ]


def test_muc_marks_entities_inline_and_keeps_the_text(exported):
    body = etree.parse(exported("muc", LEASE)).find("TEXT")
    assert "".join(body.itertext()) == TEXT
    assert [(mark.tag, mark.get("TYPE"), mark.text) for mark in body] == [
        ("ENAMEX", "PERSON", "Jördis Öztürk"),
        ("ENAMEX", "ORGANIZATION", "Lenz & Roth GmbH"),
        ("TIMEX", "DATE", "1. März 2031"),
        ("NUMEX", "MONEY", "1.050,50 €"),
    ]


def test_xmi_counts_utf16_units_and_loads_in_cassis(exported):
    path = exported("xmi", LEASE)
    assert int(etree.parse(path).find("{*}NamedEntity").get("begin")) == LEASE.entities[0].start + 1
    cas = cassis.load_cas_from_xmi(path, cassis.load_dkpro_core_typesystem())
    found = cas.select("de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity")
    assert [(e.get_covered_text(), e.value, e.identifier) for e in found] == [
        (entity.text, entity.type, entity.uri) for entity in LEASE.entities
    ]
