import os
import sqlite3
import stat
from contextlib import closing

import pytest

from klausel.messages import KlauselError
from klausel.workspace.database import MIGRATIONS, Workspace, migrate

ROWS = (
    ("templates", ("Form", "{}")),
    ("models", ("own", "{}")),
    ("library_sources", (1, "book", "Buch", "book", "2025", "de")),
    ("switched_off_checks", ("wrong_iban",)),
    ("decisions", (1, "abc", "SetReviewed", "{}", "[]", 0)),
)
"""One for each format version, in a table that it adds."""


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


@pytest.mark.parametrize("version", range(len(MIGRATIONS) + 1))
def test_every_earlier_format_is_brought_up_to_date_with_its_data(version):
    assert len(ROWS) == len(MIGRATIONS)
    with connect(Workspace().path) as database:
        migrate(database, MIGRATIONS[:version])
        for table, row in ROWS[:version]:
            database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    with Workspace().reading() as database:
        assert database.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)
        for number, (table, row) in enumerate(ROWS):
            assert database.execute(f"SELECT * FROM {table}").fetchall() == [row] * (number < version)


def test_a_failed_migration_leaves_nothing(tmp_path):
    broken = tmp_path / "broken.sql"
    broken.write_text("CREATE TABLE half (a);\nCREATE TABLE templates (a);\n")
    with connect(Workspace().path) as database:
        migrate(database, MIGRATIONS[:1])
        before = Workspace().path.read_bytes()
        with pytest.raises(sqlite3.OperationalError):
            migrate(database, [*MIGRATIONS, broken])
    assert Workspace().path.read_bytes() == before


@pytest.mark.parametrize("access", [Workspace.reading, Workspace.writing])
def test_a_newer_workspace_is_refused_untouched(access, home):
    with connect(Workspace().path) as database:
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = Workspace().path.read_bytes()
    with pytest.raises(KlauselError, match="newer release"), access(Workspace()):
        pass
    assert [file.read_bytes() for file in home.iterdir()] == [before]


def test_a_damaged_workspace_is_named_and_kept():
    Workspace().path.write_bytes(b"no database" * 100)
    with pytest.raises(KlauselError, match="cannot be used"), Workspace().writing():
        pass
    assert Workspace().path.read_bytes() == b"no database" * 100


def test_a_home_that_cannot_be_created_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(KlauselError, match="cannot be used"), Workspace(tmp_path / "file" / "home").writing():
        pass


def test_a_failure_undoes_the_whole_transaction():
    with pytest.raises(RuntimeError), Workspace().writing() as database:
        database.execute("INSERT INTO models VALUES ('own', '{}')")
        raise RuntimeError
    with Workspace().reading() as database:
        assert database.execute("SELECT * FROM models").fetchall() == []


def test_reading_creates_nothing(tmp_path):
    with Workspace(tmp_path / "new").reading() as database:
        assert database.execute("SELECT * FROM decisions").fetchall() == []
    assert not (tmp_path / "new").exists()


@pytest.mark.skipif(os.name != "posix", reason="Windows protects the user's data folder itself")
def test_only_the_user_can_read_it(tmp_path):
    workspace = Workspace(tmp_path / "new")
    with workspace.writing():
        pass
    assert [stat.S_IMODE(path.stat().st_mode) for path in (workspace.home, workspace.path)] == [0o700, 0o600]
