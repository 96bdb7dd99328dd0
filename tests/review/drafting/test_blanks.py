import pytest


@pytest.mark.parametrize(
    ("wording", "marked"),
    [
        ("Die Kaution beträgt ________ Euro.", "________"),
        ("Die Kaution beträgt EUR……… je Fall.", "………"),
        ("Die Übergabe erfolgt am __.__.20__.", "__.__.20__"),
        ("Die Frist beträgt ... Wochen.", "..."),
        ("Die Frist beträgt [●] Wochen.", "[●]"),
        ("Die Frist beträgt […] Wochen.", "[…]"),
        ("Die Frist beträgt XX Wochen.", "XX"),
        ("Der Preis beträgt X.XXX,XX €.", "X.XXX,XX"),
        ("Die Übergabe erfolgt am TT.MM.JJJJ.", "TT.MM.JJJJ"),
        ("Die Übergabe erfolgt am [Datum].", "[Datum]"),
        ("Ansprechpartner ist [Name des Projektleiters].", "[Name des Projektleiters]"),
        ("Gerichtsstand ist [bitte ergänzen].", "[bitte ergänzen]"),
        ("Er wird als [Position] eingestellt.", "[Position]"),
        ("Gerichtsstand ist <Ort>.", "<Ort>"),
        ("Gerichtsstand ist {{gericht}}.", "{{gericht}}"),
        ("Der Mieter erhält [ ] Schlüssel.", "[ ]"),
        ("Das Konto lautet:\nIBAN: ______________________", "______________________"),
        ("Die Zahlung erfolgt auf das Konto DE__ ____ ____ bei der Bank.", "__"),
        ("Der Bonus wird gezahlt. [Anm.: mit Mandant klären]", "[Anm.: mit Mandant klären]"),
        ("Die Übergabe erfolgt am 1. Mai 20___.", "___"),
        ("The fee is $[amount] per month.", "[amount]"),
        ("The fee is payable within [30] days.", "[30]"),
        ("The start date is TBD.", "TBD"),
        ("The courts of [insert jurisdiction] decide.", "[insert jurisdiction]"),
    ],
)
def test_blanks(slips, wording, marked):
    assert slips(wording) == [("blank_left", marked)]


@pytest.mark.parametrize(
    ("wording", "marked"),
    [
        ("Der Vertrag ist befristet/unbefristet.", "befristet/unbefristet"),
        ("Tierhaltung ist erlaubt / nicht erlaubt.", "erlaubt / nicht erlaubt"),
        ("Die Untervermietung ist/ist nicht gestattet.", "ist/ist nicht"),
        ("Die Wohnung wird mit/ohne Küche vermietet.", "mit/ohne"),
        ("Die Kosten trägt der [Käufer/Verkäufer].", "[Käufer/Verkäufer]"),
        ("Die Frist beträgt [drei] [sechs] Monate.", "[drei] [sechs]"),
        ("Die Frist beträgt drei/sechs Monate.", "drei/sechs"),
        (
            "Die Kosten trägt der Käufer.\nAlternativ: Die Kosten werden geteilt.",
            "Alternativ: Die Kosten werden geteilt.",
        ),
        ("Die Wohnung wird übergeben\n☐ renoviert\n☐ unrenoviert", "☐"),
        ("The Tenant may/may not keep pets.", "may/may not"),
    ],
)
def test_alternatives(slips, wording, marked):
    assert slips(wording) == [("alternative_left", marked)]


@pytest.mark.parametrize(
    "wording",
    [
        "Der Vertrag gilt.\n__________, den __________\n______________\t______________\nVermieter\tMieter",
        "Der Vertrag gilt.\nOrt, Datum: ______________\nUnterschrift: ______________",
        "The Agreement is binding.\nBy: ______________\nName: ______________\nDate: ______________",
        "Grundmiete ............ 500,00 €",
        "Die Miete beträgt ___500___ Euro.",
        "Die Wohnung ist\n☒ unbefristet vermietet\n☐ befristet bis ________",
        "Der Mieter/die Mieterin und/oder er/sie zahlt für Strom/Gas.",
        "Das Gesetz sagt: „Der Mieter […] hat ... zu zahlen.“",
        "Möbel (Tisch, Stühle, ...) bleiben in der Wohnung.",
        "The price is [***] and Section 1 is [Reserved]. [Signature page follows]",
        "Die Karte mit der Nummer XXXX XXXX 1234 wird belastet.",
        "Der Vertrag gilt.\nAnlage 1: Übergabeprotokoll\nDer Zählerstand beträgt ________ kWh.\nEs fehlt nichts.",
        "Es sind vermietet:\n☒ Wohnung\n§ 2 Nebenräume\nMitvermietet sind:\n☐ Keller\n☐ Garage",
        "Die Fläche [m²] ergibt sich aus dem Plan [1].",
        "The services include:\n○ Graphics\n○ Web",
    ],
)
def test_no_fault(slips, wording):
    assert slips(wording) == []


def test_an_empty_form_is_one_finding(proofread):
    [finding], _ = proofread("\n".join(f"Die Angabe lautet ______ für Raum {room}." for room in range(20)))
    assert len(finding.related) == 19
