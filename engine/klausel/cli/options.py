"""The options that `klausel analyse` and `klausel export` share, and the settings that they stand for."""

import re
from pathlib import Path
from typing import Annotated, cast

import typer

from klausel.entities.options import EntityOptions, Recogniser
from klausel.messages import KlauselError
from klausel.report import EntityType
from klausel.settings import Settings
from klausel.workspace.database import Workspace
from klausel.workspace.models import all_models
from klausel.workspace.templates import AUTOMATIC, template_names

TemplateOption = Annotated[
    str | None, typer.Option(metavar="FILE|NAME|auto", help="Compare with this template, or with the best fit.")
]
TypeOption = Annotated[
    str | None, typer.Option("--type", metavar="TYPE", help="The contract type or model. Left out: it is detected.")
]
RecogniserOption = Annotated[Recogniser, typer.Option(help="What finds names besides the rules.")]
PasswordOption = Annotated[str | None, typer.Option(envvar="KLAUSEL_PASSWORD", help="For encrypted files.")]
SpotlightOption = Annotated[
    str | None, typer.Option(metavar="URL", help="A DBpedia Spotlight server. The contract's text is sent there.")
]
KnownNamesOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="On each line a name, a tab or semicolon, and PER, ORG, LOC or OTH."),
]
JobsOption = Annotated[int, typer.Option(min=0, metavar="N", help="The number of cores to use; 0 for all.")]

_KNOWN_NAME = re.compile(r'"?([^\t;,"].*?)"? ?[\t;,] ?"?(PER|ORG|LOC|OTH)"?', re.IGNORECASE)


def settings_from(
    template: str | None,
    contract_type: str | None,
    recogniser: Recogniser,
    spotlight: str | None,
    known_names: Path | None,
) -> Settings:
    """A mistake that would fail every file is refused once, as wrong usage."""
    workspace = Workspace()
    if contract_type is not None and contract_type not in (models := all_models(workspace)):
        raise typer.BadParameter(f"Choose one of {', '.join(models)}.", param_hint="--type")
    if template and not Path(template).is_file() and template not in (names := [AUTOMATIC, *template_names(workspace)]):
        raise typer.BadParameter(f"Give a file, or one of {', '.join(names)}.", param_hint="--template")
    entities = EntityOptions(recogniser, _known_names(known_names) if known_names else (), spotlight)
    if spotlight:
        typer.echo(f"Warning: the full text of each contract is sent to {spotlight}.", err=True)
    return Settings(template, contract_type, entities, workspace)


def _known_names(path: Path) -> tuple[tuple[str, EntityType], ...]:
    from klausel.reading import contents
    from klausel.reading.plain import decode, lines_of

    try:
        lines = lines_of(decode(contents(path)))
    except KlauselError as error:
        raise typer.BadParameter(f"{path}: {error}", param_hint="--known-names") from None
    names = []
    for number, line in enumerate(lines, 1):
        row = re.sub(" +", " ", line).strip(" \t;,")
        if match := _KNOWN_NAME.fullmatch(row):
            names.append((match[1], cast(EntityType, match[2].upper())))
        elif row:
            expected = "a name, a tab or semicolon, and PER, ORG, LOC or OTH"
            raise typer.BadParameter(f"Line {number} of {path} must hold {expected}.", param_hint="--known-names")
    return tuple(names)
