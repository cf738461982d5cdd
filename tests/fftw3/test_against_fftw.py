"""Makes the same calls of argand's library and of FFTW itself, and compares whole buffers, gaps included."""

import ctypes
import math
import random
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_int, c_ssize_t, c_void_p

import numpy as np
import pytest

ESTIMATE = 1 << 6
PRECISIONS = {"fftw": (np.float64, "libfftw3.so.3"), "fftwf": (np.float32, "libfftw3f.so.3")}
SIZE = 60_000  # Of the buffer that holds all arrays of a call.
IN, OUT, IN_IMAGINARY, OUT_IMAGINARY = 7_000, 22_000, 37_000, 52_000  # Negative strides lead below these.


class At(int):
    """An offset in the buffer, which becomes a pointer."""


def ints(values):
    return (c_int * len(values))(*values)


def as_arguments(arguments, buffer):
    return [c_void_p(buffer[a:].ctypes.data) if isinstance(a, At) else a for a in arguments]


def planner(library, prefix, name):
    function = getattr(library, f"{prefix}_plan_{name}")
    function.restype = c_void_p
    return function


@pytest.fixture(params=PRECISIONS)
def compare(request, argand):
    prefix = request.param
    real, file = PRECISIONS[prefix]
    fftw = ctypes.CDLL(file)
    start = np.random.default_rng(1).uniform(-1, 1, SIZE).astype(real)

    def run(library, name, arguments, execute):
        planned, buffer = start.copy(), start.copy()
        plan = c_void_p(planner(library, prefix, name)(*as_arguments(arguments, planned), ESTIMATE))
        if not plan:
            return None
        if execute:
            getattr(library, f"{prefix}_execute_{execute}")(
                plan, *as_arguments([a for a in arguments if isinstance(a, At)], buffer)
            )
            assert np.array_equal(planned, start)
        else:
            getattr(library, f"{prefix}_execute")(plan)
        getattr(library, f"{prefix}_destroy_plan")(plan)
        return buffer if execute else planned

    def compare(name, *arguments, execute=None, judged=None):
        """`judged` is the offsets of the result, where FFTW may spoil the rest. False if FFTW has no plan."""
        ours, theirs = (run(library, name, arguments, execute) for library in (argand, fftw))
        assert ours is not None
        if theirs is None:
            return False
        judged = slice(None) if judged is None else judged
        tolerance = 30 * np.finfo(real).eps * np.abs(theirs).max()
        np.testing.assert_allclose(ours[judged], theirs[judged], rtol=0, atol=tolerance, err_msg=name)
        return True

    return compare


def offsets(first, shape, strides):
    grid = np.indices(shape).reshape(len(shape), math.prod(shape))
    return first + np.array(strides, np.int64) @ grid


def dense_strides(shape):
    return [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]


