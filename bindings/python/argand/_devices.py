"""The devices, and the threads that a call may use."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache

from . import _native


@dataclass(frozen=True)
class DeviceInfo:
    """One device. Its `name` is what `device=` arguments take."""

    name: str
    available: bool
    software: bool
    """True for a GPU driver that runs on the CPU, such as llvmpipe."""
    description: str
    reason: str
    """Why the device is missing; empty if it is available."""


def devices() -> list[DeviceInfo]:
    """Every device that argand knows, present or not. It starts each driver to find out."""
    return [DeviceInfo(*fields) for fields in _native.devices()]


@lru_cache(maxsize=64)
def _open(name: str, threads: int) -> _native.Device:
    return _native.Device(name, threads)


def open_device(name: str, threads: int) -> _native.Device:
    """Where the size of the work is not given, `auto` is the CPU."""
    return _open("cpu", threads) if name in ("auto", "cpu") else _open(name, 0)


def fastest_device(operations: float, copied_bytes: float, is_double: bool, threads: int) -> _native.Device:
    """The device that should finish first, with its start and its copies included."""
    return open_device(_native.fastest_device(operations, copied_bytes, is_double, threads), threads)


_default_workers = ContextVar("workers", default=1)


def thread_count(workers: int | None) -> int:
    """Reads a `workers` argument as SciPy does: -1 is all processors, -2 all but one, and so on."""
    if workers is None:
        return _default_workers.get()
    workers = operator.index(workers)
    if workers > 0:
        return workers
    if workers == 0:
        raise ValueError("workers must not be zero")
    processors = os.cpu_count() or 1
    if workers < -processors:
        raise ValueError(f"workers value out of range: {workers} is below -{processors}")
    return workers + 1 + processors


def get_workers() -> int:
    """The threads that a call without `workers` uses: 1, unless `set_workers` says otherwise."""
    return _default_workers.get()


@contextmanager
def set_workers(workers: int) -> Iterator[None]:
    """Within the `with` block, calls without `workers` use this many threads; -1 means all processors."""
    token = _default_workers.set(thread_count(operator.index(workers)))
    try:
        yield
    finally:
        _default_workers.reset(token)
