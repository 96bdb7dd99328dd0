"""The network, which is the lower layers of a BERT-family model with a BiLSTM on top, and its gate."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel

from klausel.entities.names.pieces import SHAPES

_LSTM_WIDTH = 128
_GATE_WIDTH = 64


class Layer(nn.Module):
    """A transformer layer without a mask, whose three projections are one product. Both make it quicker."""

    def __init__(self, source: nn.Module, heads: int) -> None:
        super().__init__()
        # BERT, RoBERTa and DistilBERT name these parts differently, but keep them in one order.
        *projections, self.mix, self.widen, self.narrow = (m for m in source.modules() if isinstance(m, nn.Linear))
        self.first_norm, self.second_norm = (m for m in source.modules() if isinstance(m, nn.LayerNorm))
        self.heads, self.width = heads, self.mix.in_features
        self.project = nn.Linear(self.width, 3 * self.width)
        self.project.weight.data = torch.cat([part.weight.data for part in projections])
        self.project.bias.data = torch.cat([part.bias.data for part in projections])

    def forward(self, states: Tensor) -> Tensor:
        batch = states.shape[0] if self.training else 1
        projected = self.project(states).view(batch, -1, 3, self.heads, self.width // self.heads)
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind()
        weights = (query * (self.width // self.heads) ** -0.5 @ key.transpose(2, 3)).softmax(-1)
        attended = (weights @ value).transpose(1, 2).reshape(batch, -1, self.width)
        states = self.first_norm(states + self.mix(attended))
        result: Tensor = self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))
        return result


class Network(nn.Module):
    """Trains on batches; in evaluation mode it reads one sentence at a time."""

    def __init__(self, base: str, layers: int, tags: int) -> None:
        super().__init__()
        layers = min(layers, AutoConfig.from_pretrained(base).num_hidden_layers)
        source = AutoModel.from_pretrained(base, num_hidden_layers=layers)
        embeddings, width = source.embeddings, source.config.hidden_size
        # Frozen, so that the pieces of names never seen in training keep their meaning.
        self.words = embeddings.word_embeddings.requires_grad_(False)
        first_position = getattr(embeddings, "padding_idx", -1) + 1
        self.positions = nn.Embedding.from_pretrained(embeddings.position_embeddings.weight[first_position:].clone())
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, width), freeze=False)
        if hasattr(embeddings, "token_type_embeddings"):
            self.shapes.weight.data += embeddings.token_type_embeddings.weight.data[0]
        self.norm = embeddings.LayerNorm
        stack = source.transformer if hasattr(source, "transformer") else source.encoder
        self.layers = nn.Sequential(*(Layer(layer, source.config.num_attention_heads) for layer in stack.layer))
        self.lstm = nn.LSTM(width, _LSTM_WIDTH, bidirectional=True, batch_first=True)
        self.classify = nn.Linear(2 * _LSTM_WIDTH + width, tags)

    def forward(self, pieces: Tensor, shapes: Tensor) -> Tensor:
        embedded = self.words(pieces) + self.shapes(shapes) + self.positions.weight[: pieces.shape[1]]
        states = self.layers(self.norm(embedded))
        scores: Tensor = self.classify(torch.cat([self.lstm(states)[0], states], -1))
        return scores.float().log_softmax(-1)


class Gate(nn.Module):
    """Tells only whether a word may be part of a name, at a hundredth of the network's cost."""

    def __init__(self, words: nn.Embedding) -> None:
        super().__init__()
        width = words.embedding_dim
        self.words: nn.Module = nn.Sequential(
            words, nn.LayerNorm(width), nn.Linear(width, width), nn.GELU(), nn.Linear(width, _GATE_WIDTH)
        )
        self.shapes = nn.Embedding(SHAPES, _GATE_WIDTH)
        self.lstm = nn.LSTM(_GATE_WIDTH, _GATE_WIDTH, bidirectional=True, batch_first=True)
        self.classify = nn.Linear(2 * _GATE_WIDTH, 2)

    def forward(self, pieces: Tensor, shapes: Tensor) -> Tensor:
        scores: Tensor = self.classify(self.lstm(self.words(pieces) + self.shapes(shapes))[0])
        return scores.float().log_softmax(-1)
