"""Starts the command that lies beside this file. It is no part of `argand`, whose import would delay it."""

import os
import signal
import subprocess
import sys
from pathlib import Path

_FOLDER = Path(__file__).parent


def main() -> None:
    fonts = _FOLDER / "fonts" / "fonts.conf"
    if fonts.exists():
        os.environ.setdefault("FONTCONFIG_FILE", str(fonts))
    command = [str(_FOLDER / "argand"), *sys.argv[1:]]
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # The command gets Ctrl-C too, and ends by itself.
        sys.exit(subprocess.call(command))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the command would inherit that.
    os.execv(command[0], command)
