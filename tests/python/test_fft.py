"""The functions of argand.fft beside SciPy's."""

import inspect
import itertools
import os
import pickle
import subprocess
import sys
import threading
import tracemalloc
import warnings
from pathlib import Path

import argand
import numpy as np
import pytest
import scipy.fft
from hypothesis import given, settings
from hypothesis import strategies as some
from support import assert_same, need, noise

FOURIER = [
    inverse + kind + "fft" + rank
    for inverse in ("", "i")
    for kind in ("", "r", "h")
    for rank in ("", "2", "n")
]
COSINE = [inverse + kind + rank for inverse in ("", "i") for kind in ("dct", "dst") for rank in ("", "n")]


def test_every_transform_of_scipy_is_there_with_its_arguments():
    theirs = {name for name in scipy.fft.__all__ if hasattr(getattr(scipy.fft, name), "arg_extractor")}
    assert theirs == {*FOURIER, *COSINE, "fht", "ifht"}
    for name in theirs:
        ours, expected = (
            inspect.signature(getattr(module, name)).parameters for module in (argand.fft, scipy.fft)
        )
        assert [(p.name, p.default) for p in ours.values()][:-1] == [
            (p.name, p.default) for p in expected.values()
        ]
        assert getattr(argand.fft, name).__doc__


@some.composite
def calls(draw):
    name = draw(some.sampled_from(FOURIER + COSINE))
    shape = draw(some.lists(some.sampled_from([1, 2, 3, 4, 7, 12, 30]), min_size=1, max_size=3))
    x = noise(shape, draw(some.sampled_from(["f2", "f4", "f8", "c8", "c16", ">f8", ">c8"])))
    x = draw(some.sampled_from([x, x.T, x[::-1], x[..., ::2], (x.real * 100).astype(np.int16), x.tolist()]))
    axis, length = some.integers(-len(shape), len(shape)), some.sampled_from([1, 2, 5, 8, 31, 0, -1])
    options = {"norm": some.sampled_from([None, "backward", "ortho", "forward"])}
    if name[-1] in "2n":
        options |= {"s": some.lists(length, max_size=2), "axes": some.lists(axis, max_size=2).map(tuple)}
    else:
        options |= {"n": length.filter(bool), "axis": axis}  # SciPy's irfft takes an n of 0 as no n.
    if name in COSINE:
        options["type"] = some.integers(1, 4)
    if name in COSINE and not np.iscomplexobj(x):  # SciPy overlooks this argument for complex numbers.
        options["orthogonalize"] = some.booleans()
    return name, x, draw(some.fixed_dictionaries({}, optional=options))


@settings(max_examples=1500, derandomize=True, database=None, deadline=None)
@given(calls())
def test_results_and_errors_are_those_of_scipy(call):
    name, x, options = call
    before = np.array(x)
    try:
        expected = getattr(scipy.fft, name)(x, **options)
    except (ValueError, TypeError, IndexError, RuntimeError):
        with pytest.raises((ValueError, TypeError, IndexError)):
            getattr(argand.fft, name)(x, **options)
        return
    result = getattr(argand.fft, name)(x, **options)
    if options.get("axes") == () or options.get("s") == []:  # Nothing is transformed.
        assert np.array_equal(result, expected)
    else:
        assert_same(result, expected, 30)
    assert np.array_equal(getattr(argand.fft, name)(x, **options), result)  # Now it may take a shortcut.
    assert np.array_equal(x, before)


@pytest.mark.parametrize(
    ("shape", "axes"),
    [((4096,), None), ((1001,), None), ((31, 40), None), ((9, 8, 11), (2, 0)), ((600, 1), None)],
)
def test_real_input_gets_its_whole_spectrum(shape, axes):
    x = noise(shape)
    for name in ("fftn", "ifftn"):
        assert_same(getattr(argand.fft, name)(x, axes=axes), getattr(scipy.fft, name)(x, axes=axes))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_negative_mean_has_the_phase_pi(dtype):
    for length in range(1, 70):
        assert np.angle(argand.fft.rfft(-np.ones(length, dtype))[0]) > 3
        assert not np.signbit(argand.fft.rfft(np.ones(length, dtype))[0].imag)


