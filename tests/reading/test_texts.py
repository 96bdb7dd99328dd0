import textwrap

import pytest

from klausel.document import Cell
from klausel.reading import from_text, read

GERMAN = "§ 1 Miete\nJürgen Weiß zahlt für die „Räume“ 950 € – monatlich."


@pytest.fixture
def saved(tmp_path):
    def saved(content):
        path = tmp_path / "CONTRACT.DOCX"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path)

    return saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
def test_encodings_and_line_ends(saved, encoding, newline):
    assert saved(GERMAN.replace("\n", newline).encode(encoding)).text == GERMAN


@pytest.mark.parametrize(
    "text", ["§ 1", "Größe: 72 m²", "Müller", "Kaution: 2.400 €", "Fee: £500", "The Tenant’s café"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_short_texts(saved, text, encoding):
    assert saved(text.encode(encoding)).text == text


def test_wrapped_lines_are_joined_and_addresses_are_not(saved):
    sentence = (
        "(1) Die Miete ist monatlich im Voraus auf das Konto der Vermieterin zu zahlen, wie es § 4 vorsieht. " * 3
    )
    paragraphs = ["Ida Roth", "Am Hang 4", "50667 Köln", "§ 1 Miete", sentence.replace(" (1)", "").strip(), "(2) Ende."]
    assert saved("\n".join(textwrap.fill(text, 72) for text in paragraphs)).text.split("\n") == paragraphs


def test_words_broken_at_the_end_of_a_wrapped_line(saved):
    lines = [
        "Für beide Seiten gilt nach dem Ablauf des ersten Jahres eine Kündi-",
        "gungsfrist von drei Monaten. Der Mieter trägt die anfallenden Heiz-",
        "und Nebenkosten, die in dem Haus der Vermieterin in dem Land Baden-",
        "Württemberg entstehen.",
    ]
    text = saved("\n".join(lines)).text
    assert all(words in text for words in ("Kündigungsfrist", "Heiz- und", "Baden-Württemberg"))


def test_lost_characters_are_reported(saved):
    assert [notice.kind for notice in saved("Die Miete betr\ufffdgt 950 EUR im Monat.").notices] == ["undecodable"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Die **Miete** ist [hier](https://example.org) *fällig*.", "Die Miete ist hier fällig."),
        ("1. a\n2. b\n4. c", "1. a\n2. b\n4. c"),
        ("1) a\n1) b\n   - c", "1) a\n2) b\n• c"),
        ("Mieter*innen und Vermieter*innen", "Mieter*innen und Vermieter*innen"),
        ("am ___ in ___\n\n__________", "am ___ in ___\n__________"),
        ("Herr <Name>, <b>Ort</b>\n\n[Ort]: Kiel", "Herr <Name>, Ort\n[Ort]: Kiel"),
        ("Ida Roth\nAm Hang 4\n\n    eingerückt", "Ida Roth\nAm Hang 4\neingerückt"),
        ("| a | b |\n|---|---|\n| c | d |", "a\nb\nc\nd"),
    ],
)
def test_markdown(saved, source, text):
    document = saved(f"# Titel\n\n{source}")
    assert (document.format, document.paragraphs[0].style, document.text) == ("markdown", "heading", f"Titel\n{text}")


@pytest.mark.parametrize(
    ("source", "text", "notices"),
    [
        ("<p>Die\n  <b>Miete</b> betr&auml;gt<br>950&nbsp;€</p>Ende", "Die Miete beträgt\n950 €\nEnde", []),
        ("<script>x()</script><!-- c --><p>a</p>", "a", []),
        ('<ol start="3"><li><p>a</p><ol type="a"><li>b<li>c</ol><li>d</ol>', "3. a\na. b\nb. c\n4. d", []),
        ('<style>.x { display: none }</style><p>a<span class="x">b</span></p>', "a", ["hidden_text"]),
        ('<style>.print .x, i.x { display: none }</style><p class="x">a</p>', "a", []),
        ('<style>/* c */ .x, .y { display: none } .x { color: red }</style>a<p class="x">b', "a", ["hidden_text"]),
        ("<p><del>800</del><ins>950</ins></p>", "950", ["tracked_changes"]),
        ('<p><input type="checkbox" checked> <input value="Ida"> <input></p>', "☒ Ida _____", []),
        ("<p>a</p></body></html><p>b</p>", "a\nb", []),
    ],
)
def test_html(saved, source, text, notices):
    document = saved(f"<!DOCTYPE html><html><head><title>t</title></head><body>{source}")
    assert (document.format, document.text, [notice.kind for notice in document.notices]) == ("html", text, notices)


def test_html_cells_and_struck_text(saved):
    document = saved('<table><tr><td colspan="2">a<td><s>b</s><tr><td>c</table>')
    assert [paragraph.cell for paragraph in document.paragraphs] == [Cell(0, 0, 0), Cell(0, 0, 2), Cell(0, 1, 0)]
    assert [document.text[span.start : span.end] for span in document.struck] == ["b"]


def test_web_archive(saved):
    archive = (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
        "Content-Transfer-Encoding: quoted-printable\n\n<html><p>K=C3=BCndi=\ngung</p></html>\n--b--\n"
    )
    assert saved(archive).text == "Kündigung"


@pytest.mark.parametrize(
    ("text", "whole", "paragraphs"),
    [
        ("Die Miete ist an die Bank zu zahlen.\nBank of Scotland", "de", ["de", "de"]),
        ("The rent shall be paid to the Landlord.\nUrsula von Berg", "en", ["en", "en"]),
        ("Die Miete ist fällig.\nThe rent is due on that day.\nKündigung\nTermination", "de", ["de", "en", "de", "en"]),
    ],
)
def test_languages(text, whole, paragraphs):
    document = from_text(text)
    assert (document.language, [paragraph.language for paragraph in document.paragraphs]) == (whole, paragraphs)


def test_the_euro_of_latin_9(tmp_path):
    (path := tmp_path / "vertrag.txt").write_text("Die Miete beträgt 500 €.", "iso8859-15")
    assert read(path).text == "Die Miete beträgt 500 €."
