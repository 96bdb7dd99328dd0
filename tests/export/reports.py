"""Reports with known contents, so that the exports are tested apart from the stages."""

from klausel.document import Notice, Span
from klausel.reading import find_clauses, from_text
from klausel.report import (
    CheckRun,
    Citation,
    Deviation,
    Edit,
    Entity,
    Field,
    Finding,
    Money,
    Note,
    Report,
    TemplateMatch,
)

TEXT = """Mietvertrag 📎
Mieterin ist Jördis Öztürk, Vermieterin die Lenz & Roth GmbH.
§ 1 Miete
(1) Ab dem 1. März 2031 beträgt die Miete 1.050,50 € für 72,5 m².
(2) Die Kündigungsfrist beträgt drei Monate zum Monatsende.
§ 2 Kaution
Die Kaution beträgt vier Monatsmieten. Haustiere sind verboten."""


def at(words, text=TEXT):
    start = text.index(words)
    return start, start + len(words)


def field(key, value, words="Miete", **more):
    return Field(key, value, words, *at(words), **more)


def finding(words, title="Kaution zu hoch", text=TEXT, **more):
    return Finding("law", "deposit", *at(words, text), "Deposit too high", title, "Too much.", "Zu viel.", **more)


RENT = Money("1050.50", "EUR", "month")
LEASE = Report(
    file="Müller.docx",
    sha256="0" * 64,
    language="de",
    contract_type="residential_lease",
    model="residential_lease",
    text=TEXT,
    notices=(Notice("ocr", "Page 1 was read by OCR.", "Seite 1 wurde per OCR gelesen.", (1,)),),
    clauses=find_clauses(from_text(TEXT)),
    entities=(
        Entity(*at("Jördis Öztürk"), "Jördis Öztürk", "PER"),
        Entity(*at("Lenz & Roth GmbH"), "Lenz & Roth GmbH", "ORG", uri="https://example.org/lenz"),
        Entity(*at("1. März 2031"), "1. März 2031", "DATE", value="2031-03-01"),
        Entity(*at("1.050,50 €"), "1.050,50 €", "MONEY", value=RENT),
    ),
    fields=(
        field("tenant", "Jördis Öztürk", "Jördis Öztürk"),
        field("start_date", "2031-03-01", "1. März 2031"),
        field("base_rent", RENT, "1.050,50 €"),
        field("area_sqm", 72.5, "72,5"),
        field("notice_period", "P3M", "drei Monate", qualifier="zum Monatsende"),
        field("deposit", None, "vier Monatsmieten"),
        Field("governing_law", "Germany", "", 0, 0, "user", confirmed=True),
    ),
    template=TemplateMatch("Hausvorlage", 0.934, True),
    deviations=(
        Deviation(
            "changed", *at("Haustiere sind verboten."), "Haustiere sind erlaubt.", (Edit(*at("verboten"), "erlaubt"),)
        ),
    ),
    findings=(
        finding(
            "vier Monatsmieten",
            related=(Span(*at("1.050,50 €")),),
            sources=(Citation("BGB 551", "Abs. 1"),),
            presumes_standard_terms=True,
        ),
        finding("Haustiere sind verboten", "Tierverbot", decision="dismissed"),
    ),
    notes=(Note(*at("drei Monate"), "Mit der Mandantin klären."),),
    checks=(CheckRun("deposit", "Deposit", "Kaution", "checked"), CheckRun("sum", "Sums", "Summen", "value_missing")),
)
