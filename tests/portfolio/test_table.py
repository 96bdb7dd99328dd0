import pickle
from datetime import date

import pytest

from klausel.portfolio.packing import PackedList
from klausel.portfolio.table import Filter, columns_of, duplicates, filtered, ordered
from tests.portfolio.leases import lease

BLANK = "Der Mieter leistet eine Kaution in Höhe von ________ €."
LOAN = "Darlehensvertrag\n§ 1 Darlehen\nDer Darlehensgeber gewährt dem Darlehensnehmer ein Darlehen von 5.000,00 €."


@pytest.fixture
def table(rows):
    return rows(
        lease(0, rent="1.050", start="01.02.2021", notice="zwei Wochen"),
        lease(1, rent=980, start="15.01.2022", notice="sechs Monaten", deposit=BLANK),
        lease(2, rent=99, start="01.12.2019", deposit="").replace("§ 3 Kaution", "§ 3 Geld"),
    )


def numbers(rows):
    return [int(row.path.stem) for row in rows]


@pytest.mark.parametrize(
    ("column", "descending", "expected"),
    [
        ("base_rent", False, [2, 1, 0]),
        ("base_rent", True, [0, 1, 2]),
        ("start_date", False, [2, 0, 1]),
        ("notice_period", False, [0, 2, 1]),
        ("deposit", False, [0, 1, 2]),
        ("deposit", True, [0, 1, 2]),
    ],
)
def test_rows_sort_by_value_and_gaps_come_last(table, column, descending, expected):
    assert numbers(ordered(table, column, descending=descending)) == expected


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        (Filter(), [0, 1, 2]),
        (Filter(column="base_rent", condition="at_least", bound=980), [0, 1]),
        (Filter(column="notice_period", condition="at_most", bound=90), [0, 2]),
        (Filter(column="start_date", condition="at_most", bound=date(2021, 2, 1).toordinal()), [0, 2]),
        (Filter(column="deposit", condition="unsure"), [1]),
        (Filter(column="deposit", condition="not_stated"), [2]),
        (Filter(column="deposit", condition="at_most", bound=1e6), [0]),
        (Filter(words="JANUARY 2022"), [1]),
        (Filter(words="2.txt"), [2]),
        (Filter(column="base_rent", words="2022"), []),
        (Filter(state="unsure"), [1]),
        (Filter(state="reviewed"), []),
    ],
)
def test_filters(table, wanted, expected):
    assert numbers(filtered(table, wanted)) == expected


def test_a_cell_leads_to_its_source(table):
    cell, report = table[0].cells["base_rent"], table[0].report.unpack()
    assert report.text[cell.start : cell.end] == "1.050,00 €"
    assert cell.detail == "§ 2 “1.050,00 €”"


def test_a_term_of_another_type_is_not_called_missing(rows):
    table = rows(lease(), LOAN)
    keys = [column.key for column in columns_of(table)]
    assert keys[:3] == ["#review", "#findings", "#type"]
    assert {"base_rent", "lender"} <= set(keys)
    assert filtered(table, Filter(column="base_rent", condition="not_stated")) == []


def test_the_same_text_in_another_layout_is_a_duplicate(rows):
    table = rows(lease(0), lease(1), lease(0).replace("\n", "\n\n").replace(". ", ".  "))
    assert duplicates(table) == {"2.txt": "0.txt"}
    assert numbers(filtered(table, Filter(state="duplicates"))) == [0, 2]


def test_the_template_has_a_column(rows, tmp_path):
    [row] = rows(lease(), template="residential_lease")
    assert row.cells["#template"].magnitude == int(100 * row.report.unpack().template.degree)


def test_packed_reports_travel_to_a_worker(table):
    reports = pickle.loads(pickle.dumps(PackedList([row.report for row in table])))
    assert [report.file for report in reports] == ["0.txt", "1.txt", "2.txt"]
