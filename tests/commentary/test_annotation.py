from klausel.commentary import Library, annotate
from klausel.reading import find_clauses, from_text
from klausel.report import Citation, Entity, Report

LEASE = """Mietvertrag
§ 1 Kaution
(1) Sie beträgt 900 Euro.
(2) Sie wird nach dem Auszug abgerechnet und zurückgezahlt.
§ 2 Sonstiges
(1) Hunde und Katzen sind nicht erlaubt.
(2) § 545 BGB gilt nicht.
Bremen, den 1. März 2024
Unterschrift Vermieter\tUnterschrift Mieter"""


def commentary(text, entities=()):
    document = from_text(text)
    clauses = find_clauses(document)
    report = Report(
        file="",
        sha256="",
        language="de",
        contract_type="residential_lease",
        text=text,
        clauses=clauses,
        entities=entities,
    )
    return [(clause.number or clause.kind, clause.commentary) for clause in annotate(document, report, Library())]


def test_each_clause_and_sub_clause_gets_its_own_passages():
    start = LEASE.index("§ 545")
    cited = Entity(start, start + 9, "§ 545 BGB", "REF", value=(Citation("BGB 545"),))
    found = commentary(LEASE, (cited,))
    assert [(name, passages[0].id if passages else None) for name, passages in found if name[0] != "§"] == [
        ("title", None),
        ("(1)", "wohnraum-kaution"),
        ("(2)", "wohnraum-kaution-rueckzahlung"),
        ("(1)", "wohnraum-tierhaltung"),
        ("(2)", "wohnraum-stillschweigende-verlaengerung"),
        ("signatures", None),
    ]
    assert [len(passages) for name, passages in found if name == "§ 1"] == [3]


def test_a_bilingual_contract_is_answered_in_the_language_of_each_clause():
    text = "1. Haftung\nDie Haftung ist auf Vorsatz beschränkt.\n2. Liability\nThe liability of each party is limited."
    assert [passages[0].id.startswith("en-") for _, passages in commentary(text)] == [False, True]
