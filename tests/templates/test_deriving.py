from dataclasses import replace

import pytest

from klausel.fields import fill
from klausel.messages import KlauselError
from klausel.models import builtin_models
from klausel.reading import from_text
from klausel.templates.deriving import make_template, propose
from tests.templates.comparing import COMMON, compare, recognised

LEASE = builtin_models()["residential_lease"]


def lease(rent="800,00 €", floor="Erdgeschoss"):
    return f"Die Wohnung liegt im {floor} des Hauses.\nDie Kaltmiete beträgt {rent}.\nKaution: 900,00 €"


def analysed(text):
    document = from_text(text + COMMON)
    report = recognised(document)
    return replace(report, fields=fill(LEASE, document, report))


def test_one_contract_gives_a_template_that_reads_the_next():
    report = compare(make_template(propose([analysed(lease())], LEASE), "Büro"), lease("950,00 €"))
    assert [(slot.key, slot.text) for slot in report.slots] == [("base_rent", "950,00 €"), ("deposit", "900,00 €")]
    assert report.deviations == ()


def test_of_several_contracts_what_varies_is_chosen():
    proposal = propose([analysed(lease()), analysed(lease("950,00 €", "Dachgeschoss"))], LEASE)
    assert [(proposal.text[place.start : place.end], place.chosen) for place in proposal.places] == [
        ("Erdgeschoss", True),
        ("800,00 €", True),
        ("900,00 €", False),
    ]


def test_a_renamed_blank_keeps_its_attribute_and_an_unticked_one_stays_wording():
    proposal = propose([analysed(lease())], LEASE)
    rent, deposit = proposal.places
    template = make_template(
        replace(proposal, places=(replace(rent, name="{Zins}"), replace(deposit, chosen=False))), "x"
    )
    assert ([blank.name for blank in template.blanks], template.links) == (["Zins"], {"Zins": "base_rent"})
    assert "900,00 €" in template.document.text


def test_contracts_of_different_forms_are_refused():
    other = replace(analysed(lease()), text="Der Verkäufer übergibt ein gebrauchtes Fahrrad gegen bar.")
    with pytest.raises(KlauselError, match="not of one form"):
        propose([analysed(lease()), other], LEASE)


def test_a_salutation_goes_into_the_blank_of_its_name():
    template = make_template(propose([analysed("Mieter: Frau Ida Roth\n" + lease())], LEASE), "x")
    report = compare(template, "Mieter: Herr Ole Lind\n" + lease())
    assert (report.slots[0].key, report.slots[0].value, report.deviations) == ("tenant", "Ole Lind", ())
