"""Tells the calls that argand does from those that go to SciPy."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, ParamSpec

import numpy as np
import scipy.signal

from ..._arrays import Array

Parameters = ParamSpec("Parameters")


class Unusual(Exception):
    """The call is for SciPy."""


def expect(condition: object) -> None:
    if not condition:
        raise Unusual


def or_scipy(ours: Callable[Parameters, Any]) -> Callable[Parameters, Any]:
    theirs = getattr(scipy.signal, ours.__name__)

    @functools.wraps(ours)
    def function(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Any:
        try:
            return ours(*arguments, **keywords)
        except Unusual:
            pass
        return theirs(*arguments, **keywords)

    function.__module__ = __package__ or ""
    return function


def numbers(values: Any) -> Array:
    """As an array of NumPy's with at least one axis and one element."""
    expect(type(values) is np.ndarray or not hasattr(values, "__dlpack__"))
    array = np.asarray(values)
    expect(array.ndim > 0 and array.size > 0 and array.dtype.kind in "biufc" and array.dtype.char not in "gG")
    return array


def count(value: Any, lowest: int = 1) -> int:
    expect(isinstance(value, int | np.integer) and value >= lowest)
    return int(value)


def axis_last(array: Array, axis: Any) -> Array:
    expect(count(axis, -array.ndim) < array.ndim)
    return array if axis in (-1, array.ndim - 1) else np.moveaxis(array, axis, -1)


def axis_back(array: Array, axis: int) -> Array:
    return array if axis in (-1, array.ndim - 1) else np.moveaxis(array, -1, axis)
