import pytest

from klausel.document import Span

LEASE = "residential_lease"


@pytest.mark.parametrize(
    ("model", "text", "expected"),
    [
        (
            LEASE,
            "Die Miete beträgt 800 € zzgl. Nebenkosten von 150 €, insgesamt 950 €.",
            {"base_rent": 800, "operating_costs_advance": 150, "total_rent": 950},
        ),
        (
            LEASE,
            "Zu zahlen sind 480 € Kaltmiete und 120 € Nebenkosten.",
            {"base_rent": 480, "operating_costs_advance": 120},
        ),
        (LEASE, "Der Vertrag erlischt mit Ablauf des 31.05.2031.", {"end_date": "2031-05-31"}),
        (
            LEASE,
            "Vermietet wird vom 1.6.2030 bis zum 31.5.2031.",
            {"start_date": "2030-06-01", "end_date": "2031-05-31"},
        ),
        (LEASE, "Die Wohnung liegt in B 6, 12, 68159 Mannheim.", {"premises_address": "B 6, 12, 68159 Mannheim"}),
        ("loan", "Das Darlehen ist spätestens bis zum 31.5.2031 zu tilgen.", {"end_date": "2031-05-31"}),
        ("loan", "Am 31.5.2031 endet der Kredit.", {"end_date": "2031-05-31"}),
        ("employment", "Sie nehmen Ihren Dienst am 1.6.2030 bei uns auf.", {"start_date": "2030-06-01"}),
        ("purchase", "Geliefert wird die Ware am 3.6.2030.", {"delivery_date": "2030-06-03"}),
        ("other", "Diese Vereinbarung wurde am 3.6.2030 getroffen.", {"signing_date": "2030-06-03"}),
        ("other", "Kiel, am Pfingstmontag, dem 10. Juni 2030", {"signing_date": "2030-06-10"}),
        (LEASE, "Die Miete inklusive aller Nebenkosten beträgt 600 €.", {"total_rent": 600}),
        (LEASE, "Grundmiete (9,00 € je m²): 540,00 €", {"base_rent": 540}),
        (LEASE, "Als Kaution sind drei Kaltmieten, also 2.400 €, in Raten zu je 800 € zu zahlen.", {"deposit": 2400}),
        (LEASE, "Der Mieter leistet eine Kaution. Sie beträgt 900 Euro.", {"deposit": 900}),
        (LEASE, "Kleinreparaturen bis 100 € trägt der Mieter, höchstens 8 % der Jahresmiete.", {}),
        (LEASE, "Das Geld wird wie Spareinlagen mit dreimonatiger Kündigungsfrist verzinst.", {}),
        (
            LEASE,
            "Der Vermieter kann mit einer Frist von sechs Monaten kündigen, der Mieter mit einer Frist von "
            "drei Monaten.",
            {"notice_period": "P3M", "landlord_notice_period": "P6M"},
        ),
        (
            LEASE,
            "Vermietet wird die Wohnung in 50667 Köln, Talweg 4a, mit 72,5 qm und einem Keller von 8 qm.",
            {"premises_address": "Talweg 4a, 50667 Köln", "area_sqm": 72.5},
        ),
        (
            LEASE,
            "Die Mietzeit läuft vom 1.3.2025 bis zum 28.2.2027.",
            {"start_date": "2025-03-01", "end_date": "2027-02-28"},
        ),
        (
            LEASE,
            "☒ Das Mietverhältnis beginnt am 1.6.2024.\n☐ Der Vertrag endet am 31.05.2026.",
            {"start_date": "2024-06-01"},
        ),
        (
            LEASE,
            "| Art | Euro |\n|--|--|\n| Nettokaltmiete | 700,00 |\n| Garage | 50,00 |\n| Betriebskosten | 90,00 |",
            {"base_rent": 700, "operating_costs_advance": 90},
        ),
        (
            LEASE,
            "| Mietbeginn | Mietende |\n|--|--|\n| 01.01.2025 | 31.12.2026 |",
            {"start_date": "2025-01-01", "end_date": "2026-12-31"},
        ),
        (
            "employment",
            "Die ersten sechs Monate gelten als Probezeit. "
            "In dieser Zeit gilt eine Kündigungsfrist von einer Woche. Danach beträgt die Kündigungsfrist drei Monate.",
            {"probation_period": "P6M", "probation_notice_period": "P1W", "notice_period": "P3M"},
        ),
        (
            "employment",
            "Sie wird ab dem 1. Mai 2025 als Leiterin Einkauf in Vollzeit eingestellt.",
            {"job_title": "Leiterin Einkauf", "start_date": "2025-05-01"},
        ),
        ("employment", "Die Arbeitszeit beträgt täglich 8 Stunden und wöchentlich 40 Stunden.", {"weekly_hours": 40}),
        (
            "employment",
            "Zum Mindesturlaub von 20 Tagen kommen weitere 8 Tage, insgesamt 28 Tage.",
            {"vacation_days": 28},
        ),
        ("employment", "Ein Bonus von 5.000 € ist möglich. Das Gehalt beträgt 4.000 €.", {"salary": 4000}),
        ("employment", "Die Schulung beginnt am 3. März 2025 und endet am 7. März 2025.", {}),
        (
            "purchase",
            "Der Kaufpreis beträgt 1.000 € netto zzgl. 190 € Umsatzsteuer, insgesamt 1.190 €.",
            {"price": 1190},
        ),
        (
            "purchase",
            "Zahlbar innerhalb von 10 Tagen mit 2 % Skonto oder innerhalb von 30 Tagen netto.",
            {"payment_period": "P30D"},
        ),
        ("service", "Fahrten kosten 0,30 € je km. Der Tagessatz beträgt 900 €.", {"fee": 900}),
        (
            "loan",
            "Der Effektivzins beträgt 3,7 %, der Sollzins 3,6 %. Verzugszinsen betragen 9 %.",
            {"interest_rate": 3.6},
        ),
        (
            "gmbh_articles",
            "Die Firma lautet Amsel Bau GmbH. Sitz der Gesellschaft ist Frankfurt am Main.",
            {"company_name": "Amsel Bau GmbH", "seat": "Frankfurt am Main"},
        ),
        (
            "other",
            "Es gilt österreichisches Recht. Als Gerichtsstand wird Wien vereinbart.",
            {"governing_law": "Austria", "venue": "Wien"},
        ),
        (
            "other",
            "Grundlage ist das Angebot vom 2. Mai 2024.\nBonn, den 3.6.2024\nKiel, 05.06.2024",
            {"signing_date": "2024-06-05"},
        ),
        (
            "nda",
            "This Agreement is effective as of May 4, 2021. It replaces the prior agreement dated June 1, 2019.",
            {"start_date": "2021-05-04"},
        ),
        (
            "nda",
            "For one year you shall not solicit staff. "
            "This Agreement will expire on the second anniversary of the date hereof.",
            {"term": "P2Y"},
        ),
        (
            "nda",
            "The Company is organized under the laws of Nevada. "
            "This Agreement is governed by the laws of the State of New York.",
            {"governing_law": "New York"},
        ),
        (
            "nda",
            "The parties agree that this Agreement and all the duties that it creates shall terminate\nthree "
            "(3) years from today.",
            {"term": "P3Y"},
        ),
        (
            "nda",
            "This Agreement expires after one year. "
            "The duty of confidentiality survives for five years after its termination.",
            {"term": "P1Y", "confidentiality_period": "P5Y"},
        ),
        (
            "nda",
            "Diese Vereinbarung gilt für zwei Jahre. Die Pflichten bestehen drei Jahre über ihr Ende hinaus fort.",
            {"term": "P2Y", "confidentiality_period": "P3Y"},
        ),
        ("nda", "The employment of the Executive will commence on August 2, 2010.", {}),
        (
            "nda",
            "This Agreement is governed by the laws of the United States and the State of Ohio.",
            {"governing_law": "Ohio"},
        ),
        (
            "employment",
            "Die Probezeit dauert drei Monate. Für ihre Dauer gilt eine Kündigungsfrist von zehn Tagen.\n"
            "Die Kündigungsfrist beträgt sechs Wochen.",
            {"probation_period": "P3M", "probation_notice_period": "P10D", "notice_period": "P6W"},
        ),
        (LEASE, "Für Heizung, Wasser und Müll ist ein Vorschuss von 80 € zu zahlen.", {"operating_costs_advance": 80}),
        ("other", "Die Parteien vereinbaren am 5. Mai 2025 Folgendes:", {"signing_date": "2025-05-05"}),
        ("purchase", "Die Parteien haben sich auf 7.900 Euro geeinigt.", {"price": 7900}),
        ("purchase", "Vereinbart sind 7.900 Euro. Vereinbart sind auch 300 Euro.", {}),
    ],
)
def test_the_wording_gives_these_values_and_no_others(filled, model, text, expected):
    fields = filled(model, text)
    assert {field.key: fields.values(field.key)[0] for field in fields} == expected


