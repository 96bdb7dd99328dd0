"""Times the whole default analysis, as a whole process, beside a baseline in the same run.

    python -m tests.benchmarks.whole_analysis --peer PEER.py --peer-python PYTHON

The baseline is a script that takes `analyse FILE... --out DIR`; leave it out to time Klausel alone. Both read the
same generated leases, in turn, after one run each to warm the file cache. Times are medians. Memory is the peak
of the largest process. Needs Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.benchmarks.leases import write_lease

PAGES_OF_A_LEASE = (3, 4, 5, 6)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:8.2f} {self.cpu_seconds:7.2f} {self.megabytes:6.0f}"


def measure(command, inputs, expected):
    """Each run has an empty workspace and an empty folder for its reports, so nothing is skipped."""
    with tempfile.TemporaryDirectory() as out, tempfile.TemporaryDirectory() as home:
        # Both programs keep their bytecode, as they would when installed.
        environment = os.environ | {"KLAUSEL_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        start = time.perf_counter()
        process = subprocess.Popen([*command, "analyse", *inputs, "--out", out], env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status or len(list(Path(out).glob("*.json"))) != expected:
            sys.exit(f"{command[-1]} did not write every report.")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def compare(label, runs, expected, repeats):
    """`runs` holds a command and its inputs for Klausel, and for the baseline if there is one."""
    rounds = [[measure(command, inputs, expected) for command, inputs in runs] for _ in range(repeats)]
    ours, *theirs = (Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True))
    beside = f"   {theirs[0]} {theirs[0].seconds / ours.seconds:9.2f}" if theirs else ""
    print(f"{label:<24}{ours}{beside}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("contracts", type=Path, nargs="*", help="further files to time, each on its own")
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--peer-python", default=sys.executable)
    parser.add_argument("--pages", type=int, nargs="*", default=[3, 30, 300])
    parser.add_argument("--leases", type=int, default=300, help="in the folder, which is timed once; 0 for none")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    commands = [
        [Path(sys.executable).with_name("klausel")],
        *([[options.peer_python, options.peer]] if options.peer else []),
    ]
    for python in (sys.executable, options.peer_python):
        if not subprocess.run([python, "-c", "import torch"], capture_output=True).returncode:
            sys.exit(f"{python} has PyTorch, whose import would slow spaCy. Use an environment without it.")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = [
            write_lease(folder / f"{pages} pages.pdf", pages, f"{options.seed} {pages}") for pages in options.pages
        ]
        warming = write_lease(folder / "warming.pdf", 1, options.seed)
        for command in commands:
            measure(command, [warming], 1)
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        print(f"{'Klausel s':>32}   CPU s     MB baseline s   CPU s     MB  speed-up")
        for file in (*files, *options.contracts):
            compare(file.name[-23:], [(command, [file]) for command in commands], 1, options.repeats)
        if options.leases:
            (folder / "leases").mkdir()
            leases = [
                write_lease(
                    folder / "leases" / f"{n}.pdf",
                    PAGES_OF_A_LEASE[n % len(PAGES_OF_A_LEASE)],
                    f"{options.seed} lease {n}",
                )
                for n in range(options.leases)
            ]
            runs = list(zip(commands, ([folder / "leases"], leases), strict=False))
            compare(f"{options.leases} leases", runs, options.leases, 1)


if __name__ == "__main__":
    main()
