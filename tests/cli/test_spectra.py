"""spectrum and spectrogram of sounds and series, against SciPy."""

import csv
import os
import pty
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import soundfile
from scipy import signal
from support import argand, noise, on_unix, pixels, refusal, relative_error, report, result_of, saved

WINDOWS = ["hann", "hamming", "blackman", "blackmanharris", "nuttall", "flattop", "bartlett", "boxcar"]


def tones(rate, frames, *pairs):
    time = np.arange(frames) / rate
    return sum(height * np.cos(2 * np.pi * frequency * time + 1) for frequency, height in pairs)


@pytest.mark.parametrize("window", [*WINDOWS, "tukey:0.25", "kaiser:8.6"])
@pytest.mark.parametrize("length", [200, 333])
def test_welch_with_each_window(window, length):
    values = noise(3000, np.float64) + 3
    flags = ["--window", window, "--segment", length, "--rate", 250.5, "--scaling", "density"]
    name, _, parameter = window.partition(":")
    expected = signal.welch(values, 250.5, (name, float(parameter)) if parameter else name, length)
    assert np.allclose(result_of("spectrum", saved(values), *flags).T, expected, rtol=1e-11, atol=1e-25)


def test_a_recording_on_each_device(recording, on_device):
    samples, rate = soundfile.read(recording)
    flags = ["--segment", 512, "--overlap", 100, "--scaling", "power"]
    options = {"nperseg": 512, "noverlap": 100, "window": "hann", "scaling": "spectrum"}
    found = result_of("spectrum", recording, *flags, env=on_device)
    assert relative_error(found[:, 1], signal.welch(samples, rate, **options)[1]) < 1e-6
    found = result_of("spectrogram", recording, *flags, env=on_device)
    assert relative_error(found, signal.spectrogram(samples, rate, **options)[2].T) < 1e-6


def test_a_sound_of_many_blocks_with_any_number_of_threads():
    soundfile.write("in.flac", noise((700_001, 2)), 44100)
    samples = soundfile.read("in.flac")[0]
    expected = signal.spectrogram(samples, 44100, "hann", 1024, 512, detrend=False, axis=0)[2]
    found = result_of("spectrogram", "in.flac", "--detrend", "none")
    assert relative_error(found, expected.transpose(2, 0, 1)) < 1e-6
    assert np.array_equal(found, result_of("spectrogram", "in.flac", "--detrend", "none", "--threads", 1))
    found = result_of("spectrum", "in.flac", "--scaling", "density")
    assert relative_error(found[:, 1:], signal.welch(samples, 44100, nperseg=8192, axis=0)[1]) < 1e-6


