"""As much of CuPy and PyTorch as argand and on_gpu.py use, over the stand-in for NVIDIA's driver.

That driver runs a stream's work only when somebody waits for it, and these arrays wait for the current
one alone. So work on another stream would give wrong results.
"""

import contextlib
import ctypes
import math
import sys
from ctypes import byref, c_size_t, c_void_p
from types import SimpleNamespace

import numpy as np

driver = ctypes.CDLL("libcuda.so.1")
streams = [0]
exports = []


def call(name, *arguments):
    assert getattr(driver, name)(*arguments) == 0, name


context = c_void_p()
call("cuInit", 0)
call("cuDevicePrimaryCtxRetain", byref(context), 0)
call("cuCtxPushCurrent_v2", context)


class Stream:
    def __init__(self, non_blocking=True):
        self.handle = c_void_p()
        call("cuStreamCreate", byref(self.handle), 1)

    def __enter__(self):
        streams.append(self.handle.value)

    def __exit__(self, *_):
        streams.pop()


class Array:
    """`view` is a NumPy array at the device address, which is sliced but never read."""

    def __init__(self, view, address, size):
        self.view, self.address, self.size_in_bytes = view, address, size
        self.shape, self.dtype, self.flags = view.shape, view.dtype, view.flags

    @classmethod
    def empty(cls, shape, dtype, device=None):
        address, size = c_void_p(), math.prod(shape) * np.dtype(dtype).itemsize
        mode = ctypes.c_int(2)  # Both libraries can allocate during a capture.
        call("cuThreadExchangeStreamCaptureMode", byref(mode))
        call("cuMemAlloc_v2", byref(address), c_size_t(size))
        call("cuThreadExchangeStreamCaptureMode", byref(mode))
        return cls(
            np.ndarray(shape, dtype, (ctypes.c_char * size).from_address(address.value)), address, size
        )

    @classmethod
    def upload(cls, values, device=None):
        array = cls.empty(values.shape, values.dtype)
        array[...] = values
        return array

    def _copy(self, name, *places):
        call(name, *places, c_size_t(self.size_in_bytes), c_void_p(streams[-1]))
        call("cuStreamSynchronize", c_void_p(streams[-1]))

    def get(self):
        block = np.empty(self.size_in_bytes, np.uint8)
        self._copy("cuMemcpyDtoHAsync_v2", c_void_p(block.ctypes.data), self.address)
        offset = self.view.ctypes.data - self.address.value if self.view.size else 0
        return np.ndarray(self.shape, self.dtype, block, offset, self.view.strides)

    def __setitem__(self, key, values):
        mirror = self.get()
        mirror[key] = values.get() if isinstance(values, Array) else values
        self._copy("cuMemcpyHtoDAsync_v2", self.address, c_void_p(mirror.base.ctypes.data))

    def __imul__(self, factor):
        self[...] = self.get() * factor
        return self

    def _like(self, view):
        return type(self)(view, self.address, self.size_in_bytes)

    def __getitem__(self, key):
        return self._like(self.view[key])

    T = property(lambda self: self._like(self.view.T))
    imag = property(lambda self: self._like(self.view.imag))

    def __dlpack_device__(self):
        return 2, 0

    def __dlpack__(self, *, stream):
        assert stream == (streams[-1] or 1)
        exports.append(self)
        capsule = self.view.__dlpack__()
        pointer_of = ctypes.pythonapi.PyCapsule_GetPointer
        pointer_of.restype = c_void_p
        tensor = pointer_of(ctypes.py_object(capsule), b"dltensor")
        ctypes.c_int.from_address(
            tensor + ctypes.sizeof(c_void_p)
        ).value = 2  # The device type follows the data.
        return capsule


class CupyArray(Array):
    pass


class Tensor(Array):
    def is_contiguous(self):
        return self.flags.c_contiguous

    def is_conj(self):
        return False

    is_neg = is_conj

    def cpu(self):
        return SimpleNamespace(numpy=self.get)


sys.modules["cupy"] = SimpleNamespace(
    ndarray=CupyArray,
    empty=CupyArray.empty,
    asarray=CupyArray.upload,
    cuda=SimpleNamespace(
        Stream=Stream,
        Device=contextlib.nullcontext,
        get_current_stream=lambda: SimpleNamespace(ptr=streams[-1]),
    ),
)
sys.modules["torch"] = SimpleNamespace(
    Tensor=Tensor,
    empty=Tensor.empty,
    as_tensor=Tensor.upload,
    cuda=SimpleNamespace(
        Stream=Stream,
        stream=lambda stream: stream,
        device=contextlib.nullcontext,
        current_stream=lambda gpu: SimpleNamespace(cuda_stream=streams[-1]),
    ),
    **{
        name: np.dtype(name) for name in ("int16", "float16", "float32", "float64", "complex64", "complex128")
    },
)
