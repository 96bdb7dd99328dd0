import pytest

from klausel.commentary.importing import read_source
from klausel.commentary.statutes import read_statute
from klausel.messages import KlauselError
from tests.commentary.samples import division, law_xml, section, write_zip


def test_sections_in_force_have_ids_and_heading_paths():
    assert [(chapter.id, chapter.path) for chapter in read_statute(law_xml()).chapters] == [
        ("BGB 551", ("Schuldverhältnisse", "Mietvertrag")),
        ("BGB 573c", ("Schuldverhältnisse", "Mietvertrag")),
        ("BGB 622", ("Schuldverhältnisse", "Dienstvertrag")),
        ("BGB 961", ("Sachenrecht",)),
    ]


def test_a_section_keeps_its_paragraphs_and_lists_and_shows_its_date():
    law = read_statute(law_xml())
    first = law.chapters[0]
    assert first.text == "(1) Sie darf das Dreifache nicht übersteigen.\n(2) Es gibt\n1. Teile,\n2. Erträge\nund mehr."
    assert (law.date, first.source) == ("2025-02-06", "Bürgerliches Gesetzbuch, Stand 06.02.2025")
    assert (first.title, first.citation) == ("§ 551 BGB Begrenzung und Anlage", "§ 551 BGB (Stand 06.02.2025)")


@pytest.mark.parametrize(
    ("name", "norms", "ids"),
    [
        ("UWG 2004", [section("§ 3", "", "<P>Text</P>")], ["UWG 3"]),
        ("SGB 4", [section("§ 7", "", "<P>Text</P>")], ["SGB IV 7"]),
        (
            "GG",
            [section("Art 13", "", "<P>Text</P>"), section("Anlage 1", "", "<P>Text</P>")],
            ["GG 13", "GG Anlage 1"],
        ),
        ("BGBEG", [division("010", "Art 229", "Übergang"), section("§ 6", "", "<P>Text</P>")], ["EGBGB 229 § 6"]),
    ],
)
def test_ids_are_those_of_citations(name, norms, ids):
    assert [chapter.id for chapter in read_statute(law_xml(norms, name)).chapters] == ids


def test_xml_and_zip_give_the_same(tmp_path):
    (tmp_path / "law.xml").write_bytes(law_xml())
    zipped = write_zip(tmp_path / "xml.zip", {"BJNR.xml": law_xml(), "form.pdf": b""})
    assert read_source(zipped) == read_source(tmp_path / "law.xml")


@pytest.mark.parametrize("data", [b"<dokumente/>", law_xml([]), law_xml(built="")])
def test_other_xml_is_refused(data):
    with pytest.raises(KlauselError, match="no law"):
        read_statute(data)


def test_a_cut_file_is_called_damaged():
    with pytest.raises(KlauselError, match="damaged"):
        read_statute(law_xml()[:400])


def test_entities_read_no_file(tmp_path):
    (tmp_path / "private.txt").write_text("vertraulich")
    declared = f'[<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]'.encode()
    data = law_xml([section("§ 1", "", "<P>Text &e;</P>")]).replace(b'SYSTEM "gii-norm.dtd"', declared)
    assert "vertraulich" not in read_statute(data).chapters[0].text


def test_the_official_civil_code(shared):
    chapters = {chapter.id: chapter for chapter in read_source(shared / "data/statutes/xml/bgb.xml").chapters}
    assert len(chapters) > 2400
    assert "Mietverhältnisse über Wohnraum" in chapters["BGB 556b"].path
