import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test gets an empty workspace."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("KLAUSEL_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """Public corpora, kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the public corpora are not beside the checkout")
    return folder
