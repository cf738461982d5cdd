"""The transforms that the benchmark times."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass, replace
from functools import partial


@dataclass(frozen=True)
class Case:
    """A transform of a row-major array over all axes, or over all but the first if `batched`."""

    shape: tuple[int, ...]
    kind: str = "complex"
    batched: bool = False
    inverse: bool = False
    in_place: bool = False

    @property
    def lengths(self) -> tuple[int, ...]:
        """The lengths of the transformed axes."""
        return self.shape[1:] if self.batched else self.shape

    @property
    def spectrum_shape(self) -> tuple[int, ...]:
        return (*self.shape[:-1], self.shape[-1] // 2 + 1) if self.kind == "real" else self.shape

    @property
    def operations(self) -> float:
        """The customary 5 N log2 N, and half of that for real data."""
        per_point = (5 if self.kind == "complex" else 2.5) * math.log2(math.prod(self.lengths))
        return per_point * math.prod(self.shape)

    def __str__(self) -> str:
        size = "x".join(map(str, self.shape))
        if len(self.shape) == 1 and self.shape[0].bit_count() == 1:
            size = f"2^{self.shape[0].bit_length() - 1}"
        words = [
            "" if self.kind == "complex" else self.kind,
            "batch" if self.batched else "",
            size,
            "inverse" if self.inverse else "",
            "in-place" if self.in_place else "",
        ]
        return " ".join(filter(None, words))

    @staticmethod
    def parse(text: str) -> Case:
        """Reads what `str` writes."""
        words = set(text.split())
        sizes = words - {"real", "dct2", "batch", "inverse", "in-place"}
        if len(sizes) != 1:
            raise ValueError(text)
        size = sizes.pop()
        shape = (2 ** int(size[2:]),) if size.startswith("2^") else tuple(map(int, size.split("x")))
        kind = "real" if "real" in words else "dct2" if "dct2" in words else "complex"
        return Case(shape, kind, "batch" in words, "inverse" in words, "in-place" in words)


STANDARD = [Case((2**power,)) for power in range(4, 25)] + [
    Case.parse(text)
    for text in (
        *("1000", "1920", "44100", "48000", "1009", "65537"),
        *("512x512", "1024x1024", "1080x1920", "4096x4096", "128x128x128"),
        *("32x32x32", "48x40x24"),
        *("real 2^7", "real 2^8", "real 2^10", "real 2^12", "real 2^20", "real 1080x1920"),
        *("batch 65536x16", "batch 1024x1024", "batch 500x16x16", "batch 200x24x20"),
        *("real batch 2000x100", "real batch 1000x400", "real batch 200x2000"),
        *("dct2 2^10", "dct2 512x512"),
        *("2^10 inverse", "1024x1024 inverse", "real 2^12 inverse"),
        *("2^10 in-place", "2^20 in-place"),
    )
]


def _is_smooth(length: int) -> bool:
    for prime in (2, 3, 5, 7, 11, 13):
        while length % prime == 0:
            length //= prime
    return length == 1


def sweep(count: int, seed: int) -> list[Case]:
    """Random cases with log-uniform lengths. Two in three have no prime factor above 13."""
    generator = random.Random(seed)

    def draw(smooth: bool, longest: int, shortest: int = 3) -> int:
        length = round(2 ** generator.uniform(math.log2(shortest), math.log2(longest)))
        while smooth and not _is_smooth(length):
            length += 1
        return length

    cases = []
    for number in range(count):
        length = partial(draw, number % 3 != 0)
        kind = generator.choice(["complex"] * 5 + ["real"] * 2 + ["dct2"])
        classes = [
            *(Case((length(2**17),), kind) for _ in range(4)),
            Case((length(512), length(512)), kind),
            Case((length(512), length(512)), kind, batched=True),
            Case((length(4096, 128),), "real"),
            Case((length(1000, 50), length(2000, 100)), "real", batched=True),
            Case((length(1000, 50), length(32, 4), length(32, 4)), kind, batched=True),
            Case((length(48, 8), length(48, 8), length(48, 8)), kind),
        ]
        cases.append(replace(generator.choice(classes), inverse=generator.random() < 0.25))
    return sorted(cases, key=lambda case: math.prod(case.shape))
