"""Leitner's BiLSTM-CNN-CRF: two layers of 100 units over word vectors and a character CNN. See entities_leitner.py."""

from collections import defaultdict
from random import Random
from zlib import crc32

import torch
from gensim.models import Word2Vec
from torch import nn

from klausel.entities.names.decoding import tag_set
from klausel.entities.names.features import plain_form
from klausel.entities.names.labels import read_tags
from klausel.training.conll import Sentence

EPOCHS = 10
LETTERS = 16
WORDS_PER_BATCH = 800


class BiLstmCnnCrf(nn.Module):
    def __init__(self, vectors, tags):
        super().__init__()
        known = torch.tensor(vectors)
        self.words = nn.Embedding.from_pretrained(torch.cat([torch.zeros(1, known.shape[1]), known / known.std()]))
        self.letters = nn.Embedding(256, 30)
        self.convolution = nn.Conv1d(30, 60, 3)
        self.dropout = nn.Dropout(0.25)
        self.lstm = nn.LSTM(known.shape[1] + 60, 100, 2, batch_first=True, dropout=0.25, bidirectional=True)
        self.classify = nn.Linear(200, len(tags))
        legal = torch.tensor(
            [[not after.startswith("I-") or before[2:] == after[2:] for after in tags] for before in tags]
        )
        self.transitions = nn.Parameter(torch.where(legal, 0.0, -20.0))

    def forward(self, words, spellings, kinds):
        spelt = self.convolution(self.letters(spellings).transpose(1, 2)).amax(2)[kinds]
        return self.classify(
            self.dropout(self.lstm(self.dropout(torch.cat([self.words(words), spelt], -1)))[0])
        ).float()

    def loss(self, scores, tags):
        right = scores.gather(2, tags[..., None]).sum() + self.transitions[tags[:, :-1], tags[:, 1:]].sum()
        steps, (every, *rows) = self.transitions.exp(), scores.unbind(1)
        for row in rows:
            top = every.detach().amax(1, keepdim=True)
            every = ((every - top).exp() @ steps).log() + top + row
        return (every.logsumexp(1).sum() - right) / WORDS_PER_BATCH

    def decode(self, scores):
        (best, *rows), pointers = scores.unbind(1), []
        for row in rows:
            best, pointer = (best[..., None] + self.transitions).max(1)
            best = best + row
            pointers.append(pointer)
        path = [best.argmax(1, keepdim=True)]
        for pointer in reversed(pointers):
            path.append(pointer.gather(1, path[-1]))
        return torch.cat(path[::-1], 1).tolist()


def equally_long(sentences, random):
    by_length = defaultdict(list)
    for sentence in random.sample(sentences, len(sentences)):
        by_length[len(sentence.words)].append(sentence)
    groups = []
    for length, same in by_length.items():
        size = max(WORDS_PER_BATCH // length, 1)
        groups += [same[start : start + size] for start in range(0, len(same), size)]
    return random.sample(groups, len(groups))


def inputs(group, vocabulary):
    kinds = {}
    places = [[kinds.setdefault(word, len(kinds)) for word in sentence.words] for sentence in group]
    ends = (word if len(word) <= LETTERS - 2 else word[:6] + word[8 - LETTERS :] for word in kinds)
    spellings = [list(f"^{word}$".encode("cp1252", "replace").ljust(LETTERS, b"\0")) for word in ends]
    numbers = torch.tensor([vocabulary.get(plain_form(word), -1) + 1 for word in kinds])
    return numbers[torch.tensor(places)], torch.tensor(spellings), torch.tensor(places)


def train_and_tag_bilstm(training, test, further_text):
    torch.manual_seed(0)
    random = Random(0)
    texts = [[plain_form(word) for word in sentence.words] for sentence in training + further_text]
    vectors = Word2Vec(texts, window=3, min_count=2, sg=1, workers=1, hashfxn=lambda text: crc32(text.encode())).wv
    tags = tag_set(sorted({mention.label for sentence in training for mention in sentence.mentions}))
    model = BiLstmCnnCrf(vectors.vectors, tags)
    groups = [group for _ in range(EPOCHS) for group in equally_long(training, random)]
    optimiser = torch.optim.AdamW(
        [parameter for parameter in model.parameters() if parameter.requires_grad], fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 5e-3, len(groups), pct_start=0.03, anneal_strategy="linear"
    )
    for group in groups:
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            scores = model(*inputs(group, vectors.key_to_index))
        model.loss(scores, torch.tensor([[tags.index(tag) for tag in sentence.tags] for sentence in group])).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 0.5)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    model.eval()
    found = {}
    with torch.no_grad():
        for group in equally_long(test, random):
            for sentence, path in zip(group, model.decode(model(*inputs(group, vectors.key_to_index))), strict=True):
                found[sentence.words] = tuple(read_tags([tags[number] for number in path]))
    return [Sentence(sentence.words, found[sentence.words]) for sentence in test]
