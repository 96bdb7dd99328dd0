import pytest

from klausel.portfolio.differences import differences
from klausel.portfolio.variants import find_forms
from klausel.portfolio.verdicts import decide_all
from klausel.workspace.database import Workspace
from tests.portfolio.leases import PETS, lease

USUAL = [lease(number) for number in range(4)]
DANGLING = f"{PETS} Im Übrigen gilt § 14 dieses Vertrags."


def forms_of(table):
    return find_forms({row.name: row.wordings for row in table})


def tallies(form):
    return {topic.label: (topic.identical, topic.differing) for topic in form.topics}


def test_names_dates_and_rents_make_no_variant(rows):
    [form] = forms_of(rows(*USUAL))
    assert [topic.label[:3] for topic in form.topics] == [f"§ {number}" for number in range(1, 7)]
    assert set(tallies(form).values()) == {(4, 0)}


@pytest.mark.parametrize(
    ("change", "clause", "removed", "added"),
    [
        ({"pets": PETS.replace("ohne", "nicht ohne")}, "§ 4 Tierhaltung", [], ["nicht"]),
        ({"pets": "Tiere sind verboten"}, "§ 4 Tierhaltung", [PETS], ["Tiere sind verboten"]),
        ({"notice": "sechs Monaten"}, "§ 1 Mietzeit", ["drei"], ["sechs"]),
        ({"cap": 300}, "§ 5 Kleinreparaturen", ["100"], ["300"]),
    ],
)
def test_a_change_makes_a_variant_of_its_clause_alone(rows, change, clause, removed, added):
    [form] = forms_of(rows(lease(4, **change), *USUAL))
    assert {label: tally for label, tally in tallies(form).items() if tally != (5, 0)} == {clause: (4, 1)}
    usual, odd = next(topic for topic in form.topics if topic.label == clause).variants.unpack()
    assert [member.name for member in odd.members] == ["0.txt"]
    changes = list(differences(usual.text, odd.text))
    assert [text.strip() for kind, text in changes if kind == "removed"] == removed
    assert [text.strip() for kind, text in changes if kind == "added"] == added


def test_an_inserted_clause_stands_alone_and_renumbers_nothing(rows):
    odd = lease(4).replace("§ 6 Rückgabe", "§ 6 Garten\nDer Mieter mäht den Rasen.\n§ 7 Rückgabe")
    [form] = forms_of(rows(*USUAL, odd))
    assert tallies(form)["§ 6 Garten"] == (1, 0)
    assert tallies(form)["§ 6 Rückgabe"] == (5, 0)


def test_a_clause_under_another_heading_is_still_a_variant(rows):
    odd = lease(4, pets=PETS.replace("Hunde", "Katzen")).replace("Tierhaltung", "Haustiere")
    [form] = forms_of(rows(*USUAL, odd))
    assert tallies(form)["§ 4 Tierhaltung"] == (4, 1)


def test_contracts_of_another_form_are_kept_apart(rows):
    other = "Darlehensvertrag\n§ 1 Darlehen\nGewährt werden {} €.\n§ 2 Zinsen\nDas Darlehen ist zinslos."
    forms = forms_of(rows(other.format(500), *USUAL, other.format(900), "Ein Zettel ohne Klauseln."))
    assert [form.names for form in forms] == [("1.txt", "2.txt", "3.txt", "4.txt"), ("0.txt", "5.txt")]


def test_one_decision_reaches_all_identical_clauses_and_no_other(rows):
    texts = [lease(0, pets=DANGLING), lease(1, pets=DANGLING), lease(2, pets=DANGLING.replace("Hunde", "Katzen"))]
    table = {row.name: row for row in rows(*texts)}
    [form] = forms_of(table.values())
    usual, _ = next(topic for topic in form.topics if topic.label == "§ 4 Tierhaltung").variants.unpack()
    assert ("dangling_reference", 2, 2) in [(f.kind, f.contracts, f.still_open) for f in usual.findings]
    clauses = [(member, table[member.name].report) for member in usual.members]
    assert decide_all(Workspace(), clauses, "dangling_reference", "dismissed") == ["0.txt", "1.txt"]
    findings = (finding for row in rows(*texts) for finding in row.report.unpack().findings)
    assert [f.decision for f in findings if f.kind == "dangling_reference"] == ["dismissed", "dismissed", "open"]
