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

AnyPlan = _native.Plan | _native.FusedPlan | _native.Convolution


def type_name(dtype: Any) -> str:
    """Of a type of NumPy or PyTorch, as "float32"."""
    name = str(dtype).removeprefix("torch.")
    return name if name == "bfloat16" or name != str(dtype) else str(np.dtype(dtype).name)


class Memory:
    """Host memory, in NumPy's arrays. Types are NumPy's characters, or the names of narrow ones."""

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

    def contiguous(self, array: Any) -> Any:
        """The array itself if it is row-major, aligned and in the machine's byte order."""
        is_plain = array.flags.c_contiguous and array.flags.aligned and array.dtype.isnative
        return array if is_plain else np.array(array, array.dtype.newbyteorder("="), order="C")

    def output(self, out: Any, code: str | None = None) -> Any:
        """The caller's array for a result, once it is known to lie here and to be writable, as that type."""
        target, memory = locate(out)
        if type(memory) is not type(self) or (self is HOST and not isinstance(out, np.ndarray)):
            raise TypeError("out must be an array of the same library and device as the input")
        if code and not self.is_usable(target, code):
            raise TypeError(f"out must be {np.dtype(code)}, aligned, and contiguous if it is on a GPU")
        if self is HOST and not target.flags.writeable:
            raise ValueError("out is read-only")
        return target

    def run(self, plan: AnyPlan, arrays: Sequence[Any], *options: bool, method: str = "run") -> None:
        getattr(plan, method)(*arrays, *options)


_captured: set[AnyPlan] = set()
"""A graph may be replayed at any time, and nothing tells of its end, so its plans are kept for good."""


class CudaMemory(Memory, ABC):
    """One GPU's memory, in another library's arrays.

    That library allocates the results and the scratch, and the work goes on its current stream. So its
    allocator never hands out memory that a transform still uses, and nothing has to wait.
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

    def contiguous(self, array: Any) -> Any:
        name = type_name(array.dtype)
        return array if self.is_usable(array, name) else copy_of(array, self, tuple(array.shape), name)

    def exported(self, arrays: Sequence[Any]) -> tuple[int, list[Any]]:
        """The current stream, and the arrays as DLPack's capsules for it."""
        # DLPack and the driver both call the default stream 1, and it keeps order with each thread's own, 2.
        stream = self.stream() if self.stream() > 2 else 1
        with self.selected():
            return stream, [None if array is None else array.__dlpack__(stream=stream) for array in arrays]

    def run(self, plan: AnyPlan, arrays: Sequence[Any], *options: bool, method: str = "run") -> None:
        words = plan.scratch_bytes() // 4
        scratch = self.empty((words,), "f") if words else None
        stream, capsules = self.exported((scratch, *arrays))
        if getattr(plan, f"{method}_on_stream")(stream, *capsules, *options):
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
        return bool(is_plain and array.dtype == getattr(self.library, _TYPE_NAMES.get(code, code)))

    def empty(self, shape: Sequence[int], code: str) -> Any:
        dtype = getattr(self.library, _TYPE_NAMES.get(code, code))
        return self.library.empty(tuple(shape), dtype=dtype, device=f"cuda:{self.gpu}")


class CupyMemory(CudaMemory):
    def selected(self) -> Any:
        return self.library.cuda.Device(self.gpu)

    def stream(self) -> int:
        with self.selected():
            return int(self.library.cuda.get_current_stream().ptr)

    def is_usable(self, array: Any, code: str) -> bool:
        return bool(array.flags.c_contiguous and code in (array.dtype.char, array.dtype.name))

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


def fitted(array: Any, memory: Memory, role: str, shape: tuple[int, ...], code: str) -> Any:
    """The array as a plan of that shape and type takes it. It is converted only where that loses nothing."""
    if tuple(array.shape) != shape:
        raise ValueError(f"{role} has the shape {tuple(array.shape)}, but the plan needs {shape}")
    if memory.is_usable(array, code):
        return array
    is_integer = memory is HOST and array.dtype.kind in "biu"
    if not is_integer and not np.can_cast(memory.working_type(array), code):
        raise TypeError(f"{array.dtype} does not fit the plan's {np.dtype(code)}; convert it first")
    return copy_of(array, memory, shape, code)
