"""The checks on leases that calculate."""

from datetime import date
from itertools import pairwise

from klausel.report import Money
from klausel.review.law.contract import Contract
from klausel.review.law.faults import Fault, Verdict, fault_at, figures
from klausel.review.measures import days, monthly, months_between

_DEPOSIT_RENTS = 3
_WAIVER_MONTHS = 48
_NOTICE_DAYS = 90
_STEP_MONTHS = 12
_SHORT_STAY_MONTHS = 6
_ROUNDING = 1.0


def deposit(contract: Contract) -> Verdict:
    security, base = contract.field("deposit"), contract.field("base_rent")
    if not (security and isinstance(security.value, Money) and base and isinstance(base.value, Money)):
        return [] if contract.fact("deposit_in_rents") else None
    rent = monthly(base.value)
    if not rent or base.value.currency != security.value.currency:
        return None
    # What is paid for a garage or for furniture is rent too.
    extras = {hit.quantity.number for hit in contract.fact("further_rent") if hit.quantity}
    rent += sum(extra for extra in extras if extra < rent)
    amount, limit = float(security.value.amount), _DEPOSIT_RENTS * rent
    if amount <= limit + _ROUNDING:
        return []
    calculation = figures(
        "The deposit of €{} exceeds three rents of €{} (€{}) by €{}.",
        "Die Kaution von {} € übersteigt drei Mieten zu {} € ({} €) um {} €.",
        *(amount, rent, limit, amount - limit),
    )
    return fault_at(contract, security, base, calculation=calculation)


def waiver(contract: Contract) -> Verdict:
    """Counts from the start of the lease where that is known, which errs in the clause's favour."""
    first_day = contract.day("start_date") or contract.day("signing_date")
    faults = []
    for hit in contract.fact("waiver_until"):
        if not (first_day and hit.quantity):
            return None
        months = months_between(first_day, date.fromordinal(int(hit.quantity.number)))
        if months > _WAIVER_MONTHS:
            bound = figures("The tenant is bound for {} months.", "Der Mieter ist {} Monate gebunden.", months)
            faults.append(Fault(hit.sentence, calculation=bound))
    return faults


def tenant_notice(contract: Contract) -> Verdict:
    notice = contract.field("notice_period")
    if not notice or (length := days(notice.value)) is None:
        return [] if contract.fact("statutory_notice") else None
    sentence = contract.sentence_at(notice.start)
    # The model can mistake the landlord's longer period, or a waiver, for the tenant's period.
    tenants = all(hit.sentence != sentence for hit in contract.fact("other_than_tenants_notice"))
    return fault_at(contract, notice) if tenants and length > _NOTICE_DAYS + 1 else []


def fixed_term(contract: Contract) -> Verdict:
    end = contract.field("end_date")
    if not end or contract.fact("reason_for_term") or contract.fact("open_ended"):
        return []
    # A stay of a few months is likely to be temporary use, which needs no reason.
    return [] if 0 < (contract.term() or 0) <= _SHORT_STAY_MONTHS else fault_at(contract, end)


def rent_steps(contract: Contract) -> Verdict:
    steps = {
        date.fromordinal(int(quantity.number)): hit.sentence
        for hit in contract.fact("rent_step")
        for quantity in hit.sentence.quantities
        if quantity.unit == "date"
    }
    first_day = contract.day("start_date")
    # The last day of one step is followed by the first day of the next.
    firsts = sorted({day for day in (*steps, first_day) if day and day.day <= 16})
    return [
        Fault(
            steps[later],
            calculation=figures("This step follows after {} months.", "Diese Stufe folgt nach {} Monaten.", gap),
        )
        for earlier, later in pairwise(firsts)
        if later in steps and later != first_day and 0 < (gap := months_between(earlier, later)) < _STEP_MONTHS
    ]
