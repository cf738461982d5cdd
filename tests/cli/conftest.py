from pathlib import Path

import pytest

pytest.register_assert_rewrite("support")

from support import SAMPLE_DATA, report, unavailable  # noqa: E402

SOFTWARE_GL = {"LIBGL_ALWAYS_SOFTWARE": "1"}

# Asked for ES 2, Mesa gives ES 3.2. This makes it the real thing, with no float textures.
TRUE_ES2 = SOFTWARE_GL | {
    "MESA_GLES_VERSION_OVERRIDE": "2.0",
    "MESA_EXTENSION_OVERRIDE": "-GL_OES_texture_float -GL_OES_texture_half_float "
    "-GL_OES_texture_float_linear -GL_OES_texture_half_float_linear -GL_EXT_color_buffer_half_float",
}

# The EGL loader then finds no driver.
WITHOUT_GL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"}


def system_file(path, package):
    if not Path(path).exists():
        unavailable(f"{path} is missing; it is in the package {package}")
    return path


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session", params=["cpu", "gl:float", "gl:rgba8"])
def on_device(request):
    """The environment that selects each device."""
    name = request.param
    environment = TRUE_ES2 if name == "gl:rgba8" else SOFTWARE_GL
    listed = {device["name"]: device for device in report("devices", env=environment)["devices"]}
    if not listed[name]["available"]:
        unavailable(f"{name} is missing: {listed[name]['reason']}")
    if name == "gl:rgba8":
        assert "OpenGL ES 2.0" in listed[name]["description"]
    return environment | {"ARGAND_DEVICE": name}


@pytest.fixture(scope="session")
def gl_drivers():
    """For a test that needs Mesa's software drivers."""
    listed = {device["name"]: device for device in report("devices", env=SOFTWARE_GL)["devices"]}
    if not listed["gl:rgba8"]["available"]:
        unavailable(f"gl:rgba8 is missing: {listed['gl:rgba8']['reason']}")


@pytest.fixture
def photograph():
    return system_file(f"{SAMPLE_DATA}/grace_hopper.jpg", "python-matplotlib-data")


@pytest.fixture
def elevations():
    return system_file(f"{SAMPLE_DATA}/topobathy.npz", "python-matplotlib-data")


@pytest.fixture
def recording():
    return system_file("/usr/share/sounds/alsa/Front_Center.wav", "alsa-utils")
