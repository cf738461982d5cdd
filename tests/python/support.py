import os
import shutil
import subprocess
import sys
from pathlib import Path

import argand
import numpy as np
import pytest


def missing(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def need(device):
    """The name of a device that must be there in CI."""
    info = next(info for info in argand.devices() if info.name == device)
    return device if info.available else missing(info.reason)


def noise(shape, dtype=np.float64, seed=1):
    parts = np.random.default_rng(seed).uniform(-1, 1, (2, *np.atleast_1d(shape)))
    return (parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0]).astype(dtype)


def assert_same(ours, theirs, roundings=8):
    """The same shape and type, and a relative L2 error of a few roundings."""
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
    error = np.linalg.norm((ours - theirs).ravel())
    assert error <= roundings * np.finfo(theirs.dtype).eps * np.linalg.norm(theirs.ravel())


def on_four_ranks(*arguments):
    """The command that runs Python under MPI. Debian's mpi4py-fft is for Debian's Python, and its NumPy 1."""
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('mpi4py_fft'))"
    pythons = (python for python in (sys.executable, "/usr/bin/python3") if Path(python).exists())
    found = next(
        (python for python in pythons if subprocess.run([python, "-c", probe]).returncode == 0), None
    )
    if not found or not shutil.which("mpirun"):
        missing("MPI is missing; install openmpi-bin and python3-mpi4py-fft")
    # Shared memory only, so that the ranks need no network and no rights in a container.
    settings = {
        "btl": "self,vader",
        "pml": "ob1",
        "btl_vader_single_copy_mechanism": "none",
        "plm_rsh_agent": "false",
    }
    options = [word for setting in settings.items() for word in ("--mca", *setting)]
    return [
        "mpirun",
        "--allow-run-as-root",
        "--oversubscribe",
        *options,
        "-n",
        "4",
        found,
        "-B",
        "-m",
        "mpi4py",
        *arguments,
    ]
