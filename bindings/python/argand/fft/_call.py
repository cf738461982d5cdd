"""One call of a transform function: it fits the input to a cached plan, and allocates the result."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .. import _native
from .._arrays import ITEM_BYTES
from .._devices import fastest_device, thread_count
from .._transforms import Transform
from ._arguments import OPPOSITE_NORM, Integers, Norm, Shape, one_axis, read_norm, several_axes, with_length
from ._cache import plan_for
from ._memory import HOST, copy_of, locate

FORWARD, INVERSE = False, True

_LEAST_MOVED_SIZE = 1 << 22  # Below this, no GPU could even start in time, so the question is not asked.
_LEAST_MIRRORED_SIZE = 512  # From here, half a transform and a mirror image beat a whole transform.


class Call:
    shape: Shape
    """Of the signal."""
    axes: Shape
    is_sized: bool
    """Whether `shape` is final, even if the input is half a spectrum."""
    last_step: tuple[_native.Plan, Any, Any, bool] | None = None
    """The plan, its two arrays and its direction, unless the result was changed after that."""
    out: Any = None
    """A host array for the result, which is used if it has the very shape and type."""

    def __init__(
        self, x: Any, norm: Norm, overwrite: bool, workers: int | None, device: str, plan: None = None
    ) -> None:
        if plan is not None:
            raise NotImplementedError("the functions take no plan; call the methods of an argand.fft.Plan")
        self.array, self.memory = locate(x)
        self.code = self.memory.working_type(self.array)
        self.norm = read_norm(norm)
        self.may_overwrite = overwrite
        self.threads = thread_count(workers)
        self.device = self.memory.device(device, self.threads)
        self.may_move = device == "auto" and self.memory is HOST and self.array.size >= _LEAST_MOVED_SIZE

    def along(self, length: int | None, axis: int) -> None:
        self.shape, self.axes = one_axis(tuple(self.array.shape), length, axis)
        self.is_sized = length is not None

    def over(self, lengths: Integers, axes: Integers) -> None:
        self.shape, self.axes = several_axes(tuple(self.array.shape), lengths, axes)
        # Here, unlike along one axis, SciPy takes a single bin as the spectrum of a single point.
        self.is_sized = lengths is not None or not self.axes or self.shape[self.axes[-1]] == 1

    def complex(self, inverse: bool) -> Any:
        if not self.axes:
            return self.array
        is_real = self.code.islower()
        if is_real and self.memory is HOST and math.prod(self.shape) >= _LEAST_MIRRORED_SIZE:
            return self._mirrored(inverse)
        return self._square("complex", self.code.upper(), inverse)

    def real_to_complex(self) -> Any:
        if self.code.isupper():
            raise TypeError("x must be a real sequence")
        spectrum = self._target(self._halved_shape(), self.code.upper())
        self._half_spectrum(spectrum)
        return spectrum

    def complex_to_real(self) -> Any:
        if not self.is_sized:
            length = 2 * (self.shape[self.axes[-1]] - 1)
            if length < 1:
                raise ValueError(f"Invalid number of data points ({length}) specified")
            self.shape = with_length(self.shape, self.axes[-1], length)
        spectrum = self._fitted(self._halved_shape(), self.code.upper())[0]
        signal = self._target(self.shape, self.code.lower())
        self._run("real", self.code.lower(), spectrum, signal, INVERSE)
        return signal

    def real_to_hermitian(self) -> Any:
        self.norm = OPPOSITE_NORM[self.norm]
        return self._conjugated(self.real_to_complex())

    def hermitian_to_real(self) -> Any:
        self.norm = OPPOSITE_NORM[self.norm]
        self.array = self._conjugated(copy_of(self.array, self.memory, self.array.shape, self.code.upper()))
        return self.complex_to_real()

    def cosine(self, family: str, number: int, inverse: bool, orthogonalize: bool | None) -> Any:
        if not self.axes:
            return self.array
        if number not in (1, 2, 3, 4):
            raise ValueError(f"invalid {family.upper()} type {number!r}: it is 1, 2, 3 or 4")
        kind = f"{family}{number:d}"
        factor = self._choose_norm(kind, inverse, orthogonalize)
        if self.code.islower():
            result = self._square(kind, self.code, inverse)
        else:
            whole, result = self.array, self.memory.empty(self.shape, self.code)
            self.may_overwrite = False
            for self.array, part in ((whole.real, result.real), (whole.imag, result.imag)):
                part[...] = self._square(kind, self.code.lower(), inverse)
        if factor != 1:
            self.last_step = None
            result *= factor
        return result

    def _choose_norm(self, kind: str, inverse: bool, orthogonalize: bool | None) -> float:
        """The library orthogonalizes only under ortho. Returns the factor for SciPy's other pairings."""
        if orthogonalize is None or bool(orthogonalize) == (self.norm == "ortho"):
            return 1
        shift = {"dct1": -1, "dst1": 1}.get(kind, 0)
        root = math.sqrt(math.prod(2 * (self.shape[axis] + shift) for axis in self.axes)) or 1
        unscaled = "forward" if inverse else "backward"
        factor = root if self.norm == unscaled else 1 / root
        self.norm = "ortho" if orthogonalize else unscaled
        return factor

    def _halved_shape(self) -> Shape:
        if not self.axes:
            raise ValueError("at least 1 axis must be transformed")
        return with_length(self.shape, self.axes[-1], self.shape[self.axes[-1]] // 2 + 1)

    def _target(self, shape: Shape, code: str) -> Any:
        out = self.out
        if out is None or out.shape != shape or not self.memory.is_usable(out, code):
            return self.memory.empty(shape, code)
        is_free = self.memory.can_overwrite(out) and not np.may_share_memory(out, self.array)
        return out if is_free else self.memory.empty(shape, code)

    def _fitted(self, shape: Shape, code: str) -> tuple[Any, bool]:
        """The input with that shape and type, and whether that took a copy."""
        array = self.array
        if array.shape != shape:
            array = array[tuple(map(slice, shape))]
        if array.shape == shape and self.memory.is_usable(array, code):
            return array, False
        return copy_of(array, self.memory, shape, code), True

    def _run(self, kind: str, code: str, source: Any, target: Any, inverse: bool) -> None:
        if self.may_move:
            size = math.prod(self.shape)
            operations = (
                (5 if kind == "complex" else 2.5)
                * size
                * math.log2(math.prod(self.shape[a] for a in self.axes))
            )
            self.device = fastest_device(operations, 2 * size * ITEM_BYTES[code], code in "dD", self.threads)
        plan = plan_for((self.device, self.shape, self.axes, kind, self.norm, code))
        self.memory.run(plan, (source, target), inverse)
        self.last_step = (plan, source, target, inverse)

    def _square(self, kind: str, code: str, inverse: bool) -> Any:
        """A transform whose two sides have one shape and type."""
        source, is_copy = self._fitted(self.shape, code)
        in_place = is_copy or (
            (self.may_overwrite or self.out is source) and self.memory.can_overwrite(source)
        )
        target = source if in_place else self._target(self.shape, code)
        self._run(kind, code, source, target, inverse)
        return target

    def _half_spectrum(self, target: Any) -> None:
        self._run("real", self.code, self._fitted(self.shape, self.code)[0], target, FORWARD)

    def _conjugated(self, array: Any) -> Any:
        self.last_step = None
        self.memory.conjugate(array)
        return array

    def _mirrored(self, inverse: bool) -> Any:
        """The inverse transform of real numbers is the conjugate of the forward one."""
        if inverse:
            self.norm = OPPOSITE_NORM[self.norm]
        spectrum = self._target(self.shape, self.code.upper())
        self._half_spectrum(spectrum[tuple(map(slice, self._halved_shape()))])
        _native.complete_spectrum(spectrum, self.axes)
        return self._conjugated(spectrum) if inverse else spectrum


def method_for(transform: Transform) -> tuple[Any, ...]:
    """The method of `Call` that does a Fourier transform, and its arguments."""
    if transform.family == "fft":
        return Call.complex, transform.inverse
    if transform.family == "rfft":
        return (Call.complex_to_real if transform.inverse else Call.real_to_complex,)
    return (Call.real_to_hermitian if transform.inverse else Call.hermitian_to_real,)
