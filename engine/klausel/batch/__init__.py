"""Analyses many contracts at once, in worker processes. The calling process imports no stage."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from klausel.batch.processes import expect_progress, run_each, usable_cores
from klausel.messages import KlauselError
from klausel.report import Report
from klausel.settings import Settings

Result = TypeVar("Result")

_LEAST_PATIENCE, _MOST_PATIENCE = 180, 1800
_BYTES_PER_SECOND = 10_000


def analyse_all(
    paths: Sequence[Path],
    settings: Settings,
    finish: Callable[[Report], Result],
    *,
    password: str | None = None,
    jobs: int = 0,
) -> Generator[tuple[Path, Result | KlauselError], None, None]:
    """Each file with what `finish` makes of its report, or with its failure, as soon as it is done.

    `finish` runs in the worker, so it must be a module-level function. `jobs` is the number of cores
    to use, 0 for all. Closing the generator stops the workers.
    """
    cores = jobs or usable_cores()
    workers = max(min(cores, len(paths)), 1)
    threads = max(cores // workers, 1) if jobs or workers > 1 else 0
    settings = replace(settings, entities=replace(settings.entities, threads=threads))
    return run_each(partial(_analyse, settings, finish, password), paths, workers, threads)


def _analyse(settings: Settings, finish: Callable[[Report], Result], password: str | None, path: Path) -> Result:
    seconds = _patience(path)
    expect_progress(seconds)
    from klausel.pipeline import analyse_file

    return finish(analyse_file(path, settings, password, lambda _done, _total: expect_progress(seconds)))


def _patience(path: Path) -> float:
    """How long one page or one stage may take. A larger file has longer stages."""
    try:
        return min(_LEAST_PATIENCE + path.stat().st_size / _BYTES_PER_SECOND, _MOST_PATIENCE)
    except OSError:
        return _LEAST_PATIENCE  # The reader will name the cause.
