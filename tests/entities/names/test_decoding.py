import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from klausel.entities.names.decoding import Decoder, tag_set
from klausel.entities.names.labels import Mention, read_tags, write_tags

TAGS = tag_set(["ST", "LD"])


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("O O", []),
        ("B-PER I-PER O B-ST", [(0, 2, "PER"), (3, 4, "ST")]),
        ("B-PER B-PER", [(0, 1, "PER"), (1, 2, "PER")]),
        ("I-PER I-PER I-ST O I-ST", [(0, 2, "PER"), (2, 3, "ST"), (4, 5, "ST")]),
    ],
)
def test_tags_become_mentions(tags, expected):
    assert read_tags(tags.split()) == [Mention(*mention) for mention in expected]


@given(st.lists(st.lists(st.floats(0.05, 1), min_size=5, max_size=5), min_size=1, max_size=4))
def test_decoding_finds_the_best_legal_sequence(weights):
    scores = np.log(weights / np.sum(weights, axis=1, keepdims=True)).astype(np.float32)

    def total(tags):
        return sum(row[TAGS.index(tag)] for row, tag in zip(scores, tags, strict=True))

    sequences = map(list, itertools.product(TAGS, repeat=len(scores)))
    legal = (tags for tags in sequences if write_tags(read_tags(tags), len(tags)) == tags)
    found = write_tags(Decoder(TAGS).mentions(scores), len(scores))
    assert total(found) == pytest.approx(max(map(total, legal)), abs=1e-4)


def test_doubt_between_classes_of_one_type_does_not_lower_confidence():
    [mention] = Decoder(TAGS).mentions(np.log(np.array([[0.08, 0.5, 0.01, 0.4, 0.01]], dtype=np.float32)))
    assert (mention.label, mention.confidence) == ("ST", pytest.approx(0.9))
