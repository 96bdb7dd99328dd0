import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")


@pytest.mark.parametrize(("user", "quoted"), [("Jürgen Weiß", "Jürgen Weiß"), ('100% "$A"', r'100%% \\"\\$A\\"')])
def test_the_menu_entry_leads_to_the_application_and_can_be_removed(tmp_path, user, quoted):
    application, home = tmp_path / "Programme & mehr", tmp_path / user
    shutil.copytree(Path(__file__).parents[2] / "packaging" / "linux", application)
    for name in ("klausel", "klausel-desktop", "klausel.svg"):
        (application / name).touch()
    environment = {"HOME": str(home), "PATH": os.defpath}

    subprocess.run([application / "install.sh"], env=environment, check=True)
    entry = (home / ".local/share/applications/klausel.desktop").read_text("utf-8").splitlines()
    commands = [line for line in entry if line.startswith("Exec")]
    assert commands == [f'Exec="{tmp_path}/{quoted}/.local/bin/klausel-desktop" %F']
    assert (home / ".local/bin/klausel-desktop").samefile(application / "klausel-desktop")

    subprocess.run([application / "install.sh", "--remove"], env=environment, check=True)
    assert not list(home.rglob("klausel*"))
