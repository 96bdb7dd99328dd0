"""Runs the checks for a contract's type and puts what they find into words."""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import Literal

from klausel.document import Document
from klausel.entities.rules.laws import citation
from klausel.messages import Language
from klausel.report import CheckRun, Citation, Finding, Report
from klausel.review.law import employment_sums, lease_sums
from klausel.review.law.catalogue import Check, checks_for, table
from klausel.review.law.contract import Contract
from klausel.review.law.faults import Fault, Verdict, fault_of
from klausel.review.measures import full_date
from klausel_resources import ROOT

CALCULATIONS: Mapping[str, Callable[[Contract], Verdict]] = {
    "deposit": lease_sums.deposit,
    "waiver": lease_sums.waiver,
    "tenant_notice": lease_sums.tenant_notice,
    "lease_term": lease_sums.fixed_term,
    "rent_steps": lease_sums.rent_steps,
    "minimum_wage": employment_sums.minimum_wage,
    "leave": employment_sums.leave,
    "working_time": employment_sums.working_time,
    "probation": employment_sums.probation,
    "probation_in_term": employment_sums.probation_in_term,
    "employment_term": employment_sums.fixed_term,
    "unequal_notice": employment_sums.unequal_notice,
}
_MOST_RELATED = 3

Status = Literal["checked", "switched_off", "value_missing", "not_in_force"]


def check_law(document: Document, report: Report, switched_off: frozenset[str]) -> tuple[list[Finding], list[CheckRun]]:
    checks = checks_for(report.contract_type)
    if not checks:
        return [], []
    contract = Contract(document, report, _judged_on(report))
    obstacle = _obstacle(document, contract)
    findings: list[Finding] = []
    runs = []
    for check in checks:
        status: Status | None = "switched_off" if check.kind in switched_off else obstacle
        if status is None:
            status, faults = _run(check, contract)
            findings += [_finding(check, group) for group in _by_clause(faults)]
        runs.append(CheckRun(check.kind, check.title.en, check.title.de, status))
    return findings, runs


def _judged_on(report: Report) -> date:
    """The signing date. A contract without one is taken as a draft of the guide's date."""
    signed = [day for field in report.fields if field.key == "signing_date" and (day := full_date(field.value))]
    return max(signed) if signed else tomllib.loads((ROOT / "guide" / "about.toml").read_text("utf-8"))["date"]


def _obstacle(document: Document, contract: Contract) -> Status | None:
    law = contract.field("governing_law")
    if (law and law.value != "Germany") or contract.fact("foreign_law"):
        return "not_in_force"
    german = sum(sentence.span.end - sentence.span.start for sentence in contract.sentences)
    return "value_missing" if document.language != "de" and german * 4 < len(document.text) else None


def _run(check: Check, contract: Contract) -> tuple[Status, list[Fault]]:
    if contract.judged_on < check.since or any(map(contract.fact, check.exempt)):
        return "not_in_force", []
    calculated = CALCULATIONS[check.compute](contract) if check.compute else []
    faults = [*(calculated or ()), *map(fault_of, contract.find(check.cases))]
    return "value_missing" if calculated is None and not faults else "checked", faults


def _by_clause(faults: Sequence[Fault]) -> Iterator[list[Fault]]:
    """A check speaks once of each clause, and of its calculation first."""
    group: list[Fault] = []
    for fault in sorted(faults, key=lambda fault: fault.sentence.span.start):
        if group and fault.sentence.clause.start >= group[0].sentence.clause.stop:
            yield group
            group = []
        group.insert(0 if fault.calculation and not (group and group[0].calculation) else len(group), fault)
    if group:
        yield group


def _finding(check: Check, faults: Sequence[Fault]) -> Finding:
    first = faults[0]
    place = first.sentence.span
    others = (first.sentence.lead, *first.related, *(fault.sentence.span for fault in faults))
    related = [span for span in dict.fromkeys(others) if span and not place.start <= span.start < place.end]

    def message(language: Language) -> str:
        return " ".join(part[language] for part in (first.calculation, check.rule, check.consequence) if part)

    return Finding(
        category="law",
        kind=check.kind,
        start=place.start,
        end=place.end,
        title=check.title.en,
        title_de=check.title.de,
        message=message("en"),
        message_de=message("de"),
        related=tuple(related[:_MOST_RELATED]),
        sources=(*map(_section, check.norms), *map(_decision, check.decisions)),
        article=check.article,
        weight=check.weight,
        presumes_standard_terms=check.standard_terms,
    )


def _section(norm: str) -> Citation:
    law, section, *detail = norm.split(maxsplit=2)
    return citation(law, section, *detail)


def _decision(name: str) -> Citation:
    entry = table("decisions")[name]
    return Citation(name, entry["date"].strftime("%d.%m.%Y") if "date" in entry else "", entry.get("url"))
