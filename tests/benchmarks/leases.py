"""Generates German leases as PDF, of any length, for timing.

A lease is the built-in template, filled with invented parties and figures, and lengthened with clauses put together
from the guide's typical wordings. No two paragraphs of these are alike, so remembering results gains nothing.
"""

import re
import tomllib
from functools import cache
from itertools import count

from faker import Faker
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from klausel_resources import ROOT

MARGIN, SIZE, PITCH = 70, 11, 15
NAMING_SHARE = 0.4
"""Of the added paragraphs, so many name a person, a firm or a place."""
NAMING = (
    "Ansprechpartner hierfür ist {{name}}, {{street_address}}, {{postcode}} {{city}}.",
    "Die Arbeiten übernimmt die {{company}} aus {{city}}.",
    "Mitteilungen gehen in Abschrift an {{name}} bei der {{company}}.",
    "Für die Einhaltung steht {{name}} persönlich ein.",
)


def write_lease(path, pages, seed):
    fake = _faker()
    fake.seed_instance(seed)
    canvas, y = Canvas(str(path), pagesize=A4, invariant=True), A4[1] - MARGIN
    for paragraph in _paragraphs(fake):
        font = "Helvetica-Bold" if paragraph.startswith("#") else "Helvetica"
        for line in simpleSplit(paragraph.lstrip("# "), font, SIZE, A4[0] - 2 * MARGIN):
            if y < MARGIN:
                canvas.setFont("Helvetica", 8)
                canvas.drawCentredString(A4[0] / 2, MARGIN / 2, f"Seite {canvas.getPageNumber()} von {pages}")
                if canvas.getPageNumber() == pages:
                    canvas.save()
                    return path
                canvas.showPage()
                y = A4[1] - MARGIN
            canvas.setFont(font, SIZE)
            canvas.drawString(MARGIN, y, line)
            y -= PITCH
        y -= PITCH / 2
    raise AssertionError("The paragraphs never end.")


def _paragraphs(fake):
    random = fake.random
    template = (ROOT / "templates" / "residential_lease.md").read_text("utf-8")
    clauses = template[: template.rindex("\n## ")]
    yield from filter(None, re.sub(r"\{\{(.*?)\}\}", lambda blank: _filling(blank[1], fake), clauses).split("\n"))
    for number in count(clauses.count("\n## ") + 1):
        article = random.choice(_articles())
        yield f"## § {number} {article['terms'][0]}"
        for item in range(1, random.randint(3, 6)):
            sentences = [*random.sample(article["wordings"], 2), random.choice(random.choice(_articles())["wordings"])]
            if random.random() < NAMING_SHARE:
                sentences.append(fake.parse(random.choice(NAMING)))
            yield f"({item}) {' '.join(sentences)}"


def _filling(blank, fake):
    if blank.startswith("Anschrift"):
        return fake.address().replace("\n", ", ")
    if re.search("miete$|Kaution|zahlung|betrag", blank):
        return f"{fake.random_int(80, 990)},00 €"
    fillings = {
        "Vermieter": fake.company,
        "Mieter": fake.name,
        "Bank": lambda: f"Sparkasse {fake.city()}",
        "IBAN": fake.iban,
        "Mietbeginn": lambda: f"01.{fake.random_int(1, 12):02}.{fake.random_int(2015, 2026)}",
        "Kündigungsfrist": lambda: "drei Monaten",
        "Lage im Haus": lambda: f"{fake.random_int(1, 5)}. Obergeschoss",
        "Wohnfläche": lambda: str(fake.random_int(30, 140)),
    }
    return fillings.get(blank, lambda: str(fake.random_int(2, 6)))()


@cache
def _faker():
    return Faker("de_DE")


@cache
def _articles():
    files = sorted((ROOT / "guide" / "de").glob("*.toml"))
    articles = [article for file in files for article in tomllib.loads(file.read_text("utf-8"))["article"]]
    return [a for a in articles if not a["contract_types"] or "lease" in "".join(a["contract_types"])]
