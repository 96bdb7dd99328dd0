import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from klausel.commentary.postings import Postings

TERMS = [0, 1, 7, 2**31, 2**32 - 1]
texts = st.lists(st.lists(st.sampled_from(TERMS), max_size=6), max_size=5)


def dense(rows):
    return np.array([[row.count(term) for term in TERMS] for row in rows]).reshape(-1, len(TERMS))


@given(texts, texts, texts)
def test_stored_and_stacked_parts_match_as_one_matrix(first, second, queries):
    parts = [Postings.from_bytes(len(part), Postings.count(part).to_bytes()) for part in (first, second)]
    assert np.array_equal(
        Postings.stack(parts).match(Postings.count(queries)), dense(queries) @ dense(first + second).T
    )


@given(texts)
def test_a_unit_vector_matches_itself_fully(rows):
    counts = Postings.count(rows)
    vectors = counts.unit_vectors(counts.rarity(counts.terms))
    assert np.allclose(vectors.match(vectors).diagonal(), [bool(row) for row in rows])