@pytest.mark.parametrize(
    ("model", "text", "key", "wording"),
    [
        (LEASE, "Die Kaution beträgt drei Monatsmieten.", "deposit", "drei Monatsmieten"),
        (LEASE, "Gekündigt werden kann nach den gesetzlichen Fristen.", "notice_period", "gesetzlichen Fristen"),
        ("employment", "Das Entgelt richtet sich nach Entgeltgruppe 9b.", "salary", "Entgeltgruppe 9b"),
        ("loan", "Das Darlehen ist zinslos.", "interest_rate", "zinslos"),
        ("other", "Gerichtsstand ist der Sitz des Verkäufers.", "venue", "Sitz des Verkäufers"),
    ],
)
def test_a_term_given_by_reference_is_stated_without_a_value(filled, model, text, key, wording):
    [field] = filled(model, text).of(key)
    assert (field.value, field.text, field.unsure) == (None, wording, False)


@pytest.mark.parametrize(
    ("text", "unsure"),
    [
        ("Die Kaution beträgt ________ Euro.", [True]),
        ("Über die Höhe der Kaution einigen sich die Parteien später.", [True]),
        ("§ 1 Kaution\nDie Kaution beträgt 900 €.\n§ 2 Sicherheit\nDie Kaution beträgt 950 €.", [True]),
        ("Eine Kaution wird von den Parteien nicht vereinbart.", []),
        ("Die Wohnung wird besenrein übergeben.", []),
    ],
)
def test_unsure_is_told_from_not_stated(filled, text, unsure):
    deposits = filled(LEASE, text).of("deposit")
    assert [field.unsure for field in deposits] == unsure
    assert all(field.value is None for field in deposits)


