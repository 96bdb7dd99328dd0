"""`klausel tag`, `klausel train` and `klausel evaluate entities`, which work on CoNLL files."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from klausel.messages import KlauselError, Language

if TYPE_CHECKING:
    from klausel.training.conll import Sentence
    from klausel.training.evaluation import Evaluation

app = typer.Typer()

Learned = Literal["crf", "neural"]
Conll = Annotated[
    Path, typer.Argument(exists=True, dir_okay=False, help="One word a line; a blank line ends a sentence.")
]
LanguageOption = Annotated[Language, typer.Option(help="The language of the sentences.")]
ModelOption = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, help="A file from `klausel train`, to replace the shipped one."),
]
FeaturesOption = Annotated[
    Literal["F", "FG", "FGL"], typer.Option(help="For a new CRF: spelling, with gazetteers, with similar words too.")
]
CoarseOption = Annotated[bool, typer.Option("--coarse", help="Merge LER's classes into seven, and E-NER's into four.")]


@app.command()
def tag(
    file: Conll, language: LanguageOption = "de", recogniser: Learned = "neural", model: ModelOption = None
) -> None:
    """Write each word of a CoNLL file with its IOB2 tag."""
    from klausel.training.conll import format_sentences, parse_words, read_text

    with _naming(file):
        words = parse_words(read_text(file))
    sys.stdout.buffer.write(format_sentences(_tagged(words, language, recogniser, model)).encode())


@app.command()
def train(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="CoNLL files with IOB tags.")],
    out: Annotated[Path, typer.Option(dir_okay=False, help="The model file to write.")],
    language: LanguageOption = "de",
    recogniser: Learned = "crf",
    features: FeaturesOption = "F",
    names: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="For a CRF: known names, one on each line.")
    ] = None,
    coarse: CoarseOption = False,
    base: Annotated[
        str | None, typer.Option(help="For a network: a BERT-family model's folder, or its name to download it.")
    ] = None,
    layers: Annotated[int, typer.Option(min=1, help="For a network: how many of the base's layers to keep.")] = 6,
    epochs: Annotated[int, typer.Option(min=1, help="For a network: passes over the sentences.")] = 4,
    rate: Annotated[float, typer.Option(min=1e-7, help="For a network: the highest learning rate.")] = 3e-4,
) -> None:
    """Train a recogniser on your own tagged sentences."""
    from klausel.training import methods
    from klausel.training.conll import read_text

    if not out.parent.is_dir():
        raise typer.BadParameter(f"The folder {out.parent} does not exist.", param_hint="--out")
    sentences = [sentence for file in files for sentence in _sentences(file, coarse=coarse)]
    known = tuple(line.strip() for line in read_text(names).splitlines()) if names else ()
    method = methods.Method(recogniser, language, features, known, base or methods.BASE, layers, epochs, rate)
    methods.train(sentences, method, out, methods.report_progress)
    typer.echo(f"Wrote {out}, trained on {len(sentences)} sentences.")


def evaluate_entities(
    file: Conll,
    language: LanguageOption = "de",
    recogniser: Learned = "neural",
    model: ModelOption = None,
    coarse: CoarseOption = False,
    folds: Annotated[
        int | None, typer.Option(min=2, metavar="K", help="Train K new models, and test each on the part left out.")
    ] = None,
    features: FeaturesOption = "F",
    as_json: Annotated[bool, typer.Option("--json", help="Write the figures as JSON.")] = False,
) -> None:
    """Exact-span precision, recall and F1 for each class, and a confusion matrix."""
    from klausel.training.evaluation import compare

    if folds and model:
        raise typer.BadParameter("It trains its own models, so leave out --model.", param_hint="--folds")
    sentences = _sentences(file, coarse=coarse)
    if folds:
        from klausel.training.methods import Method, cross_validate

        result = cross_validate(sentences, Method(recogniser, language, features), folds)
    else:
        found = _tagged([sentence.words for sentence in sentences], language, recogniser, model)
        result = compare(sentences, found, coarse=coarse)
    typer.echo(_as_json(result) if as_json else _as_tables(result))


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except KlauselError as error:
        raise KlauselError(f"{file.name}: {error.phrase.en}", f"{file.name}: {error.phrase.de}") from error


def _sentences(file: Path, *, coarse: bool) -> list["Sentence"]:
    from klausel.training.conll import parse_sentences, read_text
    from klausel.training.evaluation import COARSE_CLASSES

    with _naming(file):
        return [sentence.relabelled(COARSE_CLASSES if coarse else {}) for sentence in parse_sentences(read_text(file))]


def _tagged(
    words: Sequence[tuple[str, ...]], language: Language, recogniser: Learned, model: Path | None
) -> list["Sentence"]:
    from klausel.entities.names.labels import ENGLISH_CLASS
    from klausel.entities.names.tagger import load_tagger, shipped_model
    from klausel.training.evaluation import tag_sentences

    path = model or shipped_model(recogniser, language)
    with _naming(path):
        tagger = load_tagger(path)
    renamed = ENGLISH_CLASS if language == "en" and not model else {}
    return [sentence.relabelled(renamed) for sentence in tag_sentences(tagger, words)]


def _as_json(result: "Evaluation") -> str:
    def figures(label: str | None) -> dict[str, float]:
        score = result.score(label)
        return {"precision": score.precision, "recall": score.recall, "f1": score.f1, "count": score.expected}

    pairs = [
        {"expected": pair[0], "found": pair[1], "count": count} for pair, count in sorted(result.confusion.items())
    ]
    return json.dumps({**figures(None), "classes": {c: figures(c) for c in result.classes}, "confusion": pairs})


def _as_tables(result: "Evaluation") -> str:
    from klausel.training.evaluation import NOTHING

    labels = [*sorted({label for pair in result.confusion for label in pair} - {NOTHING}), NOTHING]
    width = max(6, *map(len, labels)) + 1
    lines = [f"{'class':{width}}{'precision':>10}{'recall':>10}{'F1':>10}{'count':>8}"]
    for label in [*result.classes, None]:
        s = result.score(label)
        lines.append(f"{label or 'all':{width}}{s.precision:10.4f}{s.recall:10.4f}{s.f1:10.4f}{s.expected:8}")
    lines += ["", "Expected (rows) against found (columns); O is a span that the other side lacks."]
    lines.append(" " * width + "".join(f"{label:>{max(len(label), 5) + 1}}" for label in labels))
    for row in [*result.classes, NOTHING]:
        cells = (f"{result.confusion[row, label] or '.':>{max(len(label), 5) + 1}}" for label in labels)
        lines.append(f"{row:{width}}{''.join(cells)}")
    return "\n".join(lines)
