"""The two ways between argand and SciPy: its calls come to us, and long double goes to it."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from typing import Any, ParamSpec

import numpy as np

from .._arrays import LongDoubleError
from .._devices import get_workers, set_workers
from ._memory import HOST, locate

Parameters = ParamSpec("Parameters")

_transforms: dict[str, Callable[..., Any]] = {}


def like_scipy(transform: Callable[Parameters, Any]) -> Callable[Parameters, Any]:
    """Marks a function that stands in for the one of its name in `scipy.fft`."""
    _transforms[transform.__name__] = transform

    @functools.wraps(transform)
    def with_long_double(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Any:
        try:
            return transform(*arguments, **keywords)
        except LongDoubleError as refusal:
            if keywords.pop("device", "auto") not in ("auto", "cpu"):
                raise
            try:
                import scipy.fft
            except ImportError:
                raise refusal from None
        with scipy.fft.set_backend("scipy", only=True):
            return getattr(scipy.fft, transform.__name__)(*arguments, **keywords)

    return with_long_double


def serve(method: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    """Does a call of `scipy.fft`, or returns NotImplemented, which passes it to the next back end."""
    import scipy.fft

    transform = _transforms.get(method.__name__)
    if transform is None or keywords.get("plan") is not None:
        return NotImplemented
    x = arguments[0] if arguments else keywords.get("x")
    keeps_type = type(x) is not np.ndarray and hasattr(x, "__dlpack__") and os.environ.get("SCIPY_ARRAY_API")
    if keeps_type and not _is_ours(x):
        with scipy.fft.set_backend("scipy", only=True):
            return method(*arguments, **keywords)
    try:
        if (workers := scipy.fft.get_workers()) <= get_workers():
            result = transform(*arguments, **keywords)
        else:
            with set_workers(workers):
                result = transform(*arguments, **keywords)
    except LongDoubleError:
        return NotImplemented
    return _like(x, result) if keeps_type and isinstance(result, np.ndarray) else result


def _is_ours(x: Any) -> bool:
    """Whether argand can read another library's array, and give the result in its kind. A traced one has no
    numbers yet."""
    try:
        return locate(x)[1] is not HOST or hasattr(x, "__array_namespace__")
    except (TypeError, RuntimeError, AttributeError):
        return False


def _like(x: Any, result: Any) -> Any:
    return x.__array_namespace__().asarray(result)
