"""Spreads a spectrum over two workers, waits for a line of input, and then takes it back to the signal."""

import sys

import argand
import dask.array
import numpy as np
from dask.distributed import Client, wait

rfft, irfft = map(dask.array.fft.fft_wrap, (argand.fft.rfft, argand.fft.irfft))
with Client(f"{sys.argv[1]}:8786", timeout=60) as client:
    client.wait_for_workers(2, timeout=60)
    signal = dask.array.random.default_rng(1).random((3200, 512), chunks=(100, -1))
    expected = signal.compute(scheduler="synchronous")
    spectrum = rfft(signal).persist()
    wait(spectrum)
    np.testing.assert_allclose(spectrum.compute(), np.fft.rfft(expected), atol=1e-12)
    print(sum(map(bool, client.has_what().values())), "workers hold the spectrum", flush=True)
    input()
    np.testing.assert_allclose(irfft(spectrum).compute(), expected, atol=1e-14)
    print("right, with", len(client.nthreads()), "left")
