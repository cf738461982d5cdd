import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import argand, numpy, on_gpu, pytest, stand_ins
on_gpu.check("torch")
on_gpu.check("cupy")

x = stand_ins.CupyArray.upload(numpy.ones((6, 20), "F"))
stand_ins.exports.clear()
result = argand.fft.fft(x)
assert stand_ins.exports == [x, result]  # No copy was made, and the default stream is number 1.
assert result.get()[0, 0] == 20

# A graph outlives the cache. The warm-up is on another stream than the capture, as PyTorch advises.
long = stand_ins.CupyArray.upload(numpy.ones(1 << 15, "F"))
argand.fft.fft(long).get()
graph, executable, stream = stand_ins.c_void_p(), stand_ins.c_void_p(), stand_ins.Stream()
with stream:
    stand_ins.call("cuStreamBeginCapture_v2", stream.handle, 0)
    result = argand.fft.fft(long)
    stand_ins.call("cuStreamEndCapture", stream.handle, stand_ins.byref(graph))
    argand.fft.cache_clear()
    stand_ins.call("cuGraphInstantiateWithFlags", stand_ins.byref(executable), graph, 0)
    stand_ins.call("cuGraphLaunch", executable, stream.handle)
    assert result.get()[0] == 1 << 15

with pytest.raises(ValueError, match="the array is on cuda:0, but the device is cpu"):
    argand.fft.fft(x, device="cpu")
with pytest.raises(TypeError, match="PyTorch and CuPy"):
    argand.fft.fft(stand_ins.Array.upload(numpy.ones(4)))
with pytest.raises(TypeError, match="same library"):
    argand.fft.Plan(x.shape, "F", axes=1, device="cuda").forward(x, out=numpy.ones(x.shape, "F"))
"""


def test_cuda_arrays_pass_without_a_copy_on_their_librarys_stream(tmp_path):
    if "ARGAND_STAND_IN" not in os.environ:
        pytest.skip("ARGAND_STAND_IN must name the folder of the stand-in driver, as it does under ctest")
    settings = {
        "LD_LIBRARY_PATH": os.environ["ARGAND_STAND_IN"],
        "ARGAND_NVRTC": "",
        "ARGAND_CACHE_DIR": str(tmp_path),
    }
    command = [sys.executable, "-B", "-c", SCRIPT]
    result = subprocess.run(
        command, cwd=Path(__file__).parent, env=os.environ | settings, capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (0, "torch: right\ncupy: right\n"), result.stderr
