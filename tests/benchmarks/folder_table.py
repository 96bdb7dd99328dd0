"""The longest stall of the window while a large folder is analysed, sorted, filtered, compared and exported.

python -m tests.benchmarks.folder_table [--contracts 3000] [--distinct 100]

The files are copies of the distinct leases, which the cache serves. A stall is the time between two turns of the
event loop: on the clock, and in CPU time of the window's process, which other programs do not inflate.
"""

import argparse
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from klausel.export import write as export
from klausel.reading import read
from klausel.settings import Settings
from klausel.workspace.database import Workspace
from klausel_resources import ROOT
from tests.portfolio.leases import TENANTS, write


def make_folder(folder, contracts, distinct):
    sample = read(ROOT / "samples" / "Mietvertrag.docx").text
    for number in range(contracts):
        own = number % distinct
        text = sample.replace("Johanna Reinholt", TENANTS[own % len(TENANTS)]).replace("890,00", f"{500 + own},00")
        text = text.replace("Hunden und Katzen", f"Hunden der Liste {own}") if own % 10 == 0 else text
        write(folder / f"Haus {number // 50}" / f"Wohnung {number}.txt", text)


def measure(app, label, actions, is_done=lambda: True):
    began, longest, longest_cpu, actions = time.perf_counter(), 0, 0, list(actions)
    while actions or not is_done():
        clock, cpu = time.perf_counter(), time.process_time()
        if actions:
            actions.pop(0)()
        app.processEvents()
        time.sleep(0.002)
        longest, longest_cpu = max(longest, time.perf_counter() - clock), max(longest_cpu, time.process_time() - cpu)
    took = time.perf_counter() - began
    print(f"{label:10} {took:6.1f} s   longest stall {1000 * longest:4.0f} ms, {1000 * longest_cpu:4.0f} ms of CPU")


def main():
    # Imported here, since each worker imports this module again.
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication

    from klausel_desktop.folder import FolderView
    from klausel_desktop.workers import Worker

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contracts", type=int, default=3000)
    parser.add_argument("--distinct", type=int, default=100)
    arguments = parser.parse_args()
    app = QApplication(sys.argv[:1])
    with tempfile.TemporaryDirectory() as scratch:
        folder, settings = Path(scratch, "leases"), Settings(workspace=Workspace(Path(scratch, "home")))
        make_folder(folder, arguments.contracts, arguments.distinct)
        view = FolderView(settings.workspace)
        view.resize(1280, 720)
        view.show()
        app.processEvents()
        table, filters, topics = view.table.table, view.table.filters, view.variants.topics
        run = partial(measure, app)
        run("analyse", [partial(view.open, [folder], settings)], lambda: not view.run.running)
        assert len(view.reports()) == arguments.contracts, view.failures()[:3]
        columns = range(view.table.model.columnCount())
        run("sort", [partial(table.sortByColumn, column, order) for column in columns for order in Qt.SortOrder])
        run("scroll", [partial(table.verticalScrollBar().setValue, row) for row in range(0, arguments.contracts, 100)])
        run("search", [partial(filters.words.setText, "Winter 55"[:length]) for length in (*range(10), 0)])
        choices = [(box, i) for box in (filters.state, filters.column) for i in reversed(range(box.count()))]
        run("filter", [partial(box.setCurrentIndex, index) for box, index in choices])
        run("compare", [partial(view.tabs.setCurrentIndex, 1)], topics.topLevelItemCount)
        clauses = map(topics.topLevelItem, range(topics.topLevelItemCount()))
        run("variants", [partial(topics.setCurrentItem, clause) for clause in clauses])
        worker = Worker(view)
        job = partial(worker.run, export, "csv", Path(scratch, "table.csv"), on_result=repr, on_error=print)
        run("export", [lambda: job(view.reports())], lambda: not worker.busy)
        for worker in view.findChildren(Worker):
            worker.cancel()


if __name__ == "__main__":
    main()
