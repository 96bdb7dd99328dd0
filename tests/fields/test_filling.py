import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from klausel.fields import changed_terms
from klausel.fields.cues import cue, term_for, written
from klausel.messages import Phrase
from klausel.models import Attribute, ContractModel, builtin_models
from klausel.report import ChangedTerm, Field

LEASE = "residential_lease"


def attribute(key, label, kind, **more):
    return Attribute(key, Phrase(label, label), kind, **more)


@pytest.mark.parametrize(
    ("text", "key", "pieces", "values"),
    [
        ("Es zieht ein: Eva Sommer", "tenant", ["Eva", "Sommer"], ["Eva Sommer"]),
        ("Name: Sommer, Vorname: Eva", "tenant", ["Sommer", "Eva"], ["Eva Sommer"]),
        (
            "Frau Eva Sommer und Herr Jan Roth",
            "tenant",
            ["Frau Eva Sommer und Herr Jan Roth"],
            ["Eva Sommer", "Jan Roth"],
        ),
        ("Mieter: Frau Eva Sommer\nUnterschrift: SOMMER", "tenant", ["Eva Sommer", "SOMMER"], ["Eva Sommer"]),
        (
            "In 50667 Köln, Am Hang Nr. 4a",
            "premises_address",
            ["50667", "Köln", "Am Hang", "4a"],
            ["Am Hang 4a, 50667 Köln"],
        ),
        ("Die Kaution beträgt 500 €. Zu zahlen: 900,00 EUR", "deposit", ["900,00"], [900]),
        ("Ab 2027 gelten 950 €. Die Kaltmiete beträgt 900 €.", "base_rent", ["950", "900"], [900]),
        ("Platz: 72,5 qm", "area_sqm", ["72,5"], [72.5]),
        ("Sicherheit: zwei Monatsmieten", "deposit", ["zwei Monatsmieten"], [None]),
    ],
)
def test_slots_fill_the_model_and_win(filled, text, key, pieces, values):
    fields = filled(LEASE, text, [(key, piece) for piece in pieces])
    assert fields.values(key) == values
    assert all(field.origin == "template" and not field.unsure for field in fields.of(key))


def test_an_empty_slot_leaves_the_value_to_the_wording(filled):
    [field] = filled(LEASE, "Die Kaution beträgt 500 €.", [("deposit", "")])
    assert (field.text, field.origin) == ("500 €", "wording")


def test_the_wording_links_a_slot_that_has_no_key(filled):
    [field] = filled(LEASE, "Die Kaution beträgt 500 €.", [(None, "500")])
    assert (field.key, field.origin) == ("deposit", "template")


def test_a_users_attributes_are_filled_from_their_labels(filled):
    space = attribute("space", "Stellplatz", "number", repeatable=True, parts=(attribute("fee", "Entgelt", "money"),))
    attributes = (
        attribute("guarantor", "Bürge", "name"),
        attribute("transfer_fee", "Ablöse", "money", names=("Abstandszahlung",)),
        attribute("viewing", "Besichtigung", "date"),
        attribute("colour", "Wandfarbe", "text"),
        attribute("pets", "Haustiere", "text"),
        space,
    )
    fields = filled(
        ContractModel("own", Phrase("Own", "Eigen"), attributes),
        "Bürge: Ole Lind\nWandfarbe: helles Grau\nDie Abstandszahlung beträgt 400 €. Die Besichtigung war am 2. "
        "Mai 2025.\n"
        "Stellplatz 7, Entgelt 40 €\nStellplatz 9, Entgelt 55 €",
    )
    assert [(field.key, field.text) for field in fields] == [
        ("guarantor", "Ole Lind"),
        ("transfer_fee", "400 €"),
        ("viewing", "2. Mai 2025"),
        ("colour", "helles Grau"),
        ("space", "7"),
        ("space.fee", "40 €"),
        ("space", "9"),
        ("space.fee", "55 €"),
    ]


def test_changed_terms():
    def fields(*items):
        return [Field(key, value, text, 0, 1) for key, value, text in items]

    before = fields(("tenant", "A", ""), ("tenant", "B", ""), ("deposit", None, "zwei Mieten"), ("venue", "Ulm", ""))
    after = fields(("tenant", "B", ""), ("tenant", "A", ""), ("deposit", None, "drei Mieten"), ("term", "P2Y", ""))
    assert changed_terms(before, after) == (
        ChangedTerm("deposit", ("zwei Mieten",), ("drei Mieten",)),
        ChangedTerm("term", (), ("P2Y",)),
        ChangedTerm("venue", ("Ulm",), ()),
    )


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_cue_compiles_and_marks_its_value(language):
    for model in builtin_models().values():
        for known in model.by_key().values():
            term = term_for(known, model.contract_type, language)
            for patterns in (term.decisive, term.sure, term.likely, term.possible):
                assert all("@" in pattern for pattern in patterns)
            for patterns in (
                term.decisive,
                term.sure,
                term.likely,
                term.possible,
                term.headings,
                term.sole,
                term.doubts,
                term.never,
            ):
                assert not cue(patterns).search("")
            for pattern in (*term.lines, *term.values, *term.references, *term.mentions, *term.qualifiers):
                assert not written((pattern,)).search("")


PIECES = [
    "zwischen",
    "und",
    "Mieter:",
    "(Vermieter)",
    "Herr Roth",
    "Hof GmbH",
    "Kaution",
    "5 €",
    "1.2.2025",
    "\n",
    "\t",
    "@",
    "#",
    "☐",
    "☒",
    "___",
    "„",
    ",",
    "By:",
    "§ 1",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(builtin_models())), st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_gives_only_keys_of_the_model(filled, model, pieces):
    assert {field.key for field in filled(model, " ".join(pieces))} <= set(builtin_models()[model].by_key())
