import subprocess
import sys
from dataclasses import replace

import pytest

from klausel.document import Cell
from klausel.entities.names import find_names
from klausel.entities.names.passages import passages, separator
from klausel.entities.names.tagger import load_tagger, shipped_model
from klausel.entities.options import EntityOptions
from klausel.messages import KlauselError
from klausel.reading import from_text

BOTH = pytest.mark.parametrize("recogniser", ["neural", "crf"])
PLAIN = "Der Mieter hält die Räume sauber und lüftet sie regelmäßig, damit kein Schimmel entsteht"


def names(text, recogniser="neural", threads=0):
    document = from_text(text)
    found = find_names(document, EntityOptions(recogniser, threads=threads))
    assert all(document.text[entity.start : entity.end] == entity.text for entity in found)
    return found


@BOTH
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Die Halvard Kältetechnik GmbH, Pappelweg 12, 34117 Kassel, vertreten durch Frau Dr. Ilka Wernecke, kauft.",
            {"Halvard Kältetechnik GmbH": "UN", "Pappelweg 12": "STR", "34117 Kassel": "ST", "Ilka Wernecke": "PER"},
        ),
        (
            "Herrn\nTarik Özdemir\nAm Deich 4a\n26122 Oldenburg",
            {"Tarik Özdemir": "PER", "Am Deich 4a": "STR", "26122 Oldenburg": "ST"},
        ),
        ("Sie ist beim Amtsgericht Coburg eingetragen.", {"Amtsgericht Coburg": "GRT"}),
        ("§ 7 Schönheitsreparaturen\nDer Mieter trägt die Kosten für Heizung, Aufzug und Gartenpflege.", {}),
        ("Zwischen ____________ und [Name des Mieters] wird der Vertrag geschlossen.", {}),
        (
            'This Agreement is made between Quorvex Analytics LLC (the "Company") and Maria T. Olsen of Denver.',
            {"Quorvex Analytics LLC": "BUSINESS", "Maria T. Olsen": "PERSON", "Denver": "LOCATION"},
        ),
        ("The Receiving Party shall return all Confidential Information to the Disclosing Party.", {}),
    ],
)
def test_names_and_their_classes(recogniser, text, expected):
    assert {entity.text: entity.subtype for entity in names(text, recogniser)} == expected


@BOTH
def test_a_long_paragraph_is_read_to_its_end(recogniser):
    text = ", ".join(f"{PLAIN} und meldet sich bei Frau Ilka Wernecke" for _ in range(60))
    assert [entity.text for entity in names(text, recogniser)] == ["Ilka Wernecke"] * 60


@BOTH
@pytest.mark.parametrize("text", ["§", "😀 \ufffd 漢字", "x" * 5000, "-" * 5000, "a-" * 5000])
def test_odd_text_holds_no_person(recogniser, text):
    assert [entity for entity in names(text, recogniser) if entity.type == "PER"] == []


def test_neither_threads_nor_other_paragraphs_change_a_result():
    first = f"{PLAIN}, sagt Herr Jonte Wiegand von der Sparkasse Fulda."
    longer = "\n".join([first, *(f"{PLAIN}; Frau Koch aus Bonn zahlt {number} Euro." for number in range(20))])
    alone = names(first, threads=1)
    assert alone
    assert names(longer, threads=1) == names(longer, threads=3)
    assert names(longer)[: len(alone)] == alone


def test_rules_alone_load_no_model():
    assert names("Frau Ilka Wernecke wohnt in Kassel.", "rules") == []


def test_short_lines_and_table_rows_are_read_together():
    document = from_text(f"Anna Reuter\nKöln\n{PLAIN}. {PLAIN}.\nMieter\n{PLAIN}. {PLAIN}.")
    *lines, left, right = document.paragraphs
    cells = replace(left, cell=Cell(0, 0, 0)), replace(right, cell=Cell(0, 0, 1))
    blocks = list(passages(replace(document, paragraphs=(*lines, *cells))))
    assert [len(block) for block in blocks] == [2, 1, 2]
    assert (separator(*blocks[0]), separator(*blocks[2])) == ("¶", "|")


@pytest.mark.parametrize("cut", [0, 10, -100])
def test_a_damaged_model_is_refused(tmp_path, cut):
    (tmp_path / "own.model").write_bytes(shipped_model("crf", "en").read_bytes()[:cut])
    with pytest.raises(KlauselError, match="not a model file"):
        load_tagger(tmp_path / "own.model")


def test_the_default_starts_without_heavy_libraries_or_telemetry():
    script = """
import os, sys
from klausel.entities.names import find_names
from klausel.entities.options import EntityOptions
from klausel.reading import from_text
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1" and "onnxruntime" not in sys.modules
find_names(from_text("Frau Ilka Wernecke zahlt."), EntityOptions())
print(*sorted({"onnxruntime", "spacy", "sklearn", "torch"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["onnxruntime"]
