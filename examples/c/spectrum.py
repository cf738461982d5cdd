"""The C library from Python's standard library alone. With NumPy, the package `argand` is simpler."""

from ctypes import CDLL, Structure, byref, c_char_p, c_float, c_int32, c_int64, c_size_t, c_void_p, sizeof
from ctypes import addressof as address_of

KIND_REAL = 1


class TransformOptions(Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("rank", c_int64),
        ("shape", c_void_p),
        ("axis_count", c_int64),
        *((name, c_void_p) for name in ("axes", "input_strides", "output_strides")),
        *((name, c_int32) for name in ("precision", "kind", "is_inverse", "norm", "effort", "reserved")),
    )


argand = CDLL("libargand.so.1")
argand.argand_last_error.restype = c_char_p


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(argand.argand_last_error().decode())


length = c_int64(4)
signal = (c_float * 4)(0, 1, 2, 3)
spectrum = (c_float * 2 * 3)()
device, plan = c_void_p(), c_void_p()
options = TransformOptions(sizeof(TransformOptions), rank=1, shape=address_of(length), kind=KIND_REAL)
check(argand.argand_device_open(b"cpu", None, byref(device)))
check(argand.argand_plan_transform(device, byref(options), byref(plan)))
check(argand.argand_execute(plan, signal, spectrum))
print("{:.0f} {:.0f}".format(*spectrum[1]))

argand.argand_plan_destroy(plan)
argand.argand_device_destroy(device)
