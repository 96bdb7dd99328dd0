"""Fine-tunes a pretrained model on the processor."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from transformers import AutoTokenizer

from klausel.entities.names.decoding import tag_set
from klausel.entities.names.pieces import Encoder
from klausel.messages import Progress
from klausel.training.batches import Batch, batches
from klausel.training.conll import Sentence
from klausel.training.exporting import export
from klausel.training.network import Gate, Network

_WARM_UP_STEPS = 100
_MASKED_SHARE = 0.04
_NEW_PARTS_FACTOR = 5
_GATE_RATE = 4e-3

Passes = Sequence[Sequence[Sentence]]


@dataclass(frozen=True, slots=True)
class _Group:
    parameters: list[torch.Tensor]
    rate: float


class Trainer:
    def __init__(self, classes: Sequence[str], base: str, layers: int, progress: Progress | None = None) -> None:
        torch.manual_seed(0)
        self._tags = tag_set(classes)
        self.network = Network(base, layers, len(self._tags))
        self.gate: Gate | None = None
        pretrained = AutoTokenizer.from_pretrained(base)
        self._mask = pretrained.mask_token_id
        self._tokenizer: Tokenizer = pretrained.backend_tokenizer
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._encoder = Encoder(self._tokenizer)
        self._progress = progress

    def fit(self, passes: Passes, rate: float, final_share: float = 0) -> None:
        """The learning rate rises briefly, then falls evenly to its final share."""
        network = self.network
        pretrained = _Group([*network.layers.parameters(), *network.norm.parameters()], rate)
        new = [*network.lstm.parameters(), *network.classify.parameters(), network.shapes.weight]
        self._optimise(network, [pretrained, _Group(new, rate * _NEW_PARTS_FACTOR)], self._batches(passes), final_share)

    def fit_gate(self, passes: Passes) -> None:
        torch.manual_seed(0)
        self.gate = Gate(self.network.words)
        group = _Group([parameter for parameter in self.gate.parameters() if parameter.requires_grad], _GATE_RATE)
        self._optimise(self.gate, [group], [batch.without_classes() for batch in self._batches(passes)], 0)

    def export(self, out: Path, sentences: Iterable[Sentence]) -> None:
        """Writes the model file. The sentences show which pieces of a multilingual vocabulary are needed."""
        words = {word for sentence in sentences for word in sentence.words}
        used = {piece for word in words for piece, _ in self._encoder.word_pieces(word)}
        export(out, self.network, self.gate, self._tokenizer, self._tags, used)

    def _batches(self, passes: Passes) -> list[Batch]:
        random = Random(0)
        return [batch for sentences in passes for batch in batches(sentences, self._encoder, self._tags, random)]

    def _optimise(self, model: torch.nn.Module, groups: list[_Group], steps: list[Batch], final_share: float) -> None:
        torch.manual_seed(0)
        settings = [{"params": group.parameters, "lr": group.rate} for group in groups]
        optimiser = torch.optim.AdamW(settings, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
        warm_up, fall = min(_WARM_UP_STEPS, len(steps) / 10), (1 - final_share) / len(steps)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda at: min((at + 1) / warm_up, 1 - fall * at))
        model.train()
        for done, batch in enumerate(steps, 1):
            torch.autograd.backward(self._loss(model, batch))
            torch.nn.utils.clip_grad_norm_([parameter for group in groups for parameter in group.parameters], 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            if self._progress:
                self._progress(done, len(steps))

    def _loss(self, model: torch.nn.Module, batch: Batch) -> torch.Tensor:
        pieces, shapes, allowed = (torch.from_numpy(part) for part in (batch.pieces, batch.shapes, batch.allowed))
        # With some pieces hidden, the network must learn to tell a name by its surroundings.
        pieces = pieces.masked_fill(torch.rand(pieces.shape) < _MASKED_SHARE, self._mask)
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            scores = model(pieces, shapes)
        # A fixed divisor lets a small batch count for less than a full one.
        loss: torch.Tensor = -scores.masked_fill(~allowed, -1e4).logsumexp(-1).sum() / 1000
        return loss
