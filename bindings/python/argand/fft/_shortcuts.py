"""Working out a call takes Python longer than a short transform takes. So a call that came to one plan, from
the caller's array to the result, is remembered by its arguments."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._arrays import empty
from .._devices import get_workers
from ._cache import MOST_SHORTCUTS, shortcuts
from ._call import Call

_LARGEST_SIZE = 1 << 16  # Beyond, it saves nothing that shows, and the plan cache should see each use.


def compute(x: Any, extent: tuple[Any, ...], transform: tuple[Any, ...], *settings: Any) -> Any:
    """`extent` and `transform` are each a method of `Call` and its arguments; `settings` construct it."""
    key = None
    if type(x) is np.ndarray and x.size <= _LARGEST_SIZE and (flags := x.flags).aligned:
        key = (x.shape, x.strides, x.dtype, flags.writeable, get_workers(), extent, transform, settings)
        try:
            shortcut = shortcuts.get(key)
        except TypeError:  # An argument is a list.
            key = shortcut = None
        if shortcut is not None:
            plan, shape, code, inverse = shortcut
            result = x if shape is None else empty(shape, code)
            plan.run(x, result, inverse)
            return result

    call = Call(x, *settings)
    extent[0](call, *extent[1:])
    result = transform[0](call, *transform[1:])
    if key is not None and call.last_step is not None:
        plan, source, target, inverse = call.last_step
        if source is x and target is result:
            if len(shortcuts) >= MOST_SHORTCUTS:
                shortcuts.clear()
            shortcuts[key] = (plan, None if result is x else result.shape, result.dtype.char, inverse)
    return result
