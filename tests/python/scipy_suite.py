"""A pytest plug-in that runs SciPy's own tests with argand as the back end, and records which ones reach it.

python -m pytest -p scipy_suite --pyargs scipy.fft.tests  --outcomes FILE
"""

import json
import multiprocessing
from pathlib import Path

import argand
import scipy.fft

outcomes = {}


class Watched:
    __ua_domain__ = argand.fft.__ua_domain__
    reached = False

    @classmethod
    def __ua_function__(cls, method, arguments, keywords):
        before, cls.reached = cls.reached, True  # Raising an error is an answer too.
        result = argand.fft.__ua_function__(method, arguments, keywords)
        cls.reached = before or result is not NotImplemented
        return result


# Globally, so that it also serves the threads and the processes that tests start. SciPy's own takes the rest.
scipy.fft.set_global_backend(Watched)
scipy.fft.register_backend("scipy")
multiprocessing.set_forkserver_preload([__name__])


def pytest_addoption(parser):
    parser.addoption("--outcomes", type=Path)


def pytest_runtest_setup():
    Watched.reached = False


def pytest_runtest_logreport(report):
    if report.when == "call" and (Watched.reached or report.failed):
        outcomes[report.nodeid.split("/")[-1]] = report.outcome


def pytest_sessionfinish(session):
    if path := session.config.getoption("--outcomes"):
        path.write_text(json.dumps(outcomes))
