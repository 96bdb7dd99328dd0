"""Whatever comes in, the result is a sound Document or a KlauselError."""

from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klausel.messages import KlauselError
from klausel.reading import find_clauses, from_text, read
from tests.reading.word_files import cell, control, field, field_mark, p, r, row, table, write_word

WORDS = st.sampled_from(
    [
        "§",
        "§1",
        "Art.",
        "Teil",
        "Section",
        "1",
        "1.",
        "2.",
        "1.1",
        "2.1.3",
        "(1)",
        "(2)",
        "a)",
        "(i)",
        "(ii)",
        "I.",
        "II.",
        "A.",
        "Anlage",
        "EXHIBIT",
        "Präambel",
        "WHEREAS",
        "Inhalt",
        "zwischen",
        "Mietvertrag",
        "Mieter",
        "Herr",
        "GmbH",
        "Miete",
        "ist",
        "gilt.",
        "the",
        "shall",
        "Ort,",
        "Datum",
        "01.02.2027",
        "________",
        ":",
        "-",
        "☐",
        "\t",
        "\xa0",
        "̈",
        "\u200b",
    ]
)
LINES = st.lists(st.lists(WORDS, max_size=4).map(" ".join), max_size=25)
RUNS = st.recursive(
    st.builds(r, WORDS, st.sampled_from(["", "<w:b/>", "<w:strike/>", "<w:vanish/>", '<w:u w:val="single"/>']))
    | st.sampled_from(["<w:r><w:br/></w:r>", "<w:r><w:tab/></w:r>", *map(field_mark, ("begin", "separate", "end"))]),
    lambda runs: (
        st.lists(runs, max_size=4).map("".join)
        | st.builds(control, runs)
        | st.builds(field, st.sampled_from(["FORMTEXT", "FORMCHECKBOX", "FORMDROPDOWN", "MERGEFIELD", "TOC", ""]), runs)
    ),
    max_leaves=8,
)
BODIES = st.recursive(
    st.builds(p, RUNS, properties=st.sampled_from(["", "<w:rPr><w:del/></w:rPr>", '<w:outlineLvl w:val="0"/>'])),
    lambda blocks: (
        st.lists(blocks, min_size=1, max_size=4).map("".join)
        | st.builds(control, blocks)
        | blocks.map(lambda inner: table(row(cell(inner))))
        | blocks.map(lambda inner: p(f"<w:r><w:txbxContent>{inner}</w:txbxContent></w:r>"))
    ),
    max_leaves=8,
)
MARKUP = st.lists(
    WORDS
    | st.sampled_from(
        [
            "<p>",
            "<table>",
            "<td>",
            "<ol>",
            "<li>",
            "</p>",
            "<s>",
            "<select>",
            "<!--",
            "**",
            "#",
            "|",
            "\n",
            "\n\n",
            "&#0;",
            "&#xD800;",
        ]
    )
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("properties") / "contract"


def assert_sound(document):
    text = document.text
    lines = [text[paragraph.start : paragraph.end] for paragraph in document.paragraphs]
    assert "\n".join(lines) == text
    assert all(line and line == line.strip() and "\n" not in line and "  " not in line for line in lines)
    clauses = find_clauses(document)
    assert all(0 <= span.start < span.end <= len(text) for span in (*document.controls, *document.struck, *clauses))
    parents = []
    for clause in clauses:
        assert text.startswith(clause.number, clause.start)
        while parents and parents[-1].level >= clause.level:
            assert parents.pop().end < clause.start
        assert clause.level == len(parents) + 1
        assert not parents or clause.end <= parents[-1].end
        parents.append(clause)


@settings(max_examples=300)
@given(LINES.map("\n".join) | st.text())
def test_any_text(text):
    assert_sound(from_text(text))


@settings(max_examples=100)
@given(BODIES)
def test_any_word_body(path, body):
    with suppress(KlauselError):
        assert_sound(read(write_word(path, body)))


@given(st.lists(st.sampled_from(["", " ", "Miete", "950 EUR"]), min_size=1))
def test_each_paragraph_leads_back_to_its_source(path, texts):
    texts = [*texts, "Ende"]
    document = read(write_word(path, "".join(map(p, texts))))
    assert all(texts[x.source] == document.text[x.start : x.end] for x in document.paragraphs)
    assert all(a.source < b.source for a, b in pairwise(document.paragraphs))


@settings(max_examples=100)
@given(st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.integers(0, 255)), min_size=1, max_size=4))
def test_any_damage(path, changes):
    data = bytearray(write_word(path, p("§ 1 Miete"), styles="").read_bytes())
    for place, byte in changes:
        data[int(place * len(data))] = byte
    path.write_bytes(data)
    with suppress(KlauselError):
        assert_sound(read(path))


@given(st.sampled_from(["", "<html>", "# a\n"]), MARKUP.map(" ".join).map(str.encode) | st.binary())
def test_any_other_file(path, start, data):
    path.write_bytes(start.encode() + data)
    with suppress(KlauselError):
        assert_sound(read(path))
