"""Runs slow or fragile work in a process that can be killed, so that the window neither waits nor dies."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from klausel.messages import KlauselError, Progress
from klausel_desktop.serving import Job, Reply, serve

_CRASH = KlauselError(
    "The work stopped unexpectedly. The file may be damaged or too large for this computer.",
    "Die Verarbeitung ist abgebrochen. Möglicherweise ist die Datei beschädigt oder zu groß für diesen Rechner.",
)


@dataclass(frozen=True, slots=True, eq=False)
class _Order:
    job: Job
    on_result: Callable[[Any], object]
    on_error: Callable[[KlauselError], object]
    on_progress: Progress | None


class _Child:
    """The process, and a thread that waits for its replies. Each has its own pipe, which a kill cannot corrupt."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()
        self._thread = ThreadPoolExecutor(1)

    def start(self, job: Job, deliver: Callable[[Reply], None]) -> None:
        self._thread.submit(self._converse, job, deliver)

    def kill(self) -> None:
        self.process.kill()
        self._thread.shutdown()
        self.process.join()

    def _converse(self, job: Job, deliver: Callable[[Reply], None]) -> None:
        try:
            self._connection.send(job)
            while (reply := self._connection.recv())[0] not in ("error", "done"):
                deliver(reply)
        except (EOFError, OSError):
            self.process.join()
            reply = ("error", _CRASH)
        deliver(reply)


class Worker(QObject):
    """Runs jobs one after the other. The process starts with the first job and stays warm for the next."""

    idle = Signal()
    _replied = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._child: _Child | None = None
        self._orders: list[_Order] = []
        """The first one is running."""
        self._replied.connect(self._receive)

    @property
    def busy(self) -> bool:
        return bool(self._orders)

    def run(
        self,
        function: Callable[..., object],
        *arguments: object,
        on_result: Callable[[Any], object],
        on_error: Callable[[KlauselError], object],
        on_progress: Progress | None = None,
    ) -> None:
        """A generator's results arrive one by one. With `on_progress`, the function is given `progress=`."""
        self._orders.append(_Order(Job(function, arguments, bool(on_progress)), on_result, on_error, on_progress))
        if len(self._orders) == 1:
            self._start_next()

    def cancel(self) -> None:
        """Kills the process. Nothing more arrives from the jobs given so far."""
        self._orders.clear()
        if self._child:
            self._child.kill()
            self._child = None

    def _start_next(self) -> None:
        if self._child is None or not self._child.process.is_alive():
            self._child = _Child()
        self._child.start(self._orders[0].job, partial(self._replied.emit, self._orders[0]))

    @Slot(object, object)
    def _receive(self, order: _Order, reply: tuple[str, Any]) -> None:
        if order not in self._orders:
            return
        kind, content = reply
        if kind == "progress" and order.on_progress:
            order.on_progress(*content)
        elif kind == "result":
            order.on_result(content)
        else:
            self._orders.remove(order)
            if self._orders:
                self._start_next()
            if kind == "error":
                order.on_error(content)
            if not self._orders:
                self.idle.emit()
