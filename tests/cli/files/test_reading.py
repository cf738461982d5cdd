"""Files as people have them, and files that are broken."""

import itertools
import struct
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image, ImageOps
from support import (
    argand,
    as_read,
    fft,
    noise,
    pixels,
    png_chunk,
    png_file,
    random_samples,
    refusal,
    report,
    saved,
)


def assert_reads_as(source, expected, tolerance=1e-13):
    found = as_read(source)
    assert found.shape == expected.shape
    assert np.abs(found - expected).max() <= tolerance * np.abs(expected).max()


def npy_file(header, payload=b""):
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + payload


def unreadable(content):
    Path("bad").write_bytes(content)
    Path("out.npy").write_text("an earlier result")
    line = refusal("fft", "bad", "-o", "out.npy")
    assert "'bad'" in line
    return line


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("code", "?bhilBHILefdgFDG")
def test_npy_of_every_type(code, order):
    dtype = np.dtype(code).newbyteorder(order)
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        values = np.array([[limits.min, limits.max, 1], [limits.max // 3, 0, 100]], dtype)
    else:
        values = noise((2, 3), dtype) if dtype.kind != "b" else noise((2, 3)) > 0
    assert_reads_as(saved(values), values.astype(complex))


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_npy_of_every_version_in_fortran_order(version):
    values = np.asfortranarray(noise((3, 4, 5), np.complex64))
    with Path("in.npy").open("wb") as file:
        np.lib.format.write_array(file, values, version)
    assert_reads_as("in.npy", values)


def test_every_half_float():
    values = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
    argand("pack", saved(values), "-o", "packed.png")
    assert np.array_equal(pixels("packed.png").view("<f4").ravel(), values, equal_nan=True)


def test_npy_headers_of_other_writers():
    values = noise((2, 3), "<f8")
    Path("in").write_bytes(
        npy_file('{"shape":(2L,3L),"fortran_order":False,"descr":"<f8"}\n', values.tobytes())
    )
    assert_reads_as("in", values)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (np.array([{}, 1], object), "pickled"),
        (np.zeros(2, "f4,i2"), "records"),
        (np.array(["one"]), "<U3"),
        (np.zeros(2, "M8[s]"), "M8"),
        (np.zeros((3, 0)), "no numbers"),
    ],
)
def test_npy_without_numbers_is_refused(values, words):
    assert words in unreadable(Path(saved(values)).read_bytes())


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        ("(1000000000000,)", "cut off"),
        ("(4294967296, 4294967296)", "2^54"),
        ("(-1,)", "negative"),
        ("(1e3,)", "damaged"),
        (str((1,) * 33), "32 axes"),
    ],
)
def test_npy_with_an_impossible_shape_is_refused(shape, words):
    assert words in unreadable(
        npy_file(f"{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}", bytes(8))
    )


PNG_FORMS = {
    0: (1, [1, 2, 4, 8, 16]),
    2: (3, [8, 16]),
    3: (1, [1, 2, 4, 8]),
    4: (2, [8, 16]),
    6: (4, [8, 16]),
}


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(
    ("colour_type", "bits"), [(kind, bits) for kind in PNG_FORMS for bits in PNG_FORMS[kind][1]]
)
def test_png_of_every_form_gives_its_stored_samples(colour_type, bits, interlaced):
    samples = random_samples((11, 13, PNG_FORMS[colour_type][0]), bits)
    expected = np.squeeze(samples / ((1 << bits) - 1))
    chunks = png_chunk(b"gAMA", struct.pack(">I", 25000))
    if colour_type == 3:
        palette = random_samples((1 << bits, 4))
        chunks += png_chunk(b"PLTE", palette[:, :3].tobytes()) + png_chunk(b"tRNS", palette[:, 3].tobytes())
        expected = palette[samples[..., 0]] / 255
    Path("picture.jpg").write_bytes(
        png_file(samples, bits, colour_type, interlaced, chunks)
    )  # The name lies.
    assert_reads_as("picture.jpg", expected)


@pytest.mark.parametrize(("mode", "progressive"), itertools.product(["L", "RGB", "CMYK"], [False, True]))
def test_jpeg(mode, progressive):
    Image.fromarray(random_samples((21, 34, 3))).convert(mode).save("in.jpg", progressive=progressive)
    with Image.open("in.jpg") as picture:
        expected = np.asarray(picture.convert("L" if mode == "L" else "RGB")) / 255
    assert_reads_as("in.jpg", expected, 1.01 / 255 if mode == "CMYK" else 1e-13)


@pytest.mark.parametrize("endian", "<>")
@pytest.mark.parametrize("orientation", range(10))
def test_jpeg_is_turned_upright(orientation, endian):
    exif = Image.Exif()
    exif.endian = endian
    exif[0x10F] = "a camera"
    exif[0x112] = orientation
    Image.fromarray(random_samples((16, 24, 3))).save("in.jpg", exif=exif)
    with Image.open("in.jpg") as picture:
        assert_reads_as("in.jpg", np.asarray(ImageOps.exif_transpose(picture)) / 255)


def test_a_picture_that_claims_more_than_its_file_holds_is_refused():
    assert "cannot hold" in unreadable(
        png_file(random_samples((2, 2, 4)), 8, 6, claimed_size=(2**31 - 1, 50000))
    )
    Image.new("L", (8, 8)).save("in.jpg")
    content = Path("in.jpg").read_bytes()
    size = content.index(b"\xff\xc0") + 5
    assert "cannot hold" in unreadable(
        content[:size] + struct.pack(">HH", 65000, 65000) + content[size + 4 :]
    )


