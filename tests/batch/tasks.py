"""Work for worker processes, which import it by name."""

import os
import re
import time

from klausel.batch.processes import expect_progress
from klausel.messages import PasswordError


def behave(path):
    match path.name:
        case "crash":
            os._exit(139)
        case "hang":
            expect_progress(0.1)
            re.match(r"(a+)+b", "a" * 100)
        case "slow":
            for _ in range(15):
                expect_progress(1)
                time.sleep(0.1)
        case "bug":
            raise ValueError("Jördis Öztürk")
        case "locked":
            raise PasswordError("Encrypted.", "Verschlüsselt.")
        case "temporary":
            try:
                path.touch()
                time.sleep(100)
            finally:
                path.unlink()
        case "waiting":
            while not path.with_name("temporary").exists():
                time.sleep(0.01)
    return path.name
