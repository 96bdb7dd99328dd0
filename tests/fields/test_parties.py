import pytest

ROTH, SOMMER = "Jan Roth", "Eva Sommer"


@pytest.mark.parametrize(
    ("text", "landlords", "tenants"),
    [
        ("Zwischen Herrn Jan Roth (Vermieter) und Frau Eva Sommer (Mieterin) wird vereinbart:", [ROTH], [SOMMER]),
        ("Zwischen\nEva Sommer\n– Mieterin –\nund\nJan Roth\n– Vermieter –", [ROTH], [SOMMER]),
        ("Mieterin: Eva Sommer\nVermieter: Jan Roth\nBürge: Herr Ole Sommer", [ROTH], [SOMMER]),
        ("VERMIETER\nHerr Jan Roth\nMIETER\nFrau Eva Sommer\nHerr Ole Lind", [ROTH], [SOMMER, "Ole Lind"]),
        ("Vermieter: Eheleute Ute und Jan Roth, Bonn\nMieter: Eva Sommer", ["Ute Roth", ROTH], [SOMMER]),
        ("Vermieter:\nName, Vorname: Roth, Jan\nMieter:\nName: Sommer\nVorname: Eva", [ROTH], [SOMMER]),
        ("Vermieter: Herr Amtmann a. D. Jan Roth\nMieter: Eva Sommer", [ROTH], [SOMMER]),
        ("Mietende Partei: Eva Sommer\nVermietende Person: Jan Roth", [ROTH], [SOMMER]),
        ("Diesen Vertrag schließt Herr Jan Roth als Vermieter mit Frau Eva Sommer als Mieterin.", [ROTH], [SOMMER]),
        ("Mieter: Jan Roth\nEigentümerin: Frau Eva Sommer", [SOMMER], [ROTH]),
        ("Vermieter: Jan Roth\nMieter: Eva Sommer\nEigentümerin: Frau Ute Lind", [ROTH], [SOMMER]),
        (
            "Vermieter: Erbengemeinschaft nach Herrn Ole Roth, bestehend aus Ute Lind und Herrn Jan Roth\n"
            "Mieter: Eva Sommer",
            ["Ute Lind", ROTH],
            [SOMMER],
        ),
        ("| Vermieter | Mieter |\n|--|--|\n| Jan Roth | Eva Sommer |", [ROTH], [SOMMER]),
        (
            "| Rolle | Name |\n|--|--|\n| Vermieter | Jan Roth |\n| Mieter | Eva Sommer |\n| Bank | Nord Bank AG |",
            [ROTH],
            [SOMMER],
        ),
        (
            "Zwischen der Hof GmbH, vertreten durch Herrn Jan Roth, und Frau Eva Sommer (Mieterin)",
            ["Hof GmbH"],
            [SOMMER],
        ),
        (
            "Es erschienen Herr Jan Roth, handelnd für die Hof GmbH (Vermieterin), und Frau Eva Sommer (Mieterin).",
            ["Hof GmbH"],
            [SOMMER],
        ),
        (
            "Herr Jan Roth vermietet an Frau Eva Sommer ein Zimmer. Die Miete geht an die Nord Bank AG.",
            [ROTH],
            [SOMMER],
        ),
        ("Herr Jan Roth als Vermieter sowie Frau Eva Sommer als Mieterin vereinbaren:", [ROTH], [SOMMER]),
        ("Ich, Herr Jan Roth, vermiete mein Haus an Frau Eva Sommer.", [ROTH], [SOMMER]),
        ("Die Hof eG (Genossenschaft) schließt mit Frau Eva Sommer (Mitglied) diesen Vertrag.", ["Hof eG"], [SOMMER]),
        (
            "Frau Eva Sommer (Ärztin) und die Hof GmbH (Klinik) vereinbaren:\n§ 1 Räume\n"
            "Die Klinik überlässt der Ärztin ein Zimmer. Die Klinik heizt, die Ärztin lüftet.",
            ["Hof GmbH"],
            [SOMMER],
        ),
        ("Vermieter: Butte, Talweg 2, 24103 Kiel\nMieter: Frau Eva Sommer", ["Butte"], [SOMMER]),
        ("Vermieter: [Name]\nMieter: ________", [], []),
    ],
)
def test_roles_are_read_from_the_party_block(filled, text, landlords, tenants):
    fields = filled("residential_lease", text)
    assert (fields.values("landlord"), fields.values("tenant")) == (landlords, tenants)


