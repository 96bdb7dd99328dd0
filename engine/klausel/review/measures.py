"""Periods and amounts as numbers that can be compared."""

import re
from datetime import date

from klausel.report import Money, Value

# Twelve months are one year and a month is more than four weeks, as the statutes take them.
DAYS = {"H": 1 / 24, "D": 1.0, "W": 7.0, "M": 30.0, "Y": 360.0}
_PERIOD = re.compile(r"P(?:T?[\d.]+[HDWMY])+")
_PART = re.compile(r"([\d.]+)([HDWMY])")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MEAN_MONTH = 365.25 / 12
_A_MONTH = {"week": 13 / 3, "month": 1.0, "quarter": 1 / 3, "year": 1 / 12, None: 1.0}


def days(value: Value) -> float | None:
    """The length of an ISO 8601 period; None for any other value."""
    if not isinstance(value, str) or not _PERIOD.fullmatch(value):
        return None
    whole_days, _, time = value.partition("T")
    return sum(float(number) * DAYS[unit] for number, unit in _PART.findall(whole_days)) + sum(
        float(number) * DAYS["H"] / (60 if unit == "M" else 1) for number, unit in _PART.findall(time)
    )


def monthly(money: Money) -> float | None:
    """What a recurring amount comes to in a month; None for a rate by the hour or day."""
    return float(money.amount) * _A_MONTH[money.per] if money.per in _A_MONTH else None


def full_date(value: Value) -> date | None:
    """None for a date without its day or year, and for any other value."""
    return date.fromisoformat(value) if isinstance(value, str) and _DATE.fullmatch(value) else None


def months_between(first: date, last: date) -> int:
    """To the nearest month, so that it does not matter whether the last day counts."""
    return round((last - first).days / _MEAN_MONTH)
