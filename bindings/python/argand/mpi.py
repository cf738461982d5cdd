"""argand's transforms for the distributed arrays of mpi4py-fft.

fft = mpi4py_fft.PFFT(comm, shape, backend="numpy", transforms=argand.mpi.Transforms())
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ._arrays import Array, empty
from .fft import Plan

__all__ = ["Transforms"]

_Function = Callable[[Array, Sequence[int], Sequence[int]], Array]


class _Stage:
    """The transforms of one rank's block along some axes, with NumPy's signature and scaling.

    mpi4py-fft calls `forward` as it plans, which tells whether the stage is real. It has two arrays for a
    stage, passes one, and assigns the result to the other. So each direction writes straight into the array
    that the other was given, and NumPy skips that assignment.
    """

    _plan: Plan
    _signal: Array
    _spectrum: Array

    def __init__(self, workers: int | None, device: str) -> None:
        self._workers = workers
        self._device = device

    def forward(self, x: Array, s: Sequence[int], axes: Sequence[int]) -> Array:
        if not hasattr(self, "_plan"):
            self._plan = Plan(x.shape, x.dtype, axes=axes, workers=self._workers, device=self._device)
            self._spectrum = empty(self._plan.spectrum_shape, self._plan.spectrum_dtype.char)
            self._signal = x
        self._plan.forward(x, self._spectrum)
        return self._spectrum

    def backward(self, x: Array, s: Sequence[int], axes: Sequence[int]) -> Array:
        self._spectrum = x
        self._plan.inverse(x, self._signal)
        return self._signal


class Transforms:
    """The `transforms` argument of `mpi4py_fft.PFFT`, for `backend="numpy"`: it serves any group of axes.

    `workers` is the threads of each rank, and `device` is where a rank computes.
    """

    def __init__(self, *, workers: int | None = 1, device: str = "cpu") -> None:
        self._workers = workers
        self._device = device

    def __contains__(self, axes: object) -> bool:
        return True

    def __getitem__(self, axes: tuple[int, ...]) -> tuple[_Function, _Function]:
        stage = _Stage(self._workers, self._device)
        return stage.forward, stage.backward
