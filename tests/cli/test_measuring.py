"""Transfer functions, band levels, narrow ranges, mels and the frequencies of `fft`."""

from pathlib import Path

import numpy as np
import pytest
import soundfile
from scipy import signal
from support import argand, noise, pixels, refusal, report, result_of, saved

RATE = 8000


def sound(samples, name="in.wav", rate=RATE):
    soundfile.write(name, samples, rate, "DOUBLE")
    return name


def tones(frames, *frequencies):
    return sum(0.2 * np.sin(2 * np.pi * f / RATE * np.arange(frames)) for f in frequencies)


def test_a_transfer_function_is_scipys_from_one_file_or_two():
    x = noise(300_000, np.float64) / 4
    y = signal.lfilter(*signal.butter(2, 0.2), x) + np.roll(x, 9999) / 50
    frequencies, cross = signal.csd(x, y, RATE, nperseg=8192)
    of_x, of_y = (signal.welch(series, RATE, nperseg=8192)[1] for series in (x, y))
    for ratio, given in [
        (cross / of_x, [sound(np.c_[x, y])]),
        (of_y / cross.conj(), [sound(np.c_[y, x], "turned.wav"), "--reference", 2, "--estimator", "h2"]),
        (cross / of_x, [sound(x, "x.wav"), sound(np.r_[y, y[:9]], "y.wav")]),
    ]:
        expected = np.c_[
            frequencies, abs(ratio), np.angle(ratio, True), abs(cross) ** 2 / of_x / of_y, abs(cross)
        ]
        np.testing.assert_allclose(result_of("transfer", *given)[1:-1], expected[1:-1], 1e-8)


def test_a_bode_plot_has_a_panel_for_each_unit_of_gain():
    x = noise(4000, np.float64)
    rows = np.c_[np.arange(4000) / 100, x, 2 * x, -x]
    np.savetxt("in.csv", rows, delimiter=",", header="t (s),force (N),way (mm),speed (m/s)", comments="")
    assert report("transfer", "in.csv", "-o", "two.png")["mean_coherence"] == pytest.approx([1, 1])
    argand("transfer", "in.csv", "--column", "force,way", "-o", "one.png")
    assert len(pixels("two.png")) > len(pixels("one.png"))
    argand("transfer", "in.csv", "-o", "out.csv")
    assert "gain of speed ((m/s)/N)" in Path("out.csv").read_text()


def test_what_has_no_transfer_function_is_refused():
    x = noise(1000)
    assert "one channel" in refusal("transfer", sound(x), "-o", "out.png", status=2)
    assert "only 1" in refusal("transfer", "in.wav", "in.wav", "--reference", 2, "-o", "out.png", status=2)
    assert "argand resample" in refusal("transfer", "in.wav", sound(x, "other.wav", 9000), "-o", "out.png")
    assert "never changes" in refusal("transfer", sound(np.c_[0 * x, x]), "-o", "out.png")


def test_levels_of_tones_and_of_white_noise():
    sound(np.c_[tones(160_000, 1000), noise(160_000) / 2])
    bands = report("levels", "in.wav", "--per-octave", 1)["bands"]
    assert [band["centre"] for band in bands] == pytest.approx(10 ** (0.3 * np.arange(5, 12)))
    assert bands[5]["rms"][0] == pytest.approx(0.2 / np.sqrt(2), 1e-3)
    for band in bands:
        assert band["rms"][1] == pytest.approx(np.sqrt((band["highest"] - band["lowest"]) / 4000 / 12), 0.05)
    assert "      31.5 Hz" in argand("levels", "in.wav").stdout
    assert (
        "900 to 1100 Hz      0.1414 FS   -17.0 dB" in argand("levels", "in.wav", "--band", "900,1100").stdout
    )
    assert result_of("levels", "in.wav", "--frequencies", "500,1000").shape == (4, 5)
    argand("levels", "in.wav", "-o", "out.svg")
    assert "half the rate" in refusal("levels", "in.wav", "--band", "5000,6000", status=2)


def test_a_narrow_range_resolves_what_the_recording_can():
    sound(tones(60 * RATE, 1000, 1000.1) + 0.3 + noise(60 * RATE) / 100)
    assert len([peak for peak in report("spectrum", "in.wav")["peaks"] if peak["value"] > 0.01]) == 1
    for output in ([], ["-o", "out.png"], ["-o", "out.npy"]):
        found = report("spectrum", "in.wav", "--frequencies", "999,1001", "--peaks", 2, *output)
        assert sorted(peak["frequency"] for peak in found["peaks"]) == pytest.approx([1000, 1000.1], abs=1e-3)
        assert [peak["value"] for peak in found["peaks"]] == pytest.approx([0.2, 0.2], 1e-2)
    assert np.load("out.npy")[-1, 0] == RATE / 2


@pytest.mark.parametrize(("dtype", "shown"), [(np.float64, "0,0.004"), (np.complex128, "-0.002,0.002")])
@pytest.mark.parametrize("scaling", ["amplitude", "density"])
def test_a_zoom_has_the_peaks_of_welchs_method(dtype, shown, scaling):
    wave = np.exp(-2j * np.pi * 0.0011 * np.arange(1_200_000))
    saved(noise(len(wave), dtype) + 5 + (wave if dtype == np.complex128 else wave.real))
    flags = ("spectrum", "in.npy", f"--frequencies={shown}", "--scaling", scaling, "--peaks", 1)
    zoomed = report(*flags)
    assert zoomed["segments"] > 1 and zoomed["shape"][0] < 5000
    assert zoomed["peaks"][0] == pytest.approx(
        report(*flags, "--segment", zoomed["segment"])["peaks"][0], 1e-7
    )


def test_only_a_plot_of_a_density_is_averaged_by_default():
    flags = ("spectrum", sound(noise(20_000)), "--scaling", "density", "-o")
    assert report(*flags, "out.png")["segments"] >= 31
    assert report(*flags, "out.csv")["segments"] == 1


def test_a_mel_spectrogram_puts_a_tone_in_its_band():
    found = report("spectrogram", sound(tones(20_000, 1500)), "--mel", 40, "-o", "out.npy")
    power = np.load("out.npy")
    assert power.shape == (1 + 20_000 // 512, 40)
    assert power[20].argmax() == np.abs(np.subtract(found["frequencies"], 1500)).argmin()
    argand("spectrogram", "in.wav", "--mel", 64, "--htk", "--frequencies", "100,3000", "-o", "out.png")
    assert "--rate" in refusal("spectrogram", saved(noise(5000)), "--mel", 40, "-o", "out.npy", status=2)
    assert "--mel" in refusal("spectrogram", "in.wav", "--htk", "-o", "out.npy", status=2)


def test_fft_prints_its_frequencies():
    x = noise((9, 2), np.float64)
    np.savetxt("in.csv", np.c_[np.arange(9) * 2, x], delimiter=",", header="time (ms),a,b", comments="")
    heading, *rows = argand("fft", "in.csv", "--frequencies").stdout.splitlines()
    assert heading == "frequency (Hz),real of a,imag of a,real of b,imag of b"
    expected = np.c_[np.fft.fftfreq(9, 0.002), np.ascontiguousarray(np.fft.fft(x, axis=0)).view(float)]
    np.testing.assert_allclose(np.loadtxt(rows, delimiter=","), expected, atol=1e-12)
    found = report("fft", "in.csv", "--column", "a", "--kind", "real", "--shape", 16, "--frequencies")
    assert found["frequencies"] == pytest.approx(np.fft.rfftfreq(16, 0.002))
    assert "forward" in refusal("fft", "in.csv", "--frequencies", "--inverse", status=2)
