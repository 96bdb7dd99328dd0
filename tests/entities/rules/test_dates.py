import pytest


@pytest.mark.parametrize(
    ("language", "text", "value"),
    [
        ("de", "Beginn: ‹04.09.2031›", "2031-09-04"),
        ("de", "Beginn: ‹2031-09-04›", "2031-09-04"),
        ("de", "ab ‹4. 9. 2031›.", "2031-09-04"),
        ("de", "ab ‹04 .09.2031›", "2031-09-04"),
        ("de", "ab dem‹04.09.2031›", "2031-09-04"),
        ("de", "ab ‹4.9.31›", "2031-09-04"),
        ("de", "geb. ‹4.9.48›", "1948-09-04"),
        ("de", "Der Vertrag endet am ‹31. Juli 2032›. Danach nicht.", "2032-07-31"),
        ("de", "am ‹3. MÄRZ 2031›", "2031-03-03"),
        ("de", "am ‹7.Sept. 2030›", "2030-09-07"),
        ("de", "am ‹ersten Mai 2030›", "2030-05-01"),
        ("de", "jeweils zum ‹15.03.›", "--03-15"),
        ("de", "zum ‹29. Februar›.", "--02-29"),
        ("de", "im ‹Mai 2030›", "2030-05"),
        ("de", "Stand ‹05/2030›", "2030-05"),
        ("de", "am ‹31.02.2025›", None),
        ("de", "am ‹31. April›", None),
        ("en", "on ‹March 1, 2024›", "2024-03-01"),
        ("en", "this ‹22nd day of June, 2024›", "2024-06-22"),
        ("en", "the ‹twenty-first day of May 2024›", "2024-05-21"),
        ("en", "on ‹12/25/2024›", "2024-12-25"),
        ("en", "on ‹25/12/2024›", "2024-12-25"),
        ("en", "on ‹5-Jan-2024›", "2024-01-05"),
    ],
)
def test_dates(marked, language, text, value):
    [date] = marked(text, language)
    assert (date.type, date.subtype, date.value) == ("DATE", None, value)


@pytest.mark.parametrize(
    ("other", "subtype", "value"),
    [("", "ambiguous", None), ("‹May 9, 2020›", None, "2025-03-04"), ("‹9 May 2020›", None, "2025-04-03")],
)
def test_the_other_dates_tell_whether_the_month_comes_first(marked, other, subtype, value):
    date = marked(f"from ‹03/04/2025› as agreed {other}", "en")[0]
    assert (date.subtype, date.value) == (subtype, value)


@pytest.mark.parametrize(
    ("language", "text", "value"),
    [
        ("de", "ab ‹22 Uhr›", "22:00"),
        ("de", "von ‹8.30 bis 17:00 Uhr›", "08:30/17:00"),
        ("en", "by ‹5:15 p.m.›", "17:15"),
        ("en", "at ‹12 am›", "00:00"),
    ],
)
def test_times_of_day(marked, language, text, value):
    [time] = marked(text, language)
    assert (time.type, time.subtype, time.value) == ("DATE", "time", value)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "3.1.12 Der Mieter zahlt."),
        ("de", "Software in Version 2.4.11"),
        ("de", "am 3. Werktag im Mai"),
        ("en", "Up to 5 may attend."),
    ],
)
def test_no_dates(marked, language, text):
    assert not marked(text, language)


def test_a_clause_number_is_no_date(marked):
    assert marked("siehe ‹Ziffer 3.1.2›")[0].type == "XREF"
