"""A real photograph and a real recording go there and back, on every device."""

import numpy as np
from scipy.io import wavfile
from support import argand, pixels, relative_error, report


def test_a_photograph(photograph, on_device):
    original = pixels(photograph)[:512, :512]
    found = report("fft", photograph, "--shape", "512,512", "-o", "spectrum.npy", "--verify", env=on_device)
    assert found["device"] == on_device["ARGAND_DEVICE"]
    assert found["relative_error"] < 3e-7
    assert relative_error(np.load("spectrum.npy"), np.fft.fft2(original / 255, axes=(0, 1))) < 3e-7

    argand("fft", "spectrum.npy", "--inverse", "-o", "back.png", env=on_device)
    assert np.array_equal(pixels("back.png"), original)


def test_a_recording(recording, on_device):
    rate, original = wavfile.read(recording)
    found = report("fft", recording, "-o", "spectrum.npy", env=on_device)
    assert found["device"] == on_device["ARGAND_DEVICE"]
    assert relative_error(np.load("spectrum.npy"), np.fft.fft(original / 32768)) < 5e-7  # 5 x 13709 points.

    argand("fft", "spectrum.npy", "--inverse", "-o", "back.wav", env=on_device)
    back_rate, back = wavfile.read("back.wav")
    assert back_rate == rate
    assert np.array_equal(back, original)


def test_the_photograph_at_its_own_size(photograph):
    argand("fft", photograph, "-o", "spectrum.npy")
    argand("fft", "spectrum.npy", "--inverse", "-o", "back.png")
    assert np.array_equal(pixels("back.png"), pixels(photograph))
