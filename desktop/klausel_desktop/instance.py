"""Brings a file that is double-clicked to the window that is already open."""

import ctypes
import json
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDeadlineTimer, QEvent, QLockFile, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

PATIENCE_MILLISECONDS = 5000
"""For a window that is still starting, as when several files are opened at once."""
_GATHERING_MILLISECONDS = 100
_ANY_PROCESS = -1


class Instance(QObject):
    """The first window of a workspace holds its lock and listens. Qt's network module loads only after it shows."""

    received = Signal(list)

    def __init__(self, home: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._home = home.absolute()
        # On Windows this is the name of a pipe, which may hold no backslash.
        self._address = (self._home / "window.socket").as_posix()
        self._lock = QLockFile(str(self._home / "window.lock"))
        self._server: QLocalServer | None = None
        self._waiting: list[Path] = []
        self._delivery = QTimer(self, interval=_GATHERING_MILLISECONDS)
        self._delivery.timeout.connect(self._deliver)
        if sys.platform == "darwin" and parent:
            # The Finder starts no second process, but sends the application an event.
            parent.installEventFilter(self)

    def claim(self) -> bool:
        """False if another window has the workspace. The lock of a window that has crashed is taken over."""
        with suppress(OSError):
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError

    def listen(self) -> None:
        if not self._lock.isLocked():
            return
        from PySide6.QtNetwork import QLocalServer

        QLocalServer.removeServer(self._address)
        self._server = server = QLocalServer(self)
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        server.newConnection.connect(lambda: self._accept(server.nextPendingConnection()))
        if not server.listen(self._address):
            self.release()

    def release(self) -> None:
        if self._server:
            self._server.close()
        self._lock.unlock()

    def hand_over(self, files: Sequence[Path]) -> bool:
        """False if no window takes the files in time."""
        from PySide6.QtNetwork import QLocalSocket

        socket, deadline = QLocalSocket(), QDeadlineTimer(PATIENCE_MILLISECONDS)
        while not socket.waitForConnected(0):
            if deadline.hasExpired() or self.claim():
                return False
            time.sleep(0.02)
            socket.connectToServer(self._address)
        if sys.platform == "win32":
            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        socket.write(json.dumps([str(file.absolute()) for file in files]).encode() + b"\n")
        socket.flush()
        return socket.waitForReadyRead(PATIENCE_MILLISECONDS)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._receive([event.file()])
            return True
        return False

    def _accept(self, socket: "QLocalSocket") -> None:
        socket.readyRead.connect(partial(self._read, socket))
        socket.disconnected.connect(socket.deleteLater)

    def _read(self, socket: "QLocalSocket") -> None:
        if socket.canReadLine():
            self._receive(json.loads(bytes(socket.readLine().data())))
            socket.write(b"\n")

    def _receive(self, names: Sequence[str]) -> None:
        self._waiting += map(Path, names)
        self._delivery.start()

    def _deliver(self) -> None:
        # An open dialog asks about the contract that is shown, which must not change behind it.
        if not QApplication.activeModalWidget():
            self._delivery.stop()
            files, self._waiting = self._waiting, []
            self.received.emit(files)
