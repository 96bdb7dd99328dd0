from dataclasses import replace

import pytest

from klausel.messages import KlauselError
from klausel.models import builtin_models
from klausel.review.settings import OwnCheck
from klausel.workspace.checks import add_own_check, delete_own_check, load_check_settings, switch_check
from klausel.workspace.database import Workspace
from tests.review.reviewing import reviewed

CONTRACT = """Arbeitsvertrag
Das Arbeitsverhältnis beginnt am 01.03.2025.
Die Kündigungsfrist beträgt sechs Wochen.
Das monatliche Bruttogehalt beträgt 4.000,00 €.
Der Urlaub beträgt 28 Arbeitstage.
Es gilt deutsches Recht. Gerichtsstand ist Köln.
"""


def own(key, relation, wanted="", model=""):
    term = builtin_models()["employment"].by_key()[key]
    return OwnCheck(model, key, term.label, term.kind, relation, wanted)


def outcome(check):
    report = reviewed(CONTRACT, "employment", own=(check,))
    found = [report.text[finding.start : finding.end] for finding in report.findings if finding.kind == check.kind]
    return [run.status for run in report.checks if run.kind == check.kind], found


@pytest.mark.parametrize(
    ("key", "relation", "wanted", "marked"),
    [
        ("notice_period", "at_least", "drei Monate", ["sechs Wochen"]),
        ("notice_period", "at_least", "1 month", []),
        ("salary", "at_most", "3.500 €", ["4.000,00 €"]),
        ("salary", "at_least", "EUR 4,000.00", []),
        ("salary", "at_least", "60.000 € jährlich", ["4.000,00 €"]),
        ("vacation_days", "is", "28", []),
        ("vacation_days", "is_not", "0", []),
        ("start_date", "at_most", "1.1.2025", ["01.03.2025"]),
        ("governing_law", "is", "Deutschland", []),
        ("venue", "is_not", "köln", ["Köln"]),
        ("probation_period", "stated", "", ["Arbeitsvertrag"]),
    ],
)
def test_a_term_is_compared_with_the_wanted_value(key, relation, wanted, marked):
    assert outcome(own(key, relation, wanted)) == (["checked"], marked)


@pytest.mark.parametrize("check", [own("weekly_hours", "at_most", "40"), own("salary", "at_most", "10 USD")])
def test_what_cannot_be_compared_is_not_checked(check):
    assert outcome(check) == (["value_missing"], [])


def test_a_check_for_another_model_does_not_run():
    assert outcome(own("notice_period", "at_least", "1 Jahr", model="service")) == ([], [])


def test_settings_are_stored(tmp_path):
    workspace = Workspace(tmp_path)
    check = add_own_check(workspace, own("governing_law", "is", "Germany"))
    switch_check(workspace, check.kind, on=False)
    settings = load_check_settings(workspace)
    assert (settings.own, settings.switched_off) == ((check,), {check.kind})
    assert outcome(replace(check, wanted="France"))[1]
    delete_own_check(workspace, check)
    assert load_check_settings(workspace) == load_check_settings(Workspace(tmp_path / "empty"))


def test_a_value_without_its_unit_is_refused(tmp_path):
    with pytest.raises(KlauselError, match="3 months"):
        add_own_check(Workspace(tmp_path), own("notice_period", "at_least", "3"))
