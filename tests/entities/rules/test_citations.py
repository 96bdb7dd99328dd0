import tomllib

import pytest

from klausel.entities.rules.laws import citation
from klausel_resources import ROOT


@pytest.mark.parametrize(
    ("text", "subtype", "cited"),
    [
        ("‹§ 551 Absatz 1 des Bürgerlichen Gesetzbuchs›", "GS", [("BGB 551", "Abs. 1")]),
        ("‹§ 556 b Abs. 2 S. 1 BGB›", "GS", [("BGB 556b", "Abs. 2 Satz 1")]),
        ("‹§ 823 II 1 BGB›", "GS", [("BGB 823", "Abs. 2 Satz 1")]),
        ("‹§ 573 Abs. 1, 2 BGB›", "GS", [("BGB 573", "Abs. 1, 2")]),
        ("‹§§ 5 Abs. 1, 7 EFZG›", "GS", [("EntgFG 5", "Abs. 1"), ("EntgFG 7", "")]),
        ("‹§§ 536–538 BGB›", "GS", [("BGB 536", ""), ("BGB 537", ""), ("BGB 538", "")]),
        ("‹§ 236 oder § 236a SGB VI›", "GS", [("SGB VI 236", ""), ("SGB VI 236a", "")]),
        ("‹§§ 305 ff. BGB›", "GS", [("BGB 305", "ff.")]),
        ("‹HGB § 89b›", "GS", [("HGB 89b", "")]),
        ("‹§ 4 AltFG›", "GS", [("AltFG 4", "")]),
        ("‹§ 27 der II. Berechnungsverordnung›", "VO", [("II. BV 27", "")]),
        ("‹Art. 9 Abs. 2 lit. h DS-GVO›", "EUN", [("DSGVO 9", "Abs. 2 lit. h")]),
        ("‹Verordnung (EU) 2016/679›", "EUN", [("DSGVO", "")]),
        ("‹Richtlinie 2011/83/EU›", "EUN", [("RL 2011/83", "")]),
        ("‹Teilzeit- und Befristungsgesetzes›", "GS", [("TzBfG", "")]),
        ("‹Allgemeinen Gleichbehandlungsgesetz›", "GS", [("AGG", "")]),
        ("‹Tierschutzgesetzes›", "GS", [("Tierschutzgesetz", "")]),
        ("‹Gesetz über das Apothekenwesen› gilt", "GS", [("Gesetz über das Apothekenwesen", "")]),
        ("‹Tarifvertrag für das Bäckerhandwerk› Anwendung", "VT", [("Tarifvertrag für das Bäckerhandwerk", "")]),
        ("‹§ 13 VOB/B›", "VS", [("VOB/B 13", "")]),
        ("‹DIN EN ISO 9001›", "VS", [("DIN EN ISO 9001", "")]),
        ("‹BGH, Urt. v. 18.03.2015 – VIII ZR 185/14, Rn. 5›", "RS", [("BGH VIII ZR 185/14", "Rn. 5")]),
        ("‹BGHZ 204, 302›", "RS", [("BGHZ 204, 302", "")]),
    ],
)
def test_german_citations(marked, text, subtype, cited):
    [reference] = marked(f"nach {text}")
    assert (reference.type, reference.subtype) == ("REF", subtype)
    assert [(item.id, item.detail) for item in reference.value] == cited


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("‹Section 365(n) of the Bankruptcy Code›", "Bankruptcy Code 365"),
        ("‹California Civil Code Section 1542›", "California Civil Code 1542"),
        ("‹Section 181 of the German Civil Code›", "BGB 181"),
        ("‹18 U.S.C. § 1833(b)›", "18 U.S.C. 1833"),
        ("the ‹Occupational Safety and Health Act›", "Occupational Safety and Health Act"),
        ("The ‹Contracts (Rights of Third Parties) Act 1999›", "Contracts (Rights of Third Parties) Act 1999"),
    ],
)
def test_english_citations(marked, text, cited):
    [reference] = marked(f"see {text}", "en")
    assert (reference.subtype, reference.value[0].id) == ("LEGISLATION/ACT", cited)


def test_each_citation_of_a_chain_keeps_its_law_at_the_very_end_of_the_text(marked):
    references = marked("Es gelten ‹§§ 535, 556 Abs. 1 BGB› i.V.m. ‹§ 2 BetrKV›")
    assert [item.id for reference in references for item in reference.value] == ["BGB 535", "BGB 556", "BetrKV 2"]


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("§ 556b BGB", "https://www.gesetze-im-internet.de/bgb/__556b.html"),
        ("§ 1 AÜG", "https://www.gesetze-im-internet.de/a_g/__1.html"),
        ("Art. 13 GG", "https://www.gesetze-im-internet.de/gg/art_13.html"),
        ("Art. 229 § 6 EGBGB", "https://www.gesetze-im-internet.de/bgbeg/art_229__6.html"),
        ("Wohnungseigentumsgesetz", "https://www.gesetze-im-internet.de/woeigg/"),
        ("Verordnung (EG) Nr. 261/2004", "https://eur-lex.europa.eu/eli/reg/2004/261/oj"),
        ("§ 4 AltFG", None),
    ],
)
def test_official_pages(find, text, url):
    assert find(f"nach {text}")[0].value[0].url == url


def test_every_law_that_is_listed_under_another_abbreviation_has_a_page():
    renamed = tomllib.loads((ROOT / "laws.toml").read_text("utf-8"))["listed_as"]
    assert [law for law in renamed if not citation(law).url] == []


@pytest.mark.parametrize("text", ["die Frist des ‹§ 622 Abs. 3›", "nach ‹§ 3 des Gesetzes›"])
def test_an_unnamed_law_is_not_guessed(marked, text):
    [reference] = marked(text)
    assert (reference.type, reference.value) == ("REF", None)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Die Hausordnung gilt, soweit kein Gesetz, kein Tarifvertrag und keine Rechtsverordnung entgegensteht."),
        ("de", "§ 3 HAFTUNG"),
        ("en", "An Act of God does not affect the Source Code."),
    ],
)
def test_no_citations(marked, language, text):
    assert not marked(text, language)
