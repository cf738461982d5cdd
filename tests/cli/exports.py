"""Exports, and what SciPy says that they should compute."""

import json
from pathlib import Path

import numpy as np
import scipy.fft
from support import argand


class Export:
    def __init__(self, target, shape, *flags, folder="out"):
        argand("export", "--target", target, "--shape", ",".join(map(str, shape)), *flags, "-o", folder)
        self.folder = Path(folder)
        self.plan = json.loads((self.folder / "plan.json").read_text())
        self.test_input = self.folder / self.plan["test"]["input"]

        # The question comes from the command line, so that a wrong plan.json cannot change it.
        def option(name, default=None):
            return flags[flags.index(name) + 1] if name in flags else default

        kind, axes = option("--kind", "complex"), option("--axes")
        options = {"axes": axes and [int(axis) for axis in axes.split(",")], "norm": option("--norm")}
        if kind == "real" and "--inverse" in flags:
            options["s"] = [shape[axis] for axis in options["axes"] or range(len(shape))]
        if kind[0] == "d":
            options["type"] = int(kind[3])
        name = "i" * ("--inverse" in flags) + {"complex": "fft", "real": "rfft"}.get(kind, kind[:3]) + "n"
        signal = self.load(0, self.test_input)
        self.expected = getattr(scipy.fft, name)(signal.astype(np.result_type(signal, np.float64)), **options)

    def load(self, array, path):
        description = self.plan["arrays"][array]
        return np.fromfile(path, description["type"]).reshape(description["shape"])

    def error_of(self, path):
        """The relative L2 error of a file that should hold the transform of the test input."""
        result = self.load(1, path)
        assert result.shape == self.expected.shape
        return np.linalg.norm(result - self.expected) / np.linalg.norm(self.expected)
