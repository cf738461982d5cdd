"""Julia and Mandelbrot sets, to any depth. Fields and pictures show themselves in a notebook."""

from __future__ import annotations

import dataclasses
import tempfile
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native, io
from ._devices import fastest_device, open_device, thread_count

__all__ = ["Field", "Picture", "Scene", "julia", "mandelbrot", "palettes", "render"]

Number = str | complex | Decimal
"""Text, such as "-0.8+0.156i" or "3e-400", keeps every digit."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Scene:
    """A picture to compute. What is None is chosen to suit the view."""

    constant: Number | None = None
    """The c of a Julia set. None means the Mandelbrot set."""
    family: str = "standard"
    """Such as "standard" or "burning-ship": the command's `--formula`."""
    power: int = 2
    center: Number | None = None
    radius: Number | None = None
    """Half the picture's height."""
    size: tuple[int, int] = (960, 540)
    """The width and the height, in pixels."""
    iterations: int | None = None
    escape_radius: float = 256
    supersample: int = 3
    """Each pixel has this many samples each way. Use 1 for one count to a pixel."""
    flip: bool = False
    """Makes the imaginary axis point down."""


def julia(constant: Number = "-0.8+0.156i", **settings: Any) -> Scene:
    """The Julia set of z² + `constant`, with any other settings of `Scene`."""
    return Scene(constant=constant, **settings)


def mandelbrot(**settings: Any) -> Scene:
    """The Mandelbrot set, with any other settings of `Scene`."""
    return Scene(**settings)


def palettes() -> list[str]:
    """The names of the palettes; the first is the default."""
    return _native.Palette.names()


class Picture:
    """Pixels in sRGB, with the shape (rows, columns, 3). `numpy.asarray` gives `rgb8`."""

    def __init__(self, rgb16: NDArray[np.uint16]) -> None:
        self.rgb16 = rgb16

    @cached_property
    def rgb8(self) -> NDArray[np.uint8]:
        return ((self.rgb16 + np.float32(128.5)) / np.float32(257)).astype(np.uint8)

    def png(self) -> bytes:
        """The bytes of an 8-bit PNG file."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "picture.png")
            io.write(path, self.rgb8)
            return path.read_bytes()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.rgb8, dtype) if copy else np.asarray(self.rgb8, dtype)

    def _repr_png_(self) -> bytes:
        return self.png()


class Field:
    """What `render` found for each sample of a scene, as read-only arrays of shape (rows, columns)."""

    def __init__(self, field: _native.Field, scene: Scene) -> None:
        self._field = field
        center, radius, iterations = field.choices()
        self.scene = dataclasses.replace(scene, center=center, radius=radius, iterations=iterations)
        """With its centre, radius and iterations filled in."""

    @property
    def counts(self) -> NDArray[np.int32]:
        """The first n with |z_n| above the escape radius, or -1 if there is none within the iterations."""
        return self._shaped(self._field.counts(), "counts")

    @property
    def smooth(self) -> NDArray[np.float32]:
        """The counts without their steps; NaN inside the set."""
        return self._shaped(self._field.smooth(), "smooth")

    @property
    def distance(self) -> NDArray[np.float32]:
        """The estimated distance to the set, in samples."""
        return self._shaped(self._field.distance(), "distance")

    @property
    def direction(self) -> NDArray[np.float32]:
        """The way that leads from the set, in radians anticlockwise from the right."""
        return self._shaped(self._field.direction(), "distance")

    def colorize(
        self,
        palette: str | Sequence[int] | None = None,
        *,
        inside: int | None = None,
        shading: Literal["flat", "distance", "slope"] = "flat",
        levels: tuple[float, float] | None = None,
        density: float = 1,
        offset: float = 0,
        workers: int = -1,
    ) -> Picture:
        """Colours the samples, and averages those of each pixel in linear light.

        `palette` is a name, or a loop of 0xRRGGBB colours; with those, `inside` is the colour of the set. It
        starts at the smooth value `levels[0]` and passes its middle near `levels[1]`; `density` and `offset`
        stretch and turn it. Shadings other than "flat" need `content="distance"`.
        """
        if palette is None or isinstance(palette, str):
            if inside is not None:
                raise ValueError("inside goes with a list of colours; a named palette has its own")
            colors = _native.Palette(palettes()[0] if palette is None else palette)
        else:
            colors = _native.Palette([int(color) for color in palette], inside or 0)
        picture = _native.colorize(
            self._field, colors, shading, levels, density, offset, thread_count(workers)
        )
        width, height = self.scene.size
        return Picture(picture.rgb16().reshape(height, width, 3))

    def __reduce__(self) -> tuple[Any, ...]:
        own = self._field
        return _unpickled_field, (
            self.scene,
            own.levels(),
            own.counts(),
            own.smooth(),
            own.distance(),
            own.direction(),
        )

    def _repr_png_(self) -> bytes | None:
        return self.colorize().png() if self._field.smooth().size else None

    def _shaped(self, values: NDArray[Any], content: str) -> NDArray[Any]:
        if values.size == 0:
            raise ValueError(f"the field does not hold that; render it with content={content!r}")
        return values.reshape(self._field.shape())


def _text(number: Number | None) -> str | None:
    return None if number is None else str(number)


def _native_scene(scene: Scene) -> _native.Scene:
    width, height = scene.size
    return _native.Scene(
        _text(scene.constant),
        scene.family,
        scene.power,
        _text(scene.center),
        _text(scene.radius),
        width,
        height,
        scene.iterations,
        scene.escape_radius,
        scene.supersample,
        scene.flip,
    )


def _unpickled_field(scene: Scene, levels: tuple[float, float], *arrays: NDArray[Any]) -> Field:
    return Field(_native.Field(_native_scene(scene), levels, *arrays), scene)


def _device_for(scene: _native.Scene, name: str, threads: int) -> _native.Device:
    return fastest_device(*scene.workload(), threads) if name == "auto" else open_device(name, threads)


def render(
    scene: Scene,
    *,
    content: Literal["counts", "smooth", "distance"] = "smooth",
    precision: Literal["auto", "f32", "f64"] = "auto",
    progress: Callable[[float], object] | None = None,
    workers: int = -1,
    device: str = "auto",
) -> Field:
    """Iterates every sample, in a precision that follows the view. Ctrl-C stops it.

    Each `content` includes those before it. `progress` is called with the share that is done, from 0 to 1,
    and an exception from it ends the work.
    """
    native = _native_scene(scene)
    field = _native.render(
        _device_for(native, device, thread_count(workers)), native, content, precision, progress
    )
    return Field(field, scene)
