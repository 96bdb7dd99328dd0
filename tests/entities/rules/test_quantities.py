import pytest
from hypothesis import given
from hypothesis import strategies as st

from klausel.entities.values import parse_value
from klausel.report import Money


@pytest.mark.parametrize(
    ("language", "text", "amount", "currency"),
    [
        ("de", "‹45.000 EUR›", "45000.00", "EUR"),
        ("de", "‹1.234,50 €›", "1234.50", "EUR"),
        ("de", "‹EUR 800,–›", "800.00", "EUR"),
        ("de", "‹1 250,-- Euro›.", "1250.00", "EUR"),
        ("de", "‹CHF 12'500.50›", "12500.50", "CHF"),
        ("de", "‹0,305 €›/kWh", "0.305", "EUR"),
        ("de", "‹1,75 Mio. €›", "1750000.00", "EUR"),
        ("de", "‹T€ 75›", "75000.00", "EUR"),
        ("de", "‹30 Cent›", "0.30", "EUR"),
        ("de", "ab 2026 ‹EUR 500›", "500.00", "EUR"),
        ("de", "‹zwei Millionen dreihunderttausend Euro›", "2300000.00", "EUR"),
        ("de", "‹Sechshundertacht Euro und neunzig Cent›", "608.90", "EUR"),
        ("en", "‹EUR 1,234.50›", "1234.50", "EUR"),
        ("en", "‹EUR 12.500›", "12500.00", "EUR"),
        ("de", "‹$2,400›", "2400.00", "USD"),
        ("en", "‹$1.125› a share", "1.125", "USD"),
        ("en", "‹US$2.5 million›", "2500000.00", "USD"),
        ("en", "‹$90 CAD›", "90.00", "CAD"),
        ("en", "‹Five Thousand Twenty-One and 50/100 Dollars›", "5021.50", "USD"),
    ],
)
def test_money(marked, language, text, amount, currency):
    [money] = marked(text, language)
    assert (money.type, money.value) == ("MONEY", Money(amount, currency))


@given(st.integers(0, 10**11))
def test_every_amount_survives_both_spellings(cents):
    english = f"{cents // 100:,}.{cents % 100:02}"
    german = english.translate(str.maketrans(",.", ".,"))
    expected = Money(english.replace(",", ""), "EUR")
    assert parse_value(f"EUR {english}", "money", "en") == parse_value(f"{german} €", "money", "de") == expected


def test_an_amount_in_words_says_so(marked):
    assert [money.subtype for money in marked("‹900 €› (in Worten: ‹neunhundert Euro›)")] == [None, "words"]


@pytest.mark.parametrize(
    ("text", "per"),
    [
        ("‹900 €› monatlich", "month"),
        ("‹90 €› netto pro Stunde", "hour"),
        ("‹900 €›/Tag", "day"),
        ("Die monatliche Miete beträgt ‹900 €›.", "month"),
        ("ein Bruttojahresgehalt von ‹90.000 €›", "year"),
        ("drei Monatsmieten, also ‹2.700 €›", None),
        ("Gezahlt wird monatlich. Die Kaution beträgt ‹900 €›.", None),
    ],
)
def test_recurring_money(marked, text, per):
    assert marked(text)[0].value.per == per


@pytest.mark.parametrize(
    ("language", "text", "value", "subtype"),
    [
        ("de", "‹drei Monaten›", "P3M", None),
        ("de", "‹3 (drei) volle Kalenderjahre›", "P3Y", None),
        ("de", "binnen ‹eines Monats›", "P1M", None),
        ("de", "binnen ‹zweier Wochen›", "P2W", None),
        ("de", "‹ein halbes Jahr›", "P6M", None),
        ("de", "‹eineinhalb Jahre›", "P1.5Y", None),
        ("de", "‹37,5 Wochenstunden›", "PT37.5H", None),
        ("de", "einer ‹sechsmonatigen› Probezeit", "P6M", None),
        ("de", "zwischen fünf und ‹zwanzig Tagen›", "P20D", None),
        ("de", "‹28 Arbeitstage›", "P28D", "working_days"),
        ("de", "‹fünf (6) Jahre›", None, None),
        ("en", "‹one hundred and twenty (120) days›' notice", "P120D", None),
        ("en", "a ‹15-day› period", "P15D", None),
        ("en", "‹ten (10) Business Days›", "P10D", "working_days"),
    ],
)
def test_periods(marked, language, text, value, subtype):
    [period] = marked(text, language)
    assert (period.type, period.value, period.subtype) == ("DURATION", value, subtype)


@pytest.mark.parametrize(
    ("language", "text", "value", "subtype"),
    [
        ("de", "‹7%›", 7, None),
        ("de", "‹4,125 %› p.a.", 4.125, None),
        ("de", "‹drei v. H.›", 3, None),
        ("de", "‹acht Prozentpunkten›", 8, "points"),
        ("de", "‹4.125 %›", 4.125, None),
        ("en", "‹one and one-half percent›", 1.5, None),
        ("en", "‹50 basis points›", 0.5, "points"),
    ],
)
def test_percentages(marked, language, text, value, subtype):
    [rate] = marked(text, language)
    assert (rate.type, rate.value, rate.subtype) == ("PERCENT", value, subtype)


@pytest.mark.parametrize(
    "text",
    [
        "zum Ende eines Monats",
        "fällt er auf einen Werktag",
        "an einem Tag",
        "bei einer 5-Tage-Woche",
        "72 m² und 30.000 km",
        "Zahlung in Euro",
        "EUR 5 bis 8 Millionen",
        "950,00 (cid:128)",
    ],
)
def test_no_quantities(marked, text):
    assert not marked(text)
