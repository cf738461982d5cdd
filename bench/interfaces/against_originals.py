"""Times argand's stand-ins beside what they stand in for, on one thread: scipy.signal, PyTorch and JAX."""

import argparse
import os
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from turns import speedup, time_in_turns

ROUNDS = 7
SECONDS_OF_A_TURN = 0.01
TOLERANCE = 2e-5


@dataclass
class Case:
    name: str
    ours: Callable[[], Any]
    theirs: Callable[[], Any]


def noise(shape: int | tuple[int, ...], dtype: str) -> Any:
    real, imaginary = np.random.default_rng(shape).standard_normal((2, *np.atleast_1d(shape)))
    return (real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)


def scipy_cases() -> Iterator[Case]:
    import scipy.signal
    from argand.interfaces import scipy_signal

    for length in (1000, 48_000, 1_000_000):
        for dtype in ("float32", "float64"):
            x, y = noise((2, length), dtype)
            calls: dict[str, tuple[Any, ...]] = {
                "welch": (x,),
                "periodogram": (x,),
                "csd": (x, y),
                "coherence": (x, y),
                "spectrogram": (x,),
                "stft": (x,),
                "istft": (scipy.signal.stft(x)[2],),
                "fftconvolve": (x, y[: length // 4]),
                "oaconvolve": (x, y[:200]),
                "correlate": (x, y),
                "hilbert": (x,),
                "resample": (x, length * 3 // 4),
                "czt": (x, 500, np.exp(-1j / length)),
                "zoom_fft": (x, (0.1, 0.2), 500),
            }
            for name, arguments in calls.items():
                ours, theirs = (
                    partial(getattr(one, name), *arguments) for one in (scipy_signal, scipy.signal)
                )
                yield Case(f"{name} {length} {dtype}", ours, theirs)


def transforms() -> Iterator[tuple[str, Any]]:
    shapes = {
        "": [(1024,), (64, 1000), (16, 1009), (256, 4096), (1 << 20,)],
        "2": [(32, 64, 64), (1080, 1920)],
    }
    for suffix, listed in shapes.items():
        for shape in listed:
            for real, paired in (("float32", "complex64"), ("float64", "complex128")):
                yield f"fft{suffix}", noise(shape, paired)
                yield f"rfft{suffix}", noise(shape, real)


def torch_cases() -> Iterator[Case]:
    import argand.torch
    import torch

    torch.set_num_threads(1)
    for name, array in transforms():
        x = torch.from_numpy(array)
        ours, theirs = (partial(getattr(one, name), x) for one in (argand.torch, torch.fft))
        yield Case(f"{name} {array.shape} {array.dtype}", ours, theirs)


def gradient_cases() -> Iterator[Case]:
    import argand.torch
    import torch

    def gradient(function: Any, x: Any, weights: Any) -> Any:
        return torch.autograd.grad(function(x), x, weights)[0]

    torch.set_num_threads(1)
    for name, array in transforms():
        x = torch.from_numpy(array).requires_grad_()
        weights = getattr(torch.fft, name)(x).detach()
        ours, theirs = (
            partial(gradient, getattr(one, name), x, weights) for one in (argand.torch, torch.fft)
        )
        yield Case(f"{name} {array.shape} {array.dtype}", ours, theirs)


def conv1d_cases() -> Iterator[Case]:
    import argand.torch
    import torch

    torch.set_num_threads(1)
    for batch, inputs, outputs, groups, frames in [
        (1, 1, 1, 1, 48_000),
        (8, 1, 16, 1, 16_000),
        (4, 16, 16, 1, 16_000),
        (4, 64, 64, 64, 8192),
    ]:
        x = torch.from_numpy(noise((batch, inputs, frames), "float32"))
        weights = torch.from_numpy(noise((outputs, inputs // groups, 1024), "float32"))
        ours, theirs = (
            partial(one.conv1d, x, weights, groups=groups) for one in (argand.torch, torch.nn.functional)
        )
        yield Case(f"{tuple(x.shape)} by {tuple(weights.shape)}", ours, theirs)


def jax_cases() -> Iterator[Case]:
    import argand.jax
    import jax

    def waited_for(function: Any, x: Any) -> Any:
        return function(x).block_until_ready()

    jax.config.update("jax_enable_x64", True)
    for name, array in transforms():
        x = jax.numpy.asarray(array)
        ours, theirs = (
            partial(waited_for, jax.jit(getattr(one, name)), x) for one in (argand.jax, jax.numpy.fft)
        )
        yield Case(f"{name} {array.shape} {array.dtype}", ours, theirs)


GROUPS = {
    "scipy": scipy_cases,
    "torch": torch_cases,
    "gradients": gradient_cases,
    "conv1d": conv1d_cases,
    "jax": jax_cases,
}


def check(case: Case) -> None:
    ours, theirs = case.ours(), case.theirs()
    for one, other in zip(ours, theirs, strict=True) if isinstance(theirs, tuple) else [(ours, theirs)]:
        error = np.linalg.norm(np.asarray(one) - np.asarray(other))
        if not error <= TOLERANCE * np.linalg.norm(np.asarray(other)):
            raise SystemExit(f"{case.name}: the results differ")


def repeat(function: Callable[[], Any], times: int) -> None:
    for _ in range(times):
        function()


def ratio_of(case: Case) -> float:
    check(case)
    times = 1 + int(SECONDS_OF_A_TURN / time_in_turns([case.theirs], 1)[0][0])
    ours, theirs = time_in_turns([partial(repeat, one, times) for one in (case.ours, case.theirs)], ROUNDS)
    ratio = speedup(ours, theirs)
    print(f"  {case.name:40} {1e6 * statistics.median(ours) / times:10.1f} µs {ratio:7.2f}", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])  # JAX takes every core that it is allowed.
    for group in parser.parse_args().groups or GROUPS:
        print(group)
        ratios = [ratio_of(case) for case in GROUPS[group]()]
        print(f"{group}: geometric mean {statistics.geometric_mean(ratios):.2f}, lowest {min(ratios):.2f}")


if __name__ == "__main__":
    main()
