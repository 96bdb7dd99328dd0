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

_PASSES = 20


def train_crf(sentences: Sequence[Sentence], lexicon: Lexicon, out: Path) -> None:
    """Passive-aggressive updates need a fraction of the time of L-BFGS, which Leitner used."""
    features = Features(lexicon)
    with TemporaryDirectory() as folder:
        weights = Path(folder, "weights.crfsuite")
        crf = CRF(algorithm="pa", max_iterations=_PASSES, all_possible_transitions=True, model_filename=str(weights))
        crf.fit((features(sentence.words) for sentence in sentences), (sentence.tags for sentence in sentences))
        words = json.dumps(asdict(lexicon), ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        write_parts(out, {weights.name: weights.read_bytes(), "lexicon.json": words.encode()})
