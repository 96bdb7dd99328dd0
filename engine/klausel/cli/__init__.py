"""The `klausel` command."""

import sys

import typer

from klausel.cli import analyse, export, library, search, tagging, template
from klausel.messages import KlauselError

evaluate = typer.Typer(help="Measure recognisers and ranking methods on labelled data.", no_args_is_help=True)
evaluate.command("entities")(tagging.evaluate_entities)
evaluate.command("search")(search.evaluate_search)

app = typer.Typer(
    help="Analyse contracts offline.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for module in (analyse, export, search, tagging):
    app.add_typer(module.app)
app.add_typer(evaluate, name="evaluate")
app.add_typer(template.app, name="template")
app.add_typer(library.app, name="library")


def main() -> None:
    """No failure shows a traceback, whose messages may quote a contract."""
    try:
        app(prog_name="klausel")
    except KlauselError as error:
        sys.exit(str(error))
    except Exception as error:
        from klausel.batch.processes import unexpected

        sys.exit(str(unexpected(error)))
