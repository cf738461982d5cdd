"""Every transform with the arguments that matter, and SciPy's result."""

import numpy as np
import scipy.fft

FOURIER = [
    f"{way}{family}fft{ending}" for way in ("", "i") for family in ("", "r", "h") for ending in ("", "2", "n")
]
COSINE = [f"{way}{family}{ending}" for way in ("", "i") for family in ("dct", "dst") for ending in ("", "n")]
NORMS = (None, "ortho", "forward")


def _extents(name):
    if name[-1] in "2n":
        return [(None, (-2, -1)), ((3, 5), (2, 0)), ((2, 6), (0, 1))]
    return [(None, -1), (7, 0), (2, 1)] + ([] if "dct" in name else [(1, 2)])


CASES = [
    (name, (*kind, *extent, norm))
    for name in FOURIER + COSINE
    for kind in ([(1,), (2,), (3,), (4,)] if name in COSINE else [()])
    for number, extent in enumerate(_extents(name))
    for norm in (NORMS if number == 1 else NORMS[number % 3 :][:1])
]


def input_for(name, shape=(2, 3, 4), seed=1):
    parts = np.random.default_rng(seed).normal(size=(2, *shape))
    is_real = name in COSINE or name.startswith(("rfft", "ihfft"))
    return parts[0] if is_real else parts[0] + 1j * parts[1]


def by_scipy(name, x, *arguments):
    return getattr(scipy.fft, name)(x, *arguments)
