"""The user's templates, and the model and links chosen for any template of the library."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from klausel.document import Document
from klausel.messages import KlauselError
from klausel.report import Report
from klausel.templates import Template, best_template, builtin_templates, load_template, template_from
from klausel.templates.proposal import Proposal
from klausel.workspace.database import Workspace
from klausel.workspace.documents import decode_document, encode_document
from klausel.workspace.models import all_models

AUTOMATIC = "auto"


def template_names(workspace: Workspace) -> list[str]:
    """The built-in templates, then the user's."""
    with workspace.reading() as database:
        own = [name for (name,) in database.execute("SELECT name FROM templates")]
    return [*builtin_templates(), *sorted(own, key=str.casefold)]


def resolve_template(workspace: Workspace, choice: str | Path, document: Document) -> Template | None:
    """The template that a name, a file or "auto" stands for. Only "auto" may find none."""
    if choice == AUTOMATIC:
        return best_template(document, [open_template(workspace, name) for name in template_names(workspace)])
    return find_template(workspace, choice)


def find_template(workspace: Workspace, choice: str | Path) -> Template:
    """A text is taken for a name in the library before it is taken for a file."""
    if isinstance(choice, str) and (choice in template_names(workspace) or not Path(choice).exists()):
        return open_template(workspace, choice)
    with _naming(Path(choice)):
        return load_template(Path(choice))


def open_template(workspace: Workspace, name: str) -> Template:
    with workspace.reading() as database:
        stored = database.execute("SELECT document FROM templates WHERE name = ?", [name]).fetchone()
        model = database.execute("SELECT model FROM template_models WHERE template = ?", [name]).fetchone()
        links = dict(database.execute("SELECT blank, attribute FROM template_links WHERE template = ?", [name]))
    if builtin := builtin_templates().get(name):
        template = replace(load_template(builtin.path, name), model=builtin.contract_type)
    elif stored:
        template = template_from(decode_document(stored[0]), name)
    else:
        raise _unknown(name)
    return replace(template, model=model[0] if model else template.model, links=links)


def add_template(workspace: Workspace, path: Path, name: str | None = None) -> str:
    with _naming(path):
        template = load_template(path, name)
    return _save(workspace, template)


def propose_template(workspace: Workspace, paths: Sequence[Path], analyse: Callable[[Path], Report]) -> Proposal:
    """A template for these filled contracts. Nothing is stored until `save_proposal`."""
    from klausel.templates.deriving import propose

    reports = []
    for path in paths:
        with _naming(path):
            reports.append(analyse(path))
    return propose(reports, all_models(workspace)[reports[0].model])


def save_proposal(workspace: Workspace, proposal: Proposal, name: str) -> str:
    from klausel.templates.deriving import make_template

    return _save(workspace, make_template(proposal, name))


def _save(workspace: Workspace, template: Template) -> str:
    """Stores a copy and returns its name, which gets a number if it is taken: nothing is overwritten."""
    wanted = " ".join(template.name.split())
    if not wanted:
        raise KlauselError("The template needs a name.", "Die Vorlage braucht einen Namen.")
    with workspace.writing() as database:
        taken = {AUTOMATIC, *builtin_templates(), *(name for (name,) in database.execute("SELECT name FROM templates"))}
        numbered = (f"{wanted} ({number})" for number in range(2, len(taken) + 2))
        name = next(name for name in (wanted, *numbered) if name not in taken)
        # The template is kept as read, so that its blanks and links stay put and a scan is read only once.
        stored = encode_document(replace(template.document, margins=()))
        database.execute("INSERT INTO templates VALUES (?, ?)", [name, stored])
        database.executemany(
            "INSERT INTO template_links VALUES (?, ?, ?)", [(name, *link) for link in template.links.items()]
        )
        if template.model:
            database.execute("INSERT INTO template_models VALUES (?, ?)", [name, template.model])
    return name


def remove_template(workspace: Workspace, name: str) -> None:
    if name in builtin_templates():
        raise KlauselError(
            "A built-in template cannot be removed.", "Eine mitgelieferte Vorlage lässt sich nicht entfernen."
        )
    with workspace.writing() as database:
        if not database.execute("DELETE FROM templates WHERE name = ?", [name]).rowcount:
            raise _unknown(name)
        database.execute("DELETE FROM template_models WHERE template = ?", [name])
        database.execute("DELETE FROM template_links WHERE template = ?", [name])


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Names the file in a failure, which would otherwise be taken for one of another file."""
    try:
        yield
    except KlauselError as error:
        raise KlauselError(f"{path.name}: {error.phrase.en}", f"{path.name}: {error.phrase.de}") from error


def _unknown(name: str) -> KlauselError:
    return KlauselError(
        f'There is no template or file named "{name}". "klausel template list" shows the templates.',
        f"Es gibt keine Vorlage oder Datei „{name}“. „klausel template list“ zeigt die Vorlagen.",
    )
