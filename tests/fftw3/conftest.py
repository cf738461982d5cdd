import ctypes
import os
import shutil

import pytest


def missing(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def library_path():
    return os.environ["ARGAND_FFTW3"]


@pytest.fixture(scope="session")
def argand(library_path):
    return ctypes.CDLL(library_path)


@pytest.fixture(scope="session")
def program():
    """Finds a program that uses FFTW."""
    return lambda name, package: shutil.which(name) or missing(f"{name} is missing; install {package}")
