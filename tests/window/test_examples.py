"""Builds examples/ against the installed package, and watches each one run."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    source = Path(__file__).parents[2] / "examples"
    flags = os.environ["CXXFLAGS"] + " -O0 -Wall -Wextra -Werror"
    for arguments in (
        ["--install", os.environ["ARGAND_BUILD"], "--prefix", folder / "prefix"],
        [
            "-S",
            source,
            "-B",
            folder / "build",
            f"-DCMAKE_PREFIX_PATH={folder}/prefix",
            f"-DCMAKE_CXX_FLAGS={flags}",
        ],
        ["--build", folder / "build"],
    ):
        result = subprocess.run([os.environ["CMAKE"], *arguments], capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
    return folder / "build"


def test_the_ocean_has_waves_that_move(examples, launch):
    ocean = launch("^Ocean$", examples / "ocean")
    ocean.until(lambda: ocean.screenshot()[20, 20, 2] > 100)  # The sky.
    water = ocean.screenshot("ocean")[180:280]
    assert water[..., 2].mean() > 1.1 * water[..., 0].mean()
    # Flat water would change only gradually along a row.
    assert np.median(np.abs(water[:, 16:] - water[:, :-16])) > 2
    ocean.until(lambda: np.abs(ocean.screenshot()[180:280] - water).mean() > 5)
    assert ocean.quit("Escape") == ("", "")


def test_bloom_spreads_the_light_of_each_lamp(examples, launch):
    bloom = launch("^Bloom$", examples / "bloom")

    def glow(name=None):
        """How much brighter it is near the lamps than far from them."""
        frame = bloom.screenshot(name)[:360, :640].max(axis=2)
        distance = ndimage.distance_transform_edt(frame < 254)
        return (
            frame[(distance > 5) & (distance < 12)].mean() - np.median(frame) if frame.max() > 254 else np.nan
        )

    bloom.until(lambda: glow("bloom") > 25)
    bloom.xdotool("keydown", "space")
    bloom.until(lambda: abs(glow("bloom-off")) < 8)
    bloom.xdotool("keyup", "space")
    assert bloom.quit("Escape") == ("", "")
