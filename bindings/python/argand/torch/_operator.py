"""A step of a transform as an operator of PyTorch's: `torch.ops.argand.transform`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from .._devices import open_device
from .._differentiable import Framework, Step, Weights
from ..fft._arguments import Shape
from ..fft._cache import plan_for
from ..fft._memory import locate

_CODES = {torch.float32: "f", torch.float64: "d", torch.complex64: "F", torch.complex128: "D"}
_WIDER = {torch.float16: torch.float32, torch.bfloat16: torch.float32, torch.complex32: torch.complex64}


def _blank(x: Any, step: Step) -> Any:
    dtype = x.dtype if step.kind != "real" else x.dtype.to_real() if step.inverse else x.dtype.to_complex()
    return x.new_empty(step.result_shape(x.shape), dtype=dtype)


def _compute(x: Any, step: Step) -> Any:
    result = _blank(x, step)
    signal = result if step.inverse else x
    problem = tuple(signal.shape), step.axes, step.kind, step.norm, _CODES[signal.dtype]
    if result.numel() == 0:
        return result
    if x.is_cpu:
        plan = plan_for((open_device("cpu", torch.get_num_threads()), *problem))
        plan.run(x.numpy(force=True), result.numpy(), step.inverse)
    else:
        source, memory = locate(x.detach())
        memory.run(
            plan_for((memory.device("auto", 0), *problem)), (memory.contiguous(source), result), step.inverse
        )
    return result


def _arguments(step: Step) -> tuple[Any, ...]:
    return step.kind, list(step.axes), step.length, step.inverse, step.norm


def _step(kind: str, axes: Sequence[int], length: int, inverse: bool, norm: str) -> Step:
    return Step(kind, tuple(axes), length, inverse, norm)


def _keep_step(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
    ctx.step = _step(*inputs[1:])


def _backward(ctx: Any, gradient: Any) -> tuple[Any, ...]:
    return TORCH.adjoint(gradient, ctx.step), None, None, None, None, None


_NAME = "argand::transform"
torch.library.define(
    _NAME,
    "(Tensor x, str kind, int[] axes, SymInt length, bool inverse, str norm) -> Tensor",
    tags=torch.Tag.pt2_compliant_tag,
)
_operator = torch.ops.argand.transform.default
torch.library.impl(_NAME, ("cpu", "cuda"), lambda x, *step: _compute(x, _step(*step)))
torch.library.register_fake(_NAME, lambda x, *step: _blank(x, _step(*step)))
torch.library.register_autograd(_NAME, _backward, setup_context=_keep_step)
torch.library.register_vmap(_NAME, lambda _, dims, x, *step: (_operator(x.movedim(dims[0], 0), *step), 0))


class _Differentiated(torch.autograd.Function):  # type: ignore[misc]
    """An operator's own gradient serves neither `torch.func` nor the forward mode, and `torch.compile` takes
    no other."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Any, step: Step) -> Any:
        return _operator(x, *_arguments(step))

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        ctx.step = inputs[1]

    @staticmethod
    def backward(ctx: Any, gradient: Any) -> tuple[Any, None]:
        return TORCH.adjoint(gradient, ctx.step), None

    @staticmethod
    def jvp(ctx: Any, tangent: Any, _: None) -> Any:
        return TORCH.run(tangent, ctx.step)


def is_unobserved(x: Any) -> bool:
    """Whether nothing records what is done to a tensor. Then the dispatcher, which takes longer than a short
    transform, can be passed by."""
    return (
        not torch.compiler.is_compiling()
        and type(x) is torch.Tensor
        and x.is_cpu
        and x.dtype in _CODES
        and not (x.requires_grad and torch.is_grad_enabled())
        and not torch._C._are_functorch_transforms_active()
        and torch.autograd.forward_ad._current_level < 0
        and torch._C._len_torch_dispatch_stack() == 0
        and not torch._C._is_tracing()
        and torch._C._has_storage(x)
    )


class _Torch(Framework):
    def run(self, x: Any, step: Step) -> Any:
        if torch.compiler.is_compiling():
            return _operator(x, *_arguments(step))
        return _compute(x, step) if is_unobserved(x) else _Differentiated.apply(x, step)

    def widened(self, x: Any) -> Any:
        if not isinstance(x, torch.Tensor):
            raise TypeError(f"argand.torch takes tensors, not {type(x).__name__}")
        return x if x.dtype in _CODES else x.to(_WIDER.get(x.dtype, torch.get_default_dtype()))

    def narrowed(self, result: Any, like: Any) -> Any:
        if like.dtype not in _WIDER or result.is_complex():
            return result
        return result.to(torch.float16 if like.is_complex() else like.dtype)

    def is_complex(self, x: Any) -> bool:
        return bool(x.is_complex())

    def as_complex(self, x: Any) -> Any:
        return x.to(torch.promote_types(x.dtype, torch.complex64))

    def padded(self, x: Any, shape: Shape) -> Any:
        ends = [end for axis in reversed(range(x.ndim)) for end in (0, shape[axis] - x.shape[axis])]
        return torch.nn.functional.pad(x, ends)

    def vector(self, weights: Weights, length: int, like: Any) -> Any:
        vector = torch.ones(length, dtype=like.dtype.to_real(), device=like.device)
        vector[1:-1] = weights[1]
        vector[0] *= weights[0]
        vector[-1] *= weights[2]
        return vector


TORCH = _Torch()
