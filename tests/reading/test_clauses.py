import pytest

from klausel.reading import find_clauses, from_text, read
from tests.reading.word_files import cell, p, r, row, table, write_word

DE = "Die Parteien sind sich darüber einig, dass dies so gilt."
EN = "The parties shall act in good faith in this respect."


def sketch(document):
    """Each clause as its depth in dots, its kind or number, and its heading."""
    return " | ".join(
        "." * (c.level - 1)
        + " ".join(filter(None, (c.kind.upper() * (c.kind != "clause"), c.number, c.heading * (c.kind != "title"))))
        for c in find_clauses(document)
    )


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Überstunden / {DE}", "Überstunden"),
        ("§ 1 Miete / {DE} / § 2 anwendbares Recht / {DE}", "§ 1 Miete | § 2 anwendbares Recht"),
        ("Satzung / 1. Firma und Sitz / 1.1 {DE} / 1.2 {DE}", "TITLE | 1. Firma und Sitz | .1.1 | .1.2"),
        ("Oak Inc. / Dear Ann: / {EN} / 1. {EN} / 2. {EN}", "PARTIES | 1. | 2."),
        (
            "Praktikumsvertrag / Name: Ida Roth / Telefon: 123 / Einsatz / Beginn: Mai / Ort, Datum",
            "TITLE | PARTIES | Einsatz | SIGNATURES",
        ),
        ("Wettbewerbsvereinbarung / {DE}", "Wettbewerbsvereinbarung"),
        ("§ 12 Vertragsstrafe / (1) {DE} / (2) {DE}", "§ 12 Vertragsstrafe | .(1) | .(2)"),
        ("2) {DE} / 3) {DE} / 3)a) {DE} / 3)b) {DE} / 4)a) {DE}", "2) | 3) | .a) | .b) | 4) | .a)"),
        ("1. {DE} / 2.a) {DE} / 2.b) {DE} / 3. {DE}", "1. | 2. | .a) | .b) | 3."),
        ("1.1 {EN} / 1.2(a) {EN} / 1.2(b) {EN} / 1.3 {EN}", "1.1 | 1.2 | .(a) | .(b) | 1.3"),
        ("§ 1 / (1)(a) {DE} / § 2 / (1)(a) {DE}", "§ 1 | .(1) | ..(a) | § 2 | .(1) | ..(a)"),
        ("1 - Miete / {DE} / 2 - Kaution / {DE}", "1 Miete | 2 Kaution"),
        ("§1Miete / {DE} / §2Kaution / {DE}", "§1 Miete | §2 Kaution"),
        ("7. Urlaub / {DE}", "7. Urlaub"),
        ("(a) (a) {EN}", "(a) | (a)"),
        ("Urlaub / 1. {DE} / 2. {DE}", "Urlaub | .1. | .2."),
        ("Nebentätigkeit / Der Arbeitnehmer wird der Firma jede Tätigkeit anzeigen.", "Nebentätigkeit"),
        ("§ 1 / Miete / {DE} / § 1a / Index / {DE} / § 2 / {DE}", "§ 1 Miete | § 1a Index | § 2"),
        ("§ 1 (1) {DE} / (2) {DE} / § 2 (1) {DE}", "§ 1 | .(1) | .(2) | § 2 | .(1)"),
        ("§ 1 Ende / § 545 BGB gilt nicht. / § 4 Abs. 2 bleibt unberührt. / § 5 gilt entsprechend.", "§ 1 Ende"),
        ("1. Staffel / {DE} / 1. März 2027: 900 EUR / 01.03.28 950 EUR / 1.250,00 EUR / 2.5 % Zins", "1. Staffel"),
        ("§ 1 Schlüssel / Übergeben werden: / 1 Hausschlüssel / 2 Kellerschlüssel / {DE}", "§ 1 Schlüssel"),
        ("1. Zweck / Es gilt: / 1. eins, / 2. zwei. / 2. Dauer / {DE}", "1. Zweck | .1. | .2. | 2. Dauer"),
        ("1. Zweck / Es gilt: / 1. eins. / 2. Dauer / {DE}", "1. Zweck | .1. | 2. Dauer"),
        (
            "A. Kauf / I. Sache / 1. {DE} / a) eins, / aa) zwei, / bb) drei, / b) vier. / II. Preis / {DE} / "
            "B. Vollzug / {DE}",
            "A. Kauf | .I. Sache | ..1. | ...a) | ....aa) | ....bb) | ...b) | .II. Preis | B. Vollzug",
        ),
        (
            "Erster Teil: Kauf / § 1 Sache / {DE} / Zweiter Teil: Vollzug / § 2 Kosten / {DE}",
            "Erster Teil Kauf | .§ 1 Sache | Zweiter Teil Vollzug | .§ 2 Kosten",
        ),
        (
            "I. Kauf / § 1 Sache / {DE} / II. Vollzug / § 2 Kosten / {DE}",
            "I. Kauf | .§ 1 Sache | II. Vollzug | .§ 2 Kosten",
        ),
        (
            "ARTICLE ONE / TERM / Section 1.01 Start Date. {EN} / ARTICLE TWO / FEES / Section 2.01. {EN}",
            "ARTICLE ONE TERM | .Section 1.01 Start Date | ARTICLE TWO FEES | .Section 2.01",
        ),
        ("1.1 {EN} / 1.2 {EN} / 1.2.1 {EN} / 2.1 {EN}", "1.1 | 1.2 | .1.2.1 | 2.1"),
        ("1. {EN} / (g) {EN} / (h) so; / (i) so; / (j) so.", "1. | .(g) | .(h) | .(i) | .(j)"),
        ("1. {EN} / (g) {EN} / (h) so: / (i) so; / (ii) so; / (i) so.", "1. | .(g) | .(h) | ..(i) | ..(ii) | .(i)"),
        ("Zweck / 1. {DE} / 2. {DE} / Dauer / 3. {DE}", "Zweck | .1. | .2. | Dauer | .3."),
        (
            "§ 1 Zweck / {DE} / Section 1 Purpose / {EN} / § 2 Dauer / {DE} / Section 2 Term / {EN}",
            "§ 1 Zweck | § 2 Dauer",
        ),
        ("Inhalt / § 1 Zweck\t2 / § 2 Dauer\t3 / § 1 Zweck / {DE} / § 2 Dauer / {DE}", "§ 1 Zweck | § 2 Dauer"),
        (
            "Pachtvertrag / 1. Zweck / 2. Dauer / 3. Pacht / 1. Zweck / {DE} / 2. Dauer / {DE} / 3. Pacht / {DE}",
            "TITLE | 1. Zweck | 2. Dauer | 3. Pacht",
        ),
        (
            "Kaufvertrag / zwischen / 1. Ida Roth, Kiel / und / 2. Karl Lenz, Ulm / Vorbemerkung / (A) {DE} / "
            "(B) {DE} / 1. Sache / {DE}",
            "TITLE | PARTIES | PREAMBLE Vorbemerkung | .PREAMBLE (A) | .PREAMBLE (B) | 1. Sache",
        ),
        (
            "SUPPLY AGREEMENT / PARTIES / (1) Oak Limited, whose office is in Leeds / (2) Elm plc / BACKGROUND / "
            "{EN} / AGREED TERMS / "
            "1. Supply / {EN} / Signed by Ann Lee / Schedule 1 Prices / 1. Goods / {EN}",
            "TITLE | PARTIES | PREAMBLE BACKGROUND | 1. Supply | SIGNATURES | ANNEX Schedule 1 Prices | .1. Goods",
        ),
        (
            "This Agreement is made between Oak Inc. and Elm LLC. / WHEREAS, Oak is a maker; / "
            "NOW, THEREFORE, they agree: / 1. {EN} / 2. {EN} / "
            "IN WITNESS WHEREOF, they have signed. / EXHIBIT A / Price List / {EN}",
            "PARTIES | PREAMBLE | 1. | 2. | SIGNATURES | ANNEX EXHIBIT A Price List | .",
        ),
        (
            "Urkundenrolle Nr. 12 / Vor mir, dem Notar, erschienen heute: / "
            "1. Frau Ida Roth, geboren am 1. Mai 1970, / 2. Herr Karl Lenz. / "
            "Sie erklärten folgenden / Kaufvertrag / I. Grundbuchstand / {DE} / II. Verkauf / {DE}",
            "PARTIES | TITLE | I. Grundbuchstand | II. Verkauf",
        ),
        (
            "§ 1 Anlagen / {DE} / Anlage 1: Plan / Anlage 2: Liste / Ulm, den 3. Mai 2027 / A. Roth / B. Lenz / "
            "Anlage 1: Plan / {DE}",
            "§ 1 Anlagen | SIGNATURES | ANNEX Anlage 1 Plan | .",
        ),
        (
            "§ 1 Plan / {DE} / Anlage 1 ist Teil des Vertrags. / Anlage 2 (Liste) / § 2 Ende / {DE} / "
            "__________\t__________ / Verpächter\tPächter",
            "§ 1 Plan | § 2 Ende | SIGNATURES",
        ),
        (
            "§ 1 Ende / {DE} / Ort, Datum / Unterschrift / HAUSORDNUNG / 1. Ruhe / {DE} / 2. Müll / {DE}",
            "§ 1 Ende | SIGNATURES | HAUSORDNUNG | .1. Ruhe | .2. Müll",
        ),
        (
            "Schuldschein / Frau Ida Roth, 24103 Kiel / {DE} / {DE} / Kiel, 03.05.2027",
            "TITLE | PARTIES |  |  | SIGNATURES",
        ),
        (
            "Leihvertrag / Verleiher: Ida Roth / Entleiher: Karl Lenz / Worum geht es? / {DE} / Rückgabe: / {DE}",
            "TITLE | PARTIES | Worum geht es? | Rückgabe",
        ),
    ],
)
def test_tree_from_text_alone(lines, expected):
    assert sketch(from_text(lines.format(DE=DE, EN=EN).replace(" / ", "\n"))) == expected


