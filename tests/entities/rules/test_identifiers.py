import pytest


@pytest.mark.parametrize(
    ("text", "subtype", "value"),
    [
        ("‹DE89 3704 0044 0532 0130 00› BEI", "iban", "DE89370400440532013000"),
        ("‹GB29NWBK60161331926819›", "iban", "GB29NWBK60161331926819"),
        ("‹DE89 3704 0044 0532 0130 01›", "iban", None),
        ("‹DE89 3704 0044 0532 0130›", "iban", None),
        ("IBAN‹DE89370400440532013000›", "iban", "DE89370400440532013000"),
        ("BIC‹COBADEFFXXX›", "bic", "COBADEFFXXX"),
        ("BIC: ‹COBADEFFXXX›", "bic", "COBADEFFXXX"),
        ("‹DE98ZZZ09999999999›", "creditor", "DE98ZZZ09999999999"),
        ("‹DE 136 695 976›", "vat", "DE136695976"),
        ("USt-IdNr. ‹DE136695977›", "vat", None),
        ("Steuer-ID ‹36 574 261 809›", "tax", "36574261809"),
        ("Steuernummer\n‹21/815/08150›", "tax", "21/815/08150"),
        ("unter ‹HRB 4711 B›.", "register", "HRB 4711 B"),
        ("Rentenversicherungsnummer ‹65 170839 J 003›", "social_security", "65170839J003"),
        ("FIN ‹WVWZZZ1JZ3W386752›", "vin", "WVWZZZ1JZ3W386752"),
        ("Kennzeichen ‹M-AB 123›", "plate", "M-AB 123"),
        ("unter ‹+49 (0)30 1234-567›.", "phone", "+49301234567"),
        ("unter ‹089 / 12 34 56 78›, werktags", "phone", "08912345678"),
        ("Telefon ‹(0221) 47 11-0›", "phone", "022147110"),
        ("an ‹ida.roth+miete@post.example›.", "email", "ida.roth+miete@post.example"),
        ("(‹www.post.example/agb›)", "url", "www.post.example/agb"),
        ("Vertragsnummer ‹MV-0417›", "number", "MV-0417"),
    ],
)
def test_identifiers(marked, text, subtype, value):
    [identifier] = marked(text)
    assert (identifier.type, identifier.subtype, identifier.value) == ("ID", subtype, value)


@pytest.mark.parametrize("text", ["Telefon: ________", "ein 2000 gebautes Haus", "Die Steuernummer wird nachgereicht."])
def test_no_identifiers(marked, text):
    assert not marked(text)
