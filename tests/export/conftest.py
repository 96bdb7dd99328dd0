import pytest

from klausel.export import FORMATS, write


@pytest.fixture
def exported(tmp_path):
    def export(key, *reports, **options):
        target = tmp_path / f"export{FORMATS[key].suffix}"
        write(key, target, reports, **options)
        return target

    return export
