import pytest

from klausel.entities.names.labels import Mention
from klausel.messages import KlauselError
from klausel.training.conll import Sentence, format_sentences, parse_sentences, parse_words, read_text
from klausel.training.evaluation import compare, folds

TEXT = "Jörg\tB-PER\nMüller\tI-PER\nzahlt\tO\n\nKöln\tB-ST\n\n"
SENTENCES = [
    Sentence(("Jörg", "Müller", "zahlt"), (Mention(0, 2, "PER"),)),
    Sentence(("Köln",), (Mention(0, 1, "ST"),)),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\t", " NN - ").strip(),
        "-DOCSTART- O\n\n \n" + TEXT.replace("B-", "I-"),
    ],
)
def test_files_as_people_save_them(tmp_path, text, encoding):
    (tmp_path / "own.conll").write_bytes(text.encode(encoding))
    assert parse_sentences(read_text(tmp_path / "own.conll")) == SENTENCES


def test_writing_and_reading_bare_words():
    assert format_sentences(SENTENCES) == TEXT
    assert parse_words(TEXT) == parse_words("Jörg\nMüller\nzahlt\n\nKöln") == [s.words for s in SENTENCES]


@pytest.mark.parametrize("line", ["Köln", "O", "Köln PER", "Köln B-"])
def test_a_line_without_a_tag_is_named(line):
    with pytest.raises(KlauselError, match="Line 3 "):
        parse_sentences(f"In O\n\n{line}\n")


def test_only_exact_spans_of_the_right_class_count():
    expected = parse_sentences("a B-PER\nb I-PER\nc B-ST\nd B-ST\ne O")
    found = parse_sentences("a B-PER\nb O\nc B-ST\nd B-LD\ne B-OTH")
    fine, coarse = compare(expected, found), compare(expected, found, coarse=True)
    assert (fine.score().precision, fine.score().recall) == (1 / 2, 1 / 3)
    assert (fine.confusion["ST", "LD"], fine.confusion["PER", "O"], fine.confusion["O", "PER"]) == (1, 1, 1)
    assert (coarse.score("LOC").f1, coarse.score("PER").f1) == (1, 0)


def test_folds_share_out_every_sentence_and_the_rare_classes():
    sentences = [Sentence((str(n),), (Mention(0, 1, "AN" if n < 3 else "GS"),)) for n in range(30)]
    parts = list(folds(sentences, 3))
    assert {sentence for _, test in parts for sentence in test} == set(sentences)
    for training, test in parts:
        assert (len(training), len(test), set(training) & set(test)) == (20, 10, set())
        assert sum(sentence.mentions[0].label == "AN" for sentence in test) == 1
