import pytest

GERMAN = """Mietvertrag
§ 1 Mietsache
(1) Vermietet wird eine Wohnung.
(2) Dazu gehören:
a) ein Keller,
b) eine Garage.
§ 2 Miete
Die Miete ist im Voraus zu zahlen.
Sie wird überwiesen.
§ 3 Schluss
(1) Nebenabreden bestehen nicht.
(2) Das ist alles. Es gilt {} entsprechend.
Anlage 1 Hausordnung
Im Haus ist Ruhe zu halten."""

ENGLISH = """Supply Agreement
1. Goods
1.1 The Supplier delivers the goods.
1.2 The Buyer shall:
(a) inspect the goods; and
(b) pay for them.
2. General
2.1 The parties agree that {} survives."""


@pytest.mark.parametrize(
    ("reference", "subtype", "value", "target"),
    [
        ("§ 1", "clause", "§ 1", "§ 1 Mietsache"),
        ("§ 1 Absatz 2", "clause", "§ 1 Abs. 2", "(2) Dazu"),
        ("§ 1 (2) b)", "clause", "§ 1 (2) b)", "b) eine Garage"),
        ("§ 1 Abs. 2 lit. a", "clause", "§ 1 Abs. 2 lit. a", "a) ein Keller"),
        ("Ziff. 1.2", "clause", "Ziffer 1.2", "(2) Dazu"),
        ("§ 2 Abs. 2", "clause", "§ 2 Abs. 2", "§ 2 Miete"),
        ("§§ 1 und 2", "clause", "§ 1, § 2", "§ 1 Mietsache"),
        ("Abs. 1", "relative", "Abs. 1", "(1) Nebenabreden"),
        ("Satz 1", "relative", "Satz 1", "(2) Das ist alles."),
        ("Anlage 1", "annex", "Anlage 1", "Anlage 1 Hausordnung"),
        ("§ 4", "clause", "§ 4", None),
        ("§ 1 Abs. 3", "clause", "§ 1 Abs. 3", None),
        ("§§ 1 und 9", "clause", "§ 1, § 9", None),
        ("Abs. 5", "relative", "Abs. 5", None),
        ("Anlage 2", "annex", "Anlage 2", None),
        ("Beilage 3", "annex", "Beilage 3", None),
    ],
)
def test_german_references(find, reference, subtype, value, target):
    text = GERMAN.format(reference)
    [found] = find(text)
    assert (found.type, found.text, found.subtype, found.value) == ("XREF", reference, subtype, value)
    assert (found.target and found.target.start) == (target and text.index(target))


@pytest.mark.parametrize(
    ("reference", "target"),
    [("Section 1.2(b)", "(b) pay"), ("clause 1.1", "1.1 The"), ("paragraph 1", "1. Goods"), ("Section 1.3", None)],
)
def test_english_references(find, reference, target):
    text = ENGLISH.format(reference)
    [found] = find(text, "en")
    assert (found.text, found.target and found.target.start) == (reference, target and text.index(target))


@pytest.mark.parametrize(
    ("wording", "subtype"),
    [
        ("§ 1 Absatz 1 dieses Vertrags", "clause"),
        ("§ 1 des Mietvertrages", "clause"),
        ("§ 1 der Satzung", "external"),
        ("§ 1 AGB", "external"),
    ],
)
def test_another_document_has_clauses_of_its_own(find, wording, subtype):
    [found] = find(GERMAN.format(wording))
    assert (found.type, found.subtype, bool(found.target)) == ("XREF", subtype, subtype == "clause")


@pytest.mark.parametrize("wording", ["für Wohnung Nr. 2", "die Nr. 58", "die Bescheinigung Teil II"])
def test_other_things_have_numbers_too(find, wording):
    assert not find(GERMAN.format(wording))


def test_a_list_ends_before_a_period(marked):
    assert [entity.type for entity in marked("nach ‹§ 5› und ‹6 Monate› später")] == ["XREF", "DURATION"]
