"""The `klausel` program of the built application. Its workers are the same program, started again."""

import multiprocessing

multiprocessing.freeze_support()

from klausel.cli import main  # noqa: E402 (a worker never gets this far, and saves the import)

main()
