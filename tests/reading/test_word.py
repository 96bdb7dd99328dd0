import pytest

from klausel.document import Cell
from klausel.reading import read
from tests.reading.word_files import MAIN, NAMESPACES, cell, control, field, p, r, row, table, write_word

BOX = f"<w:txbxContent>{p('Vertragsnummer MV-0417')}</w:txbxContent>"
DELETED = "<w:del><w:r><w:delText>800</w:delText></w:r></w:del>"
FRACTION = (
    '<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math">'
    "<f><fPr/><num><r><t>1</t></r></num><den><r><t>12+n</t></r></den></f></oMath>"
)
WHITE, NAVY = '<w:color w:val="FFFFFF"/>', '<w:shd w:val="clear" w:fill="000080"/>'
TAB = "<w:r><w:tab/></w:r>"
UNDERLINED = '<w:u w:val="single"/>'


@pytest.fixture
def word(tmp_path):
    return lambda body, **parts: read(write_word(tmp_path / "contract.docx", body, **parts))


def kinds(document):
    return [notice.kind for notice in document.notices]


@pytest.mark.parametrize(
    ("body", "text", "notices"),
    [
        (p("Miete ", DELETED, f"<w:ins>{r('950')}</w:ins>", " EUR"), "Miete 950 EUR", ["tracked_changes"]),
        (p(f"<w:moveFrom>{r('a')}</w:moveFrom>", "b", f"<w:moveTo>{r('a')}</w:moveTo>"), "ba", ["tracked_changes"]),
        (p("Kündi", properties="<w:rPr><w:del/></w:rPr>") + p("gung"), "Kündigung", ["tracked_changes"]),
        (table(row("<w:trPr><w:del/></w:trPr>", cell("alt")), row(cell("neu"))), "neu", ["tracked_changes"]),
        (p("Miete ", r("1", "<w:vanish/>"), "950 EUR"), "Miete 950 EUR", ["hidden_text"]),
        (p(r("sichtbar", '<w:vanish w:val="0"/>')), "sichtbar", []),
        (p("a", f"<w:r><w:rPr><w:vanish/></w:rPr><w:pict>{BOX}</w:pict></w:r>"), "a", ["hidden_text"]),
        (
            p(
                "vor",
                f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
                "</mc:AlternateContent></w:r>",
                " und nach",
            ),
            "vor und nach\nVertragsnummer MV-0417",
            [],
        ),
        (p(f"<w:smartTag><w:hyperlink>{r('Köln')}</w:hyperlink></w:smartTag>"), "Köln", []),
        (p("Am Hang 4", "<w:r><w:br/></w:r>", "50667 Köln"), "Am Hang 4\n50667 Köln", []),
        (
            p("Ma", "\u0308rz, P\ufb02icht,\u00a0 72 m", r("2", '<w:vertAlign w:val="superscript"/>')),
            "März, Pflicht, 72 m²",
            [],
        ),
        (p(" a ", TAB, TAB, r(" b ", "<w:b/>")) + p() + p(" "), "a\tb", []),
        (p("siehe ", field("REF _Ref1 \\r", r("§ 4"))), "siehe § 4", []),
        (
            p(field("IF ", r("ja")).replace("</w:instrText></w:r>", "</w:instrText></w:r>" + field("X", r("1")))),
            "ja",
            [],
        ),
        (p(field("LISTNUM Unbekannt"), "Text"), "Text", ["missing_numbers"]),
        (p("Miete mal ", FRACTION), "Miete mal 1/(12+n)", []),
        (p("Text", "<w:r><w:object/></w:r>"), "Text", ["embedded_content"]),
        (
            p(r("§ 1", UNDERLINED), f"<w:r><w:rPr>{UNDERLINED}</w:rPr><w:tab/></w:r>", r("Miete", UNDERLINED)),
            "§ 1\tMiete",
            [],
        ),
    ],
)
def test_text_is_what_word_shows(word, body, text, notices):
    document = word(body)
    assert (document.text, kinds(document)) == (text, notices)


