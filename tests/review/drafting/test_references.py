import pytest

GERMAN = """# Dienstvertrag
§ 1 Leistung
(1) Der Berater berät den Kunden.
(2) Er berichtet monatlich.
§ 2 Vergütung
Die Vergütung ist monatlich fällig.
§ 3 Haftung
(1) Der Berater haftet für Vorsatz.
(2) {}
"""
ENGLISH = """# Services Agreement
1. Services
1.1 The Supplier shall advise the Client.
1.2 The Supplier shall report monthly.
2. Fees
2.1 The fees are due monthly.
3. Liability
3.1 {}
"""


@pytest.mark.parametrize(
    ("contract", "wording", "marked"),
    [
        (GERMAN, "§ 7 bleibt unberührt.", "§ 7"),
        (GERMAN, "Es gilt § 1 Abs. 4 dieses Vertrages.", "§ 1 Abs. 4"),
        (GERMAN, "Absatz 5 gilt entsprechend.", "Absatz 5"),
        (GERMAN, "Die §§ 2 und 9 gelten fort.", "§§ 2 und 9"),
        (GERMAN, "Die Haftung nach dem Gesetz und nach § 8 bleibt unberührt.", "§ 8"),
        (GERMAN, "Im Fall des § 12 entfällt die Vergütung.", "§ 12"),
        (GERMAN, "Nach § 6 der Parteien steht nichts, nach § 14 des Vertrages alles.", "§ 14"),
        (GERMAN, "Es gilt § 1 (Vergütung).", "§ 1 (Vergütung)"),
        (
            GERMAN,
            "Es gilt § Fehler! Verweisquelle konnte nicht gefunden werden.",
            "Fehler! Verweisquelle konnte nicht gefunden werden",
        ),
        (ENGLISH, "Nothing in this Agreement limits clause 2.4.", "clause 2.4"),
        (ENGLISH, "Subject to Section 9, the Supplier is liable.", "Section 9"),
        (ENGLISH, "The limits in clause 7.2 of this Agreement apply.", "clause 7.2"),
    ],
)
def test_references_that_lead_nowhere(slips, contract, wording, marked):
    assert slips(contract.format(wording)) == [("dangling_reference", marked)]


@pytest.mark.parametrize(
    ("contract", "wording"),
    [
        (GERMAN, "§ 1 Abs. 2 und Absatz 1 gelten entsprechend, ebenso § 2 (Vergütung)."),
        (GERMAN, "Es gelten § 14 UStG, § 9 der Satzung und § 12 des Rahmenvertrages."),
        (GERMAN, "Die Preise stehen in Anlage 4."),
        (GERMAN, "Es gilt § 35 GmbHG; § 35 Abs. 2 bleibt unberührt."),
        (GERMAN, "Es gilt das Kündigungsschutzgesetz, insbesondere dessen § 9."),
        (GERMAN.replace("Dienstvertrag", "Nachtrag zum Dienstvertrag"), "§ 9 bleibt unberührt."),
        (ENGLISH, "Section 12 of the Companies Act 2006 and clause 8 of the Framework Terms apply."),
        (ENGLISH, "Subject to clause 4.1, the Supplier is liable. 4. Term 4.1 This Agreement lasts a year."),
    ],
)
def test_references_that_pass(slips, contract, wording):
    assert slips(contract.format(wording)) == []


def test_references_are_not_checked_where_the_numbering_was_lost(proofread):
    findings, runs = proofread("Der Berater haftet nach § 4. Die Vergütung folgt aus § 5.")
    assert findings == []
    assert {run.kind: run.status for run in runs}["dangling_reference"] == "value_missing"
