"""argand.fractal, judged by the iteration itself."""

import dataclasses
from decimal import Decimal

import numpy as np
from argand import fractal

view = {"center": "-0.25+0.125i", "radius": Decimal("1.5"), "size": (12, 8), "iterations": 20}
view |= {"escape_radius": 10, "supersample": 1}
rows, columns = np.mgrid[:8, :12]
points = -0.25 + 0.125j + 1.5 * ((2 * columns - 11) + 1j * (7 - 2 * rows)) / 8


def counts(z, step):
    result = np.full(points.shape, -1)
    for n in range(1, 21):
        z = step(np.where(result < 0, z, 0))
        result[(result < 0) & (abs(z) > 10)] = n
    return result


def rendered(scene):
    return fractal.render(scene=scene, content="counts", precision="f64", workers=1, device="cpu").counts


assert (rendered(fractal.julia(**view)) == counts(points, lambda z: z * z - 0.8 + 0.156j)).all()
assert (
    rendered(fractal.julia(constant=0.5j, power=3, **view)) == counts(points, lambda z: z**3 + 0.5j)
).all()
assert (rendered(fractal.mandelbrot(**view)) == counts(0, lambda z: z * z + points)).all()
ship = fractal.Scene(constant=None, family="burning-ship", flip=False, **view)
assert (rendered(ship) == counts(0, lambda z: (abs(z.real) + 1j * abs(z.imag)) ** 2 + points)).all()
assert (rendered(dataclasses.replace(ship, flip=True)) != rendered(ship)).any()
assert fractal.Scene().size == (960, 540) and fractal.Scene().supersample == 3

shares = []
deep = fractal.mandelbrot(center="i", radius="1e-400", size=(4, 2))
field = fractal.render(deep, content="distance", precision="auto", progress=shares.append)
assert isinstance(field, fractal.Field) and field.scene.iterations > 1000 and 0 <= shares[-1] <= 1
assert field.smooth.dtype == field.distance.dtype == field.direction.dtype == np.float32
assert field.counts.dtype == np.int32 and field.counts.shape == (6, 12) and (field.distance > 0).all()

assert {"dusk", "ember", "glacier", "ink", "orchid", "silver", "classic"} <= set(fractal.palettes())
for shading in ("flat", "distance", "slope"):
    picture = field.colorize("ember", shading=shading, levels=(0, 2000), density=2, offset=0.5, workers=1)
    assert isinstance(picture, fractal.Picture) and picture.png().startswith(b"\x89PNG")
    assert picture.rgb16.dtype == np.uint16 and picture.rgb16.shape == (2, 4, 3)
    assert np.asarray(picture).dtype == np.uint8 and (np.asarray(picture) == picture.rgb8).all()
plain = fractal.render(fractal.mandelbrot(**view)).colorize(palette=[0xFF0000], inside=0x0000FF).rgb8
assert plain[0, 0].tolist() == [255, 0, 0] and plain[4, 6].tolist() == [0, 0, 255]
np.testing.assert_raises(ValueError, fractal.render, fractal.mandelbrot(center="north"))
