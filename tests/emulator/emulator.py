"""Runs a ROM in mupen64plus, on a display of its own, and reads the screen."""

import contextlib
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from PIL import ImageGrab

Pixels = npt.NDArray[np.int_]

WIDTH, HEIGHT = 320, 240
DEADLINE_SECONDS = 180

# The z64 plugins run the RDP's own commands. Without the last setting, mupen64plus opens the webcam.
MUPEN = ["/usr/games/mupen64plus", "--nosaveoptions", "--noosd", "--windowed", "--resolution", f"{WIDTH}x{HEIGHT}",
         "--emumode", "0", "--gfx", "mupen64plus-video-z64", "--rsp", "mupen64plus-rsp-z64", "--audio", "dummy",
         "--input", "dummy", "--set", "Core[GbCameraVideoCaptureBackend1]=dummy"]


@contextlib.contextmanager
def running(command: list[str], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()


@contextlib.contextmanager
def new_display() -> Iterator[str]:
    # Xvfb picks a free number and prints it when it is ready.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-noreset"]
    with running(command, stdout=subprocess.PIPE) as server:
        assert server.stdout is not None
        number = server.stdout.readline().strip()
        if not number:
            raise RuntimeError("Xvfb did not start")
        yield ":" + number


def screen_of(rom: Path) -> Pixels:
    """The RGB rows of the first picture that is finished and stays.

    The demo draws its last row last and never in black. The answer does not depend on what a test expects, so a wrong
    screen is reported as quickly as a right one.
    """
    with tempfile.TemporaryDirectory() as home, open(Path(home, "log"), "w+") as log, new_display() as display:
        environment = {"PATH": os.environ["PATH"], "HOME": home, "DISPLAY": display}
        with running([*MUPEN, str(rom)], env=environment, stdout=log, stderr=log) as emulator:
            deadline = time.monotonic() + DEADLINE_SECONDS
            before = None
            while emulator.poll() is None and time.monotonic() < deadline:
                screen = np.asarray(ImageGrab.grab(xdisplay=display), dtype=int)
                if before is not None and screen[-1].any() and np.array_equal(screen, before):
                    return screen
                before = screen
                time.sleep(0.2)
        log.seek(0)
        raise RuntimeError(f"{rom} showed no picture; mupen64plus said:\n{log.read()}")
