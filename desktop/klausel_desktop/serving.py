"""The far end of a Worker: runs jobs in a process of its own, without Qt."""

from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Literal

from klausel.messages import KlauselError
from klausel_desktop.crashes import log_unexpected

Reply = tuple[Literal["progress", "result", "error", "done"], object]


@dataclass(frozen=True, slots=True)
class Job:
    function: Callable[..., object]
    arguments: tuple[object, ...]
    reports_progress: bool


def serve(connection: Connection) -> None:
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):  # the window is gone
        while True:
            _run(connection.recv(), connection.send)


def _run(job: Job, reply: Callable[[Reply], None]) -> None:
    keywords = {"progress": lambda *steps: reply(("progress", steps))} if job.reports_progress else {}
    try:
        outcome = job.function(*job.arguments, **keywords)
        for result in outcome if isinstance(outcome, Generator) else [outcome]:
            reply(("result", result))
    except KlauselError as error:
        reply(("error", error))
    except Exception as error:
        reply(("error", log_unexpected(error)))
    else:
        reply(("done", None))
