"""What the name of a transform says. Every module that offers transforms makes its functions from this."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

_SUMMARIES = {
    "fft": "The discrete Fourier transform {axes}, with the kernel e^(-2πijk/n).",
    "rfft": "The transform of real numbers {axes}, keeping n // 2 + 1 bins{of_last}.",
    "irfft": "The inverse of `{forward}`. `{size}` is the size of the result; without it, {last} is even.",
    "hfft": "The real spectrum {axes} of a Hermitian signal, given its first half.",
    "dct": "The discrete cosine transform of type 1 to 4, {axes}.",
    "dst": "The discrete sine transform of type 1 to 4, {axes}.",
}
_AXES = {"": "along one axis", "2": "over two axes", "n": "over any axes"}


@dataclass(frozen=True)
class Transform:
    """As "irfft2" is the inverse, of the family "rfft", with the ending "2"."""

    name: str
    inverse: bool
    family: str
    ending: str

    @staticmethod
    def named(name: str) -> Transform:
        parts = re.fullmatch(r"(i?)([rh]?fft|dct|dst)([2n]?)", name)
        assert parts is not None
        return Transform(name, parts[1] == "i", parts[2], parts[3])

    @property
    def default_axes(self) -> tuple[int, int] | None:
        return (-2, -1) if self.ending == "2" else None

    @property
    def reads_half(self) -> bool:
        """Whether its input is half of a Hermitian array, and its result is real."""
        return self.family == ("rfft" if self.inverse else "hfft")

    def label(self, function: Function, module: str) -> Function:
        """Gives the function this transform's name and docstring, as `help` and `pickle` need them."""
        summary = _SUMMARIES.get(self.name.removesuffix(self.ending), "The inverse of `{forward}`.")
        function.__doc__ = summary.format(
            axes=_AXES[self.ending],
            forward=self.family + self.ending,
            of_last=" of the last" if self.ending else "",
            size="s" if self.ending else "n",
            last="its last length" if self.ending else "that",
        )
        function.__name__ = function.__qualname__ = self.name
        function.__module__ = module
        return function
