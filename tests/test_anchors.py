import pytest
from hypothesis import given
from hypothesis import strategies as st

from klausel.anchors import Haystack
from klausel.document import Span

RENT = "§ 3 Miete\nDie Grundmiete für die vermietete Wohnung beträgt monatlich 500 EUR und ist im Voraus zu zahlen.\n"
DEPOSIT = (
    "§ 4 Kaution\nDer Mieter leistet als Sicherheit eine Kaution von 500 EUR, die der Vermieter getrennt anlegt.\n"
)
TEXT = RENT + DEPOSIT
ANCHOR = Haystack(TEXT).anchor(Span(TEXT.rindex("500 EUR"), TEXT.rindex("500 EUR") + 7))


def marked(text, *, edited, anchor=ANCHOR):
    span = Haystack(text).find(anchor, edited=edited)
    return span and f"{text[span.start - 4 : span.start]}[{text[span.start : span.end]}]"


@given(st.text("ab -\n", max_size=300), st.data())
def test_every_range_is_found_again_in_the_same_text(text, data):
    start = data.draw(st.integers(0, len(text)))
    span = Span(start, data.draw(st.integers(start, len(text))))
    assert Haystack(text).find(Haystack(text).anchor(span)) == span


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Deckblatt\n" + TEXT, "von [500 EUR]"),
        (DEPOSIT + RENT, "von [500 EUR]"),
        (TEXT.replace("500 EUR", "500\nEUR").replace("Kaution von", "Kau-\ntion von"), "von [500\nEUR]"),
        (TEXT.replace("§ 4", "§ 5").replace("anlegt", "verwahrt"), "von [500 EUR]"),
        (RENT + DEPOSIT.replace("500", "900"), None),
        (RENT, None),
        (TEXT + "Anlage\n" + TEXT, None),
    ],
)
def test_after_an_edit_quotation_and_context_must_stand(text, expected):
    assert marked(text, edited=True) == expected


def test_a_better_reader_may_change_all_the_context_of_a_unique_quotation():
    anchor = Haystack(DEPOSIT).anchor(Span(DEPOSIT.index("500"), DEPOSIT.index("500") + 7))
    assert marked("Betrag: 500 EUR", edited=False, anchor=anchor) == "ag: [500 EUR]"
    assert marked("Betrag: 500 EUR", edited=True, anchor=anchor) is None


def test_a_quotation_that_was_one_of_several_is_not_moved_to_the_one_that_is_left():
    assert marked(RENT + DEPOSIT.replace("500", "5OO"), edited=False) is None


def test_equal_passages_are_told_apart_by_their_order():
    text = RENT + DEPOSIT * 4
    start = len(RENT + DEPOSIT * 2) + DEPOSIT.index("500")
    anchor = Haystack(text).anchor(Span(start, start + 7))
    assert Haystack("Neu\n" + text).find(anchor, edited=True) == Span(start + 4, start + 11)
