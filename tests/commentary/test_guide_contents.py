"""The guide is complete and well formed, and everything that it cites exists."""

import csv
import json
import re
import tomllib
from collections import Counter
from datetime import date

import pytest

from klausel.models import builtin_models
from klausel_resources import ROOT

GUIDE = ROOT / "guide"
SECTION = re.compile(r"§ (\d+[a-z]?)(?: Abs\. (\d+[a-z]?))?(?: (?:Satz|Nr\.|und) \d+[a-z]?)* (\w+)")
DOCKET = re.compile(r"\w+ \w+ (?:ZR|AZR) \d+/\d\d")


def articles(language):
    files = sorted((GUIDE / language).glob("*.toml"))
    return [article for file in files for article in tomllib.loads(file.read_text("utf-8"))["article"]]


GERMAN, ENGLISH = articles("de"), articles("en")
ALL = GERMAN + ENGLISH


def failing(condition, among=ALL):
    return [article["id"] for article in among if not condition(article)]


def json_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").rstrip("\n").split("\n")]


@pytest.fixture(scope="module")
def statutes(shared):
    """The text of each section in force, by id."""
    sections = [section for file in (shared / "data/statutes").glob("*.jsonl") for section in json_lines(file)]
    return {s["id"]: s["text"] for s in sections if not re.fullmatch(r"\W*(weggefallen|aufgehoben)?\W*", s["text"])}


@pytest.fixture(scope="module")
def decisions(shared):
    """Each known decision as the guide cites it. Headnotes come without a date."""
    folder = shared / "data/cases"
    with (folder / "leading-cases.tsv").open(encoding="utf-8", newline="") as file:
        dated = {f"{row['court']} {row['docket']} ({row['date']})" for row in csv.DictReader(file, delimiter="\t")}
    return dated | {f"{row['court']} {row['docket']}" for row in json_lines(folder / "bgh-headnotes.jsonl")}


def test_the_guide_is_dated_after_its_statutes():
    about = tomllib.loads((GUIDE / "about.toml").read_text("utf-8"))
    assert date.fromisoformat(about["statutes_as_of"] + "-01") <= about["date"]


def test_both_languages_have_enough_articles():
    assert len(GERMAN) >= 130
    assert len(ENGLISH) >= 25


@pytest.mark.parametrize(
    ("contract_type", "least"),
    [
        ("residential_lease", 38),
        ("commercial_lease", 12),
        ("employment", 32),
        ("purchase", 14),
        ("service", 10),
        ("loan", 9),
        ("nda", 4),
        ("gmbh_articles", 10),
    ],
)
def test_each_contract_type_is_covered(contract_type, least):
    assert sum(article["contract_types"][:1] == [contract_type] for article in GERMAN) >= least


def test_contract_types_are_known():
    assert failing(lambda article: set(article["contract_types"]) <= set(builtin_models())) == []


@pytest.mark.parametrize("key", ["id", "title"])
def test_articles_can_be_told_apart(key):
    assert [value for value, count in Counter(article[key] for article in ALL).items() if count > 1] == []


def test_texts_have_150_to_350_words():
    assert failing(lambda article: 150 <= len(article["text"].split()) <= 350) == []


@pytest.mark.parametrize(("key", "least"), [("wordings", 4), ("terms", 6)])
def test_articles_carry_the_words_that_search_needs(key, least):
    assert failing(lambda article: len(set(article[key])) == len(article[key]) >= least) == []


def test_german_articles_name_their_sections():
    assert failing(lambda article: article["norms"], GERMAN) == []


def test_english_articles_cite_no_law():
    assert failing(lambda a: not (a["norms"] or a["decisions"] or "§" in a["text"]), ENGLISH) == []


def test_each_section_sign_in_the_prose_opens_a_full_citation():
    assert failing(lambda article: article["text"].count("§") == len(SECTION.findall(article["text"]))) == []


def test_the_prose_discusses_exactly_the_listed_decisions():
    def dockets(text):
        return set(DOCKET.findall(text))

    assert failing(lambda article: dockets(article["text"]) == dockets(", ".join(article["decisions"]))) == []


def test_listed_sections_are_in_force(statutes):
    assert [(a["id"], norm) for a in GERMAN for norm in a["norms"] if norm not in statutes] == []


def test_sections_and_subsections_in_the_prose_are_in_force(statutes):
    def in_force(number, subsection, law):
        text = statutes.get(f"{law} {number}", "")
        return re.search(rf"\({subsection}\) (?!\((weggefallen|aufgehoben))", text) if subsection else text

    assert [(a["id"], cited) for a in GERMAN for cited in SECTION.findall(a["text"]) if not in_force(*cited)] == []


def test_decisions_are_known(decisions):
    assert [(a["id"], cited) for a in GERMAN for cited in a["decisions"] if cited not in decisions] == []
