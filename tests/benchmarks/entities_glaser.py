"""F1 for each entity type and recogniser, beside Table 5.3 of Glaser, Waltl and Matthes (2018).

    python tests/benchmarks/entities_glaser.py FOLDER [--spotlight URL] [--errors]

FOLDER holds contracts as *.txt, with entities marked as in {{PER:Anna Reuter}}. The paper's texts are not public, so
its rows are on other data, and it counts tokens where this counts exact spans.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from klausel.entities import find_entities
from klausel.entities.options import EntityOptions
from klausel.reading import find_clauses, from_text
from klausel.training.evaluation import NOTHING, Evaluation

TYPES = ("PER", "ORG", "LOC", "DATE", "MONEY", "REF", "OTH")
PAPER = {
    "paper: GermaNER": (0.35, 0.71, 0.45, 0.91, 0.89, 0.91, 0.33, 0.80),
    "paper: Spotlight": (0.51, 0.76, 0.52, 0.91, 0.86, 0.91, 0.59, 0.87),
    "paper: templated": (0.88, 0.77, 0.82, 0.86, 0.88, 0.93, 0.71, 0.92),
}


def read_marked(path):
    lines = (
        re.sub(r"^#+ | @@ .*", "", line).strip("| ").replace(" | ", "\t")
        for line in path.read_text("utf-8").split("\n")
    )
    first, *rest = re.split(r"\{\{([A-Z]+):(.*?)\}\}", from_text("\n".join(lines)).text)
    text, spans = first, {}
    for kind, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        spans[len(text), len(text) + len(name)] = kind
        text += name + after
    return from_text(text), spans


def evaluate(contracts, options, show_errors):
    confusion = Counter()
    for document, expected in contracts:
        found = {(e.start, e.end): e.type for e in find_entities(document, find_clauses(document), options)}
        for start, end in sorted(expected | found):
            pair = expected.get((start, end), NOTHING), found.get((start, end), NOTHING)
            confusion[pair] += 1
            if show_errors and pair[0] != pair[1]:
                print(f"  expected {pair[0]}, found {pair[1]}: {document.text[start:end]!r}")
    return Evaluation(confusion)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--spotlight", metavar="URL", help="also try this server, which is sent the contracts")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    contracts = [read_marked(path) for path in sorted(arguments.folder.glob("*.txt"))]
    systems = {name: EntityOptions(name) for name in ("rules", "crf", "neural")}
    if arguments.spotlight:
        systems["spotlight"] = EntityOptions("rules", spotlight_url=arguments.spotlight)
    rows = dict(PAPER)
    for name, options in systems.items():
        result = evaluate(contracts, options, arguments.errors)
        rows[name] = [result.score(kind).f1 for kind in (*TYPES, None)]
    print(f"{'':18}" + "".join(f"{kind:>7}" for kind in (*TYPES, "all")))
    for name, figures in rows.items():
        print(f"{name:18}" + "".join(f"{figure:7.3f}" for figure in figures))


if __name__ == "__main__":
    main()
