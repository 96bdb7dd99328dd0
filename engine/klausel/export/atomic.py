"""Writes a file whole or not at all."""

import os
from pathlib import Path

from klausel.messages import KlauselError


def write_atomically(target: Path, data: bytes) -> None:
    """Write beside the target, then rename. A failure or an interruption leaves an older file as it was."""
    partial = target.parent / f".klausel-{os.urandom(8).hex()}.part"
    try:
        if target.exists() and not target.is_file():
            raise KlauselError(
                "The result cannot replace a folder or a device. Choose a file.",
                "Das Ergebnis kann keinen Ordner und kein Gerät ersetzen. Wählen Sie eine Datei.",
            )
        file = partial.open("xb")
        try:
            with file:
                if target.is_file():
                    partial.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise KlauselError(
            f"The result cannot be saved ({error.strerror}). Close the file in other programs or choose another place.",
            f"Das Ergebnis lässt sich nicht speichern ({error.strerror}). "
            "Schließen Sie die Datei in anderen Programmen oder wählen Sie einen anderen Ort.",
        ) from error
