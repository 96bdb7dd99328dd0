"""`klausel export`: tables, memos and annotations, from contracts or from their JSON reports."""

from collections.abc import Generator, Sequence
from contextlib import closing
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from klausel.cli import options
from klausel.export import FORMATS, Format, write
from klausel.messages import KlauselError, Language
from klausel.report import Report
from klausel.settings import Settings
from klausel.workspace.models import all_models

if TYPE_CHECKING:
    from klausel.batch.folders import Contract

app = typer.Typer()


@app.command()
def export(
    paths: Annotated[list[Path], typer.Argument(readable=False, help="Contracts, JSON reports, or folders of either.")],
    out: Annotated[
        Path, typer.Option(metavar="PATH", help="The file to write, or a folder if each contract gets its own file.")
    ],
    format_: Annotated[
        str | None,
        typer.Option("--format", metavar="|".join(FORMATS), help="Left out: by the suffix of --out (.docx: memo)."),
    ] = None,
    language: Annotated[Language, typer.Option(help="Of labels, messages, dates and numbers.")] = "de",
    template: options.TemplateOption = None,
    contract_type: options.TypeOption = None,
    recogniser: options.RecogniserOption = "neural",
    password: options.PasswordOption = None,
    spotlight: options.SpotlightOption = None,
    known_names: options.KnownNamesOption = None,
    jobs: options.JobsOption = 0,
) -> None:
    """Write a table, a review memo, a commented copy or annotations."""
    from klausel.batch.folders import CONTRACT_SUFFIXES
    from klausel.cli.runs import Run, make_folders, progress_bar

    chosen = _format(format_, out)
    settings = options.settings_from(template, contract_type, recogniser, spotlight, known_names)
    run = Run()
    found = {item.path: item for item in run.find(paths, CONTRACT_SUFFIXES | {".json"})}
    # A report that lies beside its contract would list the contract twice.
    inputs = [item for path, item in found.items() if not (_is_report(path) and path.with_suffix("") in found)]
    targets = _targets(inputs, chosen, out)
    make_folders({target.parent for target in targets.values()})

    models, names = all_models(settings.workspace), {item.path: item.name for item in inputs}
    collected: dict[Path, Report] = {}
    with closing(_reports(list(names), settings, password, jobs)) as outcomes, progress_bar(len(names)) as advance:
        for path, outcome in outcomes:
            with run.noting_failure(path):
                if isinstance(outcome, KlauselError):
                    raise outcome
                if chosen.many:
                    collected[path] = replace(outcome, file=str(names[path].parent / outcome.file))
                else:
                    source = None if _is_report(path) else path
                    target = targets[path]
                    write(
                        chosen.key,
                        target,
                        [outcome],
                        source=source,
                        models=models,
                        language=language,
                        password=password,
                    )
            advance()
    if collected:
        reports = [collected[path] for path in names if path in collected]
        failures = sorted(((str(names.get(path, path)), error) for path, error in run.failures), key=lambda f: f[0])
        with run.noting_failure(out):
            write(chosen.key, out, reports, models=models, language=language, failures=failures)
    run.end()


def _format(key: str | None, out: Path) -> Format:
    by_suffix = (entry for entry in FORMATS.values() if entry.suffix == out.suffix.lower())
    if chosen := FORMATS.get(key.lower()) if key else next(by_suffix, None):
        return chosen
    raise typer.BadParameter(f"Choose one of {', '.join(FORMATS)}.", param_hint="--format")


def _targets(inputs: Sequence["Contract"], chosen: Format, out: Path) -> dict[Path, Path]:
    if not chosen.many and (len(inputs) > 1 or out.is_dir() or not out.suffix):
        if out.suffix.lower() == chosen.suffix and not out.is_dir():
            raise typer.BadParameter("Each contract gets a file of its own, so name a folder.", param_hint="--out")
        ending = f".{chosen.key}{chosen.suffix}" if chosen.suffix == ".docx" else chosen.suffix
        targets = {item.path: out / f"{item.name}{ending}" for item in inputs}
    elif out.is_dir():
        raise typer.BadParameter(f"Name a file, as in contracts{chosen.suffix}.", param_hint="--out")
    else:
        targets = {item.path: out for item in inputs}
    if {path.resolve() for path in targets} & {target.resolve() for target in targets.values()}:
        raise typer.BadParameter("It would overwrite an input. Choose a place outside them.", param_hint="--out")
    return targets


def _is_report(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _reports(
    paths: Sequence[Path], settings: Settings, password: str | None, jobs: int
) -> Generator[tuple[Path, Report | KlauselError], None, None]:
    from klausel.batch import analyse_all
    from klausel.export.json_report import load_report

    contracts = [path for path in paths if not _is_report(path)]
    yield from analyse_all(contracts, settings, copy, password=password, jobs=jobs)
    for path in filter(_is_report, paths):
        try:
            yield path, load_report(path)
        except KlauselError as error:
            yield path, error
