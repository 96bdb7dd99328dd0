"""`klausel library`: the user's books and statutes."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from klausel.messages import KlauselError
from klausel.workspace.database import Workspace

if TYPE_CHECKING:
    from klausel.workspace.library import Entry

app = typer.Typer(help="Manage the books and statutes that commentary is drawn from.", no_args_is_help=True)

Item = TypeVar("Item")


@app.command()
def add(files: list[Path]) -> None:
    """Add books (EPUB, XHTML, PDF, DOCX, Markdown, text) or laws (XML or zip from gesetze-im-internet.de)."""
    from klausel.workspace.library import add_file

    _each(files, lambda file: f"Added {_described(add_file(Workspace(), file))}")


@app.command("list")
def list_() -> None:
    """List the books and statutes."""
    from klausel.workspace.library import list_sources

    for entry in list_sources(Workspace()):
        typer.echo(_described(entry))


@app.command()
def remove(names: list[str]) -> None:
    """Remove books or statutes by the names that `list` shows. Their files are left alone."""
    from klausel.workspace.library import remove_source

    def removed(name: str) -> str:
        remove_source(Workspace(), name)
        return f"Removed {name}"

    _each(names, removed)


@app.command()
def download(
    laws: Annotated[
        list[str] | None, typer.Argument(help="Abbreviations such as BGB. Left out: the usual laws of contracts.")
    ] = None,
    site: Annotated[str | None, typer.Option(metavar="URL", help="A mirror with the same folders.")] = None,
) -> None:
    """Download the current version of laws from gesetze-im-internet.de. No contract text is sent."""
    from klausel.workspace.library import add_law, usual_laws

    _each(laws or usual_laws(), lambda law: f"Added {_described(add_law(Workspace(), law, site))}")


def _each(items: Iterable[Item], act: Callable[[Item], str]) -> None:
    """A failure stops none of the others, but sets the exit status."""
    failed = False
    for item in items:
        try:
            typer.echo(act(item))
        except KlauselError as error:
            typer.echo(f"{item}: {error}", err=True)
            failed = True
    raise typer.Exit(int(failed))


def _described(entry: "Entry") -> str:
    dated = f", as of {entry.date}" if entry.date else ""
    return f"{entry.name}: {entry.title}{dated}, {entry.chapters} {'sections' if entry.date else 'chapters'}"
