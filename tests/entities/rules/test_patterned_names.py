import pytest


@pytest.mark.parametrize(
    ("language", "text", "subtypes"),
    [
        ("de", "‹Am Hang 4a›, ‹50667 Köln›", "STR ST"),
        ("de", "in der ‹Karl-Marx-Allee 12-14› in ‹60311 Frankfurt am Main›", "STR ST"),
        ("de", "‹Aachener Str. 7 b›\n‹D-53604 Bad Honnef›", "STR ST"),
        ("de", "‹Straße des 17. Juni 135›, ‹10623 Berlin› im Erdgeschoss", "STR ST"),
        ("de", "‹Graben 3›, ‹4020 Linz›", "STR ST"),
        ("de", "Die Vermieterin ‹Weser & Ems Bau GmbH & Co. KG› zahlt.", "UN"),
        ("de", "der Firma ‹Kiebitz UG (haftungsbeschränkt)›", "UN"),
        ("de", "dem ‹Ruderclub Welle e.V.›", "ORG"),
        ("de", "des ‹Amtsgerichts Frankfurt (Oder)›", "GRT"),
        ("de", "der ‹Industrie- und Handelskammer zu Köln›", "INN"),
        ("de", "mit Erlaubnis der ‹Gemeinde Bad Zwesten›", "INN"),
        ("de", "Sie wohnt in der Stadt Köln.", ""),
        ("de", "Frau Prof. Dr. med. ‹Ida von Roth› unterschreibt.", "PER"),
        ("en", "between ‹Kestrel Labs, Inc.›, a Delaware Corporation", "BUSINESS"),
        ("en", "at ‹90 N. Main Street›, ‹Fort Worth, Texas 76115›", "LOCATION LOCATION"),
        ("de", "Stellplatz 12 und 15000 Stück, beim Arbeitsgericht Klage erheben, Anteile an der GmbH", ""),
    ],
)
def test_names_that_rules_find(marked, language, text, subtypes):
    assert [name.subtype for name in marked(text, language)] == subtypes.split()
