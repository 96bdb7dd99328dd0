"""Measures the comparison with a template.

    python -m tests.benchmarks.alignment accuracy CONTRACT... [--format docx|pdf|ocr] [--seed N] [--errors]
    python -m tests.benchmarks.alignment speed CONTRACT...

Both turn filled contracts into templates and edited copies. PDFs are made by LibreOffice; "ocr" imitates the slips
of a scan. `speed` joins contracts until they fill 100 pages, and compares CPU time with pdfplumber's for reading them.
"""

import argparse
import subprocess
import tempfile
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import pdfplumber

from klausel.document import Notice
from klausel.entities import find_entities
from klausel.entities.options import EntityOptions
from klausel.models import builtin_models
from klausel.reading import find_clauses, from_text, read
from klausel.report import Report
from klausel.templates import apply_template, load_template, model_from_blanks
from tests.templates.pairs import ending, make_pair, misread, write_docx

CHARACTERS_OF_100_PAGES = 260_000


def recognised(document):
    clauses = find_clauses(document)
    entities = find_entities(document, clauses, EntityOptions())
    return Report(
        file="", sha256="", language=document.language, text=document.text, clauses=clauses, entities=entities
    )


def compared(template, document, report):
    return apply_template(template, model_from_blanks(template, builtin_models()["other"]), document, report)


def to_pdf(paths, folder):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True)
    return [path.with_suffix(".pdf") for path in paths]


def accuracy(options, folder):
    documents = [read(path) for path in options.contracts]
    pairs = [make_pair(d, recognised(d).entities, f"{options.seed} {n}") for n, d in enumerate(documents)]
    if options.format == "ocr":
        pairs = [misread(pair, options.seed) for pair in pairs]
    files = [write_docx(folder / f"{n}.docx", pair.contract) for n, pair in enumerate(pairs)]
    files = to_pdf(files, folder) if options.format == "pdf" else files
    counts = Counter()
    for source, pair, file in zip(options.contracts, pairs, files, strict=True):
        template = load_template(write_docx(folder / "template.docx", pair.template, pair.style))
        document = read(file)
        if options.format == "ocr":
            document = replace(document, notices=(Notice("ocr", "", ""),))
        report = compared(template, document, recognised(document))
        values = Counter(" ".join(slot.text.split()) for slot in report.slots if slot.text)
        deviations = Counter((d.kind, ending(report.text[d.start : d.end])) for d in report.deviations)
        for name, found, wanted in (("slot", values, pair.values), ("deviation", deviations, pair.deviations)):
            counts[name, "right"] += (found & wanted).total()
            counts[name, "all"] += found.total() + wanted.total()
            if options.errors and found != wanted:
                print(source.name, pair.style, "missed", [*(wanted - found)], "wrong", [*(found - wanted)])
    for name in ("slot", "deviation"):
        print(f"{name}_f1={2 * counts[name, 'right'] / counts[name, 'all']:.4f} of about {counts[name, 'all'] // 2}")


def speed(options, folder):
    text = ""
    for path in cycle(options.contracts):
        text += read(path).text + "\n"
        if len(text) > CHARACTERS_OF_100_PAGES:
            break
    original = from_text(text)
    pair = make_pair(original, recognised(original).entities, options.seed, "__________")
    [file] = to_pdf([write_docx(folder / "long.docx", pair.contract)], folder)
    template = load_template(write_docx(folder / "template.docx", pair.template, pair.style))
    document = read(file)
    report = recognised(document)
    start = time.process_time()
    report = compared(template, document, report)
    aligned = time.process_time()
    with pdfplumber.open(file) as pdf:
        pages = len([page.extract_text() for page in pdf.pages])
    print(f"{pages} pages, {len(report.slots)} blanks, degree {report.template.degree}")
    print(f"alignment {aligned - start:.2f} s, pdfplumber {time.process_time() - aligned:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["accuracy", "speed"])
    parser.add_argument("contracts", type=Path, nargs="+")
    parser.add_argument("--format", choices=["docx", "pdf", "ocr"], default="docx")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        {"accuracy": accuracy, "speed": speed}[arguments.task](arguments, Path(scratch))
