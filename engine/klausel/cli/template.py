"""`klausel template`: the library of templates."""

from pathlib import Path
from typing import Annotated

import typer

from klausel import analyse
from klausel.templates import builtin_templates
from klausel.workspace import templates as library
from klausel.workspace.database import Workspace

app = typer.Typer(help="Manage the templates that contracts are compared with.", no_args_is_help=True)

Name = Annotated[str | None, typer.Option(help="The name in the library. Left out: that of the file.")]


@app.command("list")
def list_() -> None:
    """List the built-in templates and your own."""
    for name in library.template_names(Workspace()):
        builtin = builtin_templates().get(name)
        typer.echo(f"{name}\t{builtin.label.en}" if builtin else name)


@app.command()
def add(file: Path, name: Name = None) -> None:
    """Add a copy of a template or of an earlier draft."""
    typer.echo(f"Added {library.add_template(Workspace(), file, name)}")


@app.command()
def remove(name: str) -> None:
    """Remove one of your templates, with its links. Its file is left alone."""
    library.remove_template(Workspace(), name)
    typer.echo(f"Removed {name}")


@app.command()
def blanks(template: Annotated[str, typer.Argument(help="A name from `list`, or a file.")]) -> None:
    """Show each blank: its name, its kind, the attribute that it fills, and why."""
    from klausel.workspace.links import describe

    workspace = Workspace()
    described = describe(workspace, library.find_template(workspace, template))
    typer.echo(f"Model: {described.model.key}")
    for blank, found in zip(described.template.blanks, described.links, strict=True):
        typer.echo("\t".join((blank.name, blank.kind or "-", *((found.key, found.basis) if found else "--"))))


@app.command()
def link(
    template: str,
    blank: Annotated[str | None, typer.Argument(help="Its name, as `blanks` shows it.")] = None,
    attribute: Annotated[str | None, typer.Argument(help='A key such as tenant.address, "none" or "auto".')] = None,
    model: Annotated[str | None, typer.Option(help='The key of the template\'s contract model, or "auto".')] = None,
) -> None:
    """Link a blank to an attribute, or choose the template's model. Both are kept."""
    from klausel.workspace.links import choose_link, choose_model

    if (blank is None) != (attribute is None) or (blank is None and model is None):
        raise typer.BadParameter("Give a blank and an attribute, or --model.")
    if model is not None:
        choose_model(Workspace(), template, None if model == library.AUTOMATIC else model)
    if blank is not None and attribute is not None:
        choose_link(Workspace(), template, blank, {"none": "", library.AUTOMATIC: None}.get(attribute, attribute))


@app.command()
def make(
    files: Annotated[list[Path], typer.Argument(help="One filled contract, or several of one form.")],
    name: Annotated[str | None, typer.Option(help="Add the template to the library under this name.")] = None,
) -> None:
    """Propose a template. Without --name it is only printed, to be corrected and then added."""
    proposal = library.propose_template(Workspace(), files, analyse)
    if name is None:
        typer.echo(proposal.wording)
    else:
        typer.echo(f"Added {library.save_proposal(Workspace(), proposal, name)}")
