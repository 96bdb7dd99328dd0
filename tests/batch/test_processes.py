import multiprocessing
import sys
from pathlib import Path

import pytest

from klausel.batch.processes import run_each
from klausel.messages import PasswordError
from tests.batch.tasks import behave


def test_a_failure_costs_only_its_own_file():
    names = ["crash", "hang", "slow", "bug", "locked", "sound"]
    results = {path.name: result for path, result in run_each(behave, list(map(Path, names)), workers=2)}
    assert (results["slow"], results["sound"]) == ("slow", "sound")
    assert "crashed" in str(results["crash"])
    assert "no progress" in str(results["hang"])
    assert isinstance(results["locked"], PasswordError)
    assert "ValueError" in str(results["bug"])
    assert "Öztürk" not in repr(results["bug"])


@pytest.mark.skipif(sys.platform == "win32", reason="ends a process without letting it unwind")
def test_closing_stops_the_workers_and_lets_them_tidy_up(tmp_path):
    before = multiprocessing.active_children()
    results = run_each(behave, [tmp_path / "temporary", tmp_path / "waiting"], workers=2)
    assert next(results)[1] == "waiting"
    results.close()
    assert set(multiprocessing.active_children()) <= set(before)
    assert not list(tmp_path.iterdir())
