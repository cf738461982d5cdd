"""The transforms of `scipy.fft`, with its names, arguments and errors.

Each also takes `device`, a name from `argand.devices()`. The default, "auto", is whichever should finish
first: for a PyTorch or CuPy array its own GPU, where the result stays. Long double is passed to SciPy.

The module is also a back end for SciPy: `with scipy.fft.set_backend(argand.fft): ...`
"""

from __future__ import annotations

import operator
import warnings

from numpy.fft import fftfreq, fftshift, ifftshift, rfftfreq

from .. import _native
from .._devices import get_workers, set_workers
from . import _scipy
from ._cache import cache_clear, cache_info
from ._convolution import Convolution
from ._functions import (
    dct,
    dctn,
    dst,
    dstn,
    fft,
    fft2,
    fftn,
    hfft,
    hfft2,
    hfftn,
    idct,
    idctn,
    idst,
    idstn,
    ifft,
    ifft2,
    ifftn,
    ihfft,
    ihfft2,
    ihfftn,
    irfft,
    irfft2,
    irfftn,
    rfft,
    rfft2,
    rfftn,
)
from ._fused import After, Before, FusedPlan
from ._hankel import fht, fhtoffset, ifht
from ._plan import Plan

__all__ = [
    "After",
    "Before",
    "Convolution",
    "FusedPlan",
    "Plan",
    "cache_clear",
    "cache_info",
    "dct",
    "dctn",
    "dst",
    "dstn",
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "fht",
    "fhtoffset",
    "get_workers",
    "hfft",
    "hfft2",
    "hfftn",
    "idct",
    "idctn",
    "idst",
    "idstn",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ifht",
    "ihfft",
    "ihfft2",
    "ihfftn",
    "irfft",
    "irfft2",
    "irfftn",
    "next_fast_len",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
    "set_workers",
]

__ua_domain__ = "numpy.scipy.fft"
__ua_function__ = _scipy.serve


def next_fast_len(target: int, real: bool = False) -> int:
    """A length of at least `target` that argand transforms quickly. It may differ from SciPy's."""
    return _native.next_fast_size(operator.index(target), "real" if real else "complex")


if _warning := _native.profile_warning():
    warnings.warn(_warning, RuntimeWarning, stacklevel=1)