NAME = '<w:name w:val="n"/>'


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (control(r("Jördis ") + r("Öztürk", "<w:b/>"), '<w:tag w:val="n"/>'), ("Jördis Öztürk", "n", "text", True)),
        (control(r("Name eingeben"), '<w:alias w:val="n"/><w:showingPlcHdr/>'), ("Name eingeben", "n", "text", False)),
        (control("", '<w:tag w:val="n"/>'), ("_____", "n", "text", False)),
        (control(r("x"), '<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>'), ("☒", "", "checkbox", True)),
        (
            field("FORMCHECKBOX", form=f'{NAME}<w:checkBox><w:default w:val="0"/></w:checkBox>'),
            ("☐", "n", "checkbox", False),
        ),
        (
            field("FORMCHECKBOX", form='<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'),
            ("☒", "", "checkbox", True),
        ),
        (field("FORMTEXT", r("Ida Roth"), NAME), ("Ida Roth", "n", "text", True)),
        (field("FORMTEXT", r("\u2002", UNDERLINED) * 5, NAME), ("_____", "n", "text", False)),
        (
            field("FORMTEXT", r("Ort"), '<w:textInput><w:default w:val="Ort"/></w:textInput>'),
            ("Ort", "", "text", False),
        ),
        (
            field(
                "FORMDROPDOWN",
                form='<w:ddList><w:result w:val="1"/><w:listEntry w:val="a"/><w:listEntry w:val="b"/></w:ddList>',
            ),
            ("b", "", "text", True),
        ),
        (field('MERGEFIELD "Ort 1" \\* MERGEFORMAT', r("«Ort 1»")), ("«Ort 1»", "Ort 1", "text", False)),
        (f'<w:fldSimple w:instr=" MERGEFIELD Ort ">{r("Kiel")}</w:fldSimple>', ("Kiel", "Ort", "text", True)),
        (field("MACROBUTTON NoMacro [Name hier]"), ("[Name hier]", "", "text", False)),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', ("☒", "", "checkbox", True)),
        (r("o", '<w:rFonts w:ascii="Wingdings"/>'), ("☐", "", "checkbox", False)),
        (r(" " * 12, UNDERLINED), ("_____", "", "text", False)),
    ],
)
def test_places_for_input(word, content, expected):
    document = word(p("Es gilt ", content, " hier."))
    [found] = document.controls
    assert (document.text[found.start : found.end], found.name, found.kind, found.filled) == expected
    assert document.text == f"Es gilt {expected[0]} hier."


def test_a_control_round_a_row_keeps_its_text_and_tag(word):
    document = word(table(control(row(cell("Mieterin"), cell("Ida Roth")), '<w:tag w:val="mieter"/>')))
    assert [(c.name, document.text[c.start : c.end]) for c in document.controls] == [("mieter", "Mieterin\nIda Roth")]


def test_struck_text_stays_and_is_listed(word):
    document = word(p("für ", r("sechs", "<w:strike/>"), " ", r("Monate", "<w:dstrike/><w:b/>"), " ein Jahr"))
    assert [document.text[span.start : span.end] for span in document.struck] == ["sechs Monate"]


def test_merged_and_nested_cells_come_once(word):
    first = row(cell("a", '<w:gridSpan w:val="2"/><w:vMerge w:val="restart"/>'), cell(table(row(cell("b"))) + p("c")))
    document = word(table(first, row(cell("a", '<w:gridSpan w:val="2"/><w:vMerge/>'), cell("d"))) + p("e"))
    assert document.text == "a\nb\nc\nd\ne"
    assert [x.cell for x in document.paragraphs] == [Cell(0, 0, 0), Cell(1, 0, 0), Cell(0, 0, 2), Cell(0, 1, 2), None]
    assert [x.source for x in document.paragraphs] == [0, 1, 2, 4, 5]


