import runpy
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "launch.py"


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    """The launcher in a project of its own, with a note of each command in place of running it."""
    (tmp_path / "packaging").mkdir()
    (tmp_path / "pyproject.toml").write_text("first")
    script = tmp_path / "packaging" / "launch.py"
    script.write_bytes(SCRIPT.read_bytes())
    names = runpy.run_path(str(script))["main"].__globals__
    commands = []

    def create(_folder, **_options):
        names["PROGRAMS"].mkdir(parents=True)
        names["PYTHON"].touch()

    def call(command, **_options):
        commands.append(command[-1] if "pip" in command else " ".join([command[0].stem, *command[1:]]))
        return 0

    def run(*arguments):
        commands.clear()
        assert names["main"](list(arguments)) == 0
        return commands

    monkeypatch.setattr("venv.create", create)
    monkeypatch.setattr(subprocess, "call", call)
    names["succeeds"] = lambda *_: names["PYTHON"].exists()
    return SimpleNamespace(run=run, names=names)


def test_it_installs_once_and_again_after_a_change(launcher, tmp_path):
    assert launcher.run("a.pdf") == [".", "klausel-desktop a.pdf"]
    assert launcher.run() == ["klausel-desktop"]
    (tmp_path / "pyproject.toml").write_text("second")
    assert launcher.run() == [".", "klausel-desktop"]


def test_the_tests_add_their_extra_once(launcher):
    launcher.run()
    assert launcher.run("--test", "-x") == [".[dev]", "python -m pytest -x"]
    assert launcher.run("--test") == ["python -m pytest"]
    assert launcher.run() == ["klausel-desktop"]


def test_a_failed_installation_is_tried_again(launcher, monkeypatch):
    with monkeypatch.context() as offline, pytest.raises(SystemExit, match="network"):
        offline.setattr(subprocess, "call", lambda *_, **__: 1)
        launcher.run()
    assert launcher.run() == [".", "klausel-desktop"]


@pytest.mark.parametrize(
    ("name", "value", "remedy"),
    [
        ("OLDEST_PYTHON", (4, 0), "needs Python 4.0 or newer"),
        ("find_spec", lambda _: None, r"apt install python.*-venv"),
    ],
)
def test_an_unfit_python_is_explained(launcher, name, value, remedy):
    launcher.names[name] = value
    with pytest.raises(SystemExit, match=remedy):
        launcher.run()
