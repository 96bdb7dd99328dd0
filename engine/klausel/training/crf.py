"""Trains a CRF with sklearn-crfsuite."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn_crfsuite import CRF

from klausel.entities.names.archive import write_parts
from klausel.entities.names.features import Features, Lexicon
from klausel.training.conll import Sentence


def train_crf(sentences: Sequence[Sentence], lexicon: Lexicon, out: Path, iterations: int = 100) -> None:
    """L-BFGS with both penalties at 0.1, as in Leitner's experiments."""
    features = Features(lexicon)
    with TemporaryDirectory() as folder:
        weights = Path(folder, "weights.crfsuite")
        crf = CRF(c1=0.1, c2=0.1, max_iterations=iterations, all_possible_transitions=True, model_filename=str(weights))
        crf.fit((features(sentence.words) for sentence in sentences), (sentence.tags for sentence in sentences))
        words = json.dumps(asdict(lexicon), ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        write_parts(out, {weights.name: weights.read_bytes(), "lexicon.json": words.encode()})
