"""Transforms CUDA arrays of one library on a stream of its own, beside NumPy. tools/gpu-check runs it.

python on_gpu.py torch|cupy
"""

import importlib
import sys

import argand
import numpy as np


def check(name):
    library = importlib.import_module(name)
    stream = library.cuda.Stream() if name == "torch" else library.cuda.Stream(non_blocking=True)
    if name == "torch":
        on_stream, upload = library.cuda.stream(stream), lambda x: library.as_tensor(x, device="cuda")
    else:
        on_stream, upload = stream, library.asarray

    def compare(result, expected):
        assert type(result) is type(on_device)
        values = result.cpu().numpy() if name == "torch" else result.get()
        assert (values.shape, values.dtype) == (expected.shape, expected.dtype)
        assert np.linalg.norm(values - expected) < 8 * np.finfo(expected.dtype).eps * np.linalg.norm(expected)

    parts = np.random.default_rng(1).uniform(-1, 1, (2, 6, 20))
    x = (parts[0] + 1j * parts[1]).astype(np.complex64)
    spectrum = np.fft.fft(x).astype(np.complex64)
    with on_stream:
        on_device = upload(x)
        compare(argand.fft.fft(on_device), spectrum)
        compare(argand.fft.fft(on_device.T, axis=0), spectrum.T)
        compare(argand.fft.rfft(upload(parts[0]), 24), np.fft.rfft(parts[0], 24))
        compare(argand.fft.hfft(on_device, 12), np.fft.hfft(x, 12).astype(np.float32))
        compare(on_device, x)

        line = np.resize(x, 1 << 15) * np.linspace(0, 1, 1 << 15, dtype=np.float32)  # It needs scratch.
        compare(argand.fft.fft(upload(line)), np.fft.fft(line).astype(np.complex64))

        plan = argand.fft.Plan(x.shape, x.dtype, axes=-1, device="cuda")
        assert plan.forward(on_device, out=on_device) is on_device
        compare(on_device, spectrum)
        assert argand.fft.ifft(on_device, overwrite_x=True) is on_device
        compare(on_device, x)

        samples = (parts[0].ravel() * 999).astype(np.int16)
        before = argand.fft.Before(shape=120, strides=(8, 1), factor=np.hanning(16))
        after = argand.fft.After(measure="power")
        fused = argand.fft.FusedPlan((14, 16), np.int16, axes=1, before=before, after=after, device="cuda")
        frames = np.lib.stride_tricks.sliding_window_view(samples, 16)[::8] * np.hanning(16)
        compare(fused.run(upload(samples)), (abs(np.fft.rfft(frames)) ** 2).astype(np.float32))

        convolution = argand.fft.Convolution(upload(x[:1]), x.shape, axes=1, mode="circular")
        convolution.set_kernel(upload(x[1:2]))
        compare(convolution.apply(on_device), np.fft.ifft(spectrum * spectrum[1]).astype(np.complex64))
    print(f"{name}: right")


if __name__ == "__main__":
    check(sys.argv[1])
