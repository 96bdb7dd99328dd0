import json

import pytest
import typer
from typer.testing import CliRunner

from klausel.cli import tagging
from klausel.training import methods

app = typer.Typer()
app.add_typer(tagging.app)
app.command("evaluate")(tagging.evaluate_entities)


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


@pytest.fixture
def corpus(tmp_path):
    ships = ["Möwe", "Albatros", "Seestern", "Undine", "Nixe", "Forelle"]
    path = tmp_path / "ships.conll"
    path.write_text("".join(f"Das O\nSchiff O\n{ship} B-SHIP\nsinkt O\n\n" for ship in ships), "utf-8")
    return path


def test_a_model_of_ones_own_tags_its_own_classes(corpus, tmp_path):
    model, words = tmp_path / "ships.model", tmp_path / "words.txt"
    words.write_text("Das\nSchiff\nGräfin\nsinkt\n", "utf-8")
    assert run("train", corpus, "--out", model, "--names", words).exit_code == 0
    assert run("tag", words, "--model", model).output == "Das\tO\nSchiff\tO\nGräfin\tB-SHIP\nsinkt\tO\n\n"
    lines = [line.split() for line in run("evaluate", corpus, "--model", model).output.splitlines()]
    assert ["SHIP", "1.0000", "1.0000", "1.0000", "6"] in lines
    assert ["SHIP", "6", "."] in lines


def test_cross_validation_tests_every_sentence_once(corpus):
    figures = json.loads(run("evaluate", corpus, "--recogniser", "crf", "--folds", 3, "--json").output)
    assert (figures["f1"], figures["classes"]["SHIP"]["count"]) == (1, 6)


@pytest.mark.parametrize("recogniser", ["neural", "crf"])
@pytest.mark.parametrize(
    ("language", "words", "tags"),
    [
        ("de", "Das folgt aus § 551 Abs. 1 BGB .", "O O O B-GS I-GS I-GS I-GS I-GS O"),
        ("en", "It was filed with the SEC by Acme Inc.", "O O O O O B-GOVERNMENT O B-BUSINESS I-BUSINESS"),
    ],
)
def test_shipped_models_tag_in_the_classes_of_the_language(tmp_path, recogniser, language, words, tags):
    (tmp_path / "words").write_text("\n".join(words.split()), "utf-8")
    output = run("tag", tmp_path / "words", "--language", language, "--recogniser", recogniser).output.split()
    assert (output[::2], output[1::2]) == (words.split(), tags.split())


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"nur O\n", "no tagged name"), (b"nur\n", "ships.conll: Line 1"), (b"PK\3\4\0\0\x81\xff\0", "not a text file")],
)
def test_unusable_training_data_is_refused(corpus, tmp_path, content, message):
    corpus.write_bytes(content)
    assert message in str(run("train", corpus, "--out", tmp_path / "out.model").exception)
    assert not (tmp_path / "out.model").exists()


def test_a_missing_package_is_named(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(methods, "find_spec", lambda package: package != "torch")
    assert "needs torch" in str(run("train", corpus, "--out", tmp_path / "m", "--recogniser", "neural").exception)
