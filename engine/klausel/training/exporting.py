"""Writes a trained network as int8 ONNX, with no more vocabulary than it needs."""

import json
import re
from collections.abc import Collection, Sequence
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer

from klausel.entities.names.archive import write_parts
from klausel.training.network import Gate, Network

_ALWAYS_KEPT = re.compile(r"<(?!mask).+>|▁?(?:[!-ɏ]{0,2}|\d+|[A-Z][a-zäöüß]+)")
"""Special pieces, enough to spell any Latin word, and the beginnings of names."""


def export(
    out: Path, network: Network, gate: Gate | None, tokenizer: Tokenizer, tags: Sequence[str], used: Collection[int]
) -> None:
    description = json.loads(tokenizer.to_str())
    vocabulary = description["model"]["vocab"]
    kept = list(range(len(vocabulary)))
    if description["model"]["type"] == "Unigram":
        kept = [number for number in kept if number in used or _ALWAYS_KEPT.fullmatch(vocabulary[number][0])]
        description["model"]["vocab"] = [vocabulary[number] for number in kept]
        description["added_tokens"] = [token for token in description["added_tokens"] if token["id"] < len(kept)]
    parts = {
        "tags.json": json.dumps(tags).encode(),
        "tokenizer.json": json.dumps(description, ensure_ascii=False).encode(),
        "network.onnx": _quantised(network, kept),
    }
    write_parts(out, parts | ({"gate.onnx": _quantised(gate, kept)} if gate else {}))


def _quantised(trained: Network | Gate, kept: Sequence[int]) -> bytes:
    model = deepcopy(trained).eval()
    with torch.no_grad():
        # Whatever depends on the piece alone becomes one table.
        model.words = torch.nn.Embedding.from_pretrained(model.words(torch.tensor(kept)))
    example = (torch.zeros(1, 8, dtype=torch.int64), torch.zeros(1, 8, dtype=torch.int64))
    names = ["pieces", "shapes"]
    with TemporaryDirectory() as folder:
        full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
        axes = {name: {1: "length"} for name in names}
        torch.onnx.export(model, example, full, input_names=names, dynamic_axes=axes, opset_version=17, dynamo=False)
        # Weights of seven bits cannot overflow on processors without VNNI.
        quantize_dynamic(full, small, ["MatMul", "Gather", "LSTM"], per_channel=True, reduce_range=True)
        return small.read_bytes()
