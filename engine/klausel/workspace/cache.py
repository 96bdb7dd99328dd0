"""What the window has worked out about a contract, as files that can be deleted at any time.

They lie beside the database, so that a folder run never holds the lock that a decision waits for.
"""

import os
import shutil
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import scrypt
from pathlib import Path
from typing import TYPE_CHECKING

from klausel.messages import KlauselError
from klausel.workspace.database import Workspace

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

MAX_BYTES = 1 << 30


@dataclass(frozen=True)
class Cache:
    """The entries of one contract. Each has a name, and holds only while its key stays the same."""

    workspace: Workspace
    sha256: str
    password: str | None = field(default=None, repr=False)
    """The entries of an encrypted file are encrypted with its password."""

    def load(self, name: str, key: str) -> bytes | None:
        folder = _root(self.workspace) / self.sha256
        try:
            with (folder / name).open("rb") as file:
                if file.readline() != f"{key}\n".encode():
                    return None
                # The checksum also catches an entry that is half written.
                data = zlib.decompress(self._unsealed(file.read()))
            os.utime(folder)
        except (OSError, zlib.error):
            return None
        return data

    def store(self, name: str, key: str, data: bytes) -> None:
        """A full disk costs only the entry."""
        root = _root(self.workspace)
        with suppress(OSError):
            for folder in (self.workspace.home, root, root / self.sha256):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            entry = root / self.sha256 / name
            entry.unlink(missing_ok=True)
            with open(entry, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(f"{key}\n".encode() + self._sealed(zlib.compress(data, 1)))

    def _sealed(self, data: bytes) -> bytes:
        return self._cipher.encrypt(data) if self.password else data

    def _unsealed(self, data: bytes) -> bytes:
        if not self.password:
            return data
        from cryptography.fernet import InvalidToken

        try:
            return self._cipher.decrypt(data)
        except InvalidToken:
            return b""

    @cached_property
    def _cipher(self) -> "Fernet":
        from cryptography.fernet import Fernet

        secret = scrypt((self.password or "").encode(), salt=self.sha256.encode(), n=1 << 14, r=8, p=1, dklen=32)
        return Fernet(urlsafe_b64encode(secret))


def drop(workspace: Workspace, hashes: Iterable[str] | None = None) -> None:
    """Deletes the entries of these contracts, or of all."""
    root = _root(workspace)
    for folder in [root] if hashes is None else [root / sha256 for sha256 in hashes]:
        shutil.rmtree(folder, ignore_errors=True)
        if folder.exists():
            raise KlauselError(
                f"The folder {folder} cannot be deleted. Close other Klausel windows and try again.",
                f"Der Ordner {folder} lässt sich nicht löschen. Schließen Sie andere Klausel-Fenster, "
                "und versuchen Sie es erneut.",
            )


def trim(workspace: Workspace, max_bytes: int = MAX_BYTES) -> None:
    """Deletes the contracts that were used longest ago, until the rest fits."""
    with suppress(OSError):
        for folder in sorted(os.scandir(_root(workspace)), key=lambda entry: -entry.stat().st_mtime_ns):
            max_bytes -= sum(entry.stat().st_size for entry in os.scandir(folder))
            if max_bytes < 0:
                shutil.rmtree(folder, ignore_errors=True)


def _root(workspace: Workspace) -> Path:
    return workspace.home / "cache"
