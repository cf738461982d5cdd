"""A pytest plug-in that runs NumPy's and SciPy's own tests on argand.interfaces, and records which ones reach
argand's own code.

python -m pytest -p peer_suites --pyargs numpy.fft.tests.test_pocketfft --outcomes FILE
"""

import json
from pathlib import Path

import argand
import numpy.fft
import pytest
import scipy.signal
from argand.interfaces import numpy_fft, scipy_signal

outcomes = {}
convolutions = []


def pytest_addoption(parser):
    parser.addoption("--outcomes", type=Path)


@pytest.fixture(autouse=True)
def with_argand(request, monkeypatch):
    """The tests have imported the peer's functions, and some take them as parameters."""
    is_numpy = request.module.__name__.startswith("numpy")
    peer, ours = (numpy.fft, numpy_fft) if is_numpy else (scipy.signal, scipy_signal)
    parameters = getattr(request.node, "callspec", None)
    for name in ours.__all__:
        original, replacement = getattr(peer, name), getattr(ours, name)
        for holder in (vars(peer), vars(request.module), parameters.params if parameters else {}):
            for key in [key for key, value in holder.items() if value is original]:
                monkeypatch.setitem(holder, key, replacement)
    convolve = argand._native.convolve
    monkeypatch.setattr(argand._native, "convolve", lambda *given: convolutions.append(convolve(*given)))
    convolutions.clear()
    argand.fft.cache_clear()


def pytest_runtest_logreport(report):
    if report.when == "call" and (convolutions or argand.fft.cache_info().plans or report.failed):
        outcomes[report.nodeid.split("::", 1)[-1]] = report.outcome


def pytest_sessionfinish(session):
    if path := session.config.getoption("--outcomes"):
        path.write_text(json.dumps(outcomes))
