"""Times indexing, opening and searching for libraries of growing size.

    python tests/benchmarks/library_speed.py LAW.xml... [--words 1000000 10000000]

The books are made of the laws' sections. Each volume spells a tenth of its long words in its own way, so that the
vocabulary grows with the library. Times are CPU seconds; opening is timed in a new process, with the imports
that an analysis would not need otherwise.
"""

import argparse
import importlib
import itertools
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

WORDS_PER_BOOK = 330_000
CLAUSES = Path(__file__).with_name("library_clauses.jsonl")


def write_books(laws, words, folder):
    from klausel.commentary.importing import read_source

    chapters = itertools.cycle([chapter for law in laws for chapter in read_source(law).chapters])
    for volume in range(round(words / WORDS_PER_BOOK) or 1):
        pieces, written = [], 0
        while written < words / (round(words / WORDS_PER_BOOK) or 1):
            chapter = next(chapters)
            pieces.append(f"## {chapter.title}\n\n" + chapter.text.replace("\n", "\n\n"))
            written += len(pieces[-1].split())
        mark = chr(ord("a") + volume % 26) + chr(ord("a") + volume // 26)
        path = folder / f"volume-{volume}.md"
        path.write_text(re.sub(r"\b([A-CE][a-zäöü]{9,})", rf"\1{mark}", "\n\n".join(pieces)), "utf-8")
        yield path


def measure_searches(home):
    # Every analysis has loaded these already.
    for module in ("numpy", "klausel.reading", "klausel.entities.tokens", "klausel.workspace.database"):
        importlib.import_module(module)

    start = time.process_time()
    from klausel.commentary import Query
    from klausel.workspace.database import Workspace
    from klausel.workspace.library import open_library

    library = open_library(Workspace(home))
    library.search(Query("Kaution", language="de"))
    opened = time.process_time() - start
    library.search(Query("§ 551 BGB"))  # Loads the grammar of citations.
    cases = [json.loads(line) for line in CLAUSES.read_text("utf-8").splitlines()]
    times = []
    for case in cases:
        start = time.process_time()
        library.search(Query(case["text"], case["heading"], case["contract_type"]))
        times.append(time.process_time() - start)
    pairs = itertools.islice(itertools.permutations(cases, 2), 0, 12_000, 4)
    clauses = [Query(f"{a['text']} {b['text']}", a["heading"], a["contract_type"], "de", ()) for a, b in pairs]
    start = time.process_time()
    library.search_all(clauses, 3)
    print(
        f"open and first query {opened:.3f} s, query median {median(times) * 1000:.1f} ms, "
        f"slowest {max(times) * 1000:.1f} ms, {len(clauses)} clauses {time.process_time() - start:.2f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("laws", type=Path, nargs="*")
    parser.add_argument("--words", type=int, nargs="+", default=[0, 1_000_000, 10_000_000])
    parser.add_argument("--searches-in", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.searches_in:
        measure_searches(arguments.searches_in)
        return
    from klausel.workspace.database import Workspace
    from klausel.workspace.library import add_file

    for words in arguments.words:
        with tempfile.TemporaryDirectory() as folder:
            books = list(write_books(arguments.laws, words, Path(folder))) if words else []
            start = time.process_time()
            chapters = sum(add_file(Workspace(Path(folder)), book).chapters for book in books)
            print(f"{words:,} words, {chapters:,} chapters: index {time.process_time() - start:.1f} s, ", end="")
            sys.stdout.flush()
            subprocess.run([sys.executable, __file__, "--searches-in", folder], check=True)


if __name__ == "__main__":
    main()
