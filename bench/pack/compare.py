"""Times the CPU codecs on one thread beside memcpy, and terrain-rgb beside NumPy."""

import argparse
import ctypes
import statistics
import sys
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from turns import speedup, time_in_turns

Values = NDArray[np.float32 | np.float64]
Texels = NDArray[np.uint8]

LOWEST, HIGHEST = -500.0, 9000.0

# Each format's worst error between those heights, with a float's own rounding.
FORMATS = {
    "ieee32": 0.0005,
    "float24": 0.0625,
    "float:e5m10": 4.0,
    "linear16": 0.074,
    "linear24": 0.001,
    "terrain-rgb": 0.051,
    "terrarium": 0.002,
}


class Codecs:
    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path))
        self.library.instruction_set.restype = ctypes.c_char_p
        self.library.run_codec.restype = ctypes.c_bool
        real, flag, address = ctypes.c_double, ctypes.c_bool, ctypes.c_void_p
        self.library.run_codec.argtypes = [
            ctypes.c_char_p,
            real,
            real,
            flag,
            flag,
            address,
            address,
            ctypes.c_size_t,
        ]

    def run(self, name: str, encodes: bool, values: Values, texels: Texels) -> None:
        arrays = (values.itemsize == 8, values.ctypes.data, texels.ctypes.data, values.size)
        if not self.library.run_codec(name.encode(), LOWEST, HIGHEST, encodes, *arrays):
            sys.exit(f"{name} failed")


def numpy_encode(heights: Values, texels: Texels) -> None:
    codes = np.rint((heights + 10000) * 10).astype(np.uint32)
    texels[:, 0], texels[:, 1], texels[:, 2], texels[:, 3] = codes >> 16, codes >> 8 & 255, codes & 255, 255


def numpy_decode(texels: Texels) -> Values:
    red, green, blue = (texels[:, channel].astype(np.float32) for channel in range(3))
    return np.asarray(-10000 + (red * 65536 + green * 256 + blue) * 0.1)


def require_close(what: str, result: Values, expected: Values, allowed: float) -> None:
    error = float(np.max(np.abs(result - expected)))
    if not error <= allowed:
        sys.exit(f"{what} is off by {error}")


def compare_with_memcpy(codecs: Codecs, heights: Values, rounds: int) -> None:
    texels, back = np.empty((heights.size, 4), np.uint8), np.empty_like(heights)
    copy = np.empty_like(heights)
    memcpy = partial(ctypes.memmove, copy.ctypes.data, heights.ctypes.data, heights.nbytes)
    print(f"{'format':<13}{'memcpy GB/s':>12}{'encode':>9}{'decode':>9}   (rates as shares of memcpy's)")
    for name, allowed in FORMATS.items():
        back.fill(np.nan)
        encode, decode = (
            partial(codecs.run, name, True, heights, texels),
            partial(codecs.run, name, False, back, texels),
        )
        copying, encoding, decoding = time_in_turns([memcpy, encode, decode], rounds)
        require_close(name, back, heights, allowed)
        rate = heights.nbytes / statistics.median(copying) / 1e9
        print(f"{name:<13}{rate:>12.1f}{speedup(encoding, copying):>9.2f}{speedup(decoding, copying):>9.2f}")


def compare_with_numpy(codecs: Codecs, heights: Values, rounds: int) -> None:
    ours, theirs = np.empty((heights.size, 4), np.uint8), np.empty((heights.size, 4), np.uint8)
    back = np.empty_like(heights)
    encoding = time_in_turns(
        [partial(codecs.run, "terrain-rgb", True, heights, ours), partial(numpy_encode, heights, theirs)],
        rounds,
    )
    decoding = time_in_turns(
        [partial(codecs.run, "terrain-rgb", False, back, ours), partial(numpy_decode, ours)], rounds
    )
    require_close("NumPy's decoding", numpy_decode(ours), back, 0.004)
    require_close("NumPy's encoding", numpy_decode(theirs), heights, 0.056)
    print(
        f"terrain-rgb against NumPy {np.__version__}: "
        f"encode {speedup(*encoding):.1f}x, decode {speedup(*decoding):.1f}x"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", type=Path, required=True, help="the build of timing.cpp")
    parser.add_argument("--count", type=int, default=1 << 25, help="values in an array (default: 2^25)")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--precision", choices=["f32", "f64"], default="f32")
    options = parser.parse_args()

    codecs = Codecs(options.library)
    drawn = np.random.default_rng(1).uniform(LOWEST, HIGHEST, options.count)
    heights: Values = drawn.astype(np.float32) if options.precision == "f32" else drawn
    print(f"{options.count} {options.precision} values, {codecs.library.instruction_set().decode()}")
    compare_with_memcpy(codecs, heights, options.rounds)
    compare_with_numpy(codecs, heights, options.rounds)


if __name__ == "__main__":
    main()
