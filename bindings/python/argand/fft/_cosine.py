"""The cosine and sine transforms. The arguments are SciPy's; `help(argand.fft)` has the rest."""

from __future__ import annotations

from typing import Any

from ._arguments import Integers, Norm
from ._call import FORWARD, INVERSE, Call
from ._scipy import like_scipy
from ._shortcuts import compute


@like_scipy
def dct(
    x: Any,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Any:
    """The discrete cosine transform of type 1 to 4, along one axis."""
    return compute(
        x,
        (Call.along, n, axis),
        (Call.cosine, "dct", type, FORWARD, orthogonalize),
        norm,
        overwrite_x,
        workers,
        device,
    )


@like_scipy
def idct(
    x: Any,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Any:
    """The inverse of `dct` of the same type."""
    return compute(
        x,
        (Call.along, n, axis),
        (Call.cosine, "dct", type, INVERSE, orthogonalize),
        norm,
        overwrite_x,
        workers,
        device,
    )


@like_scipy
def dctn(
    x: Any,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Any:
    """The discrete cosine transform of type 1 to 4, over any axes."""
    return compute(
        x,
        (Call.over, s, axes),
        (Call.cosine, "dct", type, FORWARD, orthogonalize),
        norm,
        overwrite_x,
        workers,
        device,
    )


@like_scipy
def idctn(
    x: Any,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Any:
    """The inverse of `dctn` of the same type."""
    return compute(
        x,
        (Call.over, s, axes),
        (Call.cosine, "dct", type, INVERSE, orthogonalize),
        norm,
        overwrite_x,
        workers,
        device,
    )


@like_scipy
def dst(
    x: Any,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Any:
    """The discrete sine transform of type 1 to 4, along one axis."""
    return compute(
        x,
        (Call.along, n, axis),
        (Call.cosine, "dst", type, FORWARD, orthogonalize),
        norm,
        overwrite_x,
        workers,
        device,
    )


@like_scipy
def idst(
    x: Any,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Any:
    """The inverse of `dst` of the same type."""
    return compute(
        x,
        (Call.along, n, axis),
        (Call.cosine, "dst", type, INVERSE, orthogonalize),
        norm,
        overwrite_x,
        workers,
        device,
    )


@like_scipy
def dstn(
    x: Any,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Any:
    """The discrete sine transform of type 1 to 4, over any axes."""
    return compute(
        x,
        (Call.over, s, axes),
        (Call.cosine, "dst", type, FORWARD, orthogonalize),
        norm,
        overwrite_x,
        workers,
        device,
    )


@like_scipy
def idstn(
    x: Any,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Any:
    """The inverse of `dstn` of the same type."""
    return compute(
        x,
        (Call.over, s, axes),
        (Call.cosine, "dst", type, INVERSE, orthogonalize),
        norm,
        overwrite_x,
        workers,
        device,
    )
