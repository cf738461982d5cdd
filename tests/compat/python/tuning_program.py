"""Version 1.1: measured plans."""

import argand
import numpy as np

for effort in ("estimate", "measure"):
    assert np.allclose(argand.fft.Plan(48, effort=effort).forward(np.ones(48)), [48] + [0] * 47)
