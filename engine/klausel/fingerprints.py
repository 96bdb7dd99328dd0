"""Hashes of all that decides a result, so that a stored result is used only while it holds."""

import hashlib
import os
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from klausel.settings import Settings
from klausel_resources import ROOT

# A source gets a new id whenever it is replaced, so its chapters need not be read.
_TABLES = (
    "templates",
    "template_models",
    "template_links",
    "models",
    "library_sources",
    "switched_off_checks",
    "own_checks",
)


@cache
def of_program() -> str:
    """The engine, its weights and its other resources. In a frozen build, the executable holds the engine."""
    files = [Path(sys.executable)]
    for package in (Path(__file__).parent, ROOT):
        for folder, folders, names in os.walk(package):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            files += (Path(folder, name) for name in sorted(names))
    return _hash([_state(file) for file in files])


def of_entities(settings: Settings) -> str:
    return _hash(of_program(), replace(settings.entities, threads=0))


def of_report(settings: Settings, sha256: str) -> str:
    """Also the settings, what the workspace holds for all contracts, and the decisions on this one."""
    with settings.workspace.reading() as database:
        shared = [database.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall() for table in _TABLES]
        decisions = database.execute("SELECT * FROM decisions WHERE sha256 = ? ORDER BY id", [sha256]).fetchall()
    template = (str(settings.template), _state(Path(settings.template))) if settings.template else None
    return _hash(of_entities(settings), sha256, settings.contract_type, template, shared, decisions)


def _state(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


def _hash(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
