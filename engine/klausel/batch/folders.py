"""Finds the contracts among files and folders, and gives each a name that no other has."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from klausel.messages import KlauselError

CONTRACT_SUFFIXES = frozenset(
    {".pdf", ".docx", ".docm", ".dotx", ".doc", ".odt", ".rtf", ".txt", ".md", ".html", ".htm"}
)
_PASSED_OVER = (".", "~$")
"""Hidden files, and the lock files of Word and LibreOffice."""


@dataclass(frozen=True, slots=True)
class Contract:
    path: Path
    name: PurePosixPath
    """The file's name, or its path below the folder that was given, with more folders in front where two are alike."""


@dataclass(frozen=True, slots=True)
class Listing:
    contracts: tuple[Contract, ...]
    others: tuple[Path, ...]
    """Files of other kinds in the folders, and links to folders, which are not followed."""
    unreadable: tuple[tuple[Path, KlauselError], ...]
    """Folders that could not be opened."""


def find_contracts(paths: Iterable[Path], suffixes: Collection[str] = CONTRACT_SUFFIXES) -> Listing:
    """A file that is named directly counts whatever its suffix. One that is named twice counts once."""
    given: dict[tuple[str, ...], Path] = {}
    depths: dict[tuple[str, ...], int] = {}
    others: list[Path] = []
    errors: list[OSError] = []
    for path in paths:
        # Unlike Path.is_dir, this never raises: the reader names what is wrong with the path.
        is_folder = os.path.isdir(path)  # noqa: PTH112
        for file in _files_below(path, errors) if is_folder else [path]:
            if is_folder and file.suffix.lower() not in suffixes:
                others.append(file)
            elif (steps := _steps(file)) not in given:
                given[steps] = file
                depths[steps] = len(file.relative_to(path).parts) if is_folder else 1
    return Listing(
        tuple(Contract(given[steps], name) for steps, name in _distinct_names(depths).items()),
        tuple(others),
        tuple((Path(error.filename), _closed_folder(error)) for error in errors),
    )


def _files_below(folder: Path, errors: list[OSError]) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (Path(parent, name) for name in sorted(files + links) if not name.startswith(_PASSED_OVER))


def _steps(path: Path) -> tuple[str, ...]:
    """The drive, the folders and the file's name, none of them "..", so that a name stays inside any folder."""
    absolute = Path(os.path.abspath(path))  # noqa: PTH100 (resolving would rename a linked file)
    return ("".join(filter(str.isalnum, absolute.drive)), *absolute.parts[1:])


def _distinct_names(depths: Mapping[tuple[str, ...], int]) -> dict[tuple[str, ...], PurePosixPath]:
    """Names that differ only in case are alike, as they are on Windows and macOS."""
    depths = dict(depths)
    while True:
        alike = defaultdict(list)
        for steps, depth in depths.items():
            alike["/".join(steps[-depth:]).casefold()].append(steps)
        clashes = (group for group in alike.values() if len({steps[:-1] for steps in group}) > 1)
        longer = [steps for group in clashes for steps in group if depths[steps] < len(steps)]
        if not longer:
            return {steps: PurePosixPath(*steps[-depth:]) for steps, depth in depths.items()}
        depths.update({steps: depths[steps] + 1 for steps in longer})


def _closed_folder(error: OSError) -> KlauselError:
    return KlauselError(
        f"The folder cannot be opened ({error.strerror}). Check your access rights.",
        f"Der Ordner lässt sich nicht öffnen ({error.strerror}). Prüfen Sie Ihre Zugriffsrechte.",
    )
