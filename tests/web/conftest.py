import shutil
import subprocess
from pathlib import Path

import pytest
from chromium import browser, chromium  # noqa: F401

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A project's node_modules, with the package as `npm pack` makes it."""
    project = tmp_path_factory.mktemp("project")
    subprocess.run(
        ["npm", "pack", "--silent", "--pack-destination", project], cwd=ROOT / "bindings/web", check=True
    )
    (archive,) = project.glob("*.tgz")
    (project / "package.json").write_text("{}")
    subprocess.run(
        ["npm", "install", "--silent", "--offline", "--no-audit", archive], cwd=project, check=True
    )
    return project / "node_modules"


@pytest.fixture
def project(installed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(installed, "node_modules")
