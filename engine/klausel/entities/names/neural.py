"""Tags words with a small transformer on ONNX Runtime."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from klausel.entities.names.decoding import Decoder
from klausel.entities.names.labels import Mention
from klausel.entities.names.pieces import Encoder

WINDOW = 256
"""The most pieces that the network reads at once."""
_CONTEXT = 16
"""Pieces that are read on either side of those being judged."""
_GATE_OPENS = 0.02
_GATE_REACH = 10
_MOST_THREADS = 4


class NeuralTagger:
    """Each sentence is run alone on one thread: in int8, a batch would let sentences change each other's result."""

    def __init__(self, parts: Mapping[str, bytes], threads: int = 0) -> None:
        self._network = _session(parts["network.onnx"])
        self._gate = _session(parts["gate.onnx"]) if "gate.onnx" in parts else None
        self._encoder = Encoder(Tokenizer.from_str(parts["tokenizer.json"].decode()))
        self._decoder = Decoder(json.loads(parts["tags.json"]))
        self._threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[Mention]]:
        pool = ThreadPoolExecutor(self._threads)
        try:
            return list(pool.map(self._tag, sentences))
        finally:
            pool.shutdown(cancel_futures=True)

    def _tag(self, words: Sequence[str]) -> list[Mention]:
        encoding = self._encoder.encode(words)
        pieces = np.array(encoding.pieces, dtype=np.int64)
        stretches = self._stretches(pieces, encoding.starts)
        if not stretches:
            return []
        scores = self._decoder.no_names(len(pieces))
        for start, end in _windows(stretches):
            first = max(start - _CONTEXT, 0)
            window = pieces[first : end + _CONTEXT].copy()
            window[0], window[-1] = pieces[0], pieces[-1]
            scores[start:end] = _run(self._network, window)[start - first : end - first]
        return self._decoder.mentions(scores[encoding.starts])

    def _stretches(self, pieces: NDArray[np.int64], starts: list[int]) -> list[tuple[int, int]]:
        """Where a name may stand. Most of a contract holds none, which a far smaller network can tell."""
        if self._gate is None:
            return [(0, len(pieces))]
        stretches: list[tuple[int, int]] = []
        for word in np.flatnonzero(_run(self._gate, pieces)[starts, 1] > np.log(_GATE_OPENS)).tolist():
            start, end = max(starts[word] - _GATE_REACH, 0), min(starts[word] + _GATE_REACH, len(pieces))
            if stretches and start - stretches[-1][1] <= 2 * _CONTEXT:
                start = stretches.pop()[0]
            stretches.append((start, end))
        return stretches


def _windows(stretches: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    step = WINDOW - 2 * _CONTEXT
    return ((at, min(at + step, end)) for start, end in stretches for at in range(start, end, step))


def _session(network: bytes) -> onnxruntime.InferenceSession:
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    # The fused operator takes five times as long as its two parts.
    slower = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(network, settings, ["CPUExecutionProvider"], disabled_optimizers=slower)


def _run(session: onnxruntime.InferenceSession, pieces: NDArray[np.int64]) -> NDArray[np.float32]:
    scores: NDArray[np.float32] = session.run(None, {"pieces": pieces[None, :, 0], "shapes": pieces[None, :, 1]})[0][0]
    return scores
