"""Runs first in the built application on Linux, so that LibreOffice and the browser load the system's libraries."""

import os

# The loader has read this process's path already. A worker sets up its own, as a newly started program does.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
