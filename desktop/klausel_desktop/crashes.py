"""Keeps a record of unexpected errors."""

import traceback
from contextlib import suppress
from datetime import UTC, datetime

from klausel.messages import KlauselError
from klausel.workspace.database import default_home


def log_unexpected(error: BaseException) -> KlauselError:
    """Logs the kind of error and its place in the code, but not its message, which may quote the contract."""
    kind, log = type(error).__name__, default_home() / "errors.log"
    with suppress(OSError), log.open("a", encoding="utf-8") as file:
        print(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC {kind}", file=file)
        traceback.print_tb(error.__traceback__, file=file)
    return KlauselError(
        f"Klausel ran into an unexpected error ({kind}). The details, without any contract text, are in {log}.",
        f"Ein unerwarteter Fehler ist aufgetreten ({kind}). Einzelheiten, ohne Vertragstext, stehen in {log}.",
    )
