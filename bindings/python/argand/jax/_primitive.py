"""A step of a transform as a linear primitive of JAX's, which XLA calls through its foreign function
interface."""

from __future__ import annotations

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir

from .. import _native
from .._devices import get_workers
from .._differentiable import Framework, Step, Weights
from ..fft._arguments import Shape

_TARGET = "argand_transform"
_HALVES = (jnp.float16, jnp.bfloat16)

jax.ffi.register_ffi_target(_TARGET, _native.xla_handler(), platform="cpu")


def _result_of(x: Any, *, step: Step) -> Any:
    other = np.finfo(x.dtype).dtype if step.inverse else np.result_type(x.dtype, np.complex64)
    return jax.core.ShapedArray(step.result_shape(x.shape), other if step.kind == "real" else x.dtype)


def _call(x: Any, *, step: Step) -> Any:
    """The handler takes the attributes in the order of their names."""
    result = _result_of(x, step=step)
    return jax.ffi.ffi_call(_TARGET, jax.ShapeDtypeStruct(result.shape, result.dtype))(
        x,
        axes=np.array(step.axes, np.int64),
        inverse=np.int64(step.inverse),
        kind=step.kind,
        norm=step.norm,
        threads=np.int64(get_workers()),
    )


_primitive = Primitive(_TARGET)
_primitive.def_impl(jax.jit(_call, static_argnames="step"))
_primitive.def_abstract_eval(_result_of)
mlir.register_lowering(_primitive, mlir.lower_fun(_call, multiple_results=False), platform="cpu")
# JAX's transpose does not conjugate.
ad.deflinear2(_primitive, lambda cotangent, _, *, step: [JAX.adjoint(cotangent.conj(), step).conj()])
batching.primitive_batchers[_primitive] = lambda arrays, axes, *, step: (
    JAX.run(jnp.moveaxis(arrays[0], axes[0], 0), step),
    0,
)


class _Jax(Framework):
    def run(self, x: Any, step: Step) -> Any:
        return _primitive.bind(x, step=step)

    def widened(self, x: Any) -> Any:
        array = jnp.asarray(x)
        return array.astype(
            jnp.promote_types(array.dtype, np.float32) if jnp.issubdtype(array.dtype, jnp.inexact) else float
        )

    def narrowed(self, result: Any, like: Any) -> Any:
        dtype = getattr(like, "dtype", None)
        return result.astype(dtype) if dtype in _HALVES and not self.is_complex(result) else result

    def is_complex(self, x: Any) -> bool:
        return bool(jnp.iscomplexobj(x))

    def as_complex(self, x: Any) -> Any:
        return x.astype(jnp.promote_types(x.dtype, np.complex64))

    def padded(self, x: Any, shape: Shape) -> Any:
        return jnp.pad(x, [(0, new - old) for new, old in zip(shape, x.shape, strict=True)])

    def vector(self, weights: Weights, length: int, like: Any) -> Any:
        vector = np.ones(length, like.dtype)
        vector[1:-1] = weights[1]
        vector[0] *= weights[0]
        vector[-1] *= weights[2]
        return vector


JAX: _Jax = _Jax()
