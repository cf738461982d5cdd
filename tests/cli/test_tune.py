"""argand tune, and what the other subcommands make of its profile."""

from pathlib import Path

import numpy as np
from support import argand, noise, refusal, relative_error, report, saved


def test_a_profile_is_kept_used_ignored_when_damaged_and_forgotten():
    cache = {"ARGAND_CACHE_DIR": "new/cäche"}
    signal = noise(960, np.complex64)
    transform = ("fft", saved(signal), "-o", "out.npy", "--device", "cpu")

    def notes_of_a_right_transform(*flags):
        notes = argand(*transform, *flags, env=cache).stderr
        assert relative_error(np.load("out.npy"), np.fft.fft(signal)) < 1e-6
        return notes

    name = report("tune", "--seconds", 0.2, env=cache)["profile"]
    profile = Path(name.replace("\\", "/"))
    assert profile.read_text().startswith("argand profile 1\n")
    assert notes_of_a_right_transform() == ""

    profile.write_bytes(profile.read_bytes()[:-9])
    assert f"{name} is ignored: it is damaged" in notes_of_a_right_transform()
    assert notes_of_a_right_transform("--quiet") == ""

    assert report("tune", "--forget", env=cache)["removed"]
    assert not profile.exists()
    assert not report("tune", "--forget", env=cache)["removed"]


def test_tuning_needs_a_place_for_its_profile():
    assert "ARGAND_CACHE_DIR" in refusal("tune", env={"ARGAND_CACHE_DIR": ""})
    Path("file").write_text("")
    assert "file" in refusal("tune", env={"ARGAND_CACHE_DIR": "file/cache"})
