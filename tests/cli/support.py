"""Runs the command as a user does."""

import contextlib
import json
import os
import stat
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

COMMAND = os.environ["ARGAND_COMMAND"]
SAMPLE_DATA = "/usr/share/matplotlib/mpl-data/sample_data"


without_sanitizer = pytest.mark.skipif(
    "ARGAND_TEST_SANITIZER" in os.environ, reason="a sanitizer's memory can be neither measured nor capped"
)

UNDER_WINE = "ARGAND_TEST_WINE" in os.environ
on_unix = pytest.mark.skipif(UNDER_WINE, reason="it needs the signals, limits, names or EGL of Unix")


def unavailable(reason):
    """CI installs everything, so a skip there would hide a fault."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def run(*arguments, env=None, **options):
    environment = {name: value for name, value in os.environ.items() if name != "ARGAND_DEVICE"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "errors": "replace", **options}
    return subprocess.run([COMMAND, *map(str, arguments)], env=environment | (env or {}), **options)


def argand(*arguments, **options):
    """A run that must succeed."""
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result


def report(*arguments, **options):
    return json.loads(argand(*arguments, "--json", **options).stdout)


def folder_contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def refusal(*arguments, status=1, **options):
    """A run that must fail with one line, and change no file. Returns the line."""
    before = folder_contents()
    result = run(*arguments, **options)
    assert result.returncode == status, result.stderr
    assert result.stderr.startswith("argand: ") and result.stderr.count("\n") == 1, result.stderr
    assert not result.stdout
    assert folder_contents() == before
    return result.stderr


def saved(array, name="in.npy"):
    np.save(name, array)
    return name


def result_of(subcommand, *arguments, **options):
    argand(subcommand, *arguments, "-o", "out.npy", **options)
    return np.load("out.npy")


def fft(source, *flags, **options):
    return result_of("fft", source, *flags, **options)


def unpacked(source, *flags):
    return result_of("unpack", source, *flags)


def as_read(source):
    """The numbers that argand finds in a file: the inverse of its transform, by NumPy."""
    return np.fft.ifft(fft(source, "--axes", "0", "--precision", "f64"), axis=0)


def pixels(path):
    with Image.open(path) as picture:
        return np.asarray(picture)


def noise(shape, dtype=np.float32):
    parts = np.random.default_rng(1).uniform(-1, 1, (2, *np.atleast_1d(shape)))
    return (parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0]).astype(dtype)


def random_samples(shape, bits=8):
    return np.random.default_rng(2).integers(0, 1 << bits, shape).astype(np.uint8 if bits <= 8 else np.uint16)


def relative_error(result, expected):
    assert result.shape == expected.shape
    return float(np.linalg.norm((result - expected).ravel()) / np.linalg.norm(expected.ravel()))


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_file(samples, bits, colour_type, interlaced=False, chunks=b"", claimed_size=None):
    """Encodes (rows, columns, channels) by the PNG specification, in forms that Pillow cannot write."""
    adam7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
    lines = b""
    for top, left, down, across in adam7 if interlaced else [(0, 0, 1, 1)]:
        for row in samples[top::down, left::across]:
            if row.size:
                digits = row.reshape(-1, 1) >> np.arange(bits)[::-1] & 1
                lines += b"\0" + np.packbits(digits.astype(np.uint8)).tobytes()
    header = struct.pack(
        ">IIBBBBB", *(claimed_size or samples.shape[1::-1]), bits, colour_type, 0, 0, interlaced
    )
    body = png_chunk(b"IHDR", header) + chunks + png_chunk(b"IDAT", zlib.compress(lines))
    return b"\x89PNG\r\n\x1a\n" + body + png_chunk(b"IEND", b"")


def written_by(process):
    """The sizes of the files in this folder that a process has open to write, named or not."""
    sizes = []
    with contextlib.suppress(OSError):
        for descriptor in Path(f"/proc/{process.pid}/fd").iterdir():
            if descriptor.readlink().parent == Path.cwd() and descriptor.lstat().st_mode & stat.S_IWUSR:
                sizes.append(descriptor.stat().st_size)
    return sizes
