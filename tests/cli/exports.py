"""Exports, and what SciPy says that they should compute."""

import json
from pathlib import Path

import numpy as np
import scipy.fft
import scipy.signal
from support import argand

NARROW = {"float16": np.float16, "int16": np.int16, "uint8": np.uint8, "bfloat16": np.uint16}

# Shapes and flags for every target of compute shaders, which between them have each kind of pass and binding.
COMPUTE_CASES = [
    ((135, 240), ""),
    ((9, 20), "--kind real --inverse"),
    ((3, 1500), "--kind real --axes 1 --norm forward"),
    ((67,), "--inverse --norm ortho"),
    ((1 << 14,), ""),
    ((1 << 14,), "--kind real"),
    ((4099,), ""),
    ((12, 10), "--kind dct2"),
    ((1,), ""),
    ((12, 10), "--kind real --rgba"),
    ((12, 10), "--kind real --rgba --kernel kernel.npy"),
    ((20, 9), "--kernel kernel.npy --mode full"),
    ((5, 64), "--kind real --axes 1 --input-type int16 --input-shape 5,51 --window hann --measure power"),
    ((3, 5), "--input-type uint8 --shift --output-type bf16"),
    ((3, 5), "--input-type bf16 --measure magnitude --output-type f16"),
    ((7,), "--input-type f16 --output-type f16"),
]


def numbers_in(path, array):
    """The contents of a .bin file, with narrow numbers widened."""
    number = array["type"].removeprefix("complex-")
    if number not in NARROW:
        return np.fromfile(path, number).reshape(array["shape"])
    is_complex = number != array["type"]
    stored = np.fromfile(path, NARROW[number])[: np.prod(array["shape"]) * (1 + is_complex)]
    wide = (
        (stored.astype(np.uint32) << 16).view(np.float32)
        if number == "bfloat16"
        else stored.astype(np.float32)
    )
    return (wide.view(np.complex64) if is_complex else wide).reshape(array["shape"])


class Export:
    def __init__(self, target, shape, *flags, folder="out"):
        if "kernel.npy" in flags:
            np.save("kernel.npy", np.random.default_rng(3).uniform(-1, 1, (3, 5)))
        argand("export", "--target", target, "--shape", ",".join(map(str, shape)), *flags, "-o", folder)
        self.folder = Path(folder)
        self.plan = json.loads((self.folder / "plan.json").read_text())
        self.test_input = self.folder / self.plan["test"]["input"]
        self.shape, self.flags = shape, flags
        self.expected = self.answer_to(self.load(0, self.test_input))
        # Half of the last place of a narrow output.
        self.bound = {"f16": 2**-11, "bf16": 2**-8}.get(self.option("--output-type"), 6e-7)

    def option(self, name, default=None):
        """The question comes from the command line, so that a wrong plan.json cannot change it."""
        return self.flags[self.flags.index(name) + 1] if name in self.flags else default

    def answer_to(self, signal):
        signal = signal.astype(np.result_type(signal, np.float64))
        kind, listed = self.option("--kind", "complex"), self.option("--axes")
        axes = [int(axis) for axis in listed.split(",")] if listed else list(range(len(self.shape)))
        channel = (..., None) if "--rgba" in self.flags else ...
        if "--kernel" in self.flags:
            kernel = np.load(self.option("--kernel"))[channel]
            return scipy.signal.convolve(signal, kernel, self.option("--mode", "same"), method="direct")
        if window := self.option("--window"):
            signal = signal * scipy.signal.get_window(window, signal.shape[len(self.shape) - 1])[channel]
        options = {"axes": axes, "norm": self.option("--norm"), "s": [self.shape[axis] for axis in axes]}
        if kind[0] == "d":
            options["type"] = int(kind[3])
        name = (
            "i" * ("--inverse" in self.flags) + {"complex": "fft", "real": "rfft"}.get(kind, kind[:3]) + "n"
        )
        result = getattr(scipy.fft, name)(signal, **options)
        if "--shift" in self.flags:
            result = scipy.fft.fftshift(result, axes[:-1] if kind == "real" else axes)
        return {"value": result, "magnitude": abs(result), "power": abs(result) ** 2}[
            self.option("--measure", "value")
        ]

    def load(self, array, path):
        return numbers_in(path, self.plan["arrays"][array])

    def error_of(self, path):
        """The relative L2 error of a file that should hold the transform of the test input."""
        result = self.load(1, path)
        assert result.shape == self.expected.shape
        return np.linalg.norm(result - self.expected) / np.linalg.norm(self.expected)
