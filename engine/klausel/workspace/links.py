"""Shows and changes how the blanks of a template are linked to a contract model."""

from dataclasses import dataclass

from klausel.fields import detect_type
from klausel.messages import KlauselError
from klausel.models import ContractModel
from klausel.templates import Template, model_from_blanks
from klausel.templates.template import Link
from klausel.workspace.database import Workspace
from klausel.workspace.models import all_models
from klausel.workspace.templates import open_template


@dataclass(frozen=True, slots=True)
class Description:
    template: Template
    model: ContractModel
    """Without the attributes that the blanks add."""
    links: tuple[Link | None, ...]
    """One for each blank."""


def describe(workspace: Workspace, template: Template) -> Description:
    from klausel.templates.linking import link_blanks

    models = all_models(workspace)
    model = models.get(template.model or "") or models[detect_type(template.document)]
    return Description(template, model, tuple(link_blanks(template, model_from_blanks(template, model))))


def choose_model(workspace: Workspace, name: str, model: str | None) -> None:
    """None goes back to the model of the contract's type."""
    open_template(workspace, name)
    if model is not None and model not in (models := all_models(workspace)):
        raise KlauselError(
            f'There is no model "{model}". Choose one of: {", ".join(models)}.',
            f"Es gibt kein Modell „{model}“. Zur Wahl stehen: {', '.join(models)}.",
        )
    with workspace.writing() as database:
        database.execute("DELETE FROM template_models WHERE template = ?", [name])
        if model is not None:
            database.execute("INSERT INTO template_models VALUES (?, ?)", [name, model])


def choose_link(workspace: Workspace, name: str, blank: str, key: str | None) -> None:
    """An empty key links the blank to nothing; None goes back to the link by name and context."""
    described = describe(workspace, open_template(workspace, name))
    if all(known.name != blank for known in described.template.blanks):
        raise KlauselError(
            f'The template has no blank "{blank}". "klausel template blanks" shows their names.',
            f"Die Vorlage hat keine Lücke „{blank}“. „klausel template blanks“ zeigt ihre Namen.",
        )
    if key and key not in (keys := described.model.by_key()):
        raise KlauselError(
            f'The model has no attribute "{key}". Choose one of: {", ".join(keys)}.',
            f"Das Modell hat kein Merkmal „{key}“. Zur Wahl stehen: {', '.join(keys)}.",
        )
    with workspace.writing() as database:
        database.execute("DELETE FROM template_links WHERE template = ? AND blank = ?", [name, blank])
        if key is not None:
            database.execute("INSERT INTO template_links VALUES (?, ?, ?)", [name, blank, key])
