import pytest

from klausel.fields import detect_type
from klausel.models import builtin_models
from klausel.reading import from_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mietvertrag\nDer Mieter erhält eine Wohnung mit zwei Zimmern.", "residential_lease"),
        ("Mietvertrag\nDer Mieter erhält Büroräume und zahlt Umsatzsteuer.", "commercial_lease"),
        ("Geschäftsführerdienstvertrag", "employment"),
        ("Kaufvertrag über eine vermietete Wohnung", "purchase"),
        ("Vertrag über ein Arbeitgeberdarlehen", "loan"),
        ("Satzung\nDas Stammkapital beträgt 25.000 Euro.", "gmbh_articles"),
        ("Satzung des Turnvereins", "other"),
        ("Wartungsvertrag", "service"),
        ("MUTUAL NON-DISCLOSURE AGREEMENT", "nda"),
        ("Aufhebungsvertrag\nArbeitgeber und Arbeitnehmer beenden das Arbeitsverhältnis samt Urlaub.", "other"),
        ("Der Arbeitgeber zahlt dem Arbeitnehmer ab der Probezeit ein Gehalt.", "employment"),
        ("Einladung zum Sommerfest", "other"),
        ("", "other"),
    ],
)
def test_the_type_is_told_from_title_or_vocabulary(text, expected):
    assert detect_type(from_text(text)) == expected


def test_each_built_in_model_has_a_party_and_the_closing_terms():
    for key, model in builtin_models().items():
        keys = list(model.by_key())
        assert model.contract_type == key
        assert keys[1] == f"{keys[0]}.address"
        assert keys[-3:] == ["signing_date", "governing_law", "venue"]
