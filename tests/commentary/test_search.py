import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klausel.commentary import Library, Query
from klausel.commentary.books import split_book
from klausel.commentary.cases import read_cases
from klausel.commentary.excerpts import MOST_CHARACTERS
from klausel.commentary.shelf import Shelf
from klausel.commentary.statutes import read_statute
from klausel.reading import from_text
from klausel.reading.texts import read_text
from tests.commentary.samples import HANDBOOK, law_xml

CASES = Path(__file__).parents[1] / "benchmarks" / "library_clauses_test.jsonl"


@pytest.fixture(scope="module")
def library():
    return Library(Shelf.of([read_statute(law_xml()), split_book(read_text(HANDBOOK.encode()), "book", "Handbuch")]))


def ids(library, *query, top=5):
    return [passage.id for passage in library.search(Query(*query), top)]


def test_the_guide_names_the_governing_section_of_most_clauses():
    cases = read_cases(CASES)
    found = Library().search_all([case.query for case in cases], 3)
    hits = [any(case.relevant & set(p.norms) for p in passages) for case, passages in zip(cases, found, strict=True)]
    assert sum(hits) >= 0.85 * len(cases)


def test_the_guide_leads_to_passages_that_share_no_word_with_the_query(library):
    assert set(ids(Library(library.shelf, shelf_only=True), "Kaution", top=2)) == {"BGB 551", "book#1"}


@pytest.mark.parametrize(("contract_type", "section"), [("employment", "BGB 622"), ("residential_lease", "BGB 573c")])
def test_the_type_of_contract_decides(library, contract_type, section):
    found = ids(Library(library.shelf, shelf_only=True), "Die Kündigungsfrist beträgt drei Monate.", "", contract_type)
    assert found[0] == section


@pytest.mark.parametrize(("heading", "article"), [("Kaution", "wohnraum-kaution"), ("Miete", "wohnraum-miete")])
def test_the_heading_decides(library, heading, article):
    assert ids(library, "Sie beträgt 900 Euro.", heading, "residential_lease")[0] == article


@pytest.mark.parametrize(
    "text", ["Es gilt § 961 Satz 1 BGB.", "§\u00a0961 BGB", "BGB 961", "961 bgb", "Bienenschwärme"]
)
def test_sections_outside_the_guide_are_found(library, text):
    assert ids(library, text)[0] == "BGB 961"


def test_a_citation_finds_the_section_and_then_what_treats_it(library):
    first, *others = ids(library, "BGB 551")
    assert first == "BGB 551"
    assert {"book#1", "wohnraum-kaution"} <= set(others)


def test_each_topic_of_a_clause_is_found(library):
    text = "Der Mieter hinterlegt eine Kaution von drei Kaltmieten auf einem Sparbuch. "
    text += "Hunde und Katzen darf er nur mit Erlaubnis halten."
    assert {"wohnraum-kaution", "wohnraum-tierhaltung"} <= set(ids(Library(), text, top=3))


@pytest.mark.parametrize("contract_type", [None, "residential_lease"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "Ort, Datum",
        "Bremen, den 12. März 2024\n__________\t__________\nUnterschrift Vermieter\tUnterschrift Mieterin",
        "Nordlicht Bau GmbH & Co. KG, Am Hang 4a, 50667 Köln",
        "By: ________ Name: John Miller Title: Chief Executive Officer",
        "Kannst du bitte noch Milch und Brot mitbringen?",
        "Seite 3 von 12",
    ],
)
def test_nothing_is_related(library, text, contract_type):
    assert ids(library, text, "", contract_type) == []


def test_a_heading_alone_relates_no_signature(library):
    assert ids(library, "Unterschrift des Mieters", "Kaution", "residential_lease") == []
    assert ids(library, "Unterschrift") != []


@pytest.mark.parametrize("text", ["The Supplier shall indemnify the Customer against all claims.", "indemnification"])
def test_english_gets_the_english_guide(library, text):
    first = library.search(Query(text))[0]
    assert first.id == "en-indemnity"
    assert "model-written, as of 20" in first.source


def test_the_excerpt_is_the_matching_sentence(library):
    [passage] = library.search(Query("Gartenzwerge Zierrat"), 1)
    assert passage.excerpt == "Gartenzwerge im Vorgarten gelten als harmloser Zierrat."


def test_a_long_sentence_is_cut_around_the_match():
    text = f"Es gibt {'dieses, jenes, ' * 60}Gartenzwerge{', dieses, jenes' * 60}."
    [passage] = Library(Shelf.of([split_book(from_text(text), "b", "b")]), shelf_only=True).search(Query("Gartenzwerg"))
    assert "Gartenzwerge" in passage.excerpt
    assert len(passage.excerpt) <= MOST_CHARACTERS


@pytest.mark.parametrize("chapter_id", ["wohnraum-kaution", "en-indemnity", "BGB 551", "book#2"])
def test_a_passage_can_be_read_in_full(library, chapter_id):
    chapter = library.read(chapter_id)
    assert chapter.id == chapter_id
    assert chapter.text and chapter.citation


def test_a_section_that_the_library_lacks(library):
    assert library.read("BGB 1") is None


@given(st.lists(st.sampled_from(["Kaution", "Miete", "the", "rent", "§ 551 BGB", ".", "\n", "Ǆ", "😀"])).map(" ".join))
def test_a_batch_gives_what_single_searches_give(library, text):
    queries = [Query(text, language="de"), Query("Hund", language="de"), Query(text, language="en")]
    batch = [[passage.id for passage in passages] for passages in library.search_all(queries)]
    assert batch == [[passage.id for passage in library.search(query)] for query in queries]


def test_a_section_without_its_law_is_looked_up_unless_it_stands_in_a_contract(library):
    assert ids(library, "§ 551")[0] == "BGB 551"
    assert "wohnraum-kaution" in ids(Library(), "551")
    assert ids(library, "§ 551", "", "residential_lease") == []


def test_a_file_number_finds_the_articles_that_cite_the_decision(library):
    found = ids(library, "VIII ZR 185/14")
    assert found
    assert all("VIII ZR 185/14" in " ".join(library.read(article).decisions) for article in found)
    assert ids(library, "VIII ZR 1/50") == []


def test_the_sign_for_an_article_is_no_word(library):
    assert ids(library, "Art. 28 DSGVO")[0] == "agb-datenschutz"


def test_an_overview_of_many_sections_does_not_come_first():
    overview = from_text("Siehe " + ", ".join(f"§ {n} BGB" for n in (535, 538, 536, 280, 307, 278, 537, 539)))
    library = Library(Shelf.of([split_book(overview, "b", "b")]))
    assert ids(library, "Schimmel in der Wohnung")[0].startswith("wohnraum-")


def test_the_german_guide_is_dated_in_german(library):
    assert re.search(r"Stand \d\d\.\d\d\.20\d\d;", library.read("wohnraum-kaution").source)
