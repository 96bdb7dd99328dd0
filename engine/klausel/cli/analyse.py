"""`klausel analyse`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from klausel.messages import KlauselError

app = typer.Typer()


@app.command()
def analyse(
    paths: list[Path],
    out: Path | None = None,
    template: str | None = None,
    contract_type: Annotated[str | None, typer.Option("--type")] = None,
    recogniser: Literal["neural", "crf", "rules"] = "neural",
    password: str | None = None,
) -> None:
    """Analyse contracts and write a JSON report for each."""
    from klausel.entities.options import EntityOptions
    from klausel.export.atomic import write_atomically
    from klausel.export.json_report import report_json
    from klausel.pipeline import Settings, analyse_file

    settings = Settings(template, contract_type, EntityOptions(recogniser))
    failed = False
    for path in paths:
        try:
            data = report_json(analyse_file(path, settings, password))
            if out:
                out.mkdir(parents=True, exist_ok=True)
                write_atomically(out / f"{path.name}.json", data)
            else:
                sys.stdout.buffer.write(data)
        except KlauselError as error:
            typer.echo(f"{path}: {error}", err=True)
            failed = True
    raise typer.Exit(int(failed))
