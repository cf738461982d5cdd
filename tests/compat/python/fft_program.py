"""argand.fft and argand.devices, judged by SciPy."""

import argand
import numpy as np
import scipy.fft
from argand import fft

real = np.cos(np.arange(24.0) ** 2).reshape(4, 6)


def agrees(name, values, *arguments, own=None, **options):
    result = getattr(fft, name)(values.copy(), *arguments, **options, **(own or {}))
    expected = getattr(scipy.fft, name)(values.copy(), *arguments, **options)
    assert result.dtype == expected.dtype and result.shape == expected.shape, name
    assert np.allclose(result, expected, atol=1e-4), name


for stem in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft"):
    agrees(stem, real.astype("f"))
    agrees(stem, real, 5, 0, "ortho", True, 2)
    agrees(stem, real, n=8, axis=-1, norm="forward", overwrite_x=False, workers=-1, plan=None)
    for name in (stem + "2", stem + "n"):
        agrees(name, real, own={"device": "cpu"})
        agrees(name, real, (3, 8), (1, 0), "ortho", True, 2)
        agrees(name, real, s=(3, 8), axes=(0, 1), norm="backward", overwrite_x=False, workers=1, plan=None)
for name in ("dct", "idct", "dst", "idst"):
    agrees(name, real, own={"device": "auto"})
    agrees(name, real, 1, 5, 0, "ortho", True, 2)
    agrees(name, real, type=3, n=8, axis=1, norm="ortho", overwrite_x=False, workers=1, orthogonalize=False)
    agrees(name + "n", real, 4, (3, 8), (1, 0), "forward", True, 2)
    agrees(name + "n", real, type=2, s=(5,), axes=(0,), norm="ortho", workers=1, orthogonalize=True)
for name in ("fht", "ifht"):
    agrees(name, real, 0.1, 0.5)
    agrees(name, real, dln=0.1, mu=0.5, offset=0.2, bias=0.1)
assert np.isclose(fft.fhtoffset(0.1, 0.5, initial=1, bias=0.1), scipy.fft.fhtoffset(0.1, 0.5, 1, 0.1))
assert fft.fftfreq(4, d=0.5).tolist() == [0, 0.5, -1, -0.5] and fft.rfftfreq(4).tolist() == [0, 0.25, 0.5]
assert fft.ifftshift(fft.fftshift([1, 2, 3])).tolist() == [1, 2, 3]
assert fft.next_fast_len(1009) >= 1009 and fft.next_fast_len(target=1024, real=True) == 1024

with fft.set_workers(2):
    assert fft.get_workers() == 2
assert fft.get_workers() == 1

fft.cache_clear()
with scipy.fft.set_backend(fft, only=True):
    assert np.allclose(scipy.fft.rfft2(real), np.fft.rfft2(real))
assert fft.cache_info().plans == 1 and fft.cache_info().bytes > 0

plan = fft.Plan((4, 6), np.float64, kind="real", axes=1, norm="ortho", workers=1, device="cpu")
assert (plan.shape, plan.dtype, plan.spectrum_shape, plan.spectrum_dtype) == ((4, 6), "d", (4, 4), "D")
spectrum = np.empty(plan.spectrum_shape, plan.spectrum_dtype)
assert plan.forward(signal=real, out=spectrum) is spectrum and plan.describe()
assert np.allclose(spectrum, np.fft.rfft(real, norm="ortho"))
assert np.allclose(plan.inverse(spectrum=spectrum), real)
assert np.allclose(fft.Plan(shape=4).forward([1, 2, 4, 8]), [15, -3 + 6j, -5, -3 - 6j])
assert np.allclose(fft.Plan((4, 6), dtype="d", kind="dst3").forward(real), scipy.fft.dstn(real, 3))

listed = {device.name: device for device in argand.devices()}
assert {"cpu", "gl:compute", "gl:float", "gl:rgba8"} <= set(listed)
cpu = listed["cpu"]
assert isinstance(cpu, argand.DeviceInfo) and cpu.available and cpu.description
assert not cpu.software and not cpu.reason
assert argand.__version__.split(".")[0].isdigit()

np.testing.assert_raises(ValueError, fft.fft, real, n=0)
np.testing.assert_raises(IndexError, fft.fft, real, axis=2)
np.testing.assert_raises(TypeError, fft.rfft, real * 1j)
np.testing.assert_raises(argand.Error, fft.fft, real, device="cuda:99")
