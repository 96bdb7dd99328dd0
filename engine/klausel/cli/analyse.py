"""`klausel analyse`, which writes a JSON report for each contract, and `klausel schema`."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from klausel.cli import options
from klausel.export.atomic import write_atomically
from klausel.messages import KlauselError

if TYPE_CHECKING:
    from klausel.report import Report

app = typer.Typer()


@app.command()
def analyse(
    paths: Annotated[list[Path], typer.Argument(readable=False, help="Contracts, or folders of them.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write DIR/<file name>.json. Left out: one report on standard output."),
    ] = None,
    template: options.TemplateOption = None,
    contract_type: options.TypeOption = None,
    recogniser: options.RecogniserOption = "neural",
    password: options.PasswordOption = None,
    spotlight: options.SpotlightOption = None,
    known_names: options.KnownNamesOption = None,
    jobs: options.JobsOption = 0,
    again: Annotated[bool, typer.Option("--again", help="For folders: skip no file, even if it is unchanged.")] = False,
) -> None:
    """Analyse contracts, and write a JSON report for each."""
    from klausel.batch import analyse_all
    from klausel.cli.runs import Run, make_folders, progress_bar, say

    settings = options.settings_from(template, contract_type, recogniser, spotlight, known_names)
    run = Run()
    contracts = run.find(paths)
    has_folder = not {contract.path for contract in contracts} <= set(paths)
    if out is None and (has_folder or len(contracts) > 1):
        raise typer.BadParameter("Several files, or a folder, need a folder for their reports.", param_hint="--out")
    targets = {contract.path: out / f"{contract.name}.json" if out else None for contract in contracts}
    make_folders({target.parent for target in targets.values() if target})

    journal = None
    if out and has_folder:
        from klausel.batch.journal import Journal

        journal = Journal(out, settings)
        targets = {path: to for path, to in targets.items() if not (to and journal.is_current(path, to)) or again}
        if unchanged := len(contracts) - len(targets):
            say(f"Skipping {unchanged} of {len(contracts)} files, whose reports are up to date.")

    outcomes = analyse_all(list(targets), settings, _as_json, password=password, jobs=jobs)
    with closing(outcomes), progress_bar(len(targets)) as advance:
        for path, outcome in outcomes:
            with run.noting_failure(path):
                if isinstance(outcome, KlauselError):
                    raise outcome
                _deliver(outcome, targets[path])
                if journal:
                    journal.record(path, outcome)
            advance()
    run.end()


def _as_json(report: "Report") -> bytes:
    """Runs in the worker, so that only the worker imports the JSON library."""
    from klausel.export.json_report import report_json

    return report_json(report)


def _deliver(report: bytes, target: Path | None) -> None:
    if target:
        write_atomically(target, report)
    else:
        sys.stdout.buffer.write(report)
        sys.stdout.buffer.flush()


@app.command()
def schema() -> None:
    """Write the JSON Schema of the report."""
    from klausel.export.json_report import report_schema

    typer.echo(json.dumps(report_schema(), indent=2))
