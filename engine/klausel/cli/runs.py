"""What a run over many files shows: a progress bar on a terminal, and each failure with its file."""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import typer

from klausel.batch.folders import CONTRACT_SUFFIXES, Contract, find_contracts
from klausel.batch.processes import unexpected
from klausel.messages import KlauselError


class Run:
    def __init__(self) -> None:
        self.failures: list[tuple[Path, KlauselError]] = []

    def find(self, paths: Sequence[Path], suffixes: Collection[str] = CONTRACT_SUFFIXES) -> tuple[Contract, ...]:
        listing = find_contracts(paths, suffixes)
        for folder, error in listing.unreadable:
            self._fail(folder, error)
        if kinds := sorted({path.suffix.lower() or path.name for path in listing.others} - {".json"}):
            say(f"Left out, since Klausel does not read them: {', '.join(kinds)}")
        if not listing.contracts:
            say(f"No contract was found. Klausel looks for {', '.join(sorted(suffixes))}.")
            raise typer.Exit(1)
        return listing.contracts

    @contextmanager
    def noting_failure(self, path: Path) -> Iterator[None]:
        """A file that fails stops none of the others."""
        try:
            yield
        except KlauselError as error:
            self._fail(path, error)
        except Exception as error:
            self._fail(path, unexpected(error))

    def end(self) -> None:
        raise typer.Exit(1 if self.failures else 0)

    def _fail(self, path: Path, error: KlauselError) -> None:
        self.failures.append((path, error))
        say(f"{path}: {error}")


def make_folders(folders: set[Path]) -> None:
    for folder in sorted(folders):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            message = f"The folder {folder} cannot be made ({error.strerror})."
            raise typer.BadParameter(message, param_hint="--out") from None


def say(message: str) -> None:
    """Through sys.stderr, which the progress bar takes over, so that a message appears above it."""
    print(message, file=sys.stderr)


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each file."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as bar:
        task = bar.add_task("Analysing", total=total)
        yield lambda: bar.advance(task)
