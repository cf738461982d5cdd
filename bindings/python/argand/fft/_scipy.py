"""The two ways between argand and SciPy: its calls come to us, and long double goes to it."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, ParamSpec

from .._arrays import LongDoubleError
from .._devices import get_workers, set_workers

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
    try:
        if (workers := scipy.fft.get_workers()) <= get_workers():
            return transform(*arguments, **keywords)
        with set_workers(workers):
            return transform(*arguments, **keywords)
    except LongDoubleError:
        return NotImplemented
