"""Starts the command that lies beside this file. It is no part of `argand`, whose import would delay it."""

import os
import signal
import subprocess
import sys

_FOLDER = os.path.dirname(__file__)


def main() -> int:
    fonts = os.path.join(_FOLDER, "fonts", "fonts.conf")
    if os.path.exists(fonts):
        os.environ.setdefault("FONTCONFIG_FILE", fonts)
    command = [os.path.join(_FOLDER, "argand"), *sys.argv[1:]]
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # The command gets Ctrl-C too, and ends by itself.
        return subprocess.call(command)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the command would inherit that.
    os.execv(command[0], command)
