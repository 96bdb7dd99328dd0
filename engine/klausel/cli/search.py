"""`klausel search` and `klausel evaluate search`."""

import json
import sys
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

if TYPE_CHECKING:
    from klausel.commentary.shelf import Shelf
    from klausel.commentary.sources import Method

app = typer.Typer()

_METHODS = "default, tfidf or word2vec; the last two also with -stopwords, -stems, -nouns or -sentences."
OneSource = Annotated[
    Path | None,
    typer.Option(
        "--in", metavar="SOURCE", help="Rank the passages of this one file, without adding it to the library."
    ),
]


@app.command()
def search(
    source: OneSource = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="The most passages for each query.")] = 5,
    as_json: Annotated[
        bool, typer.Option("--json", help='Read {"text", "heading", "contract_type"} and write a list, line by line.')
    ] = False,
    method: Annotated[str, typer.Option(help=_METHODS)] = "default",
) -> None:
    """Find commentary for each line of standard input."""
    from klausel.commentary import Library, Query
    from klausel.commentary.cases import parse_query

    chosen = _method(method)
    library = Library(_shelf(source), chosen, shelf_only=source is not None)
    for number, data in enumerate(sys.stdin.buffer, 1):
        line = data.decode("utf-8-sig", "replace").strip()
        if as_json:
            ranked = library.rank(parse_query(line, number), top) if line else []
            typer.echo(json.dumps([{"id": c.id, "title": c.title, "score": score} for c, score in ranked]))
        elif line:
            passages = library.search(Query(line), top)
            shown = [f"{p.score:.2f}  {p.title} [{p.id}]\n      {p.source}\n      {p.excerpt}" for p in passages]
            typer.echo("\n".join(shown or ["Nothing related."]) + "\n")


def evaluate_search(
    cases: Annotated[Path, typer.Argument(help='JSON Lines: queries as for `search --json`, with "relevant": [ids].')],
    source: OneSource = None,
    methods: Annotated[
        list[str] | None, typer.Option("--method", help=f"May be repeated; all if left out. {_METHODS}")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write a JSON object for each method.")] = False,
) -> None:
    """Compare the ranking methods by first rank, RP-score, hit@5 and MRR."""
    from klausel.commentary import Library
    from klausel.commentary.cases import read_cases
    from klausel.commentary.evaluation import evaluate
    from klausel.commentary.sources import Method

    chosen = [_method(method) for method in methods or get_args(Method)]
    if not methods and not find_spec("gensim"):
        typer.echo("The word2vec methods are left out, as gensim is not installed.", err=True)
        chosen = [method for method in chosen if not method.startswith("word2vec")]
    asked, shelf = read_cases(cases), _shelf(source)
    if not as_json:
        typer.echo(f"{'method':20}{'first rank':>12}{'RP-score':>10}{'hit@5':>8}{'MRR':>8}")
    for method in chosen:
        f = evaluate(Library(shelf, method, shelf_only=source is not None), asked)
        row = f"{method:20}{f.first_rank:12.1f}{f.rp_score:10.1f}{f.hit_at_5:8.3f}{f.mrr:8.3f}"
        typer.echo(json.dumps({"method": method, **asdict(f)}) if as_json else row)


def _method(name: str) -> "Method":
    from klausel.commentary.sources import Method

    if name not in get_args(Method):
        raise typer.BadParameter(f"Choose one of {', '.join(get_args(Method))}.", param_hint="--method")
    return cast(Method, name)


def _shelf(source: Path | None) -> "Shelf":
    from klausel.commentary.importing import read_source
    from klausel.commentary.shelf import Shelf
    from klausel.workspace.database import Workspace
    from klausel.workspace.library import open_library

    return Shelf.of([read_source(source)]) if source else open_library(Workspace()).shelf
