"""Times the window's start and its longest stalls on a long contract, and its memory over many contracts.

Run from the checkout, with a display: python -m tests.benchmarks.window_stalls
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from klausel.document import Span
from klausel.settings import Settings
from klausel_desktop.window import Window
from tests.desktop.driving import LEASE, write_docx

EMPTY = "from PySide6.QtWidgets import *; a = QApplication(); w = QMainWindow(); w.show(); a.processEvents()"
KLAUSEL = """
from PySide6.QtWidgets import QApplication
QApplication.exec = lambda application: 0
from klausel_desktop import app, startup
startup._begin = lambda *_: None
startup.Window.show = lambda window, show=startup.Window.show: (show(window), QApplication.processEvents())
app.main()
"""
CLAUSE = """§ {0} Stellplatz {0}
(1) Für den Stellplatz {0} zahlt Herr Karl Lenz ab dem 1. Mai 2024 monatlich {0},00 EUR an die Nordlicht Bau GmbH in \
Kassel. Der Mieter hält die Fläche frei von Abfall und zeigt Schäden unverzüglich an, sobald er sie bemerkt.
(2) Die Parteien können diese Abrede mit einer Frist von drei Monaten kündigen; § 580a BGB und § 1 bleiben unberührt. \
Nach dem Ende der Mietzeit gibt der Mieter die Fläche geräumt und mit allen Schlüsseln zurück, auch den selbst \
beschafften. Eine Überlassung an Dritte bedarf der Erlaubnis, die nur aus wichtigem Grund versagt werden darf."""


def start_time(program):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", program], check=True)
    return time.perf_counter() - began


def longest_stall(action, done, settle=0.4):
    """The longest time for which the event loop was kept from a timer."""
    ticks, loop, timer, ended = [time.perf_counter()], QEventLoop(), QTimer(interval=2), []

    def tick():
        ticks.append(time.perf_counter())
        if not ended and done():
            ended.append(ticks[-1])
        if ended and ticks[-1] - ended[0] >= settle:
            loop.quit()

    timer.timeout.connect(tick)
    action()
    timer.start()
    loop.exec()
    return max(ticks[i + 1] - ticks[i] for i in range(len(ticks) - 1))


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main(folder):
    pairs = [(start_time(EMPTY), start_time(KLAUSEL)) for _ in range(7)]
    empty, ours = map(statistics.median, zip(*pairs, strict=True))
    print(f"start: {ours:.2f} s, empty window {empty:.2f} s, ratio {ours / empty:.2f}")

    window = Window(Settings())
    window.show()
    view, session = window.desk.view, window.session
    long = write_docx(folder / "long.docx", LEASE + "\n" + "\n".join(CLAUSE.format(n) for n in range(4, 1400)))
    bar = view.text.verticalScrollBar()
    for name, action in {
        "open": lambda: window.open_paths([long]),
        "scroll to the middle": lambda: bar.setValue(bar.maximum() // 2),
        "jump to the end": lambda: view.jump(
            Span(len(session.analysis.report.text) - 9, len(session.analysis.report.text))
        ),
        "switch off a type": lambda: view.legend.entries["MONEY"].setCheckState(Qt.CheckState.Unchecked),
        "find": lambda: view.find_words("Mieter"),
        "resize": lambda: window.resize(1280, 720),
        "zoom": lambda: view.zoom(1),
        "reopen": lambda: session.show(session.current),
    }.items():
        print(f"{name}: longest stall {1000 * longest_stall(action, lambda: not session.running, 2):.0f} ms")
    report = session.analysis.report
    print(f"({len(report.text):,} characters, {len(report.entities):,} entities)")

    for number in range(1, 101):
        path = write_docx(
            folder / f"{number}.docx", "\n".join([LEASE, *(CLAUSE.format(number + n) for n in range(20))])
        )
        longest_stall(lambda path=path: window.open_paths([path]), lambda: not session.running, 0)
        if number % 25 == 0:
            print(f"after {number} contracts: {resident_megabytes():.0f} MB")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["KLAUSEL_HOME"]:
        application = QApplication()
        main(Path(os.environ["KLAUSEL_HOME"]))
