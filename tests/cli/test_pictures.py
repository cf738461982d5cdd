"""The subcommands that draw: julia, spectrum and tour."""

import numpy as np
import pytest
from PIL import Image
from support import argand, pixels, refusal, report, saved

CLASSIC_VIEW = ["--size", "600x600", "--center=0.0025+0.0025i", "--radius", 1.5, "--escape-radius", 1000**0.5]


@pytest.mark.parametrize(
    ("constant", "iterations", "fewest", "most"),
    [
        ("-0.8+0.156i", 100, 32071, 32191),
        ("0.285+0.02i", 100, 104321, 104441),
        ("0.285+0.01i", 100, 4722, 4842),
        ("0.73i", 100, 5, 80),
        ("-0.70176-0.3842i", 25, 29470, 29590),
    ],
)
def test_the_classic_julia_pictures(constant, iterations, fewest, most, on_device):
    flags = ["julia", "--constant", constant, "--iterations", iterations, *CLASSIC_VIEW]
    assert report(*flags, "-o", "counts.npy", env=on_device)["device"] == on_device["ARGAND_DEVICE"]
    inside = np.load("counts.npy") == -1
    assert fewest <= inside.sum() <= most

    argand(*flags, "-o", "set.png", "--palette", "classic", "--supersample", 1, env=on_device)
    assert np.array_equal(pixels("set.png"), inside[..., None] * [0, 255, 0])


def test_the_spectrum_of_a_photograph(photograph, on_device):
    argand("spectrum", photograph, "--shape", "256,512", "-o", "out.npy", env=on_device)
    luma = pixels(photograph)[:256] @ [0.299, 0.587, 0.114] / 255
    expected = np.abs(np.fft.fftshift(np.fft.fft2(luma)))
    assert np.allclose(10 ** (np.load("out.npy") / 20), expected, rtol=1e-5, atol=2e-3)


def test_stripes_give_three_points_around_the_centre():
    y, x = np.mgrid[:31, :45]
    argand("spectrum", saved(1 + np.cos(2 * np.pi * (2 * y / 31 + 5 * x / 45))), "-o", "out.png")
    picture = pixels("out.png")
    assert np.argwhere(picture).tolist() == [[13, 17], [15, 22], [17, 27]]
    assert picture[15, 22] == 255


def test_spectra_without_contrast_or_sense():
    Image.new("RGBA", (5, 4), (255, 0, 0, 0)).save("clear.png")
    argand("spectrum", "clear.png", "-o", "out.png")
    assert not pixels("out.png").any()
    assert "NaN" in refusal("spectrum", saved([[np.nan, 1]]), "-o", "out.png")
    assert "argand fft" in refusal("spectrum", saved(np.ones((2, 2, 5, 5))), "-o", "out.png")


def test_the_tour_visits_every_device():
    visited = report("tour", "-o", "tour.png")["devices"]
    listed = report("devices")["devices"]
    assert [device["name"] for device in visited] == [device["name"] for device in listed]
    for visit, device in zip(visited, listed, strict=True):
        assert 0 < visit["relative_error"] < 3e-7 if device["available"] else visit["reason"]

    argand("julia", "--size", "1024x1024", "--radius", 0.9, "-o", "julia.png", "--bit-depth", 16)
    argand("spectrum", "julia.png", "-o", "spectrum.png")
    left, right = np.hsplit(pixels("tour.png").astype(int), 2)
    assert np.abs(left - pixels("julia.png")).max() <= 1
    assert np.abs(right - pixels("spectrum.png")[..., None]).max() <= 1
