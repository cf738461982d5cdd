import inspect
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.signal
from argand.interfaces import numpy_fft, scipy_signal
from support import assert_same, noise

# They compare a call that SciPy warns of, and so does itself, with an ordinary one, bit for bit at 1e-36.
EXACT_BITS = {"TestWelch::test_short_data", "TestCSD::test_short_data"}


def outcomes_of(folder, *arguments):
    paths = os.pathsep.join([str(Path(__file__).parent), os.environ.get("PYTHONPATH", "")])
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "peer_suites",
        "--outcomes",
        "out",
        "--pyargs",
        *arguments,
    ]
    subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": paths})
    outcomes = json.loads((folder / "out").read_text())
    failed = {name for name, outcome in outcomes.items() if outcome == "failed"}
    print(len(outcomes) - len(failed), "passed through argand")
    return len(outcomes) - len(failed), failed


def test_numpys_own_tests_pass(tmp_path):
    passed, failed = outcomes_of(tmp_path, "numpy.fft.tests")
    assert passed > 100 and not failed


def test_scipys_own_tests_pass(tmp_path):
    modules = [f"scipy.signal.tests.test_{name}" for name in ("spectral", "czt", "signaltools")]
    classes = "FFTConvolve or OAConvolve or AllFreq or TestResample or TestCorrelate or TestHilbert"
    chosen = f"test_spectral or test_czt or {classes}"
    passed, failed = outcomes_of(tmp_path, *modules, "-k", chosen)
    assert passed > 5000 and failed <= EXACT_BITS


@pytest.mark.parametrize(("ours", "theirs"), [(numpy_fft, np.fft), (scipy_signal, scipy.signal)])
def test_the_signatures_are_the_peers(ours, theirs):
    def parameters(function):
        return [(one.name, one.kind, one.default) for one in inspect.signature(function).parameters.values()]

    for name in ours.__all__:
        assert parameters(getattr(ours, name)) == parameters(getattr(theirs, name)), name


def test_out_is_written_directly_or_through_a_copy():
    x = noise((6, 600), np.complex128)
    expected = np.fft.fft(x)
    shared = np.zeros((7, 600), complex)
    shared[:6] = x
    for source, out in [
        (x, np.empty_like(x)),
        (x, np.empty((6, 1200), "F")[:, ::2]),
        (shared[:6], shared[1:]),
        (x, x),
    ]:
        assert numpy_fft.fft(source, out=out) is out
        assert_same(out, expected.astype(out.dtype))


X, Y = noise((3, 40_000), np.float32), noise((3, 40_000), np.float32, 2)
CALLS = {
    "welch": [
        ((X,), {"nperseg": 1000, "detrend": "linear"}),
        ((X.T,), {"axis": 0, "average": "median", "nfft": 301}),
    ],
    "periodogram": [((X + 1j * Y,), {"return_onesided": False, "window": "hann"})],
    "csd": [((X, Y[:1]), {"scaling": "spectrum", "fs": 9})],
    "coherence": [((X, X + Y), {})],
    "spectrogram": [((X.T,), {"axis": 0, "mode": mode}) for mode in ("psd", "complex", "magnitude")],
    "stft": [((X,), {"boundary": edge, "nperseg": 99, "scaling": "psd"}) for edge in ("zeros", "odd", None)],
    "istft": [((scipy.signal.stft(X.T, axis=0, noverlap=200)[2],), {"freq_axis": 0, "noverlap": 200})],
    "fftconvolve": [
        ((X, Y[:1, :taps], mode, 1), {}) for taps in (9, 5000) for mode in ("full", "same", "valid")
    ],
    "oaconvolve": [((X[:, :100], Y), {"mode": "same"})],
    "correlate": [((X[0] + 1j, Y[0, :300] * 1j), {}), (((9 * X[0]).astype(int), np.arange(200)), {})],
    "hilbert": [((X, 999, 1), {})],
    "resample": [
        ((x, num), {"axis": 1, "window": "hann"}) for num in (1000, 50_001) for x in (X, X + 1j * Y)
    ],
    "czt": [((X[:, :500], 70, np.exp(-0.01j), 1j), {})],
    "zoom_fft": [((X, (0.1, 0.2), 300), {"endpoint": True})],
}


@pytest.mark.parametrize(
    ("name", "arguments", "keywords"), [(name, *call) for name in CALLS for call in CALLS[name]]
)
def test_an_ordinary_call_is_argands_own_and_has_scipys_types(name, arguments, keywords):
    ours, theirs = (
        function(*arguments, **keywords)
        for function in (getattr(scipy_signal, name).__wrapped__, getattr(scipy.signal, name))
    )
    for one, other in zip(ours, theirs, strict=True) if isinstance(theirs, tuple) else [(ours, theirs)]:
        assert (one.shape, one.dtype) == (other.shape, other.dtype)
        assert np.linalg.norm(one - other) <= 3e-6 * np.linalg.norm(other)


def test_importing_argand_imports_no_framework():
    program = "import argand, sys; sys.exit(bool({'torch', 'jax', 'scipy'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", program], check=True)
