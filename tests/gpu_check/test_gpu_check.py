"""tools/gpu-check, from its bundle, on the stand-in driver."""

import os
import re
import subprocess
import tarfile
from pathlib import Path

import pytest

TOOL = Path(__file__).parents[2] / "tools/gpu-check"
STAND_IN = Path(os.environ["ARGAND_BUILD"]) / "tests/cuda/stand-in"

PASSING = 'echo "[       OK ] Suite.First (1 ms)"'


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("packed") / "a bundle.tar.gz"
    subprocess.run([TOOL, "--bundle", path], check=True)
    return path


@pytest.fixture
def bundle(archive, tmp_path):
    with tarfile.open(archive) as packed:
        packed.extractall(tmp_path / "some where")
    return tmp_path / "some where/gpu-check"


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def check(bundle, *options, **variables):
    """The exit status, and the state and the detail for each check and device."""
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": "", "PATH": f"{bundle}/bin:{os.environ['PATH']}"}
    result = subprocess.run(
        [bundle / "gpu-check", "--quick", *options],
        env=environment | variables,
        capture_output=True,
        text=True,
    )
    assert not result.stderr
    rows = re.findall(r"^(.{36}) (\S+) +(ok|FAILED|skipped|found) +(.*)$", result.stdout, re.M)
    return result.returncode, {
        (name.strip(), device): (state, detail) for name, device, state, detail in rows
    }


def test_the_bundle_is_small_and_brings_its_libraries(archive, bundle):
    assert archive.stat().st_size < 50e6
    assert list(bundle.glob("lib/libfftw3l.so*")) and not list(bundle.glob("lib/libc.so*"))


def test_it_runs_every_part_on_a_gpu(bundle):
    # These suites have runs of their own on the stand-in.
    script(bundle / "bin/conformance_tests", PASSING)
    script(bundle / "bin/fractal_tests", PASSING)
    script(bundle / "bin/compute-sanitizer", 'shift 4; exec "$@"')
    status, rows = check(bundle, "--software", LD_LIBRARY_PATH=str(STAND_IN), LIBGL_ALWAYS_SOFTWARE="1")
    assert status == 0, rows
    assert rows["streams and pointers", "cuda"][0] == rows["racecheck", "cuda"][0] == "ok"
    for job in ["complex 256", "complex 251", "complex f64 256", "real 256", "convolution 256"]:
        state, detail = rows[f"{job}, batch 1", "cuda:0"]
        assert state == "ok" and "copies" in detail and "x cuFFT" in detail
    if rows.get(("device", "vulkan")) or os.environ.get("CI") == "true":
        assert "x cuFFT" in rows["fused spectrogram 256, batch 1", "vulkan:0"][1]
    if rows.get(("device", "gl:float")) or os.environ.get("CI") == "true":
        assert "x textbook" in rows["complex 2^8", "gl:float"][1]


def test_with_no_gpu_it_names_what_it_skipped_and_fails(bundle):
    status, rows = check(bundle, LIBGL_ALWAYS_SOFTWARE="1")
    assert status == 1
    assert set(rows) == {
        ("every check", name) for name in ["cuda", "vulkan", "gl:compute", "gl:float", "gl:rgba8"]
    }
    assert all(state == "skipped" and detail for state, detail in rows.values())


@pytest.fixture
def mocked(bundle):
    """A bundle whose programs all pass at once."""
    script(bundle / "bin/argand_bench_gpu", r'[ "$1" != devices ] || printf "cuda\tready\tA GPU\n"')
    for name in ["conformance_tests", "cuda_tests", "fractal_tests", "compute-sanitizer"]:
        script(bundle / "bin" / name, PASSING)
    return bundle


@pytest.mark.parametrize(
    ("program", "body", "row", "state", "words"),
    [
        (
            "conformance_tests",
            'echo "[  FAILED  ] A/b, where c (2 ms)"; exit 1',
            "conformance",
            "FAILED",
            "A/b",
        ),
        ("conformance_tests", f"{PASSING}; kill -SEGV $$", "conformance", "FAILED", "status -11"),
        ("fractal_tests", f"{PASSING}; exit 3", "fractals", "FAILED", "status 3"),
        ("conformance_tests", "true", "conformance", "FAILED", "0 passed"),
        ("conformance_tests", f"while {PASSING}; do sleep 0.1; done", "conformance", "skipped", "no time"),
        ("conformance_tests", f"{PASSING}; sleep 60", "conformance", "FAILED", "it hung after"),
        (
            "argand_bench_gpu",
            r'printf "cuda\tmissing\tthe CUDA driver failed in cuModuleLoadData\n"',
            "every check",
            "FAILED",
            "cuModuleLoadData",
        ),
        (
            "compute-sanitizer",
            'echo "===== Invalid __global__ read"; sleep 60',
            "memcheck",
            "FAILED",
            "Invalid",
        ),
        (
            "compute-sanitizer",
            'echo "===== Error: Device not supported"; exit 1',
            "memcheck",
            "skipped",
            "support",
        ),
    ],
)
def test_trouble_shows_in_its_row(mocked, program, body, row, state, words):
    script(mocked / "bin" / program, body)
    status, rows = check(mocked, "--seconds", "8")
    assert rows[row, "cuda"][0] == state and words in rows[row, "cuda"][1]
    assert status == (state == "FAILED")


def test_a_required_device_that_is_absent_fails_and_keeps_the_log(bundle, tmp_path):
    (tmp_path / "kept").mkdir()
    status, rows = check(bundle, "--require", "gl", LIBGL_ALWAYS_SOFTWARE="1", TMPDIR=str(tmp_path / "kept"))
    assert (status, rows["every check", "gl:float"][0], rows["every check", "cuda"][0]) == (
        1,
        "FAILED",
        "skipped",
    )
    assert "argand_bench_gpu devices" in next(tmp_path.glob("kept/*/log.txt")).read_text()


def test_the_race_can_be_narrowed_and_its_tiles_changed(bundle):
    flags = ("--parts", "cufft", "--cases", "^complex 64,")
    status, rows = check(
        bundle, *flags, LD_LIBRARY_PATH=str(STAND_IN), ARGAND_GPU_TILES="threads=64,bytes=16384"
    )
    assert status == 0 and [name for name, _ in rows if "batch" in name] == ["complex 64, batch 4"]
    status, rows = check(bundle, *flags, LD_LIBRARY_PATH=str(STAND_IN), ARGAND_GPU_TILES="warps=2")
    assert status == 1 and "ARGAND_GPU_TILES" in rows["complex 64, batch 4", "cuda:0"][1]
