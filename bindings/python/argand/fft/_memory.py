"""Where an array lies, and the few things that a transform does with it there."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _arrays, _native
from .._devices import open_device

_CUDA_DEVICE_TYPES = (2, 13)  # DLPack's kDLCUDA and kDLCUDAManaged.
_TYPE_NAMES = {"f": "float32", "d": "float64", "F": "complex64", "D": "complex128"}
_WORKING_TYPES = {"float16": "f", "bfloat16": "f", "complex32": "F"} | {
    name: code for code, name in _TYPE_NAMES.items()
}


class Memory:
    """Host memory, in NumPy's arrays. Types are NumPy's characters."""

    def working_type(self, array: Any) -> str:
        return _arrays.working_type(array)

    def is_usable(self, array: Any, code: str) -> bool:
        return _arrays.is_usable(array, code)

    def can_overwrite(self, array: Any) -> bool:
        return bool(array.flags.writeable and array.flags.forc)

    def empty(self, shape: Sequence[int], code: str) -> Any:
        return _arrays.empty(shape, code)

    def conjugate(self, array: Any) -> None:
        np.conjugate(array, out=array)

    def device(self, name: str, threads: int) -> _native.Device:
        return open_device(name, threads)

    def run(self, plan: _native.Plan, source: Any, target: Any, inverse: bool) -> None:
        plan.run(source, target, inverse)


_captured: set[_native.Plan] = set()
"""A graph may be replayed at any time, and nothing tells of its end, so the plans in it keep their tables for good."""


class CudaMemory(Memory, ABC):
    """One GPU's memory, in another library's arrays.

    That library allocates the results and the scratch, and the work goes on its current stream. So its allocator never
    hands out memory that a transform still uses, and nothing has to wait.
    """

    def __init__(self, library: Any, gpu: int) -> None:
        self.library = library
        self.gpu = gpu

    @abstractmethod
    def stream(self) -> int: ...

    def working_type(self, array: Any) -> str:
        return _WORKING_TYPES.get(str(array.dtype).rpartition(".")[2], "d")

    def can_overwrite(self, array: Any) -> bool:
        return True

    def conjugate(self, array: Any) -> None:
        imaginary = array.imag
        imaginary *= -1

    def device(self, name: str, threads: int) -> _native.Device:
        if name not in ("auto", "cuda", f"cuda:{self.gpu}"):
            raise ValueError(
                f"the array is on cuda:{self.gpu}, but the device is {name}; move it there first"
            )
        return open_device(f"cuda:{self.gpu}", 0)

    def run(self, plan: _native.Plan, source: Any, target: Any, inverse: bool) -> None:
        # DLPack and the driver both call the default stream 1, and it keeps order with each thread's own, 2.
        stream = self.stream() if self.stream() > 2 else 1
        words = plan.scratch_bytes() // 4
        scratch = self.empty((words,), "f") if words else None
        with self.selected():
            reads, writes = source.__dlpack__(stream=stream), target.__dlpack__(stream=stream)
            spare = None if scratch is None else scratch.__dlpack__(stream=stream)
        if plan.run_on_stream(reads, writes, inverse, stream, spare):
            _captured.add(plan)

    @abstractmethod
    def selected(self) -> Any:
        """A context in which the GPU is the library's current one."""


class TorchMemory(CudaMemory):
    def selected(self) -> Any:
        return self.library.cuda.device(self.gpu)

    def stream(self) -> int:
        return int(self.library.cuda.current_stream(self.gpu).cuda_stream)

    def is_usable(self, array: Any, code: str) -> bool:
        is_plain = array.is_contiguous() and not array.is_conj() and not array.is_neg()
        return bool(is_plain and array.dtype == getattr(self.library, _TYPE_NAMES[code]))

    def empty(self, shape: Sequence[int], code: str) -> Any:
        dtype = getattr(self.library, _TYPE_NAMES[code])
        return self.library.empty(tuple(shape), dtype=dtype, device=f"cuda:{self.gpu}")


class CupyMemory(CudaMemory):
    def selected(self) -> Any:
        return self.library.cuda.Device(self.gpu)

    def stream(self) -> int:
        with self.selected():
            return int(self.library.cuda.get_current_stream().ptr)

    def is_usable(self, array: Any, code: str) -> bool:
        return bool(array.flags.c_contiguous and array.dtype.char == code)

    def empty(self, shape: Sequence[int], code: str) -> Any:
        with self.selected():
            return self.library.empty(tuple(shape), code)


HOST = Memory()


def locate(values: Any) -> tuple[Any, Memory]:
    """The values as an array, and where it lies."""
    if type(values) is np.ndarray:
        return values, HOST
    where = getattr(values, "__dlpack_device__", None)
    device_type, gpu = where() if where else (None, 0)
    if device_type not in _CUDA_DEVICE_TYPES:
        return np.asarray(values), HOST
    if (torch := sys.modules.get("torch")) and isinstance(values, torch.Tensor):
        return values, TorchMemory(torch, gpu)
    if (cupy := sys.modules.get("cupy")) and isinstance(values, cupy.ndarray):
        return values, CupyMemory(cupy, gpu)
    raise TypeError(
        f"argand takes CUDA arrays of PyTorch and CuPy, not {type(values).__name__}; "
        "cupy.from_dlpack converts one without a copy"
    )


def copy_of(array: Any, memory: Memory, shape: Sequence[int], code: str) -> Any:
    """A new array of that shape and type: the old one, cropped or padded with zeros."""
    copy = memory.empty(shape, code)
    if copy.shape == array.shape:
        copy[...] = array
        return copy
    shared = tuple(slice(min(old, new)) for old, new in zip(array.shape, shape, strict=True))
    for axis, part in enumerate(shared):
        copy[(*shared[:axis], slice(part.stop, None))] = 0
    copy[shared] = array[shared]
    return copy
