import pytest

from klausel.entities.values import parse_value
from klausel.report import Money


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("ab 9 Uhr am 1.\u00a0märz 2030", "date", "2030-03-01"),
        ("31.02.2030", "date", None),
        ("950,- eur", "money", Money("950.00", "EUR")),
        ("950", "money", None),
        ("drei Monate zum Quartalsende", "period", "P3M"),
        ("ca. 72,5 m²", "number", 72.5),
        ("dreißig", "number", 30),
        ("Einbauküche", "number", None),
        ("Frau Dr. Ida von Roth,", "name", "Ida von Roth"),
        ("Firma Dr. Roth Labor GmbH", "name", "Dr. Roth Labor GmbH"),
        ("Herr Pfarrer i. R. Jan Roth", "name", "Jan Roth"),
        ("Am Hang 4a\n50667 Köln", "address", "Am Hang 4a, 50667 Köln"),
        ("Am Hang 4a in 50667 Köln", "address", "Am Hang 4a, 50667 Köln"),
        ("deutschem Recht", "law", "Germany"),
        ("the laws of England and Wales", "law", "England and Wales"),
        ("State of West Virginia", "law", "West Virginia"),
        ("das Recht am Sitz", "law", None),
        (" Leiterin  Vertrieb ", "text", "Leiterin Vertrieb"),
        ("________", "text", None),
    ],
)
def test_parse_value(text, kind, value):
    assert parse_value(text, kind, "de") == value
