"""argand.pack. The bytes follow from each format's definition."""

import pickle

import argand
import numpy as np
from argand import pack

for format, value, texel in [
    ("ieee32", -1.5, [0, 0, 0xC0, 0xBF]),
    ("float24", -1.5, [0xBF, 0x80, 0, 255]),
    ("float:e5m10", -1.5, [0xBE, 0, 0, 255]),
    (pack.Format(name="linear16", range=(0, 65535)), 258, [1, 2, 0, 255]),
    (pack.Format("linear24", (-1, 1)), 1, [255, 255, 255, 255]),
    ("terrain-rgb", 0, [1, 134, 160, 255]),
    ("terrarium", 2.5, [128, 2, 128, 255]),
]:
    texels = pack.encode([[value]], format)
    assert texels.dtype == np.uint8 and texels.tolist() == [[texel]]
    values = pack.decode(texels=texels, format=format, dtype=np.float64)
    assert values.dtype == np.float64 and values.tolist() == [[value]]
assert pack.decode(pack.encode([0.1])).tolist() == [np.float32(0.1)]

half = pack.Format("float:e5m10")
assert (half.name, half.bits, half.range) == ("float:e5m10", 16, (-65504, 65504))
assert (half.max_error, half.max_relative_error) == (2**-25, 2**-11)
assert len({half, pickle.loads(pickle.dumps(half))}) == 1
assert pack.decode(pack.encode(values=[1e6], format=half, clamp=True), half).tolist() == [65504]
np.testing.assert_raises(argand.Error, pack.encode, [1e6], half)
np.testing.assert_raises(ValueError, pack.Format, "float7")
assert pack.measure_range(values=[3, np.nan, -2]) == (-2, 3)
assert pack.choose_format(values=[-2, 1e6], max_error=100, max_relative_error=0.01).bits == 16
