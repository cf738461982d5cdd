"""What reaches the output, and what stays when a run fails."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import soundfile
from support import (
    COMMAND,
    argand,
    as_read,
    folder_contents,
    noise,
    on_unix,
    pixels,
    png_file,
    random_samples,
    refusal,
    relative_error,
    report,
    saved,
    written_by,
)


def spectrum_of(values, axes):
    return saved(np.fft.fftn(values, axes=axes))


@pytest.mark.parametrize(("bits", "subtype"), [(8, "PCM_U8"), (16, "PCM_16"), (24, "PCM_24"), (32, "FLOAT")])
def test_wav_of_each_depth(bits, subtype):
    values = 0.9 * noise((100, 3), np.float64)
    argand("fft", spectrum_of(values, [0]), "--inverse", "-o", "out.wav", "--bit-depth", bits)
    assert soundfile.info("out.wav").subtype == subtype
    assert np.abs(soundfile.read("out.wav")[0] - values).max() <= 2.0 ** -min(bits, 25)


def test_jpeg(photograph):
    argand("fft", photograph, "-o", "spectrum.npy")
    argand("fft", "spectrum.npy", "--inverse", "-o", "BACK.JPEG")
    assert Path("BACK.JPEG").read_bytes().startswith(b"\xff\xd8")
    assert relative_error(pixels("BACK.JPEG") / 255, pixels(photograph) / 255) < 0.02


def test_clipping_is_reported():
    source = spectrum_of([[-0.5, 0.2], [1.0, 7.0]], None)
    assert "2 of 4 samples" in argand("fft", source, "--inverse", "-o", "out.png").stderr
    assert pixels("out.png").tolist() == [[0, 51], [255, 255]]
    assert report("fft", source, "--inverse", "-o", "out.png")["clipped"] == 2
    quiet = argand("fft", source, "--inverse", "-o", "out.png", "--quiet")
    assert quiet.stdout + quiet.stderr == ""


@pytest.mark.parametrize(
    ("values", "output", "words"),
    [
        (noise((4, 4)), "out.png", "complex"),
        (noise(16), "out.wav", "complex"),
        (np.full((2, 2), np.nan), "out.png", "NaN"),
        (np.ones(4), "out.png", "rows, columns"),
        (np.ones((2, 2, 5)), "out.png", "4 channels"),
        (np.ones((2, 2, 4)), "out.jpg", "1 or 3 channels"),
        (np.ones((2, 2, 2)), "out.wav", "frames"),
        (np.ones((2, 2)), "out.csv", "one axis"),
    ],
)
def test_a_file_type_that_would_lose_the_result_is_refused(values, output, words):
    Path(output).write_text("an earlier result")
    assert words in refusal("fft", saved(values), "-o", output)


def test_a_name_that_cannot_be_written_is_refused():
    source = saved(np.ones(4))
    assert ".npy, .csv, .png, .jpg, .tif, .exr, .wav or .flac" in refusal(
        "fft", source, "-o", "out.txt", status=2
    )
    assert "no such file or directory" in refusal("fft", source, "-o", "absent/out.npy")
    Path("folder.npy").mkdir()
    assert "directory" in refusal("fft", source, "-o", "folder.npy")


@on_unix
@pytest.mark.parametrize("output", ["out.npy", "out.png", "out.jpg", "out.wav", "out.flac"])
def test_a_write_that_fails_halfway_leaves_the_old_file(output):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    Path(output).write_text("an earlier result")
    flags = ["--kind", "dct4", "--norm", "ortho"]
    assert "too large" in refusal(
        "fft", saved(noise((12000, 8))), *flags, "-o", output, preexec_fn=limit_file_size
    )


@on_unix
def test_a_full_standard_output_is_a_failure():
    with Path("/dev/full").open("w") as full:
        assert "standard output" in refusal("fft", saved(np.ones(4)), stdout=full)


@on_unix
@pytest.mark.parametrize(("interruption", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interrupted_run_leaves_the_old_file_and_nothing_else(interruption, status):
    Path("out.png").write_text("an earlier result")
    before = folder_contents()
    with subprocess.Popen(
        [COMMAND, "pack", "-", "-o", "out.png"],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(interruption, signal.SIG_DFL),
    ) as waiting_for_input:
        while waiting_for_input.poll() is None and not written_by(waiting_for_input):
            time.sleep(0.01)
        waiting_for_input.send_signal(interruption)
        assert waiting_for_input.wait() == status
    assert folder_contents() == before


@on_unix
def test_a_replaced_file_keeps_its_links_and_permissions():
    target = Path(saved(np.ones(4)))
    target.chmod(0o600)
    Path("link.npy").symlink_to(target)
    argand("fft", "link.npy", "-o", "link.npy")
    assert Path("link.npy").is_symlink()
    assert target.stat().st_mode & 0o777 == 0o600
    assert np.load(target).tolist() == [4, 0, 0, 0]


@on_unix
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe.csv")
    reader = os.open("pipe.csv", os.O_RDONLY | os.O_NONBLOCK)
    argand("fft", saved([2.0]), "-o", "pipe.csv")
    assert os.read(reader, 100) == b"real,imag\n2,0\n"
    os.close(reader)


@on_unix
def test_odd_names_stay_text():
    name = 'a "b"\n{0} %s é.npy'
    assert report("fft", saved(np.ones(4)), "-o", name)["output"] == name
    assert report("fft", name, "-o", os.fsdecode(b"\xff.npy"))["output"] == "\ufffd.npy"
    assert "\\x1b[2J\\x0a" in refusal("fft", "\x1b[2J\n.npy")


@pytest.mark.parametrize("bits", [8, 16])
@pytest.mark.parametrize(("channels", "colour_type"), [(1, 0), (3, 2), (4, 6)])
def test_pixels_come_back_exactly_at_their_own_depth(bits, channels, colour_type):
    samples = random_samples((101, 67, channels), bits)
    Path("in.png").write_bytes(png_file(samples, bits, colour_type))
    argand("fft", "in.png", "-o", "spectrum.npy")
    argand("fft", "spectrum.npy", "--inverse", "-o", "back.png")
    assert report("info", "back.png")["type"] == f"uint{bits}"
    assert np.array_equal(np.round(as_read("back.png").real * (2**bits - 1)), samples.squeeze())


@pytest.mark.parametrize("output", ["back.wav", "back.flac"])
def test_stereo_samples_come_back_exactly(output):
    samples = random_samples((100_003, 2), 16).view(np.int16)
    soundfile.write("in.wav", samples, 44100)
    argand("fft", "in.wav", "-o", "spectrum.npy")
    argand("fft", "spectrum.npy", "--inverse", "-o", output, "--rate", 44100)
    back, rate = soundfile.read(output, dtype="int16")
    assert rate == 44100 and np.array_equal(back, samples)
