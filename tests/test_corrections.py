"""Corrections as the pipeline applies them."""

import json

import pytest
from typer.testing import CliRunner

import klausel
from klausel.correcting.typed import read_typed
from klausel.corrections import (
    ConfirmField,
    DecideFinding,
    RemoveEntity,
    RemoveField,
    SetEntity,
    SetField,
    SetNote,
    SetReviewed,
)
from klausel.messages import KlauselError
from klausel.pipeline import analyse_file
from klausel.report import Money, Note
from klausel.workspace.database import Workspace
from klausel.workspace.decisions import record, retract
from tests.portfolio.leases import PETS, by_rules, lease, write

TEXT = lease(pets=f"{PETS} Es gelten § 14 dieses Vertrags und § 15 dieses Vertrags. Hauswart ist Zopf.")


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "lease.txt", TEXT)


@pytest.fixture
def report(path):
    return analyse_file(path, by_rules())


@pytest.fixture
def corrected(path, report):
    def correct(*corrections, **choices):
        for correction in corrections:
            record(Workspace(), report, correction)
        return analyse_file(path, by_rules(**choices))

    return correct


def at(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


def fields(report, key):
    return [field for field in report.fields if field.key == key]


def values(report, key):
    return [field.value for field in fields(report, key)]


@pytest.mark.parametrize(
    ("words", "kind", "value"),
    [
        ("Zopf", "PER", None),
        ("Lindenhof", "LOC", None),
        ("bis zu 100 €", "MONEY", Money("100.00", "EUR")),
        ("6 %", "OTH", None),
        ("am 01.12.2015", "DATE", "2015-12-01"),
    ],
)
def test_an_entity_replaces_what_it_overlaps(corrected, words, kind, value):
    start, end = at(words)
    [entity] = [e for e in corrected(SetEntity(start, end, kind)).entities if e.start < end and start < e.end]
    assert (entity.text, entity.type, entity.value, entity.recogniser) == (words, kind, value, "user")


def test_a_removed_entity_is_gone_even_with_a_template(corrected, tmp_path):
    form = write(tmp_path / "form.txt", TEXT.replace("Johanna Reinholt", "{{Mieter}}"))
    assert "Johanna Reinholt" in [entity.text for entity in corrected(template=form).entities]
    report = corrected(RemoveEntity(*at("Johanna Reinholt")), template=form)
    assert "Johanna Reinholt" not in [entity.text for entity in report.entities]


def test_a_selection_replaces_the_value_and_can_be_undone(path, report):
    number = record(Workspace(), report, SetField("base_rent", *at("100")))
    [field] = fields(analyse_file(path, by_rules()), "base_rent")
    assert (field.value, field.text, field.origin, field.confirmed) == (Money("100.00", "EUR"), "100 €", "user", True)
    retract(Workspace(), number)
    assert analyse_file(path, by_rules()) == report


def test_a_selection_without_a_value_gives_the_term_by_reference(corrected):
    [field] = fields(corrected(SetField("end_date", *at("auf unbestimmte Zeit"))), "end_date")
    assert (field.value, field.text, field.unsure) == (None, "auf unbestimmte Zeit", False)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("base_rent", "1.250,50", Money("1250.50", "EUR", "month")),
        ("deposit", "900 CHF", Money("900.00", "CHF")),
        ("end_date", "31.3.2030", "2030-03-31"),
        ("end_date", "2030-03-31", "2030-03-31"),
        ("notice_period", "6 Wochen", "P6W"),
        ("area_sqm", "78,5", 78.5),
    ],
)
def test_a_typed_value(corrected, key, typed, value):
    assert values(corrected(SetField(key, 0, 0, typed)), key) == [value]


def test_a_value_that_cannot_be_read_is_refused_or_unsure(corrected, report):
    with pytest.raises(KlauselError, match="1 March 2025"):
        read_typed("31.02.2030", "date", report)
    [field] = fields(corrected(SetField("start_date", 0, 0, "bald")), "start_date")
    assert (field.value, field.unsure) == (None, True)


