import argand.jax as ours
import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.signal
from cases import CASES, COSINE, FOURIER, by_scipy, input_for
from jax.test_util import check_grads
from numpy.testing import assert_allclose

jax.config.update("jax_enable_x64", True)


@pytest.mark.parametrize(("name", "arguments"), CASES, ids=str)
def test_values_and_transposes(name, arguments):
    @jax.jit
    def both_ways(x, cotangent):
        result, pull_back = jax.vjp(lambda x: getattr(ours, name)(x, *arguments), x)
        return result, pull_back(cotangent)[0]

    x = input_for(name)
    expected = by_scipy(name, x, *arguments)
    cotangent = input_for("fft" if np.iscomplexobj(expected) else "rfft", expected.shape, 2)
    result, pulled = both_ways(x, cotangent)
    assert result.dtype == expected.dtype
    assert_allclose(result, expected, atol=1e-12)
    assert_allclose(np.sum(pulled * x).real, np.sum(cotangent * expected).real, 1e-10)


@pytest.mark.parametrize("name", ["fft", "rfft2", "irfft", "ihfft", "dct", "idstn"])
def test_second_derivatives_in_both_modes(name):
    check_grads(jax.jit(lambda x: getattr(ours, name)(x) ** 2), (input_for(name),), 2)


@pytest.mark.parametrize("name", FOURIER + COSINE)
def test_vmap_without_jit(name):
    x = input_for(name)
    expected = np.stack([by_scipy(name, part) for part in np.moveaxis(x, 1, 0)])
    assert_allclose(jax.vmap(getattr(ours, name), 1)(x), expected, atol=1e-12)


def test_gradients_are_those_of_jax():
    def loss(module):
        return jax.jit(jax.vmap(jax.grad(lambda x: jnp.sum(module.irfft(module.rfft(x) ** 2, 5) ** 2))))

    x = input_for("rfft", (3, 8)).astype(np.float32)
    assert_allclose(loss(ours)(x), loss(jnp.fft)(x), 1e-4)


@pytest.mark.parametrize("dtype", [jnp.float16, jnp.bfloat16])
def test_half_precision_serves_any_length(dtype):
    x = jnp.asarray(input_for("rfft", (1009,)), dtype)
    assert ours.rfft(x).dtype == np.complex64 and ours.dct(x).dtype == dtype
    assert_allclose(ours.rfft(x), np.fft.rfft(np.asarray(x, float)), atol=1e-4)


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
def test_convolution_is_scipys(mode):
    given = input_for("rfft", (9, 30)), input_for("rfft", (4, 7))
    function = jax.jit(lambda *arrays: ours.fftconvolve(*arrays, mode))
    assert_allclose(function(*given), scipy.signal.fftconvolve(*given, mode), atol=1e-12)
    check_grads(function, given, 1)


def test_a_refusal_of_the_library_reaches_the_caller():
    with pytest.raises(Exception, match="32"):
        ours.fft(jnp.ones((1,) * 32 + (2,))).block_until_ready()
