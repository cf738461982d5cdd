"""Version 1.1: fused steps, and convolutions that keep their plan."""

import numpy as np
from argand.fft import After, Before, Convolution, FusedPlan

plan = FusedPlan(
    shape=(2, 8),
    dtype=np.int16,
    before=Before(shape=6, strides=(2, 1), frames=(2, 4), factor=[1, 2, 3, 4]),
    after=After(shift=True, first=(0, 4), shape=(2, 1), factor=[[1], [2]], measure="magnitude"),
    kind="complex",
    axes=1,
    norm="backward",
    inverse=False,
    iq=False,
    output_dtype=np.float16,
    workers=1,
    device="cpu",
)
assert (plan.input_shape, plan.output_shape) == ((6,), (2, 1))
assert plan.run(values=np.ones(6, np.int16), out=None).tolist() == [[10], [20]]
assert plan.describe()

convolution = Convolution(
    kernel=np.ones(4), shape=4, axes=0, mode="valid", correlate=True, workers=1, device="cpu"
)
convolution.set_kernel(kernel=np.full(4, 2.0))
assert (convolution.shape, convolution.result_shape, convolution.dtype) == ((4,), (1,), np.float64)
assert np.allclose(convolution.apply(signal=np.arange(4.0), out=None), 12)
assert convolution.describe()
