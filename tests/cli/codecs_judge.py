"""Judges a shader's codec by `argand pack` and `argand unpack`."""

import numpy as np
from PIL import Image
from scipy.ndimage import map_coordinates
from support import argand, report, saved, unpacked

SIDE = 256
TINY = np.finfo(np.float32).tiny

FLOATS = ["ieee32", "float24", "float:e2m13", "float:e5m10", "float:e8m7", "float:e2m21", "float:e8m15"]
LINEAR = ["linear16 --range=0,1", "linear24 --range=-415.3,8848.9", "linear24 --range=1000.1,1013.25"]
DEPTHS = ["three-depth", "three-depth-r166", "unity-depth"]
COLOURS = ["rgbe", "rgb9e5", "rgbm --range=0,7.5"]
FORMATS = [*FLOATS, *LINEAR, "terrain-rgb", "terrarium", *DEPTHS, *COLOURS]


def pack(values, flags):
    argand("pack", saved(values), "-o", "packed.png", "--clamp", "--format", *flags.split())
    with Image.open("packed.png") as picture:
        return np.asarray(picture.convert("RGBA"))


def unpack(texels, flags, precision):
    Image.fromarray(texels).save("tile.png")
    return unpacked("tile.png", "--precision", precision, "--format", *flags.split())


def engine_sample(flags, random):
    """Values of any texel, those halfway to the next, and others of every size in and out of range."""
    texels = random.integers(0, 256, (SIDE // 8, SIDE, 4), np.uint8)
    own = unpack(texels, flags, "f64")
    texels[..., 3 if flags in ("three-depth", "unity-depth") else 0] ^= 1
    edges = random.choice([0, 1, 0.5, 255.5, 511.5, 255.49, 65408, 65472, 3e38, np.inf, -1, 1e-30], own.shape)
    sizes = 2 ** random.uniform(-30, 20, own.shape)
    ties = (own + unpack(texels, flags, "f64")) / 2
    return np.concatenate([own, ties, edges, sizes, random.uniform(-0.1, 1.1, own.shape)])


def sample(flags, dtype):
    """The format's values, its ties and their neighbours, every exponent, and the special values."""
    random = np.random.default_rng(1)
    if flags in DEPTHS + COLOURS:
        return engine_sample(flags, random).astype(dtype)
    patterns = random.integers(0, 1 << 32, (SIDE // 8, SIDE), np.uint32)
    texels = patterns[..., None].view(np.uint8).copy()
    bits = {entry["format"]: entry["bits"] for entry in report("formats")["formats"]}
    is_short = bits[flags.split()[0]] == 16
    if is_short:
        texels[..., 2] = 0
    partners = texels.copy()
    partners[..., 0 if flags == "ieee32" else 1 if is_short else 2] ^= 1
    with np.errstate(invalid="ignore", over="ignore"):
        own = unpack(texels, flags, "f64")
        ties = ((own + unpack(partners, flags, "f64")) / 2).astype(dtype)
        edges = np.resize(
            [0, -0.0, np.inf, -np.inf, np.nan, TINY, 3.4028234e38, 0.05, 0.25, 0.35, -0.45], own.shape
        )
        near_zero = random.uniform(-2, 2, own.shape)
        beside = [np.nextafter(ties, dtype(np.inf)), np.nextafter(ties, dtype(-np.inf))]
        parts = [own, ties, *beside, patterns.view(np.float32), edges, near_zero, near_zero * 9000]
        return np.concatenate(parts, dtype=dtype)


def assert_same(result, expected, excused=False):
    """To the bit, save that one NaN is as good as another."""
    same = (result == expected) & (np.signbit(result) == np.signbit(expected)) | np.isnan(result) & np.isnan(
        expected
    )
    wrong = ~(same | excused)
    assert not wrong.any(), f"{wrong.sum()} differ: {result[wrong][:5]} for {expected[wrong][:5]}"


def is_subnormal(values):
    return (np.abs(values) < TINY) & (values != 0)


def judge(flags, decode, encode, may_flush=False):
    """`decode` gets the texels, which are also in packed.png, and gives four floats for each. `encode` gets
    four floats for each texel. A value is the first of the four, or the first three."""
    values = sample(flags, np.float32)
    texels = pack(values, flags)
    low, high = report("shader", *flags.split())["range"]
    channels = slice(3) if flags in COLOURS else 0

    decoded, expected = decode(texels)[..., channels], unpack(texels, flags, "f32")
    excused = is_subnormal(expected) & (decoded == 0) & may_flush
    if flags in LINEAR:
        excused |= np.abs(decoded - expected) <= np.spacing(np.float32(high))
    if flags in DEPTHS or flags.startswith("rgbm"):
        excused |= np.abs(decoded - expected) <= 2 * np.spacing(expected)
    assert_same(decoded, expected, excused)

    floats = np.zeros(texels.shape, np.float32)
    floats[..., channels] = values
    stored = unpack(encode(floats), flags, "f64")
    excused = is_subnormal(values) & (stored == 0) & may_flush
    with np.errstate(invalid="ignore"):
        kept = np.clip(values.astype(np.float64), low, high)
        if flags in LINEAR:
            excused |= np.abs(stored - values) <= (0.5 + 1 / 256) * (high - low) / (2 ** int(flags[6:8]) - 1)
        if flags in DEPTHS:
            excused |= np.abs(stored - kept) <= 2**-32 + 2**-23 * kept
        if flags.startswith("rgbm"):
            excused |= np.abs(stored - kept) <= (kept.max(-1, keepdims=True) + high / 255) / 509
    assert_same(stored, unpack(texels, flags, "f64"), excused)


def blended(picture, rows, columns):
    """A picture of several channels, as a bilinear sampler gives it at the centres of so many pixels."""
    centres = [
        (np.arange(n) + 0.5) / n * size - 0.5
        for n, size in zip((rows, columns), picture.shape[:2], strict=True)
    ]
    places = np.meshgrid(*centres, indexing="ij")
    planes = np.moveaxis(picture, -1, 0)
    return np.stack([map_coordinates(plane, places, order=1, mode="nearest") for plane in planes], -1)