def test_awkward_arrays_are_read_rightly():
    records = np.zeros(64, [("tag", "f4"), ("value", "c8")])  # Its stride is one and a half numbers.
    records["value"] = noise(64, np.complex64)
    unaligned = np.frombuffer(b"." + noise(64).tobytes(), offset=1)
    for x in (records["value"], unaligned, np.broadcast_to(noise(64), (3, 64)), np.zeros((0, 8))):
        assert_same(argand.fft.fft(x, overwrite_x=False), scipy.fft.fft(x))
    for x in (records["value"], unaligned, noise(64, ">c8")):
        plan = argand.fft.Plan(64, x.dtype)
        out = np.empty(plan.spectrum_shape, plan.spectrum_dtype)
        assert_same(plan.forward(x, out), scipy.fft.fft(x)[: len(out)])
    assert_same(argand.fft.dct(unaligned, overwrite_x=True), scipy.fft.dct(unaligned))


@pytest.mark.parametrize("view", [lambda x: x, lambda x: x.T, lambda x: x[::-1, ::2]])
def test_a_usable_array_is_not_copied(view):
    x = view(noise((512, 512), np.complex64))
    x.flags.writeable = False
    tracemalloc.start()
    result = argand.fft.fft2(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.nbytes <= peak < 1.1 * result.nbytes


def test_overwriting_needs_no_new_array():
    x = noise(64, np.complex64)
    expected = scipy.fft.fft(x)
    for copy in (x.copy(), x.copy()):
        assert argand.fft.fft(copy, overwrite_x=True) is copy
        assert_same(copy, expected)
    x.flags.writeable = False
    assert_same(argand.fft.fft(x, overwrite_x=True), expected)


def test_other_threads_run_during_a_transform():
    x, seen = noise(2**20, np.complex64), []
    plan, go = argand.fft.Plan(x.shape, x.dtype), threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), seen.append(True)))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # So that only a call that gives up the GIL lets the other thread go on.
    try:
        go.set()
        assert any(plan.forward(x, x) is x and seen for _ in range(500))
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.skipif(np.finfo(np.longdouble).bits == 64, reason="long double is double here")
def test_long_double_keeps_its_precision():
    x = noise(50).astype(np.longdouble) / 3
    expected = scipy.fft.rfft(x)
    assert expected.dtype == np.clongdouble
    np.testing.assert_array_equal(argand.fft.rfft(x), expected, strict=True)
    with scipy.fft.set_backend(argand.fft):
        np.testing.assert_array_equal(scipy.fft.rfft(x), expected, strict=True)
    with pytest.raises(TypeError, match="long double"):
        argand.fft.rfft(x, device="gl")


def test_it_works_without_scipy_but_for_long_double():
    code = "import sys; sys.modules['scipy'] = None\n"
    code += "import argand, numpy; print(argand.fft.fht([1, 2], 1, 0).size)\n"
    result = subprocess.run(
        [sys.executable, "-c", code + "argand.fft.fft(numpy.ones(2, 'g'))"], capture_output=True, text=True
    )
    assert result.stdout == "2\n"
    assert "argand has no long double" in result.stderr


