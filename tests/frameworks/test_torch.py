import argand.torch as ours
import numpy as np
import pytest
import scipy.signal
import torch
from cases import CASES, COSINE, FOURIER, by_scipy, input_for
from torch.autograd import gradcheck, gradgradcheck
from torch.testing import assert_close


def tensor_for(name, *shape, **settings):
    return torch.tensor(input_for(name, *shape), **settings)


@pytest.mark.parametrize(("name", "arguments"), CASES, ids=str)
def test_values_and_gradients(name, arguments):
    def function(x):
        return getattr(ours, name)(x, *arguments)

    x = tensor_for(name, requires_grad=True)
    expected = torch.tensor(by_scipy(name, input_for(name), *arguments))
    assert_close(function(x), expected)
    assert_close(function(x.detach()), expected)
    assert gradcheck(function, x, check_forward_ad=True, fast_mode=True)
    assert gradgradcheck(lambda x: function(x) ** 2, x, check_fwd_over_rev=True, fast_mode=True)


@pytest.mark.parametrize("name", FOURIER)
def test_real_inputs_views_and_gradients_are_those_of_torch_fft(name):
    for x in (
        tensor_for(name),
        tensor_for("rfft").float().transpose(0, 2),
        tensor_for(name).conj()[:1].expand(2, 3, 4),
    ):
        x = x.detach().requires_grad_()
        results = [getattr(module, name)(x) for module in (ours, torch.fft)]
        assert_close(*results)
        assert_close(getattr(ours, name)(x.detach()), results[1])
        assert_close(*(torch.autograd.grad(result.abs().square().sum(), x) for result in results))


@pytest.mark.parametrize("name", FOURIER + COSINE)
def test_vmap_and_the_function_transforms(name):
    function, x = getattr(ours, name), tensor_for(name)

    def loss(x):
        return function(x).abs().pow(3).sum()

    assert_close(torch.vmap(function, 1, 1)(x), torch.stack([function(part) for part in x.unbind(1)], 1))
    expected = [torch.autograd.grad(loss(part.requires_grad_()), part)[0] for part in map(torch.clone, x)]
    assert_close(torch.vmap(torch.func.grad(loss))(x), torch.stack(expected))
    if not x.is_complex() and name in COSINE:
        assert_close(torch.func.hessian(loss)(x[0]), torch.autograd.functional.hessian(loss, x[0]))


@pytest.mark.parametrize("kind", ["complex", "real", "dct1", "dct2", "dst3", "dst4"])
@pytest.mark.parametrize("inverse", [False, True])
def test_the_operator_passes_opcheck(kind, inverse):
    x = tensor_for("fft" if kind == "complex" or (kind == "real" and inverse) else "rfft", requires_grad=True)
    length = 7 if kind == "real" and inverse else 4
    torch.library.opcheck(
        torch.ops.argand.transform.default, (x, kind, [-3, -1], length, inverse, "backward")
    )


@pytest.mark.parametrize(("backend", "dynamic"), [("aot_eager", True), ("inductor", False)])
def test_one_graph_is_compiled(backend, dynamic):
    def model(x, weight):
        spectrum = ours.rfft2(ours.dct(x, 3, norm="ortho")) * 2
        back = ours.idstn(ours.irfft(spectrum, x.shape[-1]), 1, dim=(1, 2)) + ours.ifft(x).imag
        return ours.conv1d(ours.fftconvolve(back, weight[0], "same"), weight).square().sum()

    torch.compiler.reset()
    compiled = torch.compile(model, fullgraph=True, backend=backend, dynamic=dynamic)
    for frames in (20, 33) if dynamic else (20,):
        given = (
            tensor_for("rfft", (2, 3, frames), requires_grad=True),
            tensor_for("rfft", (4, 3, 5), requires_grad=True),
        )
        results = [function(*given) for function in (compiled, model)]
        assert_close(*results)
        assert_close(*(torch.autograd.grad(result, given) for result in results))


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_serves_any_length(dtype):
    x = tensor_for("rfft", (3, 1009), dtype=dtype, requires_grad=True)
    assert_close(ours.rfft(x), torch.fft.rfft(x.float()), atol=1e-4, rtol=1e-5)
    cosines = ours.dct(x, norm="ortho")
    assert_close(
        cosines, torch.tensor(by_scipy("dct", x.detach().double().numpy(), 2, None, -1, "ortho")).to(dtype)
    )
    assert_close(torch.autograd.grad(cosines, x, cosines)[0], x, atol=0.02, rtol=0.02)


def test_a_tensor_on_the_cpu_is_not_copied(monkeypatch):
    x, seen = tensor_for("fft", (8, 6))[::2].requires_grad_(), []

    class Spy:
        def run(self, source, target, inverse):
            seen.extend(array.ctypes.data for array in (source, target))

    monkeypatch.setattr("argand.torch._operator.plan_for", lambda key: Spy())
    result = ours.fft(x)
    assert seen == [x.data_ptr(), result.data_ptr()]


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
@pytest.mark.parametrize("name", ["rfft", "fft"])
def test_convolution_is_scipys(mode, name):
    x, kernel = (
        tensor_for(name, (2, 9, 30), requires_grad=True),
        tensor_for("rfft", (4, 7), requires_grad=True),
    )
    expected = scipy.signal.fftconvolve(x.detach().numpy(), kernel.detach().numpy()[None], mode, (1, 2))
    assert_close(ours.fftconvolve(x, kernel, mode, (1, 2)), torch.tensor(expected))
    assert gradgradcheck(lambda *given: ours.fftconvolve(*given, mode, (1, 2)), (x, kernel), fast_mode=True)


@pytest.mark.filterwarnings("ignore:Using padding")
@pytest.mark.parametrize(
    "settings",
    [{}, {"padding": "same"}, {"stride": 3, "padding": 5, "dilation": 2}, {"groups": 2}, {"groups": 4}],
)
@pytest.mark.parametrize("shape", [(2, 4, 1000), (4, 45)])
def test_conv1d_is_torchs(settings, shape):
    shapes = shape, (8, 4 // settings.get("groups", 1), 20), (8,)
    given = [tensor_for("rfft", one, requires_grad=True) for one in shapes]
    results = [function(*given, **settings) for function in (ours.conv1d, torch.nn.functional.conv1d)]
    assert_close(*results)
    assert_close(*(torch.autograd.grad(result.square().sum(), given) for result in results))


def test_bad_arguments_name_their_cause():
    x = torch.ones(2, 3, 4, requires_grad=True)
    for error, words, call in [
        (TypeError, "takes tensors", lambda: ours.fft(np.ones(3))),
        (TypeError, "real numbers", lambda: ours.rfft(x * 1j)),
        (ValueError, "1, 2, 3 or 4", lambda: ours.dct(x, 5)),
        (IndexError, "no axis 3", lambda: ours.fft(x, dim=3)),
        (ValueError, "in 2 groups", lambda: ours.conv1d(x, x, groups=2)),
    ]:
        with pytest.raises(error, match=words):
            call()