def test_roles_that_only_the_order_suggests_are_unsure(filled):
    fields = filled("purchase", "Kaufvertrag zwischen Herrn Jan Roth und Frau Eva Sommer")
    assert [(field.key, field.text, field.value, field.unsure) for field in fields] == [
        ("seller", ROTH, None, True),
        ("buyer", SOMMER, None, True),
    ]


def test_a_sentence_may_say_who_the_parties_are(filled):
    text = "Parteien dieser Vereinbarung sind die Hof GmbH, Talweg 2, 24103 Kiel, und die Tal AG."
    assert filled("nda", text).values("party") == ["Hof GmbH", "Tal AG"]


def test_a_firm_employs_a_person(filled):
    fields = filled("employment", "Vertrag zwischen Frau Eva Sommer und der Hof GmbH")
    assert (fields.values("employer"), fields.values("employee")) == (["Hof GmbH"], [SOMMER])


def test_parts_belong_to_their_party(filled):
    fields = filled(
        "purchase",
        "Verkäufer: Hof GmbH, Am Hang 4a, 50667 Köln, HRB 1234, vertreten durch Herrn Jan Roth und Frau Ute Lind\n"
        "Käufer: Frau Eva Sommer, geb. 3.4.1990, Talweg 2, 24103 Kiel",
    )
    names = {field.start: field.value for field in fields}
    assert [(names[field.parent], field.key, field.value) for field in fields if field.parent is not None] == [
        ("Hof GmbH", "seller.address", "Am Hang 4a, 50667 Köln"),
        ("Hof GmbH", "seller.representative", ROTH),
        ("Hof GmbH", "seller.representative", "Ute Lind"),
        ("Hof GmbH", "seller.register_number", "HRB 1234"),
        (SOMMER, "buyer.address", "Talweg 2, 24103 Kiel"),
        (SOMMER, "buyer.birth_date", "1990-04-03"),
    ]


def test_parts_follow_their_column_of_a_table(filled):
    rows = [
        "Angabe | Verkäufer | Käufer",
        "--|--|--",
        "Name | Hof GmbH | Tal AG",
        "Sitz | Talweg 2, 24103 Kiel | Hofweg 1, 50667 Köln",
    ]
    fields = filled("purchase", "\n".join(f"|{row}|" for row in rows))
    assert fields.values("seller.address") == ["Talweg 2, 24103 Kiel"]
    assert fields.values("buyer.address") == ["Hofweg 1, 50667 Köln"]


def test_shareholders_are_those_who_take_shares(filled):
    text = (
        "§ 1 Stammkapital\nDie Geschäftsanteile übernehmen:\na) Herr Jan Roth 15.000 €,\nb) die Hof GmbH 10.000 €.\n"
        "§ 2 Vertretung\nZur Geschäftsführerin wird Frau Eva Sommer bestellt."
    )
    assert filled("gmbh_articles", text).values("shareholder") == [ROTH, "Hof GmbH"]


@pytest.mark.parametrize(
    "text",
    [
        'This Agreement is made between Acme, Inc., a subsidiary of Big Corp. ("Acme"), and Oak Partners LLC ("Oak").',
        'Acme, Inc. (the "Company") and its adviser, Lee & Co. LLC, will give you data.\nOak Partners LLC\nBy: ______',
        'Oak Partners LLC\nDear Sirs:\nYou have asked for data about Acme, Inc. (the "Company").',
        'Acme, Inc. (the "Company") gives you data through Lee LLC (the "Company Designees").\nOak Partners LLC\nBy: _',
        'Acme, Inc. (the "Company") gives you data.\nLee LLC, as agent for it\nBy: ___\nOak Partners LLC\nBy: ___',
        "Acme, Inc. and Oak Partners LLC wish to share what each of them knows.",
    ],
)
def test_english_parties(filled, text):
    assert sorted(filled("nda", text).values("party")) == ["Acme, Inc.", "Oak Partners LLC"]
