"""What the window remembers between runs, in a file beside the workspace."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QMainWindow, QSplitter

from klausel_desktop import colours

_RECENT_FILES = 10


class Preferences:
    def __init__(self, home: Path) -> None:
        # Contracts can be read without a workspace; saving a decision then says what is wrong.
        with suppress(OSError):
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._store = QSettings(str(home / "window.ini"), QSettings.Format.IniFormat)

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in json.loads(str(self._store.value("recent", "[]")))]

    @property
    def colour_scheme(self) -> Qt.ColorScheme:
        return Qt.ColorScheme.__members__.get(str(self._store.value("colours")), Qt.ColorScheme.Unknown)

    def use_colour_scheme(self, scheme: Qt.ColorScheme) -> None:
        self._store.setValue("colours", scheme.name)
        colours.use_scheme(scheme)

    def remember(self, path: Path) -> None:
        self._set_recent([path, *(other for other in self.recent if other != path)])

    def forget(self, path: Path) -> None:
        self._set_recent([other for other in self.recent if other != path])

    def save_layout(self, window: QMainWindow) -> None:
        self._store.setValue("geometry", window.saveGeometry())
        for splitter in _splitters(window):
            self._store.setValue(splitter.objectName(), splitter.saveState())
        self._store.sync()

    def restore_layout(self, window: QMainWindow) -> None:
        colours.use_scheme(self.colour_scheme)
        if isinstance(geometry := self._store.value("geometry"), QByteArray):
            window.restoreGeometry(geometry)
        for splitter in _splitters(window):
            if isinstance(state := self._store.value(splitter.objectName()), QByteArray):
                splitter.restoreState(state)

    def _set_recent(self, paths: Sequence[Path]) -> None:
        self._store.setValue("recent", json.dumps([str(path) for path in paths[:_RECENT_FILES]]))
        self._store.sync()


def _splitters(window: QMainWindow) -> list[QSplitter]:
    return [splitter for splitter in window.findChildren(QSplitter) if splitter.objectName()]
