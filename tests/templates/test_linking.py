from dataclasses import replace

import pytest

from klausel.models import builtin_models
from klausel.reading import from_text
from klausel.templates import model_from_blanks, template_from
from klausel.templates.linking import link_blanks
from tests.templates.comparing import compare

LEASE = builtin_models()["residential_lease"]


def keys(text, model="residential_lease"):
    links = link_blanks(template_from(from_text(text), "form"), builtin_models()[model])
    return [link and link.key for link in links]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Kaltmiete", "base_rent"),
        ("depositAmount", "deposit"),
        ("Höhe der Kaution", "deposit"),
        ("KUENDIGUNGSFRIST", "notice_period"),
        ("Name des Mieters", "tenant"),
        ("Vermietername", "landlord"),
        ("LANDLORD_STREET", "landlord.address"),
        ("Geburtsdatum der Mieterin", "tenant.birth_date"),
        ("LANDLORD_PHONE", None),
        ("Unterschrift Mieter", None),
        ("Miete Stellplatz", None),
        ("Datum3", None),
    ],
)
def test_by_name(name, key):
    assert keys(f"Hier steht {{{{{name}}}}} im Text.") == [key]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kaution: ____", ["deposit"]),
        ("Die monatliche Miete beträgt [Betrag].", ["base_rent"]),
        ("Das Mietverhältnis beginnt am ____.", ["start_date"]),
        ("Köln, den ____", ["signing_date"]),
        ("Mieter: ____, geboren am ____", ["tenant", "tenant.birth_date"]),
        ("Vermieter\nName: ____\nStraße: ____\nMieter\nName: ____", ["landlord", "landlord.address", "tenant"]),
        ("[Name]\nvertreten durch [Name]\n– im Folgenden „Mieter“ –", ["tenant", "tenant.representative"]),
        ("Mieter: ____\nBürge\n____", ["tenant", None]),
        ("Für den Stellplatz beträgt die Miete ____.", [None]),
        ("Die Miete beträgt ____ je qm.", [None]),
    ],
)
def test_by_context(text, expected):
    assert keys(text) == expected


def test_a_value_of_another_kind_undoes_a_link_by_context():
    assert compare("Mieter: ____", "Mieter: 0171 2345678, ida@example.org").slots[0].key is None


def test_other_blanks_extend_the_model():
    template = template_from(from_text("{{Kaution}}, {{Garagenmiete}}, {{Garagenmiete}}, {{Unterschrift}}"), "form")
    added = model_from_blanks(template, LEASE).attributes[len(LEASE.attributes) :]
    assert [(attribute.key, attribute.kind) for attribute in added] == [("garagenmiete", "money")]


def test_the_users_links_win_while_their_attribute_exists():
    template = template_from(from_text("{{Kaution}}, {{Miete}}, {{Mieter}}"), "form")
    links = link_blanks(replace(template, links={"Kaution": "total_rent", "Miete": "", "Mieter": "gone"}), LEASE)
    assert [link and link.key for link in links] == ["total_rent", None, "tenant"]
