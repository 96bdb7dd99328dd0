from dataclasses import replace

import pytest

from klausel.commentary import Query
from klausel.commentary.statutes import read_statute
from klausel.messages import KlauselError
from klausel.workspace import library as stored
from klausel.workspace.database import Workspace
from klausel.workspace.library import add_file, add_source, list_sources, open_library, remove_source
from tests.commentary.samples import HANDBOOK, SECTIONS, law_xml


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "Handbuch.md").write_text(HANDBOOK, "utf-8")
    add_file(Workspace(), tmp_path / "Handbuch.md")
    add_source(Workspace(), read_statute(law_xml()))
    return Workspace()


def found(workspace, text):
    return [passage.id for passage in open_library(workspace).search(Query(text))]


def test_an_empty_workspace_has_the_guide_and_gets_no_file(home):
    assert "wohnraum-kaution" in found(Workspace(), "Kaution")
    assert list(home.iterdir()) == []


def test_sources_come_back_as_they_were_stored(workspace):
    assert [(e.name, e.kind, e.date, e.chapters) for e in list_sources(workspace)] == [
        ("BGB", "statute", "2025-02-06", 4),
        ("Handbuch.md", "book", "", 3),
    ]
    assert open_library(workspace).read("BGB 551") == read_statute(law_xml()).chapters[0]


def test_the_library_is_opened_anew_only_after_a_change(workspace):
    assert open_library(workspace) is open_library(workspace)
    assert found(workspace, "Dispacheur") == ["Handbuch.md#3"]
    remove_source(workspace, "Handbuch.md")
    assert found(workspace, "Dispacheur") == []
    assert b"Dispacheur" not in workspace.path.read_bytes()


def test_a_newer_version_replaces_the_older(workspace):
    assert open_library(workspace).read("BGB 961")
    add_source(workspace, read_statute(law_xml(SECTIONS[:-1], built="20260801000000")))
    assert [entry.date for entry in list_sources(workspace) if entry.name == "BGB"] == ["2026-08-01"]
    assert open_library(workspace).read("BGB 961") is None


def test_a_failure_while_storing_keeps_the_older_version(workspace):
    before = list_sources(workspace)
    law = read_statute(law_xml())
    with pytest.raises(KlauselError):
        add_source(workspace, replace(law, chapters=(*law.chapters, replace(law.chapters[0], source=None))))
    assert list_sources(workspace) == before


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM library_indexes",
        "UPDATE library_indexes SET version = 'older', postings = x'', checksum = 0",
        "UPDATE library_indexes SET postings = x'00ff'",
    ],
)
def test_the_index_is_rebuilt_and_stored_again(workspace, harm):
    with workspace.writing() as database:
        intact = database.execute("SELECT * FROM library_indexes").fetchall()
        database.execute(harm)
    assert found(workspace, "Bienenschwarm") == ["BGB 961"]
    with workspace.reading() as database:
        assert database.execute("SELECT * FROM library_indexes").fetchall() == intact


def test_a_stored_index_is_not_built_again(workspace, monkeypatch):
    monkeypatch.delattr(stored, "build_index")
    assert found(workspace, "Bienenschwarm") == ["BGB 961"]


def test_removing_what_is_not_there(workspace):
    with pytest.raises(KlauselError, match="no source"):
        remove_source(workspace, "%")
