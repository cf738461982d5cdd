"""Opens the files that released versions wrote. What each must give lies beside it."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from support import argand, pixels, result_of

HERE = Path(__file__).parent


def each(pattern):
    paths = sorted(HERE.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(HERE)))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@each("packed-*/*.png")
def test_a_packed_picture_gives_the_same_bytes(path):
    values, expected = result_of("unpack", path), np.load(path.with_suffix(".npy"))
    assert (values.dtype, values.shape, values.tobytes()) == (
        expected.dtype,
        expected.shape,
        expected.tobytes(),
    )


@each("scene-*/*.toml")
def test_a_scene_keeps_every_setting(path):
    argand("render", path, "-o", "again.toml")
    assert tomllib.loads(Path("again.toml").read_text()).items() >= tomllib.loads(path.read_text()).items()


@each("scene-*/*.png")
def test_a_picture_and_its_scene_file_draw_it_again(path):
    """Processors differ in their last bits, which may change a few pixels."""
    for source in (path, path.with_suffix(".toml")):
        argand("render", source, "--device", "cpu", "-o", "again.png")
        assert np.mean(np.abs(pixels("again.png").astype(int) - pixels(path)) > 2) < 0.02