@pytest.mark.parametrize("length", [64, 65])
def test_a_complex_series_rises_from_the_lowest_frequency(length):
    values = noise(1000, np.complex128)
    flags = [saved(values), "--segment", length, "--rate", 10, "--scaling", "density"]
    expected = signal.welch(values, 10, nperseg=length, return_onesided=False)
    assert np.allclose(result_of("spectrum", *flags).T, np.fft.fftshift(expected, 1), rtol=1e-12)
    expected = signal.spectrogram(values, 10, "hann", length, length // 2, return_onesided=False)[2]
    assert relative_error(result_of("spectrogram", *flags), np.fft.fftshift(expected.T, 1)) < 1e-14


@pytest.mark.parametrize("window", ["hann", "hamming", "blackmanharris", "flattop", "kaiser:9"])
def test_peaks_have_the_tones_own_frequencies_and_heights(window):
    pairs = [(1234.56, 2.5), (440.25, 0.75), (3000, 0.125)]
    flags = ["spectrum", saved(tones(8000, 8000, *pairs)), "--rate", 8000, "--window", window]
    found = [(peak["frequency"], peak["value"]) for peak in report(*flags)["peaks"]]
    assert np.allclose(found, pairs, rtol=3e-3 if window == "hamming" else 2e-4)  # It leaks far.
    assert report(*flags, "--scaling", "power")["peaks"][0]["value"] == pytest.approx(2.5**2 / 2, 1e-3)
    (peak,) = report(*flags, "--frequencies", "100,1000")["peaks"]
    assert peak["value"] == pytest.approx(0.75, 1e-3)


def test_noise_is_no_peak_but_a_faint_tone_in_it_is():
    assert report("spectrum", saved(noise(30_000)))["peaks"] == []
    (peak,) = report("spectrum", saved(noise(600_000) + tones(1, 600_000, (0.2, 0.05))))["peaks"]
    assert peak["frequency"] == pytest.approx(0.2, 1e-3)


def test_amplitude_at_zero_and_half_the_rate():
    flags = [saved(3 + 0.5 * (-1.0) ** np.arange(64) + tones(64, 64, (5, 2))), "--window", "boxcar"]
    expected = np.zeros(33)
    expected[[0, 5, 32]] = 3, 2, 0.5
    assert np.allclose(result_of("spectrum", *flags, "--detrend", "none")[:, 1], expected)
    assert np.allclose(
        result_of("spectrogram", *flags, "--detrend", "none", "--segment", 64, "--scaling", "amplitude"),
        expected,
    )


def test_an_instruments_table_gets_its_units():
    rows = np.column_stack([np.arange(2000) / 2, tones(2000, 2000, (50, 325)), tones(2000, 2000, (150, 2))])
    np.savetxt("in.csv", rows, delimiter=";", header='Time;Mains, "L1";Load\nms;V;A', comments="Logger 7\n")
    printed = argand("spectrum", "in.csv", "-o", "out.csv").stdout
    assert "50.0 Hz  325.0 V" in printed and "150.0 Hz  2.000 A" in printed
    heading, *body = csv.reader(Path("out.csv").read_text().splitlines())
    assert heading == ["frequency (Hz)", 'amplitude of Mains, "L1" (V)', "amplitude of Load (A)"]
    assert np.allclose(np.float64(body[50]), [50, 325, 0])
    assert report("spectrum", "in.csv", "--column", 2, "--scaling", "density")["unit"] == "V²/Hz"


def test_the_plot_has_its_peak_where_the_tone_is():
    source = saved(tones(1000, 4000, (125, 1)) + 0.01 * noise(4000))
    argand("spectrum", source, "--rate", 1000, "-o", "plot.png", "--linear", "--peaks", 0)
    red, _, blue = np.moveaxis(pixels("plot.png").astype(int), 2, 0)
    rows, columns = np.nonzero(blue - red > 60)
    assert (columns[rows.argmin()] - columns.min()) / np.ptp(columns) == pytest.approx(0.25, abs=0.003)


def test_the_spectrogram_of_a_sweep_is_a_rising_line():
    soundfile.write("in.wav", 0.5 * signal.chirp(np.arange(600_000) / 8000, 0, 75, 4000), 8000)
    argand("spectrogram", "in.wav", "-o", "plot.png")
    panel = pixels("plot.png")[76:612, 100:1070].sum(axis=2)
    heights = 1 - (panel.argmax(axis=0) + 0.5) / len(panel)
    assert np.abs(heights - np.linspace(0, 1, len(heights)))[5:-5].max() < 0.006


@pytest.mark.parametrize("subcommand", ["spectrum", "spectrogram"])
@pytest.mark.parametrize("shape", [2, 3, 100, (500, 3), (500, 9)])
@pytest.mark.parametrize("scale", [0, 1e-20, 1e9])
def test_any_series_can_be_plotted(subcommand, shape, scale):
    argand(subcommand, saved(scale * noise(shape, np.float64)), "--rate", 3e-5, "-o", "plot.png")
    assert pixels("plot.png").std() > 5


@on_unix
@pytest.mark.parametrize("subcommand", ["spectrum", "spectrogram"])
def test_names_stay_text_in_an_svg(subcommand):
    name = os.fsdecode(b"<a>&\xff\xef\xbf\xbf.csv")
    np.savetxt(name, noise((300, 2)), delimiter=",", header="<script>x</script> (]]>),b")
    argand(subcommand, name, "-o", "plot.svg", "--log-frequency")
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.parse("plot.svg").iter()}
    assert "path" in tags and not tags & {"script", "a"}


