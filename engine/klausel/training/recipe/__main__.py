"""Trains the shipped models."""

from pathlib import Path
from random import Random
from typing import Annotated, Literal

import typer

from klausel.entities.names.labels import TYPE_OF_CLASS
from klausel.messages import Language
from klausel.training.crf import train_crf
from klausel.training.lexicon import build_lexicon
from klausel.training.methods import BASE, report_progress
from klausel.training.recipe.corpora import Corpora
from klausel.training.recipe.mixing import contract_pass, corpus_pass, crf_sentences

_LAYERS = 6
_STAGES = (
    (corpus_pass, 2, 4e-4, 0.5),
    (contract_pass, 1, 2.5e-4, 0.7),
    (contract_pass, 1, 1.8e-4, 0.0),
)
"""What is read, how often, the learning rate, and the share of it that is left at the end."""


def main(
    model: Literal["neural", "crf-de", "crf-en"],
    corpora: Annotated[Path, typer.Argument(exists=True, file_okay=False)],
    out: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="The folder for the model and checkpoints.")
    ],
) -> None:
    """Train one of the shipped models."""
    if model == "neural":
        _neural(Corpora(corpora), out)
    else:
        _crf(Corpora(corpora), "de" if model == "crf-de" else "en", out / f"{model}.model")


def _neural(corpora: Corpora, out: Path) -> None:
    """A stage whose checkpoint exists is not run again, so work on the generator repeats only the later ones."""
    from safetensors.torch import load_model, save_model

    from klausel.training.neural import Trainer

    trainer = Trainer(list(TYPE_OF_CLASS), BASE, _LAYERS, report_progress)
    for number, (one_pass, passes, rate, final_share) in enumerate(_STAGES, 1):
        checkpoint, random = out / f"stage{number}.safetensors", Random(number)
        if checkpoint.exists():
            load_model(trainer.network, checkpoint)
        else:
            trainer.fit([one_pass(corpora, random) for _ in range(passes)], rate, final_share)
            save_model(trainer.network, str(checkpoint))
    random = Random(0)
    seen = [contract_pass(corpora, random) for _ in range(2)]
    trainer.fit_gate(seen)
    trainer.export(out / "neural.model", [*seen[0], *seen[1], *corpora.ler, *corpora.statutes])


def _crf(corpora: Corpora, language: Language, out: Path) -> None:
    sentences = crf_sentences(corpora, language, Random(0))
    if language == "de":
        lexicon = build_lexicon("FGL", "de", [*corpora.ler, *corpora.germeval, *corpora.statutes], corpora.law_codes)
    else:
        lexicon = build_lexicon("FGL", "en", [*corpora.cuad.sentences, *corpora.wikigold, *corpora.fin], {})
    train_crf(sentences, lexicon, out)


if __name__ == "__main__":
    typer.run(main)
