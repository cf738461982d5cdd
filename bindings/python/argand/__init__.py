"""Fourier transforms, fractals and float packing on CPUs and GPUs.

argand.fft has the transforms of scipy.fft, and is a back end for it. argand.signal has spectra, filters and
resampling, argand.realtime convolves in an audio callback, and argand.imaging registers and deconvolves.
argand.fractal draws Julia and Mandelbrot sets, argand.pack stores floats in 8-bit texels, argand.io reads and
writes files, and argand.mpi serves mpi4py-fft.

These are imported by name: argand.interfaces.numpy_fft and argand.interfaces.scipy_signal stand in for those
modules, and argand.torch and argand.jax have the transforms with gradients.
"""

from . import _native, fft, fractal, imaging, io, mpi, pack, realtime, signal
from ._devices import DeviceInfo, devices
from ._native import Error

__all__ = [
    "DeviceInfo",
    "Error",
    "devices",
    "fft",
    "fractal",
    "imaging",
    "io",
    "mpi",
    "pack",
    "realtime",
    "signal",
]
__version__: str = _native.version