@pytest.mark.parametrize(
    "shape", [(1,), (2,), (97,), (256,), (6, 9), (9, 1), (4, 5, 6), (3, 2, 7), (2, 3, 2, 5)]
)
@pytest.mark.parametrize("out", [OUT, IN], ids=["apart", "in place"])
def test_the_basic_interface(compare, shape, out):
    suffix, lengths = (f"_{len(shape)}d", shape) if len(shape) < 4 else ("", (len(shape), ints(shape)))
    for sign in (-1, 1):
        assert compare(f"dft{suffix}", *lengths, At(IN), At(out), sign)
    assert compare(f"dft_r2c{suffix}", *lengths, At(IN), At(out))
    row = 2 * (shape[-1] // 2 + 1) if out == IN else shape[-1]
    signal = offsets(out, shape, dense_strides((*shape[:-1], row)))
    assert compare(f"dft_c2r{suffix}", *lengths, At(IN), At(out), judged=signal)
    for first in range(11):
        kinds = [(first + 4 * axis) % 11 for axis in range(len(shape))]
        kinds = [5 if kind == 3 and length == 1 else kind for kind, length in zip(kinds, shape, strict=True)]
        result = offsets(out, shape, dense_strides(shape))
        assert compare(
            f"r2r{suffix}", *lengths, At(IN), At(out), *(kinds if suffix else [ints(kinds)]), judged=result
        )


@pytest.mark.parametrize("embedded", [False, True])
@pytest.mark.parametrize(("stride", "distance"), [(1, 200), (3, 1), (2, 401)])
def test_the_advanced_interface(compare, embedded, stride, distance):
    shape = [5, 8]
    source = [At(IN), ints([7, 12]) if embedded else None, stride, distance]
    target = [At(OUT), ints([6, 10]) if embedded else None, 2, 250]
    problem = [2, ints(shape), 3, *source, *target]
    result = offsets(OUT, [3, *shape], [250, 20 if embedded else 16, 2])
    assert compare("many_dft", *problem, 1, execute="dft")
    assert compare("many_dft_r2c", *problem, execute="dft_r2c")
    assert compare("many_dft_c2r", *problem, execute="dft_c2r", judged=result)
    assert compare("many_r2r", *problem, ints([1, 9]), execute="r2r", judged=result)


def random_strides(generator, shape):
    """Axes in any order, with gaps. With negative strides on three axes, FFTW's planner can crash."""
    signs = [1, -1] if len(shape) < 3 else [1]
    strides, step = [0] * len(shape), generator.choice([1, 1, 2])
    for axis in generator.sample(range(len(shape)), len(shape)):
        strides[axis] = step * generator.choice(signs)
        step = step * shape[axis] + generator.choice([0, 0, 1])
    return strides


def guru(compare, name, rank, shape, strides, pointers, *extra, wide=False, **options):
    integer = c_ssize_t if wide else c_int
    flat = [number for dimension in zip(shape, *strides, strict=True) for number in dimension]
    dimensions, batch = ((integer * len(part))(*part) for part in (flat[: 3 * rank], flat[3 * rank :]))
    arguments = (rank, dimensions, len(shape) - rank, batch, *map(At, pointers), *extra)
    return compare(f"guru{'64' if wide else ''}_{name}", *arguments, **options)


@pytest.mark.parametrize(
    "name", ["dft", "dft_r2c", "dft_c2r", "split_dft", "split_dft_r2c", "split_dft_c2r", "r2r"]
)
def test_the_guru_interface_on_random_layouts(compare, name):
    generator = random.Random(name)
    compared = 0
    for trial in range(120):
        rank = generator.randint(0, 3)
        shape = [generator.randint(1, 6) for _ in range(rank + generator.randint(0, 4 - rank))]
        halved = [length // 2 + 1 if axis == rank - 1 else length for axis, length in enumerate(shape)]
        strides = [
            random_strides(generator, halved if name.endswith(end) else shape) for end in ("c2r", "r2c")
        ]
        in_place = trial % 3 == 0 and not name.endswith(("r2c", "c2r"))
        out, out_imaginary = (IN, IN_IMAGINARY) if in_place else (OUT, OUT_IMAGINARY)
        if in_place:
            strides[1] = strides[0]
        pointers = {
            "split_dft": [IN, IN_IMAGINARY, out, out_imaginary],
            "split_dft_r2c": [IN, out, out_imaginary],
            "split_dft_c2r": [IN, IN_IMAGINARY, out],
        }.get(name, [IN, out])
        kinds = [generator.choice([kind for kind in range(11) if kind != 3 or n > 1]) for n in shape[:rank]]
        extra = {"dft": [generator.choice([-1, 1])], "r2r": [ints(kinds)]}.get(name, [])
        judged = offsets(out, shape, strides[1]) if name.endswith(("c2r", "r2r")) else None
        options = {"wide": trial % 2, "execute": name if trial % 4 < 2 else None, "judged": judged}
        compared += guru(compare, name, rank, shape, strides, pointers, *extra, **options)
    assert compared > 100


def test_transposing_in_place(compare):
    transposed = [[7, 1], [1, 4]]
    assert guru(compare, "r2r", 0, [4, 7], transposed, [IN, IN], None)
    assert guru(compare, "dft", 1, [4, 7], transposed, [IN, IN], -1)


def test_swapped_parts_of_an_interleaved_array_give_the_backward_transform(compare):
    assert guru(compare, "split_dft", 1, [12], [[2], [2]], [IN + 1, IN, OUT + 1, OUT])


def test_interleaved_strides_that_do_not_nest(compare):
    assert guru(compare, "dft", 1, [3, 2], [[1, 3], [2, 3]], [IN, OUT], -1)
    assert guru(compare, "r2r", 1, [3, 2], [[1, 3], [2, 3]], [IN, OUT], ints([5]))


def test_an_empty_batch_does_nothing(compare):
    assert compare("many_dft", 1, ints([8]), 0, At(IN), None, 1, 8, At(OUT), None, 1, 8, -1)


def test_threads_share_a_plan_that_needs_staging(argand):
    argand.fftw_plan_with_nthreads(2)
    assert argand.fftw_planner_nthreads() == 2
    arrays = np.random.default_rng(2).uniform(-1, 1, (32, 2**16 + 2))
    expected = np.fft.rfft(arrays[:, :-2])
    first = c_void_p(arrays.ctypes.data)
    plan = c_void_p(planner(argand, "fftw", "dft_r2c_1d")(2**16, first, first, ESTIMATE))
    argand.fftw_cleanup_threads()
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda row: argand.fftw_execute_dft_r2c(plan, *[c_void_p(row.ctypes.data)] * 2), arrays)
        )
    argand.fftw_destroy_plan(plan)
    np.testing.assert_allclose(arrays.view(complex), expected, atol=1e-11)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("dft_1d", (0, None, None, -1)),
        ("dft_1d", (-5, None, None, -1)),
        ("dft", (-1, None, None, None, -1)),
        ("dft", (40, ints([2] * 40), None, None, -1)),
        ("dft_3d", (2**30, 2**30, 2**30, None, None, -1)),
        ("r2r_1d", (1, None, None, 3)),
        ("r2r_1d", (8, None, None, 11)),
        ("r2r_1d", (8, None, None, -1)),
        ("many_dft", (1, ints([8]), -1, None, None, 1, 8, None, None, 1, 8, -1)),
        ("guru64_dft", (1, (c_ssize_t * 3)(2**45, 1, 1), 0, None, None, None, -1)),
        ("guru64_dft", (1, (c_ssize_t * 3)(8, 2**62, 1), 0, None, None, None, -1)),
    ],
)
def test_an_impossible_plan_is_null(argand, name, arguments):
    assert planner(argand, "fftw", name)(*arguments, ESTIMATE) is None
