"""Runs a glsl-430 export in OpenGL, knowing only what docs/reference/export.md says.

Usage: compute_runner.py FOLDER INPUT OUTPUT [in-place]
"""

import ctypes
import json
import sys
from ctypes import byref, c_char_p, c_double, c_float, c_int, c_ssize_t, c_uint, c_void_p
from pathlib import Path

STORAGE_BUFFER, DYNAMIC_COPY, COMPUTE_SHADER, LINK_STATUS = 0x90D2, 0x88EA, 0x91B9, 0x8B82
STORAGE_BARRIER, BUFFER_UPDATE_BARRIER = 0x2000, 0x200
SETTERS = {
    "int": ("glUniform1i", c_int),
    "float": ("glUniform1f", c_float),
    "double": ("glUniform1d", c_double),
}

egl = ctypes.CDLL("libEGL.so.1")
for function in (egl.eglGetProcAddress, egl.eglGetPlatformDisplay, egl.eglCreateContext):
    function.restype = c_void_p


def gl(name, *arguments):
    def call(name, *arguments):
        function = ctypes.CFUNCTYPE(c_int)(egl.eglGetProcAddress(name.encode()))
        return function(*arguments)

    result = call(name, *arguments)
    assert call("glGetError") == 0, name
    return result


def open_context():
    surfaceless, opengl, major, minor, end = 0x31DD, 0x30A2, 0x3098, 0x30FB, 0x3038
    display = c_void_p(egl.eglGetPlatformDisplay(surfaceless, None, None))
    assert egl.eglInitialize(display, None, None) and egl.eglBindAPI(opengl)
    context = c_void_p(egl.eglCreateContext(display, None, None, (c_int * 5)(major, 4, minor, 3, end)))
    assert context and egl.eglMakeCurrent(display, None, None, context)


def make_buffer(size, contents):
    assert len(contents) == size
    name = c_uint()
    gl("glGenBuffers", 1, byref(name))
    gl("glBindBuffer", STORAGE_BUFFER, name)
    gl("glBufferData", STORAGE_BUFFER, c_ssize_t(size), contents, DYNAMIC_COPY)
    return name


def make_program(path):
    program = gl("glCreateShaderProgramv", COMPUTE_SHADER, 1, byref(c_char_p(path.read_bytes())))
    linked = c_int()
    gl("glGetProgramiv", program, LINK_STATUS, byref(linked))
    assert linked, path
    return program


def run(folder, data, in_place):
    plan = json.loads((folder / "plan.json").read_text())
    assert (plan["format"], plan["version"], plan["target"]) == ("argand-plan", 1, "glsl-430")

    def contents(array):
        if array["role"] == "table":
            return (folder / array["file"]).read_bytes()
        return data if array["role"] == "input" else b"\xff" * array["bytes"]  # NaN, should a pass read it.

    buffers = [make_buffer(array["bytes"], contents(array)) for array in plan["arrays"]]
    if in_place:
        buffers[1] = buffers[0]
    programs = {name: make_program(folder / name) for name in {step["shader"] for step in plan["passes"]}}

    for step in plan["passes"]:
        program = programs[step["shader"]]
        gl("glUseProgram", program)
        for uniform in step["uniforms"]:
            setter, number = SETTERS[uniform["type"]]
            location = gl("glGetUniformLocation", program, uniform["name"].encode())
            gl(setter, location, number(uniform["value"]))
        for part in step["buffers"]:
            offset, size = c_ssize_t(part["offset"]), c_ssize_t(part["bytes"])
            gl("glBindBufferRange", STORAGE_BUFFER, part["binding"], buffers[part["array"]], offset, size)
        gl("glDispatchCompute", step["groups"], 1, 1)
        gl("glMemoryBarrier", STORAGE_BARRIER)

    gl("glMemoryBarrier", BUFFER_UPDATE_BARRIER)
    result = ctypes.create_string_buffer(plan["arrays"][1]["bytes"])
    gl("glBindBuffer", STORAGE_BUFFER, buffers[1])
    gl("glGetBufferSubData", STORAGE_BUFFER, c_ssize_t(0), c_ssize_t(len(result)), result)
    return result.raw


if __name__ == "__main__":
    open_context()
    folder, source, target = map(Path, sys.argv[1:4])
    target.write_bytes(run(folder, source.read_bytes(), sys.argv[4:] == ["in-place"]))