def test_a_clause_includes_its_sub_clauses():
    document = from_text(f"§ 1 Zweck\n(1) {DE}\nNoch ein Satz ist hier.\n(2) {DE}\n§ 2 Dauer\n{DE}")
    assert [document.text[c.start : c.end].count("\n") + 1 for c in find_clauses(document)] == [4, 2, 1, 2]


def heading(text, level):
    return p(text, properties=f'<w:outlineLvl w:val="{level - 1}"/>')


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            heading("Kauf", 1)
            + heading("§ 1 Sache", 2)
            + p(DE)
            + heading("Vollzug", 1)
            + heading("§ 2 Kosten", 2)
            + p(DE),
            "Kauf | .§ 1 Sache | Vollzug | .§ 2 Kosten",
        ),
        (
            p(r("§ 1 Zweck", "<w:b/>")) + p(DE) + p(r("Salvatorische Klausel", "<w:b/>")) + p(DE),
            "§ 1 Zweck | Salvatorische Klausel",
        ),
        (
            table(
                row(cell("1."), cell("Zweck")),
                row(cell("1.1"), cell(DE)),
                row(cell("2."), cell("Dauer")),
                row(cell("2.1"), cell(DE)),
            ),
            "1. Zweck | .1.1 | 2. Dauer | .2.1",
        ),
        (
            p("§ 1 Ware") + table(row(cell("1"), cell("Tisch"), cell("90")), row(cell("2"), cell("Stuhl"), cell("40"))),
            "§ 1 Ware",
        ),
        (
            table(
                row(cell("1. Purpose"), cell("1. Zweck")),
                row(cell(EN), cell(DE)),
                row(cell("2. Term"), cell("2. Dauer")),
                row(cell(EN), cell(DE)),
            ),
            "1. Purpose | 2. Term",
        ),
    ],
    ids=["groups", "bold", "layout table", "data table", "two languages"],
)
def test_tree_from_a_word_file(tmp_path, body, expected):
    assert sketch(read(write_word(tmp_path / "a.docx", body))) == expected