def test_struck_text_supplies_no_value(filled):
    text = "Die Kaltmiete beträgt 700 € 750 €."
    struck = (Span(text.index("700"), text.index(" 750")),)
    assert filled(LEASE, text, struck=struck).values("base_rent") == [750]


def test_what_qualifies_a_value_stands_beside_it(filled):
    text = "Das Jahresgehalt beträgt 60.000 € brutto. Die Kündigungsfrist beträgt 6 Wochen zum Quartalsende."
    salary, notice = filled("employment", text)
    assert (salary.value.per, salary.qualifier) == ("year", "brutto")
    assert (notice.value, notice.qualifier) == ("P6W", "zum Quartalsende")


@pytest.mark.parametrize(
    ("text", "qualifier"),
    [
        ("Die Kündigungsfrist beträgt zehn Werktage.", "Werktage"),
        ("Er kann bis zum dritten Werktag mit einer Frist von drei Monaten zum Monatsende kündigen.", "zum Monatsende"),
    ],
)
def test_working_days_qualify_only_the_period_that_they_count(filled, text, qualifier):
    assert [field.qualifier for field in filled(LEASE, text)] == [qualifier]


def test_a_text_with_hard_line_breaks_reads_like_a_flowing_one(filled):
    filler = "The Recipient will use what it learns only for the purpose and\nwill keep it safe.\n" * 8
    text = (
        "This Agreement is made and entered into as of the 21st day of\nJanuary, 2003, for the purpose that it states "
        'below, between THOMAS\nPROPERTIES GROUP, INC. (the "Company") and Oak Partners LLC ("Oak").\n'
        f"{filler}This Agreement will remain in full force and effect for two\n(2) years."
    )
    assert [field.value for field in filled("nda", text)] == [
        "THOMAS PROPERTIES GROUP, INC.",
        "Oak Partners LLC",
        "P2Y",
        "2003-01-21",
    ]