def test_a_repeatable_key_gains_values_and_loses_only_the_one_named(corrected):
    report = corrected(SetField("tenant", 0, 0, "Eva Roth"), SetField("tenant", 0, 0, "Udo Roth"))
    assert values(report, "tenant") == ["Eva Roth", "Udo Roth", "Johanna Reinholt"]
    eva, udo, _ = fields(report, "tenant")
    report = corrected(RemoveField(eva), SetField("tenant", 0, 0, "Udo Rot", replaces=udo))
    assert values(report, "tenant") == ["Udo Rot", "Johanna Reinholt"]
    assert len(fields(report, "tenant.address")) == 1


def test_a_corrected_name_keeps_its_address_and_another_party_does_not(corrected, report):
    [landlord], [tenant] = fields(report, "landlord"), fields(report, "tenant")
    after = corrected(
        SetField("landlord", *at("Wohnbau GmbH"), replaces=landlord), SetField("tenant", *at("Zopf"), replaces=tenant)
    )
    assert (values(after, "landlord"), values(after, "tenant")) == (["Wohnbau GmbH"], ["Zopf"])
    assert [field.parent for field in fields(after, "landlord.address")] == [at("Wohnbau")[0]]
    assert fields(after, "tenant.address") == []


def test_a_part_is_replaced_under_its_own_party(corrected, report):
    [address] = fields(report, "tenant.address")
    after = corrected(SetField("tenant.address", address.start, address.end, "Weg 1, 12345 Ort", replaces=address))
    assert [(f.value, f.parent) for f in fields(after, "tenant.address")] == [("Weg 1, 12345 Ort", address.parent)]
    assert fields(after, "landlord.address") == fields(report, "landlord.address")


def test_a_confirmed_value_outlasts_an_analysis_that_no_longer_finds_it(corrected, report):
    [deposit] = fields(report, "deposit")
    [field] = fields(corrected(ConfirmField(deposit), RemoveEntity(deposit.start, deposit.end)), "deposit")
    assert (field.value, field.origin, field.confirmed) == (deposit.value, "wording", True)


def test_findings_follow_a_corrected_value(corrected):
    def too_high(report):
        return any(finding.category == "law" and "deposit" in finding.kind for finding in report.findings)

    assert not too_high(corrected())
    assert too_high(corrected(SetField("deposit", *at("1400,00 €"), "9000")))
    assert not too_high(corrected(SetField("base_rent", *at("700,00 €"), "3000")))


def test_a_term_that_the_chosen_type_lacks_gives_a_notice(corrected):
    report = corrected(SetField("base_rent", 0, 0, "500"), contract_type="loan")
    assert [notice.kind for notice in report.notices] == ["corrections_of_other_model"]


def test_a_verdict_holds_for_its_finding_alone(corrected, report):
    _, second = [finding for finding in report.findings if finding.kind == "dangling_reference"]
    after = corrected(DecideFinding(second, "accepted"), DecideFinding(second, "dismissed"))
    assert [(f.start, f.decision) for f in after.findings if f.decision != "open"] == [(second.start, "dismissed")]


def test_notes_are_replaced_and_removed(corrected):
    notes = [SetNote(*at("Zopf"), "Wer?"), SetNote(*at("Hunde"), "x"), SetNote(*at("Zopf"), "Geklärt")]
    assert corrected(*notes, SetNote(*at("Hunde"), " ")).notes == (Note(*at("Zopf"), "Geklärt"),)


def test_the_api_and_the_command_line_apply_them_and_store_nothing(corrected, path, home):
    from klausel.cli import app

    corrected(SetReviewed(True))
    assert klausel.analyse(path, recogniser="rules").reviewed
    assert json.loads(CliRunner().invoke(app, ["analyse", str(path), "--recogniser", "rules"]).stdout)["reviewed"]
    assert [file.name for file in home.iterdir()] == ["workspace.sqlite"]
