"""NumPy arrays as the native module needs them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Array = NDArray[Any]

ITEM_BYTES = {"f": 4, "d": 8, "F": 8, "D": 16}
"""The number types, by NumPy's characters: float32, float64, complex64 and complex128."""

_ALIGNMENT = 64
_LEAST_ALIGNED_BYTES = 32 << 10  # Below this, aligning takes longer than it saves.
_WORKING_TYPES = {"e": "f", "f": "f", "d": "d", "F": "F", "D": "D"}


class LongDoubleError(TypeError):
    def __init__(self) -> None:
        super().__init__("argand has no long double; convert the array to float64 or complex128 first")


def working_type(array: Array) -> str:
    """As in SciPy: float16 becomes float32, and whatever is not floating-point becomes float64."""
    code = array.dtype.char
    if code in "gG":
        raise LongDoubleError
    return _WORKING_TYPES.get(code, "d")


def is_usable(array: Array, code: str) -> bool:
    """Whether the library can take the array as it is, as numbers of that type."""
    dtype, flags = array.dtype, array.flags
    if dtype.char != code or not dtype.isnative or not flags.aligned:
        return False
    return flags.c_contiguous or all(stride % dtype.itemsize == 0 for stride in array.strides)


def usable(values: ArrayLike, code: str | None = None) -> Array:
    """The values in their working type, or in the one given; copied only if they must be."""
    array = np.asarray(values)
    code = code or working_type(array)
    return array if is_usable(array, code) else array.astype(code)


def empty(shape: Sequence[int], code: str) -> Array:
    """Starts on a cache line, which NumPy's own large arrays do not, and which is a fifth faster."""
    size = math.prod(shape) * (ITEM_BYTES.get(code) or np.dtype(code).itemsize)
    if size < _LEAST_ALIGNED_BYTES:
        return np.empty(shape, code)
    block = np.empty(size + _ALIGNMENT, np.uint8)
    return np.ndarray(shape, code, block, -_native.address(block) % _ALIGNMENT)
