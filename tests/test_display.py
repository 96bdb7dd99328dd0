import pytest

from klausel.display import show_law, show_value
from klausel.report import Citation, Money


@pytest.mark.parametrize(
    ("value", "german", "english"),
    [
        (Money("1250.50", "EUR", "month"), "1.250,50\xa0€ pro Monat", "€1,250.50 a month"),
        (Money("0.125", "EUR"), "0,125\xa0€", "€0.125"),
        ("2024-03-01", "1. März 2024", "1 March 2024"),
        ("2024-03", "März 2024", "March 2024"),
        ("--02-29", "29. Februar", "29 February"),
        ("2024-77", "2024-77", "2024-77"),
        ("P3M", "3 Monate", "3 months"),
        ("PT30M", "30 Minuten", "30 minutes"),
        (78.5, "78,5", "78.5"),
        ((Citation("BGB 551", "Abs. 1"), Citation("BetrKV")), "BGB 551 Abs. 1; BetrKV", "BGB 551 Abs. 1; BetrKV"),
        ((Citation("BGB 551", "Abs. 1", "bgb/__551.html"),), "§ 551 Abs. 1 BGB", "§ 551 Abs. 1 BGB"),
        ((Citation("GG 13", url="gg/art_13.html"),), "Art. 13 GG", "Art. 13 GG"),
        (None, "", ""),
    ],
)
def test_values_read_as_people_write_them(value, german, english):
    assert (show_value(value, "de"), show_value(value, "en")) == (german, english)


def test_a_country_is_translated_and_a_state_left_alone():
    assert [show_law(law, "de") for law in ("Germany", "Delaware")] == ["Deutschland", "Delaware"]
