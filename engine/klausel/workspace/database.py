"""Opens the workspace file and brings it up to this release's format."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from klausel.messages import KlauselError

MIGRATIONS = tuple(sorted(Path(__file__).with_name("migrations").glob("*.sql")))
"""The nth script turns format version n - 1 into n. A released script is never edited."""
LOCK_WAIT_SECONDS = 30


def default_home() -> Path:
    return Path(os.environ.get("KLAUSEL_HOME") or platformdirs.user_data_dir("Klausel", appauthor=False))


@dataclass(frozen=True, slots=True)
class Workspace:
    """Holds no connection, so it can be handed to any thread or process."""

    home: Path = field(default_factory=default_home)

    @property
    def path(self) -> Path:
        return self.home / "workspace.sqlite"

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view. Reading creates no file: a workspace that does not exist yet is empty."""
        with self._transaction(self.path if self.path.exists() else ":memory:", "DEFERRED") as database:
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is on disk when the block ends, or none of it."""
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
        except OSError as error:
            raise self._unusable(error.strerror) from error
        with self._transaction(self.path, "IMMEDIATE") as database:
            yield database

    @contextmanager
    def _transaction(self, location: Path | str, mode: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(location, timeout=LOCK_WAIT_SECONDS, isolation_level=None)) as database:
                # Deleted contract text must be gone from the file, not just unlisted.
                database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                migrate(database, MIGRATIONS)
                with database:
                    database.execute(f"BEGIN {mode}")
                    yield database
        except sqlite3.DatabaseError as error:
            raise self._unusable(error) from error

    def _unusable(self, cause: object) -> KlauselError:
        return KlauselError(
            f"The workspace {self.path} cannot be used: {cause}.",
            f"Der Arbeitsbereich {self.path} lässt sich nicht verwenden: {cause}.",
        )


def migrate(database: sqlite3.Connection, scripts: Sequence[Path]) -> None:
    if _version(database, len(scripts)) == len(scripts):
        return
    with database:
        database.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another instance may have migrated meanwhile.
        for script in scripts[_version(database, len(scripts)) :]:
            # executescript would commit, and a failure would leave half a migration behind.
            for statement in script.read_text("utf-8").split(";\n"):
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(scripts)}")


def _version(database: sqlite3.Connection, newest_known: int) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > newest_known:
        raise KlauselError(
            "The workspace was written by a newer release of Klausel and is left untouched. Update Klausel.",
            "Der Arbeitsbereich stammt von einer neueren Klausel-Version und bleibt unverändert. "
            "Bitte aktualisieren Sie Klausel.",
        )
    return version
