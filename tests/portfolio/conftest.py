import pytest

from klausel.portfolio.rows import make_row
from klausel.revisiting import revisit
from tests.portfolio.leases import by_rules, write


@pytest.fixture
def rows(tmp_path):
    """Analyses texts as 0.txt, 1.txt and so on."""

    def analysed(*texts, **choices):
        for number, text in enumerate(texts):
            path = write(tmp_path / f"{number}.txt", text)
            *_, last = revisit(path, by_rules(**choices))
            yield make_row(path, path.name, last.document, last.report, last.model, "en")

    return lambda *texts, **choices: list(analysed(*texts, **choices))
