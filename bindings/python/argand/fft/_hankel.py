"""The fast Hankel transform of logarithmically spaced samples (FFTLog; Hamilton 2000, appendix B).

It is a real transform, a product with

    u(y) = e^(-2iy·offset) · 2^(q + 2iy) · Γ((μ+1+q)/2 + iy) / Γ((μ+1-q)/2 - iy),   y = πm / (n·dln)

for bin m and bias q, the inverse transform, and a reversal.
"""

from __future__ import annotations

import math
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Array, working_type
from ._functions import irfft, rfft
from ._scipy import like_scipy

# Stirling's series, B(2k) / (2k (2k-1)). From |z| = 12 on, the next term is below 1e-16.
_STIRLING = (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156)
_STIRLING_FROM = 12


def _log_gamma(real: float, imaginary: ArrayLike) -> Array:
    """ln Γ, continuous along the imaginary direction, and infinite at its poles."""
    z = real + 1j * np.asarray(imaginary, np.float64)
    steps = max(0, math.ceil(_STIRLING_FROM - real))
    far = z + steps
    series = np.polyval(_STIRLING[::-1], far**-2) / far
    result: Array = (far - 0.5) * np.log(far) - far + math.log(2 * math.pi) / 2 + series
    with np.errstate(divide="ignore"):
        for step in range(steps):
            result = result - np.log(z + step)
    return result


def _gamma_ratio(above: float, below: float) -> float:
    """Γ(above) / Γ(below), with its limit where both have a pole."""
    is_pole = [value <= 0 and value == round(value) for value in (above, below)]
    if all(is_pole):
        return (1 if (above - below) % 2 == 0 else -1) * _gamma_ratio(1 - below, 1 - above)
    if any(is_pole):
        return math.inf if is_pole[0] else 0
    return float(np.exp(_log_gamma(above, 0) - _log_gamma(below, 0)).real)


def _factors(length: int, dln: float, mu: float, offset: float, bias: float, inverse: bool) -> Array:
    above, below = (mu + 1 + bias) / 2, (mu + 1 - bias) / 2
    y = np.pi / (length * dln) * np.arange(1, length // 2 + 1)
    exponent = _log_gamma(above, y) - _log_gamma(below, -y) + (bias + 2j * y) * math.log(2) - 2j * y * offset
    factors: Array = np.concatenate([[2**bias * _gamma_ratio(above, below)], np.exp(exponent)])
    if length % 2 == 0:
        factors[-1] = factors[-1].real
    if np.isinf(factors[0]) and not inverse:
        warnings.warn("singular transform; consider changing the bias", stacklevel=5)
        factors[0] = 0
    if not inverse:
        return factors
    if factors[0] == 0:
        warnings.warn("singular inverse transform; consider changing the bias", stacklevel=5)
    reciprocals: Array = np.divide(1, factors.conj(), out=np.zeros_like(factors), where=factors != 0)
    return reciprocals


def _hankel(
    values: ArrayLike, dln: float, mu: float, offset: float, bias: float, inverse: bool, device: str
) -> Array:
    samples = np.asarray(values)
    working_type(samples)
    length = samples.shape[-1]
    tilts: list[Any] = [1, 1]
    if bias != 0:
        logarithms = (np.arange(length) - (length - 1) / 2) * dln
        tilts = [np.exp(-bias * logarithms), np.exp(-bias * (logarithms + offset))]
    before, after = (1 / tilts[1], 1 / tilts[0]) if inverse else tilts
    spectrum = rfft(samples * before if bias != 0 else samples, device=device)
    spectrum *= _factors(length, dln, mu, offset, bias, inverse)
    result: Array = irfft(spectrum, length, device=device)[..., ::-1] * after
    return result


@like_scipy
def fht(
    a: ArrayLike, dln: float, mu: float, offset: float = 0.0, bias: float = 0.0, *, device: str = "auto"
) -> Array:
    """The Hankel transform of order `mu` along the last axis, whose samples are `dln` apart in ln r."""
    return _hankel(a, dln, mu, offset, bias, False, device)


@like_scipy
def ifht(
    A: ArrayLike, dln: float, mu: float, offset: float = 0.0, bias: float = 0.0, *, device: str = "auto"
) -> Array:
    """The inverse of `fht`."""
    return _hankel(A, dln, mu, offset, bias, True, device)


def fhtoffset(dln: float, mu: float, initial: float = 0.0, bias: float = 0.0) -> float:
    """The offset nearest to `initial` at which `fht` rings least: there its last factor is real."""
    y = math.pi / (2 * dln)
    phase = _log_gamma((mu + 1 + bias) / 2, y).imag + _log_gamma((mu + 1 - bias) / 2, y).imag
    half_turns = (math.log(2) - initial) / dln + float(phase) / math.pi
    return initial + (half_turns - round(half_turns)) * dln
