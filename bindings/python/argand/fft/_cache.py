"""The plans that were used last."""

from __future__ import annotations

import math
import os
import threading
from collections import OrderedDict
from typing import NamedTuple

from .. import _native
from .._arrays import ITEM_BYTES

MOST_PLANS = 64
MOST_SHORTCUTS = 256
MOST_BYTES = 512 << 20
"""The newest plan stays, however large."""

Key = tuple[_native.Device, tuple[int, ...], tuple[int, ...], str, str, str]
"""The device, the signal's shape, the axes, the kind, the norm, and the signal's type."""


class CacheInfo(NamedTuple):
    plans: int
    bytes: int
    """Of each plan's tables and scratch memory, or of the array that it transforms if that is more."""


_plans: OrderedDict[Key, _native.Plan] = OrderedDict()
_lock = threading.RLock()

shortcuts: dict[object, tuple[_native.Plan, tuple[int, ...] | None, str, bool]] = {}
"""For whole calls: the plan, the result's shape (None in place) and type, and the direction."""


def _renew_lock() -> None:
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):  # Windows has no fork.
    os.register_at_fork(after_in_child=_renew_lock)


def plan_for(key: Key) -> _native.Plan:
    with _lock:
        plan = _plans.get(key)
        if plan is not None:
            _plans.move_to_end(key)
            return plan
    plan = _native.Plan(*key)
    with _lock:
        _plans[key] = plan
        while len(_plans) > MOST_PLANS or (len(_plans) > 1 and cache_info().bytes > MOST_BYTES):
            _plans.popitem(last=False)
            shortcuts.clear()
    return plan


def cache_info() -> CacheInfo:
    """What the plan cache holds: at most 64 plans, of at most 512 MiB or else one plan."""
    with _lock:
        sizes = [
            max(plan.held_bytes(), math.prod(key[1]) * ITEM_BYTES[key[5]]) for key, plan in _plans.items()
        ]
        return CacheInfo(len(sizes), sum(sizes))


def cache_clear() -> None:
    """Frees the cached plans."""
    with _lock:
        _plans.clear()
        shortcuts.clear()
