"""A program on a virtual screen, driven by real X events and judged by what the screen shows."""

import os
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

# Generous, since a loaded machine draws in software. Nothing waits this long unless it fails.
PATIENCE = 120


class Application:
    def __init__(self, display, command):
        self.display = display
        self.environment = os.environ | {"DISPLAY": display, "LIBGL_ALWAYS_SOFTWARE": "1"}
        self.process = subprocess.Popen(
            list(map(str, command)),
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.window = None

    def find_window(self, title):
        self.window = self.until(lambda: self.xdotool("search", "--onlyvisible", "--name", title)).split()[0]
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", self.window)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout.strip()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None, self.process.stderr.read()
            if time.monotonic() > deadline:
                self.screenshot("timed-out")
                raise AssertionError(f"nothing came of it; the title is '{self.title()}'")
            time.sleep(0.15)
        return result

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def screenshot(self, name=None):
        """RGB from 0 to 255. With a name, it is kept in $ARGAND_SCREENSHOTS or else the test's folder."""
        picture = ImageGrab.grab(xdisplay=self.display).convert("RGB")
        if name:
            picture.save(Path(os.environ.get("ARGAND_SCREENSHOTS", "."), f"{name}.png"), compress_level=1)
        return np.asarray(picture, dtype=np.float32)

    def drag(self, start, end, button=1):
        self.xdotool("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def quit(self, key):
        """Returns what it printed to standard output and to standard error."""
        self.xdotool("key", key)
        printed = self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0, printed
        return printed
