import pytest

from klausel.reading import read
from tests.reading.word_files import field, p, write_word


def level(depth, pattern, format="decimal", start=1, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{format}"/>{more}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def definition(*levels, key=1):
    return f'<w:abstractNum w:abstractNumId="{key}">{"".join(levels)}</w:abstractNum>' + instance(key, key)


def instance(key, of, override=""):
    return f'<w:num w:numId="{key}"><w:abstractNumId w:val="{of}"/>{override}</w:num>'


def item(depth=0, key=1):
    return p("x", properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>')


@pytest.fixture
def numbers(tmp_path):
    def numbers(items, numbering, **parts):
        text = read(write_word(tmp_path / "a.docx", "".join(items), numbering=numbering, **parts)).text
        return [line.removesuffix("x").strip() for line in text.split("\n")]

    return numbers


@pytest.mark.parametrize(
    ("levels", "depths", "expected"),
    [
        ([level(0, "%1."), level(1, "%1.%2")], [0, 1, 1, 0, 1], ["1.", "1.1", "1.2", "2.", "2.1"]),
        ([level(0, "%1."), level(1, "%1.%2")], [1, 0], ["1.1", "2."]),
        ([level(0, "%1.", "upperRoman", 4), level(1, "%1.%2", more="<w:isLgl/>")], [0, 1], ["IV.", "4.1"]),
        ([level(0, "%1)", "lowerLetter", 26)], [0, 0, 0], ["z)", "aa)", "bb)"]),
        ([level(0, "Section %1", "decimalZero", 9)], [0, 0], ["Section 09", "Section 10"]),
        ([level(0, "Article %1", "cardinalText"), level(1, "%2", "ordinal", 2)], [0, 1], ["Article One", "2nd"]),
        ([level(0, "%1."), level(1, "%2)", more='<w:lvlRestart w:val="0"/>')], [0, 1, 0, 1], ["1.", "1)", "2.", "2)"]),
        ([level(0, "\uf0b7", "bullet"), level(1, "\uf0a8", "bullet")], [0, 1], ["•", "☐"]),
        ([level(0, "%1", "upperRoman", 999_999_999)], [0, 7], ["999999999", ""]),
    ],
)
def test_formats_and_levels(numbers, levels, depths, expected):
    assert numbers(map(item, depths), definition(*levels)) == expected


def test_numbers_from_styles(numbers):
    styles = (
        '<w:style w:styleId="A"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
    )
    numbering = definition(level(0, "§ %1"), level(1, "(%2)", more='<w:pStyle w:val="B"/>'))
    items = [p("x", properties=f'<w:pStyle w:val="{style}"/>') for style in "ABBAB"]
    items.append(p("x", properties='<w:pStyle w:val="A"/><w:numPr><w:numId w:val="0"/></w:numPr>'))
    assert numbers(items, numbering, styles=styles) == ["§ 1", "(1)", "(2)", "§ 2", "(1)", ""]


def test_lists_continue_unless_they_restart(numbers):
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = definition(level(0, "%1.")) + instance(2, 1) + instance(3, 1, restart)
    assert numbers([item(key=key) for key in (1, 2, 3, 3)], numbering) == ["1.", "2.", "1.", "2."]


def test_a_list_style_lends_its_levels(numbers):
    numbering = definition('<w:styleLink w:val="L"/>', level(0, "Art. %1")) + definition(
        '<w:numStyleLink w:val="L"/>', key=2
    )
    assert numbers([item(key=2), item(key=1)], numbering) == ["Art. 1", "Art. 2"]


def test_a_deleted_paragraph_takes_no_number(numbers):
    deleted = p(properties='<w:numPr><w:numId w:val="1"/></w:numPr><w:rPr><w:del/></w:rPr>')
    assert numbers([item(), deleted, item()], definition(level(0, "%1."))) == ["1.", "2."]


@pytest.mark.parametrize(
    ("instructions", "expected"),
    [
        (["AUTONUM", r"AUTONUM \* Arabic"], ["1.", "2."]),
        (["AUTONUMOUT", "AUTONUMOUT"], ["I.", "II."]),
        (["LISTNUM NumberDefault", r"LISTNUM \l 2", "LISTNUM", r"LISTNUM \l 1 \s 7"], ["1)", "a)", "b)", "7)"]),
        ([r'LISTNUM "LegalDefault" \l 1', r'LISTNUM "LegalDefault" \l 2'], ["1.", "1.1."]),
    ],
)
def test_fields_that_count(numbers, instructions, expected):
    assert numbers([p(field(instruction), "x") for instruction in instructions], "") == expected


def test_a_field_counts_on_in_the_list_of_its_paragraph(numbers):
    with_field = item().replace("</w:pPr>", "</w:pPr>" + field("LISTNUM"))
    levels = definition(level(0, "§ %1"), level(1, "(%2)"))
    assert numbers([with_field, item(1), with_field], levels) == ["§ 1 (1)", "(2)", "§ 2 (1)"]


def test_a_bullet_in_a_symbol_font_is_no_section_sign(numbers):
    font = '<w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr>'
    assert numbers([item()], definition(level(0, "§", "bullet", more=font))) == ["•"]
