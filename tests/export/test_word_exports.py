from dataclasses import replace

import docx
import pytest
from docx.oxml import parse_xml

from klausel.messages import KlauselError
from klausel.reading import read
from klausel.reading.word.markup import W
from klausel.report import ChangedTerm, Money, Report
from tests.export.reports import LEASE, finding
from tests.reading.word_files import NAMESPACES, cell, control, p, r, row, table


def test_the_memo_gives_terms_findings_deviations_and_scope(exported):
    change = ChangedTerm("base_rent", (Money("900.00", "EUR"),), (Money("1050.50", "EUR"),))
    memo = read(exported("memo", replace(LEASE, changed_terms=(change,))))
    text = memo.text
    assert [text[span.start : span.end] for span in memo.struck] == ["erlaubt"]
    for expected in (
        "Seite 1 wurde per OCR gelesen.",
        "Grundmiete\n1.050,50 € pro Monat\n§ 1 (1)",
        "Deutschland\n(bestätigt)",
        "Notizen\n§ 1 (2)\n„drei Monate“\nMit der Mandantin klären.",
        "Nicht gefunden: Vermieter",
        "§ 2: Kaution zu hoch\n„vier Monatsmieten“\nZu viel.\nSiehe auch § 1 (1): „1.050,50 €“\nDies setzt AGB voraus.",
        "Grundmiete\n900,00 €\n1.050,50 €",
        "§ 2: Geändert\nHaustiere sind erlaubt verboten.",
        "Nicht geprüft, da ein Wert fehlt: Summen.",
    ):
        assert expected in text
    assert "551" in text
    assert "Tierverbot" not in text


def test_a_memo_without_findings_does_not_say_that_all_is_well(exported):
    text = read(exported("memo", replace(LEASE, findings=(), checks=()), language="en")).text
    assert "This does not mean that all is in order." in text
    assert "No check was made." in text


def write_word(path, body):
    word = docx.Document()
    word.element.body[:0] = list(parse_xml(f"<w:body {NAMESPACES}>{body}</w:body>"))
    word.save(path)


def reviewed(path, *quotes):
    text = read(path).text
    return Report(file="", sha256="", language="de", text=text, findings=tuple(finding(q, text=text) for q in quotes))


def commented_words(path):
    words, is_open = {}, set()
    for element in docx.Document(path).element.iter(f"{W}commentRangeStart", f"{W}commentRangeEnd", f"{W}t"):
        if element.tag == f"{W}t":
            words |= {key: words.get(key, "") + (element.text or "") for key in is_open}
        else:
            is_open ^= {element.get(f"{W}id")}
    return list(words.values())


BOX = f"<w:r><w:pict><w:txbxContent>{p('vier Mieten')}</w:txbxContent></w:pict></w:r>"


@pytest.mark.parametrize(
    ("body", "quotes", "anchors"),
    [
        (p("Kaution: vier Mieten, sofort."), ["vier Mieten"], ["vier Mieten"]),
        (p("📎  Er zahlt vi", r("er\u00a0Mie", "<w:b/>"), "ten bar."), ["vier Mieten"], ["vier\u00a0Mieten"]),
        (
            p("vier Mieten und nochmals vier Mieten."),
            ["nochmals vier", "und nochmals"],
            ["und nochmals", "nochmals vier"],
        ),
        (p("Er zahlt vier") + p("") + p("Mieten bar."), ["vier\nMieten"], ["vierMieten"]),
        (table(row(cell("Kaution"), cell(p(control(r("vier Mieten")))))), ["vier"], ["vier"]),
        (
            p("<w:del><w:r><w:delText>drei</w:delText></w:r></w:del>", f"<w:ins>{r('je vier')}</w:ins>"),
            ["vier"],
            ["vier"],
        ),
        (p("Siehe Kasten", BOX), ["vier Mieten"], ["Siehe Kasten"]),
    ],
    ids=["plain", "split runs", "overlapping", "two paragraphs", "table", "tracked change", "text box"],
)
def test_a_comment_sits_on_its_words_and_the_text_is_unchanged(tmp_path, exported, body, quotes, anchors):
    source = tmp_path / "lease.docx"
    write_word(source, body)
    before = source.read_bytes()
    copy = exported("comments", reviewed(source, *quotes), source=source)
    assert commented_words(copy) == anchors
    assert [comment.text for comment in docx.Document(copy).comments] == ["Kaution zu hoch\nZu viel."] * len(quotes)
    assert (read(copy).text, source.read_bytes()) == (read(source).text, before)


def test_earlier_comments_stay_and_dismissed_findings_get_none(tmp_path, exported):
    word, source = docx.Document(), tmp_path / "lease.docx"
    word.add_comment(word.add_paragraph("Kaution: vier Mieten", "List Number").runs, "Bitte prüfen", "Ida")
    word.save(source)
    report = reviewed(source, "1. Kaution", "vier")
    report = replace(report, findings=(report.findings[0], replace(report.findings[1], decision="dismissed")))
    copy = exported("comments", report, source=source)
    assert [comment.author for comment in docx.Document(copy).comments] == ["Ida", "Klausel"]
    assert "Kaution" in commented_words(copy)


def test_comments_need_the_word_file_that_was_analysed(tmp_path, exported):
    write_word(tmp_path / "edited.docx", p("Ein anderer Text"))
    (tmp_path / "lease.pdf").write_bytes(b"%PDF-1.7\n")
    for source, cause in (
        (None, "not just its report"),
        ("lease.pdf", "ordinary DOCX"),
        ("edited.docx", "has changed"),
    ):
        with pytest.raises(KlauselError, match=cause):
            exported("comments", LEASE, source=source and tmp_path / source)
