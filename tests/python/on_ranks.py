"""Run by test_mpi.py on each rank: distributed transforms beside NumPy's of the whole array."""

import itertools

import argand
import numpy as np
from mpi4py import MPI
from mpi4py_fft import PFFT, newDistArray

rfftn, fftn = np.fft.rfftn, np.fft.fftn
np.fft.rfftn = np.fft.fftn = np.fft.irfftn = np.fft.ifftn = None  # What mpi4py-fft would fall back on.

checked = 0
layouts = [{}, {"grid": (-1,), "collapse": True}, {"axes": (2, 0, 1)}]
for shape, dtype, layout in itertools.product([(13, 10, 9), (9, 11, 14), (5, 17, 6)], "fdFD", layouts):
    parts = np.random.default_rng(1).uniform(-1, 1, (2, *shape))
    whole = (parts[0] + 1j * parts[1] if dtype.isupper() else parts[0]).astype(dtype)
    expected = (fftn if dtype.isupper() else rfftn)(whole, axes=layout.get("axes")) / whole.size
    tolerance = 10 * np.finfo(dtype).eps

    fft = PFFT(
        MPI.COMM_WORLD, shape, dtype=dtype, backend="numpy", transforms=argand.mpi.Transforms(), **layout
    )
    signal, spectrum = newDistArray(fft, False), newDistArray(fft, True)
    assert signal.size < whole.size
    signal[...] = whole[signal.local_slice()]
    fft.forward(signal, spectrum)
    np.testing.assert_allclose(
        np.asarray(spectrum), expected[spectrum.local_slice()], rtol=0, atol=tolerance * abs(expected).max()
    )
    np.testing.assert_allclose(fft.backward(spectrum), np.asarray(signal), rtol=0, atol=tolerance)
    np.testing.assert_array_equal(fft.forward(signal), np.asarray(spectrum))  # Now into its own array.
    fft.destroy()
    checked += 1

counts = MPI.COMM_WORLD.gather(checked)
if counts:
    print(*counts)
