import shutil
import subprocess

import pytest

pytest.register_assert_rewrite("screen", "support")

from screen import Application  # noqa: E402
from support import unavailable  # noqa: E402


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def display():
    """A screen of its own, which is smaller than the viewer's usual window and so sets its size."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        unavailable("the packages xvfb and xdotool are needed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x600x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"
        server.terminate()


@pytest.fixture
def launch(display):
    started = []

    def start(title, *command):
        started.append(Application(display, command))
        started[-1].find_window(title)
        return started[-1]

    yield start
    for application in started:
        application.process.kill()
        application.process.wait()
