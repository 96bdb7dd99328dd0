import pytest

from klausel.entities.tokens import split_sentences, tokenize


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Gem. Ziff. 4 i.V.m. Art. 28 Abs. 3 lit. a DSGVO gilt dies ab dem 1. Mai.|Weiteres folgt."),
        ("de", "Der Vertrag endet am 31. Juli 2032.|Danach gilt § 5."),
        ("de", "1. Die Miete ist am 3. Werktag zzgl. USt. fällig.|Es gilt § 5.|Der Rest folgt, z. B. Strom."),
        ("de", "Er zahlt 5 € inkl. MwSt.|Die Quittung hat Dr. K. Lenz."),
        ("de", "Er sagt „Ja.“|Sie auch!|Warum?"),
        ("en", "Acme Inc. (U.S. Branch) pays under Section 5.|Notices go to Mr. Lee of Acme Ltd.|The term ends."),
    ],
)
def test_sentences(language, text):
    joined = text.replace("|", " ")
    assert [joined[span.start : span.end] for span in split_sentences(joined, language)] == text.split("|")


def test_white_space_has_no_sentence():
    assert split_sentences("  ", "de") == []


def test_tokens_keep_abbreviations_and_part_a_year_from_its_full_stop():
    text = "Gem. Ziff. 4  i.H.v. 5 € bis 31. Juli 2032."
    tokens = [text[span.start : span.end] for span in tokenize(text, "de")]
    assert tokens == ["Gem.", "Ziff.", "4", "i.H.v.", "5", "€", "bis", "31.", "Juli", "2032", "."]
