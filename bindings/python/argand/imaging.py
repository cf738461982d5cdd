"""Registration, deconvolution and radial spectra of pictures and volumes.

An image is one real channel with any number of axes, all of which take part: give the colours of a picture
one at a time. Single precision stays single; other types become double, and keep their scale. `device` and
`workers` are as in `argand.signal`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Array, empty, usable
from .signal._arguments import Coordinates, Edge, device_for, in_one_type, real_array, warn_unless_finite

__all__ = ["Registration", "find_shift", "radial_spectrum", "richardson_lucy", "translate", "wiener"]


class Registration(NamedTuple):
    """The result of `find_shift`."""

    shift: Coordinates
    """Along each axis: what `translate` must move the second image by, as in scikit-image's
    `phase_cross_correlation`."""
    match: float
    """How well the details then agree: 1 if they are the same, and near 0 if the images have nothing in
    common."""


def find_shift(
    reference: ArrayLike, moving: ArrayLike, *, workers: int | None = None, device: str = "auto"
) -> Registration:
    """The shift between two images of one shape, by phase correlation. It must be less than half their
    length.

    They may differ in brightness and contrast. Photographs give it to a twentieth of a pixel or better.
    """
    shift, match = _native.find_shift(
        device_for(device, workers), *in_one_type(real_array(reference), real_array(moving))
    )
    return Registration(np.array(shift), match)


def translate(
    image: ArrayLike,
    shift: Sequence[float] | Coordinates,
    *,
    edge: Edge = "nearest",
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """result(x) = image(x - shift), with one number for each axis, and a Lanczos kernel between samples."""
    array = real_array(image)
    result = empty(array.shape, array.dtype.char)
    _native.translate(
        device_for(device, workers), array, np.ravel(shift).astype(float).tolist(), edge, result
    )
    return warn_unless_finite(result)


def _operands(image: ArrayLike, psf: ArrayLike) -> tuple[Array, Array, Array]:
    array = real_array(image)
    return array, usable(real_array(psf), array.dtype.char), empty(array.shape, array.dtype.char)


def wiener(
    image: ArrayLike,
    psf: ArrayLike,
    balance: float = 0.01,
    *,
    edge: Edge = "wrap",
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """Undoes a convolution in the mode "same" with `psf`. A larger `balance` suits more noise.

    For a `psf` of odd lengths it is `skimage.restoration.wiener` with `clip=False`. `edge="reflect"` rings
    far less at the borders of a photograph.
    """
    array, kernel, result = _operands(image, psf)
    _native.wiener(device_for(device, workers), array, kernel, balance, edge, result)
    return warn_unless_finite(result)


def richardson_lucy(
    image: ArrayLike,
    psf: ArrayLike,
    iterations: int = 50,
    *,
    edge: Edge = "zero",
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """The same by Richardson and Lucy's iteration, which suits counts of photons. Negative values count as 0.

    The `psf` should sum to 1. For one of odd lengths it is `skimage.restoration.richardson_lucy` with
    `clip=False`. `edge="reflect"` rings far less where the image is bright at its borders.
    """
    array, kernel, result = _operands(image, psf)
    _native.richardson_lucy(device_for(device, workers), array, kernel, iterations, edge, result)
    return warn_unless_finite(result)


def radial_spectrum(
    image: ArrayLike, *, window: str = "hann", workers: int | None = None, device: str = "auto"
) -> tuple[Coordinates, Coordinates]:
    """Frequencies in cycles a sample, and the power density at each, averaged over all directions.

    The image first loses its mean, and is faded by the window along each axis. White noise has its variance
    everywhere.
    """
    frequencies, density = _native.radial_spectrum(device_for(device, workers), real_array(image), window)
    return np.array(frequencies), warn_unless_finite(np.array(density))
