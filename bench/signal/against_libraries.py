"""Times argand.signal and argand.imaging beside their peers, and shows the command's time and memory.

Both sides compute in one precision on one thread, and plan and allocate their result in each call.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import librosa
import numpy as np
import scipy.ndimage
import scipy.signal
import skimage.restoration
import soxr
from argand import imaging, signal
from numpy.typing import DTypeLike, NDArray
from turns import speedup, time_in_turns

Array = NDArray[Any]
Way = Callable[[], Array]

RATE = 44100
ROUNDS = 7


def noise(*shape: int, dtype: DTypeLike = np.float32) -> Array:
    return np.random.default_rng(1).random(shape).astype(dtype)


def race(title: str, ours: Way, *peers: Way, tolerance: float = 1e-5, part: slice = slice(None)) -> None:
    """argand is held against the quickest peer. That `part` of their results must agree."""
    result = ours()[part]
    for peer in peers:
        expected = peer()[part]
        error = float(np.linalg.norm(result - expected) / np.linalg.norm(expected))
        if not error < tolerance:
            sys.exit(f"{title}: a peer's result differs by {error}")
    calls = max(1, 20_000 // result.size) if result.size < 20_000 and "spectr" not in title else 1
    own, *others = time_in_turns([partial(repeat, way, calls) for way in (ours, *peers)], ROUNDS)
    best = min(others, key=statistics.median)
    times = "".join(f"{1000 * statistics.median(seconds) / calls:>10.3f}" for seconds in (own, best))
    print(f"{title:<56}{times}{speedup(own, best):>8.2f}x", flush=True)


def repeat(way: Way, calls: int) -> None:
    for _ in range(calls):
        way()


def race_convolution(shape: tuple[int, ...], taps: tuple[int, ...], dtype: DTypeLike) -> None:
    values, kernel = noise(*shape, dtype=dtype), noise(*taps, dtype=dtype)
    ways = [scipy.signal.fftconvolve, scipy.signal.oaconvolve]
    if kernel.size < 300:
        ways.append(partial(scipy.signal.convolve, method="direct") if len(shape) == 1 else by_ndimage)
    race(
        f"convolve {shape} with {taps}, {np.dtype(dtype)}",
        partial(signal.convolve, values, kernel, "same"),
        *(partial(way, values, kernel, "same") for way in ways),
    )


def by_ndimage(values: Array, kernel: Array, _mode: str) -> Array:
    return np.asarray(scipy.ndimage.convolve(values, kernel, mode="constant"))


def convolution() -> None:
    for dtype in (np.float32, np.float64):
        for frames in (1000, 30_000, 1_000_000):
            for taps in (3, 9, 33, 65, 257):
                race_convolution((frames,), (taps,), dtype)
    for side in (3, 9, 15, 101):
        race_convolution((1080, 1920), (side, side), np.float32)


def race_butterworth(frames: int, band: Any, cutoff: Any, dtype: DTypeLike) -> None:
    """The two filters differ, so each is checked on a tone that it must pass."""
    passed = {"lowpass": 50, "highpass": 5000, "bandpass": 1000}[band]
    tone = np.sin(2 * np.pi * passed / RATE * np.arange(frames)).astype(dtype)
    sections = scipy.signal.butter(4, cutoff, band, fs=RATE, output="sos").astype(dtype)
    race(
        f"butterworth {band} {cutoff}, {frames}, {np.dtype(dtype)}",
        partial(signal.butterworth, tone, band, cutoff, RATE),
        partial(scipy.signal.sosfiltfilt, sections, tone),
        tolerance=1e-2,
        part=slice(frames // 4, -frames // 4),
    )


def filters() -> None:
    for dtype in (np.float32, np.float64):
        for frames in (4999, 44_101, 440_989, 4_410_001):
            for band, cutoff in [("lowpass", 1000), ("highpass", 100), ("bandpass", (300, 3400))]:
                race_butterworth(frames, band, cutoff, dtype)


def resampling() -> None:
    """The two fade differently near half the rate, so the signal stays below that."""
    for rate, to_rate in [
        (44100, 48000),
        (48000, 44100),
        (96000, 48000),
        (48000, 16000),
        (8000, 48000),
        (44100, 48000.5),
    ]:
        sound = signal.resample(noise(60 * 4000, 2) - np.float32(0.5), 4000, rate)
        race(
            f"resample {rate} to {to_rate}, stereo",
            partial(signal.resample, sound, rate, to_rate),
            partial(soxr.resample, sound, rate, to_rate, "HQ"),
            part=slice(1000, 60 * int(to_rate) - 1000),
        )


def spectra() -> None:
    x = noise(60 * RATE) - np.float32(0.5)
    y = signal.convolve(x, noise(9), "same")
    for length in (256, 4096):
        race_spectra(x, y, length)
    race(
        "mel spectrogram of 1 min",
        lambda: signal.mel_spectrogram(x, RATE)[2],
        lambda: librosa.feature.melspectrogram(y=x, sr=RATE).T,
    )


def race_spectra(x: Array, y: Array, length: int) -> None:
    race(
        f"spectrogram of 1 min, segments of {length}",
        lambda: signal.spectrogram(x, length=length)[2],
        lambda: scipy.signal.spectrogram(x, 1, "hann", length, length // 2)[2].T,
    )
    race(
        f"cross-spectrum of 1 min, segments of {length}",
        lambda: signal.cross_spectra(x, y, length=length).cross,
        lambda: scipy.signal.csd(x, y, nperseg=length)[1],
    )


def deconvolution() -> None:
    for shape, taps in [((512, 512), (15, 15)), ((1080, 1920), (31, 31)), ((64, 128, 128), (9, 9, 9))]:
        psf = noise(*taps) / noise(*taps).sum()
        image = signal.convolve(noise(*shape), psf, "same")
        race(
            f"wiener {shape}",
            partial(imaging.wiener, image, psf, 0.01),
            partial(skimage.restoration.wiener, image, psf, 0.01, clip=False),
            tolerance=1e-4,
        )
        race(
            f"richardson_lucy {shape}, 10 iterations",
            partial(imaging.richardson_lucy, image, psf, 10),
            partial(skimage.restoration.richardson_lucy, image, psf, 10, clip=False),
        )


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
        "filter in.wav --bandpass 300,3400 -o out.wav",
        "resample in.wav --to-rate 48000 -o out.wav",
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
    races = {part.__name__: part for part in (convolution, filters, resampling, spectra, deconvolution)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--only", choices=[*races, "streams"], action="append")
    options = parser.parse_args()
    print(f"{'':<56}{'argand ms':>10}{'peer ms':>10}{'ratio':>9}")
    for name, part in (races | {"streams": partial(measure_streams, options.build / "bin/argand")}).items():
        if not options.only or name in options.only:
            part()


if __name__ == "__main__":
    main()
