import ctypes
from ctypes import c_char_p, c_void_p

import pytest


@pytest.fixture(scope="module")
def real_wisdom():
    fftw = ctypes.CDLL("libfftw3.so.3")
    buffer = ctypes.create_string_buffer(16 * 64)
    fftw.fftw_plan_dft_1d.restype = c_void_p
    assert fftw.fftw_plan_dft_1d(64, buffer, buffer, -1, 0)
    fftw.fftw_export_wisdom_to_string.restype = c_char_p
    return fftw.fftw_export_wisdom_to_string()


def test_exporting_never_replaces_a_file_of_wisdom(argand, real_wisdom, tmp_path):
    path = tmp_path / "wisdom"
    path.write_bytes(real_wisdom)
    assert argand.fftwf_export_wisdom_to_filename(bytes(path)) == 1
    assert path.read_bytes() == real_wisdom


def test_a_new_file_can_be_imported_again(argand, tmp_path):
    path = bytes(tmp_path / "wisdom")
    assert argand.fftwf_import_wisdom_from_filename(path) == 0
    assert argand.fftwf_export_wisdom_to_filename(path) == 1
    assert argand.fftwf_import_wisdom_from_filename(path) == 1
    assert argand.fftwf_export_wisdom_to_filename(bytes(tmp_path / "no" / "folder")) == 0


def test_what_was_imported_is_exported_whole(argand, real_wisdom):
    assert argand.fftw_import_wisdom_from_string(real_wisdom) == 1
    for damaged in (b"", b"hello", real_wisdom[:-5], b"(something else)"):
        assert argand.fftw_import_wisdom_from_string(damaged) == 0
    argand.fftw_export_wisdom_to_string.restype = c_char_p
    assert argand.fftw_export_wisdom_to_string() == real_wisdom
