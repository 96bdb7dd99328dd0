"""Which checks the user has switched off, and the checks that the user has added."""

from dataclasses import replace

from klausel.messages import Phrase
from klausel.review.own import wanted_value
from klausel.review.settings import CheckSettings, OwnCheck
from klausel.workspace.database import Workspace

_COLUMNS = "model, key, label_en, label_de, value_kind, relation, wanted"


def load_check_settings(workspace: Workspace) -> CheckSettings:
    with workspace.reading() as database:
        switched_off = frozenset(kind for (kind,) in database.execute("SELECT kind FROM switched_off_checks"))
        rows = database.execute(f"SELECT {_COLUMNS}, id FROM own_checks ORDER BY id").fetchall()
    return CheckSettings(
        switched_off, tuple(OwnCheck(model, key, Phrase(en, de), *rest) for model, key, en, de, *rest in rows)
    )


def switch_check(workspace: Workspace, kind: str, *, on: bool) -> None:
    with workspace.writing() as database:
        if on:
            database.execute("DELETE FROM switched_off_checks WHERE kind = ?", (kind,))
        else:
            database.execute("INSERT OR IGNORE INTO switched_off_checks (kind) VALUES (?)", (kind,))


def add_own_check(workspace: Workspace, check: OwnCheck) -> OwnCheck:
    """Returns the check with its id. Refuses a value that cannot be read."""
    wanted_value(check)
    row = (check.model, check.key, check.label.en, check.label.de, check.value_kind, check.relation, check.wanted)
    with workspace.writing() as database:
        added = database.execute(f"INSERT INTO own_checks ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    return replace(check, id=added.lastrowid or 0)


def delete_own_check(workspace: Workspace, check: OwnCheck) -> None:
    with workspace.writing() as database:
        database.execute("DELETE FROM own_checks WHERE id = ?", (check.id,))
        database.execute("DELETE FROM switched_off_checks WHERE kind = ?", (check.kind,))