@pytest.mark.parametrize(
    ("mu", "bias"), [(0, 0), (0.5, 0.3), (2, -1.2), (-1, 0), (-3, 0), (-2.5, 0.1), (30, 0), (0, -1), (0, 1)]
)
@pytest.mark.parametrize("length", [1, 63, 64])
def test_hankel_transforms(mu, bias, length):
    x = noise((2, length))
    offset = argand.fft.fhtoffset(0.1, mu, 0.2, bias)
    assert offset == pytest.approx(scipy.fft.fhtoffset(0.1, mu, 0.2, bias), abs=1e-13)
    for name in ("fht", "ifht"):
        with warnings.catch_warnings(record=True) as ours:
            warnings.simplefilter("always")
            result = getattr(argand.fft, name)(x, 0.1, mu, offset, bias)
        with warnings.catch_warnings(record=True) as theirs:
            warnings.simplefilter("always")
            expected = getattr(scipy.fft, name)(x, 0.1, mu, offset, bias)
        assert [str(w.message) for w in ours] == [str(w.message) for w in theirs if w.category is UserWarning]
        assert_same(result, expected, 1000)


def test_the_plan_cache_is_bounded(monkeypatch):
    argand.fft.cache_clear()
    for _ in range(3):
        argand.fft.fft(noise(16, np.complex64))
    assert argand.fft.cache_info().plans == 1
    for length in range(1, 200):
        argand.fft.fft(noise(length))
    assert argand.fft.cache_info().plans == 64
    one = np.zeros(1, np.complex64)
    monkeypatch.setattr(argand.fft._cache, "MOST_BYTES", 3 << 20)
    for length, plans in ((1 << 20, 1), (1 << 17, 1), (1 << 16, 2)):
        argand.fft.fft(one, length)
        assert argand.fft.cache_info().plans == plans


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /proc/self/statm")
def test_tables_and_scratch_count_towards_the_cache():
    def resident():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")

    argand.fft.cache_clear()
    before = resident()
    for length in range(500_001, 500_049, 2):
        argand.fft.fft(np.ones(length, "D"))
    counted = argand.fft.cache_info().bytes
    assert 0.7 * counted < resident() - before < 1.3 * counted < 750 << 20
    argand.fft.cache_clear()


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
def test_imaginary_parts_that_a_real_signal_cannot_have_are_never_read(dtype):
    for length, batch, axis in itertools.product([*range(1, 132), 1000, 1009], [(), (5,), (40,)], (0, -1)):
        clean = noise((length // 2 + 1, *batch), dtype)
        dirty = clean.copy()
        dirty.imag[[0, -1] if length % 2 == 0 else [0]] = np.nan
        results = [argand.fft.irfft(np.moveaxis(x, 0, axis).copy(), length, axis) for x in (clean, dirty)]
        assert np.array_equal(*results), (length, batch, axis)


def test_a_plan_can_be_pickled():
    plan = argand.fft.Plan((6, 10), np.float32, kind="dct3", axes=0, norm="ortho", workers=2)
    x = noise((6, 10), np.float32)
    assert np.array_equal(pickle.loads(pickle.dumps(plan)).forward(x), plan.forward(x))


def test_the_back_end_gives_the_callers_kind_of_array():
    program = """if True:
        import argand, array_api_strict as xp, scipy.fft, scipy.signal
        x = xp.asarray([0.0, 1, 0, -1])
        with scipy.fft.set_backend(argand.fft, only=True):
            assert type(scipy.fft.rfft(x)) is type(x) and abs(scipy.signal.hilbert(x)[0] + 1j) < 1e-15
        assert argand.fft.cache_info().plans > 0"""
    subprocess.run([sys.executable, "-c", program], env=os.environ | {"SCIPY_ARRAY_API": "1"}, check=True)


def test_workers_follow_scipy_when_it_calls(monkeypatch):
    plans, plan_for = [], argand.fft._call.plan_for
    monkeypatch.setattr(argand.fft._call, "plan_for", lambda key: plans.append(plan_for(key)) or plans[-1])
    x = noise(2**18, np.complex64)
    with scipy.fft.set_backend(argand.fft, only=True):
        scipy.fft.fft(x)
        with scipy.fft.set_workers(3):
            scipy.fft.fft(x)
            scipy.fft.fft(x, workers=2)
    assert [plan.describe().split(", ")[-1] for plan in plans] == ["1 thread", "3 threads", "2 threads"]


@pytest.mark.parametrize("device", ["gl:compute", "gl:float", "gl:rgba8", "vulkan"])
def test_a_named_device_does_the_work(device):
    x = noise((12, 10), np.float32)
    for name in ("fft2", "rfft", "idctn"):
        assert_same(getattr(argand.fft, name)(x, device=need(device)), getattr(scipy.fft, name)(x))
    assert device in argand.fft.Plan(8, np.complex64, device=device).describe()


def test_a_named_device_refuses_what_it_cannot_do():
    with pytest.raises(argand.Error, match="f64"):
        argand.fft.fft(noise(8), device=need("gl:float"))
    with pytest.raises(ValueError, match="abacus"):
        argand.fft.fft(noise(8), device="abacus")


def test_a_plan_fills_the_arrays_it_is_given():
    x = noise((6, 10), np.float32)
    plan = argand.fft.Plan(x.shape, x.dtype, axes=0, norm="ortho")
    assert (plan.spectrum_shape, plan.spectrum_dtype) == ((4, 10), np.complex64)
    out = np.zeros((10, 4), np.complex64).T
    assert plan.forward(x, out=out) is out
    assert_same(out, scipy.fft.rfft(x, axis=0, norm="ortho"))
    assert_same(plan.inverse(out), x)
    assert_same(argand.fft.Plan(4, float, kind="dst3").forward([1, 2, 3, 4]), scipy.fft.dst([1, 2, 3, 4], 3))


def test_a_plan_refuses_what_does_not_fit():
    plan, x = argand.fft.Plan(8, np.complex64), noise(9, np.complex64)
    for error, words, call in [
        (ValueError, "shape", lambda: plan.forward(x)),
        (ValueError, "shape", lambda: plan.forward(x[:8], x.copy())),
        (ValueError, "overlap", lambda: plan.forward(x[:8], x[1:])),
        (ValueError, "read-only", lambda: plan.forward(x[:8], np.broadcast_to(x[0], 8))),
        (TypeError, "complex128 does not fit", lambda: plan.forward(x[:8].astype(complex))),
        (TypeError, "out must be complex64", lambda: plan.forward(x[:8], np.zeros(8))),
        (TypeError, "out must be an array", lambda: plan.forward(x[:8], [0] * 8)),
        (TypeError, "cannot be complex128", lambda: argand.fft.Plan(8, kind="dct2")),
        (ValueError, "not a known kind", lambda: argand.fft.Plan(8, float, kind="dct5")),
        (MemoryError, "does not fit", lambda: argand.fft.Plan(2**45)),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_dask_needs_one_line():
    import dask.array

    x = noise((64, 48))
    rfft = dask.array.fft.fft_wrap(argand.fft.rfft)
    argand.fft.cache_clear()
    assert_same(rfft(dask.array.from_array(x, chunks=(16, -1))).compute(), np.fft.rfft(x))
    assert argand.fft.cache_info().bytes >= 16 * 48 * 8
    assert pickle.loads(pickle.dumps(argand.fft.rfft)) is argand.fft.rfft  # For workers in other processes.


def test_a_measured_plan_is_right():
    signal = noise((3, 360), np.complex128)
    plan = argand.fft.Plan(signal.shape, axes=-1, effort="measure")
    assert_same(plan.forward(signal), scipy.fft.fft(signal))
    with pytest.raises(ValueError, match="estimate"):
        argand.fft.Plan(8, effort="patient")


def test_a_damaged_profile_is_a_warning(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGAND_CACHE_DIR", str(tmp_path))
    subprocess.run([os.environ["ARGAND_COMMAND"], "tune", "--seconds", "0"], check=True)
    script = [sys.executable, "-c", "import argand; print(argand.fft.Plan(64).describe())"]
    assert "by the tuned profile" in subprocess.check_output(script, text=True)
    (profile,) = tmp_path.iterdir()
    profile.write_text("")
    assert "RuntimeWarning: the profile" in subprocess.run(script, capture_output=True, text=True).stderr
