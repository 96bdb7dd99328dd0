"""The checks as data: their example wordings run, and what they name exists."""

import json
import tomllib
from dataclasses import fields

import pytest

from klausel.commentary.guide import load_articles
from klausel.review.law.catalogue import AREAS, FOLDER, Case, Check, checks_for, facts_for, pattern_of, table
from klausel.review.law.judging import CALCULATIONS
from tests.review.reviewing import legal_findings

CHECKS = {
    check.kind: (contract_type, check) for contract_type in reversed(AREAS) for check in checks_for(contract_type)
}


@pytest.mark.parametrize("kind", CHECKS)
def test_void_wordings_are_found(kind):
    contract_type, check = CHECKS[kind]
    assert check.void
    assert [text for text in check.void if kind not in {f.kind for f in legal_findings(text, contract_type)}] == []


@pytest.mark.parametrize("kind", CHECKS)
def test_valid_wordings_pass_every_check(kind):
    contract_type, check = CHECKS[kind]
    assert check.valid
    assert [(text, f.kind) for text in check.valid for f in legal_findings(text, contract_type)] == []


@pytest.mark.parametrize("contract_type", AREAS)
def test_checks_name_only_what_exists(contract_type):
    checks, facts = checks_for(contract_type), facts_for(contract_type)
    articles = {article.chapter.id for article in load_articles("de")}
    assert len({check.kind for check in checks}) == len(checks)
    for check in checks:
        assert check.article in articles
        assert check.norms
        assert set(check.decisions) <= set(table("decisions"))
        assert set(check.exempt) <= set(facts)
        assert check.compute in CALCULATIONS if check.compute else check.cases
    for cases in (*facts.values(), *(check.cases for check in checks)):
        for case in cases:
            assert case.about or case.fact
            assert {case.fact, *case.given, *case.lacking} - {""} <= set(facts)
            for cue in (*case.says, *case.but_not, *case.follows, *case.near, *case.unless):
                assert not pattern_of(cue).search(""), cue


def test_no_key_is_misspelt():
    known = {"name", "case", *(field.name for record in (Check, Case) for field in fields(record))}
    for path in FOLDER.glob("*/*.toml"):
        for entries in tomllib.loads(path.read_text("utf-8")).values():
            assert {key for entry in entries for key in entry} <= known, path.name


def test_cited_sections_are_in_the_statutes(shared):
    files = (shared / "data" / "statutes").glob("*.jsonl")
    sections = {json.loads(line)["id"] for file in files for line in file.read_text("utf-8").split("\n") if line}
    cited = {" ".join(norm.split()[:2]) for _, check in CHECKS.values() for norm in check.norms}
    assert cited <= sections
