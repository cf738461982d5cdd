import ctypes
from ctypes import c_char_p, c_void_p

import pytest

MEASURE, PATIENT, ESTIMATE, WISDOM_ONLY = 0, 32, 64, 1 << 21


class Planner:
    def __init__(self, library):
        self.library = library
        self.buffer = ctypes.create_string_buffer(16 * 256)
        library.fftw_plan_dft_1d.restype = c_void_p
        library.fftw_export_wisdom_to_string.restype = c_char_p
        library.fftw_forget_wisdom()

    def plans(self, length, flags=MEASURE):
        return bool(self.library.fftw_plan_dft_1d(length, self.buffer, self.buffer, -1, flags))

    def exported(self):
        return self.library.fftw_export_wisdom_to_string()

    def imports(self, text):
        return self.library.fftw_import_wisdom_from_string(text) == 1

    def wisdom_of(self, length):
        self.library.fftw_forget_wisdom()
        assert self.plans(length)
        text = self.exported()
        self.library.fftw_forget_wisdom()
        return text


@pytest.fixture
def ours(argand):
    return Planner(argand)


@pytest.fixture
def real():
    return Planner(ctypes.CDLL("libfftw3.so.3"))


@pytest.fixture(params=["ours", "real"])
def either(request):
    """What holds for FFTW holds for argand."""
    return request.getfixturevalue(request.param)


def test_wisdom_only_needs_an_earlier_plan_that_was_as_thorough(either):
    assert not either.plans(64, WISDOM_ONLY)
    text = either.wisdom_of(64)
    assert not either.plans(64, WISDOM_ONLY)
    assert either.imports(text)
    assert either.plans(64, WISDOM_ONLY) and either.plans(64, WISDOM_ONLY | ESTIMATE)
    assert not either.plans(64, WISDOM_ONLY | PATIENT) and not either.plans(65, WISDOM_ONLY)


def test_what_is_no_wisdom_is_refused_and_changes_nothing(either, real):
    text = real.wisdom_of(64)
    before = either.exported()
    other_precision = text.replace(b"fftw_wisdom", b"fftwf_wisdom")
    for damaged in (
        b"",
        b"hello",
        text[:-5],
        b"(something else)",
        b"(fftw-garbage)",
        other_precision,
        text.replace(b" 0 ", b" "),
    ):
        assert not either.imports(damaged), damaged
    assert either.exported() == before


def test_two_files_exported_over_the_first_lose_nothing(ours, real, tmp_path):
    paths = [tmp_path / "first", tmp_path / "second"]
    for path, length in zip(paths, (64, 100), strict=True):
        path.write_bytes(real.wisdom_of(length))
        assert ours.library.fftw_import_wisdom_from_filename(bytes(path)) == 1
    assert ours.plans(64, WISDOM_ONLY) and ours.plans(7)
    assert ours.library.fftw_export_wisdom_to_filename(bytes(paths[0])) == 1
    assert real.imports(paths[0].read_bytes())
    assert real.plans(64, WISDOM_ONLY) and real.plans(100, WISDOM_ONLY)


def test_fftw_takes_a_fresh_export_and_passes_it_on(ours, real):
    assert real.imports(ours.wisdom_of(64))
    assert ours.imports(real.exported())
    assert ours.plans(64, WISDOM_ONLY) and not ours.plans(65, WISDOM_ONLY)


def test_files_that_cannot_be_opened_and_those_of_version_1_0(ours, tmp_path):
    assert ours.library.fftwf_import_wisdom_from_filename(bytes(tmp_path / "absent")) == 0
    assert ours.library.fftwf_export_wisdom_to_filename(bytes(tmp_path / "no" / "folder")) == 0
    assert ours.imports(b"(argand wisdom)\n")
