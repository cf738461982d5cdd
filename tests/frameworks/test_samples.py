"""The manual's ```py blocks are those that need a framework."""

import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "guide" / "stand-ins.md"


@pytest.mark.parametrize("framework", ["torch", "jax"])
def test_the_sample_runs(framework):
    samples = re.findall(r"^```py\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S)
    [sample] = (sample for sample in samples if f"import argand.{framework}" in sample)
    exec(sample, {})
