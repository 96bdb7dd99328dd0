"""The checks on employment contracts that calculate."""

from klausel.report import Field, Money
from klausel.review.law.catalogue import table
from klausel.review.law.contract import Contract
from klausel.review.law.faults import Fault, Verdict, fault_at, figures
from klausel.review.measures import days, monthly

_WEEKS_A_MONTH = 13 / 3
_WEEKS_OF_LEAVE = 4
_MOST_LEAVE = 45
_LEAST_MONTHLY_PAY = 200
"""A smaller amount is more likely a rate whose unit was not read."""
_LONGEST_WEEK = 48
_FULL_TIME = 35
_PROBATION_DAYS = 183
_LONGEST_TERM = 24
_BASIC_NOTICE_DAYS = 31


def minimum_wage(contract: Contract) -> Verdict:
    salary, hours = contract.field("salary"), contract.field("weekly_hours")
    if not (salary and isinstance(salary.value, Money) and salary.value.currency == "EUR"):
        return None
    if salary.qualifier == "netto" or _states(contract, salary, "surcharge"):
        return None
    if salary.value.per == "hour" or _states(contract, salary, "hourly_wage"):
        rate, basis = float(salary.value.amount), []
    elif hours and (week := _number(hours)) and (month := monthly(salary.value) or 0) >= _LEAST_MONTHLY_PAY:
        rate, basis = month / (week * _WEEKS_A_MONTH), [hours]
    else:
        return None
    rates = table("minimum_wage")["rates"]
    least = max((entry["amount"] for entry in rates if entry["since"] <= contract.judged_on), default=0)
    # Employers reckon a month at 4.33 weeks.
    if rate >= least - (0.02 if basis else 0):
        return []
    # A monthly amount that far below is more likely one part of the pay than all of it.
    if contract.fact("commission") or (basis and rate < least / 2):
        return None
    calculation = figures(
        "The pay comes to €{} an hour; the minimum wage is €{}.",
        "Das Entgelt beträgt {} € je Stunde, der Mindestlohn {} €.",
        *(rate, least),
    )
    return fault_at(contract, salary, *basis, calculation=calculation)


def leave(contract: Contract) -> Verdict:
    granted = contract.field("vacation_days")
    if not granted or not (count := _number(granted)):
        return None
    week = _working_days(contract, granted)
    least = _WEEKS_OF_LEAVE * (week or 5)
    sentence = contract.sentence_at(granted.start)
    if count >= least or not sentence or contract.fact("part_of_leave"):
        return []
    # Of several numbers of days in one sentence, the model may have taken the wrong one.
    if any(other.unit == "period" and least <= other.number <= _MOST_LEAVE for other in sentence.quantities):
        return []
    if not week or ((contract.term() or 12) < 12 and "jahr" not in sentence.text):
        return None
    calculation = figures(
        "The contract grants {} days; a week of {} days requires {}.",
        "Der Vertrag gewährt {} Tage; bei einer {}-Tage-Woche sind es mindestens {}.",
        *(count, week, least),
    )
    return fault_at(contract, granted, calculation=calculation)


def working_time(contract: Contract) -> Verdict:
    hours = contract.field("weekly_hours")
    if not hours or not (week := _number(hours)):
        return None
    return fault_at(contract, hours) if week > _LONGEST_WEEK else []


def probation(contract: Contract) -> Verdict:
    trial = contract.field("probation_period")
    return fault_at(contract, trial) if trial and (days(trial.value) or 0) > _PROBATION_DAYS else []


def probation_in_term(contract: Contract) -> Verdict:
    trial, end = contract.field("probation_period"), contract.field("end_date")
    if not (trial and end) or contract.fact("trial_term"):
        return []
    term, length = contract.term(), days(trial.value)
    if term is None or length is None:
        return None
    return fault_at(contract, trial, end) if length >= 30 * term > 0 else []


def fixed_term(contract: Contract) -> Verdict:
    end = contract.field("end_date")
    if not end or contract.fact("reason_for_term"):
        return []
    term = contract.term()
    if term is None:
        return None
    # The ground need not be named, so only a term that is said to have none is at fault.
    if term <= _LONGEST_TERM or not contract.fact("term_without_reason"):
        return []
    return fault_at(
        contract, end, calculation=figures("The term is {} months.", "Die Laufzeit beträgt {} Monate.", term)
    )


def unequal_notice(contract: Contract) -> Verdict:
    stated, other = contract.field("notice_period"), contract.field("employer_notice_period")
    if stated and other and (length := days(other.value)):
        return fault_at(contract, stated, other) if (days(stated.value) or 0) > length else []
    # The model holds only one period where it cannot tell the two apart.
    own = next(iter(contract.fact("employee_notice")), None)
    employers = next(iter(contract.fact("employer_notice") or contract.fact("employer_statutory_notice")), None)
    if not (own and own.quantity and employers):
        return []
    shorter = employers.quantity.number if employers.quantity else _BASIC_NOTICE_DAYS
    return [Fault(own.sentence, (employers.sentence.span,))] if own.quantity.number > shorter else []


def _states(contract: Contract, field: Field, fact: str) -> bool:
    """Whether the field's sentence states the fact."""
    return any(hit.sentence.span.start <= field.start < hit.sentence.span.end for hit in contract.fact(fact))


def _working_days(contract: Contract, granted: Field) -> float | None:
    """The days a week that the leave is counted in. Part-time work may be spread over any number."""
    if stated := [hit.quantity.number for hit in contract.fact("days_a_week") if hit.quantity]:
        return min(stated)
    if contract.fact("monday_to_friday"):
        return 5
    hours = contract.field("weekly_hours")
    if (_number(hours) or 0) < _FULL_TIME if hours else contract.fact("part_time"):
        return None
    return 6 if granted.qualifier == "Werktage" else 5


def _number(field: Field) -> float | None:
    return field.value if isinstance(field.value, int | float) else None
