"""The contract models that the user has made."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain, count
from typing import Any

from klausel.messages import KlauselError, Phrase
from klausel.models import Attribute, ContractModel, builtin_models, key_for
from klausel.workspace.database import Workspace


def all_models(workspace: Workspace) -> Mapping[str, ContractModel]:
    """The built-in models, then the user's, by key."""
    with workspace.reading() as database:
        rows = database.execute("SELECT key, definition FROM models ORDER BY key").fetchall()
    return {**builtin_models(), **{key: _model(json.loads(definition)) for key, definition in rows}}


def save_model(workspace: Workspace, model: ContractModel) -> ContractModel:
    """Replaces the user's model with the same key. A model without a key is added, and returned with one."""
    if model.key in builtin_models():
        raise KlauselError(
            "A built-in model cannot be changed. Edit a copy of it.",
            "Ein mitgeliefertes Modell lässt sich nicht ändern. Bitte bearbeiten Sie eine Kopie.",
        )
    with workspace.writing() as database:
        if not model.key:
            taken = {*builtin_models(), *(key for (key,) in database.execute("SELECT key FROM models"))}
            wanted = key_for(model.label.en) or "model"
            keys = chain([wanted], (f"{wanted}_{number}" for number in count(2)))
            model = replace(model, key=next(key for key in keys if key not in taken))
        _check([model])
        database.execute(
            "INSERT OR REPLACE INTO models (key, definition) VALUES (?, ?)", (model.key, json.dumps(asdict(model)))
        )
    return model


def delete_model(workspace: Workspace, key: str) -> None:
    """Templates that used the model go back to that of the contract's type."""
    with workspace.writing() as database:
        if database.execute("DELETE FROM models WHERE key = ?", (key,)).rowcount:
            database.execute("DELETE FROM template_models WHERE model = ?", (key,))


def _check(siblings: Sequence[ContractModel | Attribute]) -> None:
    uses = Counter(item.key for item in siblings)
    for item in siblings:
        if not (item.label.en.strip() and item.label.de.strip()):
            raise KlauselError(
                "The model and each of its terms need a label.",
                "Das Modell und jede seiner Angaben brauchen eine Bezeichnung.",
            )
        if not re.fullmatch(r"\w+", item.key):
            raise KlauselError(
                f"The key of “{item.label.en}” must consist of letters, digits and underscores.",
                f"Der Schlüssel von „{item.label.de}“ muss aus Buchstaben, Ziffern und Unterstrichen bestehen.",
            )
        if uses[item.key] > 1:
            raise KlauselError(
                f"The key “{item.key}” is used twice. Change one of them.",
                f"Der Schlüssel „{item.key}“ kommt doppelt vor. Bitte ändern Sie einen davon.",
            )
        _check(item.attributes if isinstance(item, ContractModel) else item.parts)


def _model(stored: Mapping[str, Any]) -> ContractModel:
    attributes = tuple(map(_attribute, stored["attributes"]))
    return ContractModel(stored["key"], Phrase(**stored["label"]), attributes, stored["contract_type"])


def _attribute(stored: Mapping[str, Any]) -> Attribute:
    return Attribute(
        key=stored["key"],
        label=Phrase(**stored["label"]),
        kind=stored["kind"],
        repeatable=stored["repeatable"],
        parts=tuple(map(_attribute, stored["parts"])),
        names=tuple(stored["names"]),
        unit=stored["unit"],
    )
