"""Times convolve and spectrogram beside SciPy, and shows how their time and memory grow.

Both sides compute in f32 on the same number of threads, and plan and allocate their result in each call.
"""

import argparse
import ctypes
import statistics
import subprocess
import sys
import tempfile
import wave
from functools import partial
from pathlib import Path

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy import fft, signal
from turns import speedup, time_in_turns

Floats = NDArray[np.float32]

RATE = 44100


def noise(*shape: int) -> Floats:
    return np.random.default_rng(1).random(shape, np.float32)


class Argand:
    def __init__(self, path: Path, threads: int) -> None:
        self.library = ctypes.CDLL(str(path))
        self.threads = threads

    def call(self, name: str, arrays: list[Floats], *sizes: int) -> Floats:
        function = self.library[name]
        function.restype = ctypes.c_bool
        addresses = [ctypes.c_void_p(array.ctypes.data) for array in arrays]
        if not function(*addresses, *map(ctypes.c_int64, (*sizes, self.threads))):
            sys.exit(f"{name} failed")
        return arrays[-1]

    def convolve(self, picture: Floats, kernel: Floats) -> Floats:
        return self.call(
            "convolve", [picture, kernel, np.empty_like(picture)], *picture.shape[:2], len(kernel)
        )

    def spectrogram(self, sound: Floats, segment: int) -> Floats:
        result = np.empty((len(sound) // (segment // 2) - 1, segment // 2 + 1), np.float32)
        return self.call("spectrogram", [sound, result], len(sound), segment)


def scipy_convolve(picture: Floats, kernel: Floats) -> Floats:
    return np.asarray(signal.fftconvolve(picture, kernel[..., None], "same", axes=(0, 1)))


def scipy_convolve_planes(picture: Floats, kernel: Floats) -> Floats:
    return np.dstack([signal.fftconvolve(picture[..., colour], kernel, "same") for colour in range(3)])


def scipy_spectrogram(sound: Floats, segment: int) -> Floats:
    return np.asarray(signal.spectrogram(sound, 1, "hann", segment, segment // 2)[2].T)


def race(title: str, contenders: list[partial[Floats]], rounds: int) -> None:
    """The first is argand, and is held against the quickest of the others."""
    result = contenders[0]()
    for peer in contenders[1:]:
        expected = peer()
        error = float(np.linalg.norm(result - expected) / np.linalg.norm(expected))
        if not error < 1e-5 or expected.dtype != np.float32:
            sys.exit(f"{title}: SciPy's {expected.dtype} result differs by {error}")
    ours, *others = time_in_turns([*contenders], rounds)
    theirs = min(others, key=statistics.median)
    times = "".join(f"{1000 * statistics.median(seconds):>10.1f}" for seconds in (ours, theirs))
    print(f"{title:<44}{times}{speedup(ours, theirs):>8.2f}x")


def compare_speed(argand: Argand, rounds: int) -> None:
    print(f"{'':<44}{'argand ms':>10}{'SciPy ms':>10}{'ratio':>9}")
    for rows, columns, taps in [(1080, 1920, 101), (1080, 1920, 15), (600, 512, 51)]:
        arrays = noise(rows, columns, 3), noise(taps, taps)
        ways = (argand.convolve, scipy_convolve, scipy_convolve_planes)
        race(
            f"convolve {rows}x{columns}x3 with {taps}x{taps}", [partial(way, *arrays) for way in ways], rounds
        )
    sound = noise(600 * RATE) - np.float32(0.5)
    for segment in (256, 1024):
        contenders = [partial(way, sound, segment) for way in (argand.spectrogram, scipy_spectrogram)]
        race(f"spectrogram of 10 min, segments of {segment}", contenders, rounds)


def compare_growth(argand: Argand, rounds: int) -> None:
    kernel = noise(101, 101)
    pictures = [partial(argand.convolve, noise(*size, 3), kernel) for size in [(1080, 1920), (3415, 6072)]]
    print(f"convolve of 10x the pixels takes {speedup(*time_in_turns([*pictures], rounds)):.1f}x as long")
    sounds = [partial(argand.spectrogram, noise(seconds * RATE), 1024) for seconds in (600, 6000)]
    print(f"spectrogram of 10x the frames takes {speedup(*time_in_turns([*sounds], rounds)):.1f}x as long")


def write_stereo(path: Path, seconds: int) -> None:
    second = (noise(RATE, 2) * 2000 - 1000).astype("<i2").tobytes()
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        for _ in range(seconds):
            file.writeframesraw(second)


def measure_streams(command: Path) -> None:
    jobs = [
        "spectrum in.wav -o out.png",
        "spectrogram in.wav -o out.png",
        "spectrogram in.wav -o out.npy",
        "convolve in.wav room.wav --mode full --normalize -o out.wav",
    ]
    with tempfile.TemporaryDirectory() as folder:
        write_stereo(Path(folder, "room.wav"), 3)
        for minutes in (6, 60):
            write_stereo(Path(folder, "in.wav"), 60 * minutes)
            for job in jobs:
                timed = ["time", "--format", "%e %M", str(command.resolve()), *job.split(), "--quiet"]
                printed = subprocess.run(timed, cwd=folder, check=True, capture_output=True, text=True).stderr
                seconds, kibibytes = map(float, printed.split())
                print(
                    f"{minutes:>2} min of stereo: {job:<60}{seconds:>6.2f} s{kibibytes * 1024 / 1e6:>6.0f} MB"
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--only", choices=["speed", "growth", "streams"])
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    argand = Argand(options.build / "bench/libargand_bench_signal.so", options.threads)
    print(f"SciPy {scipy.__version__}, threads: {options.threads}")
    if options.only in (None, "speed"):
        with fft.set_workers(options.threads):
            compare_speed(argand, options.rounds)
    if options.only in (None, "growth"):
        compare_growth(argand, options.rounds)
    if options.only in (None, "streams"):
        measure_streams(options.build / "bin/argand")


if __name__ == "__main__":
    main()
