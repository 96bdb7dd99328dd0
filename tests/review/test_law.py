from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klausel.document import Span
from klausel.reading import from_text
from tests.review.reviewing import legal_findings, reviewed

LEASE = """Mietvertrag
§ 1 Miete
Die Nettokaltmiete beträgt monatlich 800,00 €.
§ 2 Kaution
Der Mieter leistet eine Kaution von 3.200,00 €. Sie darf in drei Raten gezahlt werden.
§ 3 Tiere
Der Hof ist sauber zu halten. Haustiere sind verboten. Hunde und Katzen sind nicht erlaubt.
"""
FORFEITURE = "Ansprüche verfallen, wenn sie nicht binnen drei Monaten schriftlich geltend gemacht werden.\n"


def status(report, kind):
    return next(run.status for run in report.checks if run.kind == kind)


def kinds(text, contract_type="residential_lease"):
    return [finding.kind for finding in legal_findings(text, contract_type)]


def test_a_finding_marks_its_sentence_and_gives_its_grounds():
    report = reviewed(LEASE, "residential_lease")
    deposit, pets = (finding for finding in report.findings if finding.category == "law")
    assert report.text[deposit.start : deposit.end] == "Der Mieter leistet eine Kaution von 3.200,00 €."
    assert [report.text[span.start : span.end] for span in deposit.related] == ["800,00 €"]
    assert deposit.message_de.startswith("Die Kaution von 3.200 € übersteigt drei Mieten zu 800 € (2.400 €) um 800 €.")
    assert deposit.sources[0].url == "https://www.gesetze-im-internet.de/bgb/__551.html"
    assert (deposit.article, deposit.presumes_standard_terms) == ("wohnraum-kaution", False)
    assert report.text[pets.start : pets.end] == "Haustiere sind verboten."
    assert len(pets.related) == 1
    assert pets.presumes_standard_terms
    assert "BGH VIII ZR 168/12" in [source.id for source in pets.sources]


@pytest.mark.parametrize("contract_type", ["commercial_lease", "employment", "purchase"])
def test_rules_for_flats_apply_to_no_other_type(contract_type):
    assert kinds(LEASE, contract_type) == []


@pytest.mark.parametrize(
    ("signed", "expected"),
    [
        ("Köln, den 03.05.2014", {"forfeiture_of_intent"}),
        ("Köln, den 30.09.2016", {"forfeiture_of_intent", "forfeiture_of_minimum_wage"}),
        ("Köln, den 01.10.2016", {"forfeiture_of_intent", "forfeiture_of_minimum_wage", "forfeiture_needs_writing"}),
        ("", {"forfeiture_of_intent", "forfeiture_of_minimum_wage", "forfeiture_needs_writing"}),
    ],
)
def test_the_law_of_the_signing_date_applies(signed, expected):
    assert set(kinds(FORFEITURE + signed, "employment")) == expected


def test_the_report_says_what_was_not_checked():
    text = FORFEITURE + "Köln, den 03.05.2016"
    report = reviewed(text, "employment", switched_off=frozenset({"forfeiture_of_intent"}))
    assert "forfeiture_of_intent" not in {finding.kind for finding in report.findings}
    assert status(report, "forfeiture_of_intent") == "switched_off"
    assert status(report, "forfeiture_needs_writing") == "not_in_force"
    assert status(report, "below_minimum_wage") == "value_missing"
    assert status(report, "overtime_included") == "checked"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LEASE + "§ 4 Recht\nEs gilt österreichisches Recht.", "not_in_force"),
        ("The tenant shall not keep any pets in the flat, and the landlord may enter at any time.", "value_missing"),
    ],
)
def test_foreign_law_and_english_wording_are_not_judged(text, expected):
    report = reviewed(text, "residential_lease")
    assert status(report, "pets_banned") == expected
    assert not [finding for finding in report.findings if finding.category == "law"]


def test_what_is_struck_out_or_not_ticked_does_not_count():
    document = from_text("Haustiere sind verboten.")
    assert kinds(document) == ["pets_banned"]
    assert kinds(replace(document, struck=(Span(0, len(document.text)),))) == []
    assert kinds("☐ Haustiere sind verboten.\n☒ Die Kaution wird nicht verzinst.") == ["deposit_not_invested"]


def test_a_party_is_known_by_its_name():
    parties = "Mietvertrag\nVermieter: Wohnbau Nord GmbH\nMieter: Herr Jan Roth\n§ 1 Zutritt\n"
    assert kinds(parties + "Die Wohnbau Nord GmbH darf die Wohnung jederzeit betreten.") == ["entry_without_reason"]


def test_a_list_ends_with_its_numbering():
    text = "1. Als Betriebskosten werden umgelegt:\na) Wasser\nb) Müll\n2. Die Verwaltung, Frau Roth, hilft."
    assert kinds(text) == []


@settings(max_examples=40, deadline=None)
@given(
    st.lists(st.sampled_from([*LEASE.split(" "), "<money>", "@", ":", "\n", "9 Jahre", "vierfache", "|"]), min_size=1)
)
def test_any_wording_gives_findings_inside_the_text(words):
    report = reviewed(" ".join(["Vertrag", *words]), "residential_lease")
    assert all(0 <= finding.start <= finding.end <= len(report.text) for finding in report.findings)


@pytest.mark.parametrize(
    ("letter", "contract_type"), [("R", "residential_lease"), ("C", "commercial_lease"), ("E", "employment")]
)
def test_clauses_in_many_styles(letter, contract_type):
    lines = Path(__file__).with_name("wordings.txt").read_text("utf-8").splitlines()
    clauses = [(line[1] == "+", line[3:].replace("\\n", "\n")) for line in lines if line.startswith(letter)]
    assert clauses
    assert [text for void, text in clauses if bool(kinds(text, contract_type)) != void] == []
