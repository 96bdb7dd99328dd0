"""Runs a task for each file in worker processes, so that a crash or a hang costs only that file."""

import faulthandler
import gc
import logging
import multiprocessing
import os
import signal
import threading
import warnings
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Future, as_completed
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TypeVar

import pebble

from klausel.messages import KlauselError

Result = TypeVar("Result")

_WATCHDOG_STATUS = 1
"""What a process exits with when faulthandler's timer ends it."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_each(
    task: Callable[[Path], Result], paths: Sequence[Path], workers: int, threads: int = 0
) -> Generator[tuple[Path, Result | KlauselError], None, None]:
    """Results in the order of completion. `threads` limits each worker's libraries; 0 leaves it to them."""
    pebble.CONSTS.sleep_unit = 0.01  # Stopping the pool takes this long; the default is a tenth of a second.
    context = multiprocessing.get_context("fork" if len(paths) == 1 and _can_fork() else "spawn")
    pool = pebble.ProcessPool(workers, initializer=_prepare, initargs=[threads], context=context)
    waiting = iter(paths)
    pending: dict[Future[Result | KlauselError], Path] = {}
    try:
        while True:
            # Only a few are handed out ahead, so that results cannot pile up behind a slow caller.
            pending |= {
                pool.schedule(_guarded, [task, path]): path for path in islice(waiting, 3 * workers - len(pending))
            }
            if not pending:
                return
            future = next(as_completed(pending))
            yield pending.pop(future), _outcome(future)
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def expect_progress(seconds: float) -> None:
    """Ends this worker unless the task calls again, or finishes, in time. It works inside a C library too."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_nowhere())


def unexpected(error: BaseException) -> KlauselError:
    """Names only the type of an error, since its message may quote the contract."""
    kind = type(error).__name__
    return KlauselError(
        f"An unexpected error occurred ({kind}). This is a fault in Klausel.",
        f"Ein unerwarteter Fehler ist aufgetreten ({kind}). Die Ursache liegt bei Klausel.",
    )


def _can_fork() -> bool:
    """Forking saves a second start-up, but is safe only on Linux, and only where no other thread runs."""
    threads = Path("/proc/self/task")
    return threads.is_dir() and len(list(threads.iterdir())) == 1


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)


def _prepare(threads: int) -> None:
    # No stage multiplies large matrices in NumPy, whose threads only delay the start.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if threads:
        os.environ["OMP_NUM_THREADS"] = str(threads)
    # An analysis makes many small objects and hardly any cycles.
    gc.set_threshold(100_000)
    # Libraries quote what they stumble over.
    logging.disable()
    warnings.simplefilter("ignore")
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _guarded(task: Callable[[Path], Result], path: Path) -> Result | KlauselError:
    try:
        # A task that is stopped unwinds first, and so removes its temporary copies of the contract.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        return task(path)
    except KeyboardInterrupt:
        os._exit(128 + signal.SIGTERM)
    except KlauselError as error:
        return error
    except BaseException as error:  # A panic in a Rust library is no Exception.
        return unexpected(error)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        faulthandler.cancel_dump_traceback_later()


def _outcome(future: Future[Result | KlauselError]) -> Result | KlauselError:
    try:
        return future.result()
    except BrokenExecutor as error:
        return unexpected(error)
    except pebble.ProcessExpired as error:
        if error.exitcode == _WATCHDOG_STATUS:
            return KlauselError(
                "The analysis made no progress for several minutes and was stopped. Save the file anew as DOCX or PDF.",
                "Die Analyse kam mehrere Minuten nicht voran und wurde beendet. "
                "Speichern Sie die Datei neu als DOCX oder PDF.",
            )
        return KlauselError(
            "The analysis crashed or ran out of memory. Save the file anew as DOCX or PDF, or split it.",
            "Die Analyse ist abgestürzt oder der Speicher reichte nicht. "
            "Speichern Sie die Datei neu als DOCX oder PDF oder teilen Sie sie auf.",
        )
