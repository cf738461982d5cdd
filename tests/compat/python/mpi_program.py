"""argand.mpi, used as mpi4py-fft uses its `transforms` argument."""

import argand
import numpy as np

values = np.cos(np.arange(24.0) ** 2).reshape(4, 6)
for transforms in (argand.mpi.Transforms(), argand.mpi.Transforms(workers=2, device="cpu")):
    assert (0, 1) in transforms
    forward, backward = transforms[0, 1]
    spectrum = forward(values.copy(), s=(4, 6), axes=(0, 1))
    assert np.allclose(spectrum, np.fft.rfft2(values))
    assert np.allclose(backward(spectrum, s=(4, 6), axes=(0, 1)), values)
