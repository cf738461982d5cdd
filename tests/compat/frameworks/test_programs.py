"""Version 1.1: argand.torch and argand.jax."""

import argand.jax
import argand.torch
import jax
import numpy as np
import pytest
import scipy.fft
import torch

X = np.arange(24, dtype=np.float32).reshape(4, 6) % 5
FAMILIES = ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft")
FOURIER = [family + suffix for family in FAMILIES for suffix in ("", "2", "n")]
COSINE = ["dct", "idct", "dst", "idst", "dctn", "idctn", "dstn", "idstn"]


@pytest.mark.parametrize("name", FOURIER + COSINE)
def test_transforms(name):
    along = name[-1] == "t"
    settings = ({"n": 8} if along else {"s": (4, 8)}) | ({"type": 3} if name in COSINE else {})
    axis = {"axis": 0} if along else {"axes": (1, 0)}
    expected = getattr(scipy.fft, name)(X, **settings, **axis, norm="ortho")
    dim = next(iter(axis.values()))
    by_torch = getattr(argand.torch, name)(input=torch.from_numpy(X), **settings, dim=dim, norm="ortho")
    by_jax = getattr(argand.jax, name)(jax.numpy.asarray(X), **settings, **axis, norm="ortho")
    assert np.allclose(by_torch.numpy(), expected, atol=1e-4) and np.allclose(by_jax, expected, atol=1e-4)


def test_convolution():
    x, kernel = torch.tensor([1.0, 2]), torch.tensor([1.0, 3])
    assert np.allclose(
        argand.torch.fftconvolve(input=x, kernel=kernel, mode="full", dim=-1).numpy(), [1, 5, 6]
    )
    assert np.allclose(
        argand.jax.fftconvolve(in1=x.numpy(), in2=kernel.numpy(), mode="full", axes=0), [1, 5, 6]
    )
    layer = {"bias": torch.ones(1), "stride": 1, "padding": 1, "dilation": 1, "groups": 1}
    assert np.allclose(
        argand.torch.conv1d(input=x[None], weight=kernel[None, None], **layer).numpy(), [[4, 8, 3]]
    )
