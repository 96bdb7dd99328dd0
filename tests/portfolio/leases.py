"""Short leases of one form."""

from klausel.entities.options import EntityOptions
from klausel.settings import Settings

PETS = "Kleintiere darf der Mieter ohne Erlaubnis halten. Über Hunde entscheidet der Vermieter auf Anfrage."
TENANTS = ("Johanna Reinholt", "Emre Yildiz", "Paula Winter", "Jonas Feld", "Mira Kowalski", "Otto Brandl")
FORM = """Mietvertrag über Wohnraum
Zwischen
Lindenhof Wohnbau GmbH, Kastanienallee 12, 34119 Kassel
– nachfolgend „Vermieter“ genannt –
und
Frau {tenant}, Am Mühlgraben {house}, 37073 Göttingen
– nachfolgend „Mieter“ genannt –
wird folgender Mietvertrag geschlossen:
§ 1 Mietzeit
(1) Das Mietverhältnis beginnt am {start} und läuft auf unbestimmte Zeit.
(2) Der Mieter kann mit einer Frist von {notice} kündigen. Jede Kündigung bedarf der Schriftform.
§ 2 Miete
Die Grundmiete beträgt monatlich {rent},00 €. Sie ist im Voraus auf das Konto des Vermieters zu überweisen.
§ 3 Kaution
{deposit} Der Vermieter legt das Geld getrennt von seinem Vermögen an.
§ 4 Tierhaltung
{pets}
§ 5 Kleinreparaturen
Der Mieter trägt kleine Reparaturen an Gegenständen, die seinem häufigen Zugriff ausgesetzt sind, bis zu {cap} € \
im Einzelfall, im Jahr höchstens 6 % der Jahresgrundmiete.
§ 6 Rückgabe
Am Ende gibt der Mieter die Wohnung geräumt, besenrein und mit allen Schlüsseln zurück.{more}
"""


def lease(number=0, **changes):
    rent = 700 + 35 * number
    usual = {
        "tenant": TENANTS[number % len(TENANTS)],
        "house": number + 1,
        "start": f"01.{12 - number % 12:02}.{2015 + number % 10}",
        "notice": "drei Monaten",
        "rent": rent,
        "deposit": f"Der Mieter leistet eine Kaution in Höhe von {2 * rent},00 €.",
        "pets": PETS,
        "cap": 100,
        "more": "",
    }
    return FORM.format(**usual | changes)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def by_rules(**choices):
    """Settings that need no name model."""
    return Settings(entities=EntityOptions("rules"), **choices)
