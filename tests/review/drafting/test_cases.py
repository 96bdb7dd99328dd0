"""Each file in `cases/` is named after a kind of finding, and holds wordings separated by empty lines.

`{right|wrong}` gives a wording two forms: the first must pass, and the second must raise that one finding.
A wording without such a choice must pass.
"""

import re
from pathlib import Path

import pytest

CHOICE = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")
CASES = [
    pytest.param(path.stem, wording, id=f"{path.stem}-{number}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt"))
    for number, wording in enumerate(path.read_text("utf-8").strip().split("\n\n"), 1)
]


@pytest.mark.parametrize(("kind", "wording"), CASES)
def test_only_the_wrong_form_is_reported(slips, kind, wording):
    assert slips(CHOICE.sub(r"\1", wording)) == []
    if CHOICE.search(wording):
        assert [found for found, _ in slips(CHOICE.sub(r"\2", wording))] == [kind]
