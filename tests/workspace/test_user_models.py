from dataclasses import replace

import pytest

from klausel.messages import KlauselError, Phrase
from klausel.models import Attribute, ContractModel, builtin_models
from klausel.workspace.database import Workspace
from klausel.workspace.models import all_models, delete_model, save_model

LABEL = Phrase("Loan", "Leihe'; DROP TABLE models; --")
ITEM = Attribute("item", LABEL, "text", True, (Attribute("worth", LABEL, "money", names=("Wert",)),), unit="x")
MODEL = ContractModel("", LABEL, (ITEM,), "other")


def test_an_empty_workspace_offers_the_built_in_models():
    assert all_models(Workspace()) == builtin_models()


def test_a_model_is_kept_replaced_and_deleted():
    workspace = Workspace()
    saved = save_model(workspace, MODEL)
    assert all_models(workspace)[saved.key] == saved
    save_model(workspace, replace(saved, attributes=()))
    assert all_models(workspace)[saved.key].attributes == ()
    delete_model(workspace, saved.key)
    assert saved.key not in all_models(workspace)


def test_a_new_model_never_takes_the_key_of_another():
    assert [save_model(Workspace(), MODEL).key for _ in range(2)] == ["loan_2", "loan_3"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"key": "nda"}, "built-in"),
        ({"label": Phrase(" ", " ")}, "label"),
        ({"attributes": (ITEM, ITEM)}, "twice"),
        ({"attributes": (replace(ITEM, parts=(replace(ITEM, key="a.b"),)),)}, "underscores"),
    ],
)
def test_a_faulty_model_is_refused(change, reason):
    with pytest.raises(KlauselError, match=reason):
        save_model(Workspace(), replace(MODEL, **change))
    assert all_models(Workspace()) == builtin_models()