def test_a_damaged_picture_is_refused():
    content = bytearray(png_file(random_samples((20, 20, 3)), 8, 2))
    content[200] ^= 1
    assert "damaged" in unreadable(content)
    Image.fromarray(random_samples((64, 64))).save("in.jpg")
    content = Path("in.jpg").read_bytes()
    assert "damaged" in unreadable(content[:1000] + content[-2:])


SOUND_FORMS = [
    *(("WAV", subtype) for subtype in ["PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW"]),
    *(("WAVEX", "PCM_24"), ("RF64", "PCM_16"), ("AIFF", "PCM_16"), ("FLAC", "PCM_24"), ("OGG", "VORBIS")),
]


@pytest.mark.parametrize("shape", [(3001,), (3001, 6)])
@pytest.mark.parametrize(("container", "subtype"), SOUND_FORMS)
def test_sound(container, subtype, shape):
    soundfile.write("in", noise(shape, np.float64), 22050, subtype, format=container)
    assert_reads_as("in", soundfile.read("in")[0])


@pytest.mark.parametrize("placeholder", [0x7FFFF000, 0xFFFFFFFF])
def test_a_wav_that_was_written_to_a_pipe(placeholder):
    soundfile.write("whole.wav", noise(100), 8000)
    content = bytearray(Path("whole.wav").read_bytes())
    content[4:8] = content[40:44] = struct.pack("<I", placeholder)
    Path("in.wav").write_bytes(content)
    assert_reads_as("in.wav", soundfile.read("whole.wav")[0])


def test_a_flac_behind_an_id3_tag():
    soundfile.write("plain.flac", noise(100), 8000)
    Path("in.flac").write_bytes(b"ID3\3\0\0\0\0\1\2" + bytes(130) + Path("plain.flac").read_bytes())
    assert_reads_as("in.flac", soundfile.read("plain.flac")[0])


def test_a_flac_that_was_written_to_a_pipe():
    soundfile.write("whole.flac", noise(10000), 8000)
    content = bytearray(Path("whole.flac").read_bytes())
    content[22:26] = bytes(4)  # The number of frames, of which 0 means unknown.
    Path("in.flac").write_bytes(content)
    assert_reads_as("in.flac", soundfile.read("whole.flac")[0])


@pytest.mark.parametrize("extension", ["npy", "png", "jpg", "wav", "rf64", "aiff", "flac", "ogg"])
def test_a_file_that_is_cut_off_anywhere_is_refused(extension):
    name = f"whole.{extension}"
    if extension == "npy":
        saved(noise(3000), name)
    elif extension in ("png", "jpg"):
        Image.fromarray(random_samples((60, 60, 3))).save(name)
    else:
        soundfile.write(name, noise(20000), 8000)
    content = Path(name).read_bytes()
    for length in [3, 7, 13, 30, 43, 60]:
        unreadable(content[:length])
    for length in [len(content) // 2, len(content) - 9]:
        assert "cut off" in unreadable(content[:length])


def test_what_is_no_file_of_ours_is_refused():
    assert "empty" in unreadable(b"")
    assert "none of its lines is a row of numbers" in unreadable(b"<html>Not found</html>")
    assert "nor a SigMF, .npy, .npz, .mat, PNG" in unreadable(b"\x7fELF\2\1\1\0")
    np.savez("several.npz", first=[1, 2], second=[3, 4])
    assert "second" in unreadable(Path("several.npz").read_bytes())
    assert "no such file" in refusal("fft", "absent.npy")
    assert "directory" in refusal("fft", ".")
    assert "single number" in refusal("fft", saved(1.0))


def test_standard_input():
    content = Path(saved(noise(50000))).read_bytes()
    assert argand("fft", "-", input=content, errors=None).stdout.decode() == argand("fft", "in.npy").stdout


@pytest.mark.parametrize(
    ("name", "dtype", "zero", "scale"),
    [
        ("u8", "u1", 128, 128),
        ("cu8", "u1", 128, 128),
        ("cs8", "i1", 0, 128),
        ("ci16_le", "<i2", 0, 2**15),
        ("u16be", ">u2", 2**15, 2**15),
        ("int32", "<i4", 0, 2**31),
        ("cf32", "<f4", 0, 1),
        ("complex128", "<f8", 0, 1),
        ("f64be", ">f8", 0, 1),
    ],
)
def test_raw_samples(name, dtype, zero, scale):
    stored = (noise(600, np.float64) * scale + zero).astype(dtype)
    stored.tofile("in.raw")
    values = (stored.astype(float) - zero) / scale
    values = values.view(complex) if name.startswith("c") else values
    found = fft("in.raw", "--raw", name, "--channels", 3, "--precision", "f64")
    assert np.allclose(found, np.fft.fft(values.reshape(-1, 3), axis=0), rtol=1e-12)


def test_raw_samples_that_do_not_fit_their_type():
    Path("in.raw").write_bytes(bytes(7))
    assert "--raw" in refusal("info", "in.raw")
    assert "no whole number of frames" in refusal("info", "in.raw", "--raw", "i16")
    assert "cf32" in refusal("info", "in.raw", "--raw", "f12", status=2)


def test_info_on_a_recording_and_a_photograph(recording, photograph):
    samples, rate = soundfile.read(recording)
    found = report("info", recording)
    assert (found["shape"], found["rate"], found["type"]) == ([len(samples)], rate, "int16")
    assert (found["lowest"], found["highest"]) == (samples.min(), samples.max())
    found = report("info", photograph)
    assert (found["format"], found["shape"], found["type"], found["rate"]) == (
        "JPEG",
        [600, 512, 3],
        "uint8",
        None,
    )
