from random import Random

from tokenizers import Tokenizer

from klausel.entities.names.archive import read_parts
from klausel.entities.names.decoding import tag_set
from klausel.entities.names.labels import Mention
from klausel.entities.names.neural import WINDOW
from klausel.entities.names.pieces import EDGE, INNER, Encoder
from klausel.entities.names.tagger import shipped_model
from klausel.training.batches import batches
from klausel.training.conll import UNKNOWN, Sentence

TAGS = tag_set(["ST", "LD"])


def encoder():
    return Encoder(Tokenizer.from_str(read_parts(shipped_model("neural", "de"))["tokenizer.json"].decode()))


def test_open_labels_allow_each_of_their_classes():
    mentions = (Mention(1, 2, "ST|LD"), Mention(2, 3, UNKNOWN), Mention(3, 4, "O|LD"))
    [batch] = batches([Sentence(("in", "Köln-Porz", "oder", "Polen"), mentions)], encoder(), TAGS, Random(0))
    rows = [row for row, shape in zip(batch.allowed[0], batch.shapes[0], strict=True) if shape not in (EDGE, INNER)]
    assert [[tag for tag, allowed in zip(TAGS, row, strict=True) if allowed] for row in rows] == [
        ["O"],
        ["B-ST", "B-LD"],
        ["I-ST", "I-LD"],
        TAGS,
        ["O", "B-LD", "I-LD"],
    ]


def test_a_long_sentence_is_cut_up_and_not_off():
    found = batches([Sentence(("und",) * 600)], encoder(), TAGS, Random(0))
    assert max(batch.pieces.shape[1] for batch in found) == WINDOW
    assert sum((batch.shapes != EDGE).sum() for batch in found) == 600


def test_spacing_quotation_marks_and_capitals_do_not_change_the_pieces():
    def numbers(*words):
        return [number for number, _ in encoder().encode(words).pieces]

    assert numbers("„MÜLLER“", "Abs.") == numbers('"', "Müller", '"', "Abs", ".")
