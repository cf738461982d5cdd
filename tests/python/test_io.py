import subprocess
import sys
import wave

import argand
import numpy as np
import pytest
import scipy.io
from PIL import Image


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_table_comes_with_its_axis_and_names(tmp_path):
    path = tmp_path / "lög.csv"
    path.write_text("t (ms);a (V);b\n10;1,5;2\n12;3;4\n14;5;6\n")
    data = argand.io.read(path)
    assert np.asarray(data).tolist() == [[1.5, 2], [3, 4], [5, 6]]
    assert (data.rate, data.start, data.axis_unit, data.medium) == (500, 0.01, "s", "table")
    assert (data.columns, data.units, data.notes) == (("a", "b"), ("V", ""), ())
    assert argand.io.read(path, columns=3).values.tolist() == [2, 4, 6]
    assert argand.io.read(path, time_column=False).values.shape == (3, 3)
    assert argand.io.read(path, time_column="b", time_unit="mm", columns="a").axis_unit == "mm"
    assert argand.io.read(path, iq=True).values[0] == 1.5 + 2j


def test_notes_are_warnings_and_messages_name_keywords(tmp_path):
    (tmp_path / "gaps.csv").write_text("1.5,2\n,4\n")
    with pytest.raises(argand.Error, match="line 2"):
        argand.io.read("gaps.csv")
    with pytest.warns(argand.io.Note, match="gaps are read as no data"):
        assert np.isnan(argand.io.read("gaps.csv", gaps=True).values[1, 0])
    scipy.io.savemat("two.mat", {"a": np.ones(3), "b": np.eye(2)})
    with pytest.raises(argand.Error, match="choose one with `columns`"):
        argand.io.read("two.mat")
    assert argand.io.read("two.mat", columns="b").values.tolist() == [[1, 0], [0, 1]]
    with pytest.raises(argand.Error, match="no such file"):
        argand.io.read("absent.wav")


def test_sound_is_scaled_unless_it_is_stored():
    counts = np.int16([[-32768, 5], [32767, -7]])
    argand.io.write("out.wav", counts, rate=8000)
    with wave.open("out.wav") as file:
        assert (file.getframerate(), file.readframes(2)) == (8000, counts.tobytes())
    assert np.array_equal(argand.io.read("out.wav").values, counts / 32768)
    stored = argand.io.read("out.wav", stored=True).values
    assert stored.dtype == np.int16 and np.array_equal(stored, counts)
    with pytest.raises(ValueError, match="needs a rate"):
        argand.io.write("out.wav", counts)


@pytest.mark.parametrize("name", ["out.png", "out.tif"])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_a_pictures_integers_keep_their_values(name, dtype):
    counts = np.arange(48, dtype=dtype).reshape(6, 8)[::-1, ::2]
    argand.io.write(name, counts)
    assert np.array_equal(Image.open(name), counts)
    assert argand.io.read(name, stored=True).values.dtype == dtype
    assert np.allclose(argand.io.read(name).values, counts / np.iinfo(dtype).max)


@pytest.mark.parametrize("name", ["out.tif", "out.exr", "out.npy"])
def test_a_stack_of_floats_comes_back_whole(name):
    stack = np.random.default_rng(1).normal(0, 1000, (3, 5, 7)).astype(np.float32)
    stack[1, 2, 3] = np.nan
    argand.io.write(name, stack)
    assert np.array_equal(argand.io.read(name).values, stack, equal_nan=True)


def test_clipping_warns_and_rescaling_avoids_it():
    with pytest.warns(argand.io.Note, match="2 of 3 samples"):
        argand.io.write("out.png", [[-1.0, 0.0, 4.0]])
    argand.io.write("out.png", [[-1.0, 0.0, 4.0]], rescale=True)
    assert np.asarray(Image.open("out.png")).tolist() == [[0, 51, 255]]


def test_a_table_is_written_with_its_time_and_names(tmp_path):
    argand.io.write("out.csv", [[1, 2], [3, 4]], rate=4, columns=["a", "=b"])
    assert (tmp_path / "out.csv").read_text() == "time (s),a,'=b\n0,1,2\n0.25,3,4\n"


def test_importing_argand_loads_no_library_of_a_format():
    subprocess.run(
        [sys.executable, "-c", "import sys, argand; assert 'argand._io' not in sys.modules"], check=True
    )