def test_notes_follow_the_text_and_margins_stay_out(word):
    document = word(
        p("500 EUR", '<w:r><w:footnoteReference w:id="2"/></w:r>') + p("Ende"),
        footnotes=f'<w:footnote w:id="1">{p("verwaist")}</w:footnote><w:footnote w:id="2">{p("netto")}</w:footnote>',
        header=p("Entwurf"),
        footer=p("Entwurf"),
        comments=f"<w:comment>{p('Zu hoch?')}</w:comment>",
    )
    assert (document.text, document.margins) == ("500 EUR\nEnde\nnetto", ("Entwurf", "Zu hoch?"))
    assert document.paragraphs[-1].style == "note"


def test_styles_are_inherited(word):
    styles = (
        '<w:style w:styleId="U"><w:name w:val="heading 2"/><w:rPr><w:b/></w:rPr></w:style>'
        '<w:style w:styleId="K"><w:basedOn w:val="U"/><w:pPr><w:jc w:val="center"/></w:pPr></w:style>'
        '<w:style w:styleId="H"><w:basedOn w:val="H"/><w:rPr><w:vanish/></w:rPr></w:style>'
    )
    document = word(
        p("Miete", r("Hinweis", '<w:rStyle w:val="H"/>'), properties='<w:pStyle w:val="K"/>'), styles=styles
    )
    [found] = document.paragraphs
    assert (document.text, found.style, found.level, found.bold, found.centred) == ("Miete", "heading", 2, True, True)


def test_a_table_of_contents_is_marked(word):
    begin, end = field("TOC \\o", "|").split("|")
    document = word(p(begin, "§ 1 Miete") + p("§ 2 Kaution") + p(end) + p("§ 1 Miete"))
    assert [x.style for x in document.paragraphs] == ["contents", "contents", "body"]


def test_wrapped_html_is_read(word):
    assert word(p("a") + '<w:altChunk r:id="aFChunk"/>', aFChunk=b"<html><p>b</p></html>").text == "a\nb"


@pytest.mark.parametrize(
    "form",
    [
        {"content_type": "application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml"},
        {"content_type": "application/vnd.ms-word.document.macroEnabled.main+xml"},
        {"namespaces": NAMESPACES.replace(MAIN, "http://purl.oclc.org/ooxml/wordprocessingml/main")},
    ],
)
def test_sibling_formats_read_alike(word, form):
    body = p("Mieterin ist ", control(r("Name"), "<w:showingPlcHdr/>"))
    assert word(body, **form) == word(body)


@pytest.mark.parametrize(
    ("body", "text", "notices"),
    [
        (p("Miete", r("1 EUR", WHITE), "950 EUR"), "Miete 950 EUR", ["hidden_text"]),
        (p("a", r("b", '<w:sz w:val="2"/>')), "a", ["hidden_text"]),
        (p("a", r("b", '<w:color w:val="000000"/><w:highlight w:val="black"/>')), "a", ["hidden_text"]),
        (table(row(cell(p("a", r("b", WHITE))))), "a", ["hidden_text"]),
        (p("a", r(" ", WHITE), "b", properties='<w:rPr><w:sz w:val="2"/></w:rPr>') + p("c"), "a b\nc", []),
        (p(r("a", '<w:sz w:val="10"/>')), "a", []),
        (p(r("a", WHITE + NAVY)), "a", []),
        (p(r("a", WHITE), properties=NAVY), "a", []),
        (table(row(cell(p(r("a", WHITE)), NAVY))) + p(r("b", WHITE)), "a", ["hidden_text"]),
        (table('<w:tblPr><w:tblStyle w:val="Bunt"/></w:tblPr>', row(cell(p(r("a", WHITE))))), "a", []),
        (p(f"<w:r><w:txbxContent>{p(r('a', WHITE))}</w:txbxContent></w:r>"), "a", []),
        (p('<w:r><anchor behindDoc="1"/></w:r>', r("a", WHITE)), "a", ["white_text"]),
    ],
)
def test_text_that_nobody_can_see_is_left_out(word, body, text, notices):
    styles = f'<w:style w:styleId="Bunt"><w:tblStylePr><w:tcPr>{NAVY}</w:tcPr></w:tblStylePr></w:style>'
    document = word(body, styles=styles)
    assert (document.text, kinds(document)) == (text, notices)