@on_unix
def test_progress_is_shown_on_a_terminal_only():
    soundfile.write("in.wav", noise(3_000_000), 8000)
    flags = ["spectrogram", "in.wav", "-o", "plot.png"]
    assert not argand(*flags).stderr
    screen, terminal = pty.openpty()
    argand(*flags, stderr=terminal)
    os.set_blocking(screen, False)
    assert b"%" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_the_phase_and_the_window_of_a_picture():
    values = noise((30, 45), np.float64)
    spectrum = np.fft.fftshift(np.fft.fft2(values))
    assert np.allclose(
        np.exp(1j * result_of("spectrum", saved(values), "--phase")), spectrum / np.abs(spectrum)
    )
    argand("spectrum", "in.npy", "--phase", "-o", "out.png")
    assert np.abs(pixels("out.png") / 255 - 0.5 - np.load("out.npy") / (2 * np.pi)).max() < 0.002
    faded = values * np.outer(signal.get_window("hann", 30), signal.get_window("hann", 45))
    found = result_of("spectrum", "in.npy", "--window", "hann")
    assert np.allclose(10 ** (found / 20), np.abs(np.fft.fftshift(np.fft.fft2(faded))))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--window", "square"], "blackmanharris"),
        (["--window", "tukey:2"], "from 0 to 1"),
        (["--segment", 101], "which has 100"),
        (["--segment", 10, "--overlap", 10], "0 to 9"),
        (["--frequencies", "3,4"], "spans 0 to 0.5"),
        (["--rate", "0"], "above 0"),
        (["--phase"], "picture"),
    ],
)
def test_wrong_usage(flags, words):
    assert words in refusal("spectrum", saved(noise(100)), "-o", "out.png", *flags, status=2)


def test_what_has_no_spectrogram_is_refused(photograph):
    assert "a picture" in refusal("spectrogram", photograph, "-o", "out.png")
    assert "NaN at index 2" in refusal("spectrogram", saved([1, 2, np.nan, 4]), "-o", "out.npy", "--rate", 1)
    assert "single frame" in refusal("spectrogram", saved([1.0]), "-o", "out.npy")


@pytest.mark.parametrize("frames", [512, 511])
@pytest.mark.parametrize("window", ["hann", "hamming", "blackmanharris", "flattop", "boxcar", "kaiser:8"])
def test_a_tone_at_an_edge_keeps_its_place_and_height(window, frames):
    samples = 0.05 * (-1.0) ** np.arange(frames) + 0.3 * (frames == 512)
    flags = ("--rate", 8000, "--window", window, "--detrend", "none")
    for scaling, power in (("amplitude", 1), ("power", 2)):
        peaks = report("spectrum", saved(samples), *flags, "--scaling", scaling)["peaks"]
        expected = [(0, 0.3**power), (4000, 0.05**power)][frames != 512 :]
        assert np.allclose(
            [(peak["frequency"], peak["value"]) for peak in peaks[: len(expected)]], expected, rtol=1e-3
        )


def test_a_broad_resonance_has_the_height_of_its_curve():
    time = np.arange(4096) - 2048
    path = saved(np.exp(-((time / 60) ** 2)) * np.cos(2 * np.pi * 400.45 / 4096 * time))
    peak = report("spectrum", path, "-o", "out.npy")["peaks"][0]
    assert peak["value"] == np.load("out.npy")[:, 1].max()
    assert peak["frequency"] * 4096 == pytest.approx(400.45, abs=0.02)


def test_a_tone_120_db_down_is_listed_where_the_samples_hold_it():
    time = np.arange(48000) / 48000
    soundfile.write(
        "in.wav", 0.9 * (np.sin(2000 * np.pi * time) + 1e-6 * np.sin(9100 * np.pi * time)), 48000, "PCM_24"
    )
    for flags in ((), ("--frequencies", "4000,5000")):
        peak = report("spectrum", "in.wav", *flags)["peaks"][-1]
        assert (peak["frequency"], peak["value"]) == pytest.approx((4550, 0.9e-6), rel=0.03)
