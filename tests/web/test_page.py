"""The packed package in Chromium, and the demonstration page."""

import io
import shutil
from pathlib import Path

import numpy as np
import pytest
import scipy.fft
import scipy.signal
from conftest import ROOT
from PIL import Image
from selenium.webdriver.support.ui import WebDriverWait
from support import noise, relative_error

WINDOW = np.hanning(50)
TAPS = noise((5, 7), np.float64)
TINTS = noise((3, 3, 4), np.float64)


def numbers(array):
    return {"shape": array.shape, "values": array.ravel().view(float).tolist()}


# The options, an input, and what is expected of it.
JOBS = {
    "plane": ({"shape": [135, 240]}, noise((135, 240), np.complex64), scipy.fft.fft2),
    "prime": ({"shape": [4099], "inverse": True}, noise((4099,), np.complex64), scipy.fft.ifft),
    "cosine": ({"shape": [12, 10], "kind": "dct2"}, noise((12, 10)), scipy.fft.dctn),
    "spectrogram": (
        {
            "shape": [9, 64],
            "axes": [1],
            "kind": "real",
            "before": {"strides": [25, 1], "frames": [9, 50], "factor": WINDOW.tolist()},
            "after": {"measure": "power"},
        },
        noise((250,)),
        lambda x: (
            abs(scipy.fft.rfft(np.lib.stride_tricks.sliding_window_view(x, 50)[::25] * WINDOW, 64)) ** 2
        ),
    ),
    "crop": (
        {
            "shape": [16, 20],
            "before": {"real": True},
            "after": {"shift": True, "first": [6, 7], "shape": [5, 7], "factor": numbers(1j * TAPS)},
        },
        noise((16, 20)),
        lambda x: scipy.fft.fftshift(scipy.fft.fft2(x))[6:11, 7:14] * 1j * TAPS,
    ),
    "correlation": (
        {"shape": [30, 41], "kind": "real", "kernel": numbers(TAPS), "mode": "full", "correlate": True},
        noise((30, 41)),
        lambda x: scipy.signal.correlate(x, TAPS),
    ),
    "bloom": (
        {"shape": [20, 31], "kind": "real", "rgba": True, "kernel": numbers(TINTS)},
        noise((20, 31, 4)),
        lambda x: np.dstack([scipy.signal.convolve(x[..., c], TINTS[..., c], "same") for c in range(4)]),
    ),
    "samples": (
        {"shape": [101], "kind": "real", "before": {"type": "int16"}},
        (30000 * noise((101,)) / 5).astype(np.int16),
        scipy.fft.rfft,
    ),
}
REFUSED = {
    ("webgl", "bloom"): "need WebGL 2",
    ("webgl", "samples"): "leave the types",
    ("webgl2", "samples"): "leave the types",
}


@pytest.fixture
def page(browser, project):
    shutil.copy(Path(__file__).with_name("user.js"), ".")
    return browser


@pytest.mark.parametrize("where", ["webgpu", "webgl2", "webgl"])
@pytest.mark.parametrize("job", JOBS)
def test_a_plan_made_in_the_page_matches_scipy(page, where, job):
    options, signal, function = JOBS[job]
    signal.tofile("input.bin")
    if (where, job) in REFUSED:
        with pytest.raises(AssertionError, match=REFUSED[where, job]):
            page.call("user.js", "compute", where, options)
        return
    page.call("user.js", "compute", where, options)
    expected = function(signal.astype(np.result_type(signal, float)))
    result = np.fromfile("result.bin", np.complex64 if np.iscomplexobj(expected) else np.float32)
    assert relative_error(result.reshape(expected.shape), expected) <= 6e-7


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"after": {"mesure": "power"}}, "no option after.mesure"),
        ({"after": {"measure": "loud"}}, "'loud', and must be one of value"),
        ({"kernel": {"shape": [3], "values": [1, 2]}}, "takes 3 real or 6 interleaved"),
        ({"kernel": [1, None]}, "no finite number"),
        ({"kernel": [1], "inverse": True}, "has no inverse"),
        ({"shape": [1 << 30]}, "holds at most"),
    ],
)
def test_wrong_options_are_named(page, options, words):
    Path("input.bin").touch()
    with pytest.raises(AssertionError, match=words):
        page.call("user.js", "compute", "webgpu", {"shape": [8]} | options)


def test_the_cpu_loads_no_planner_and_runs_in_a_worker(page):
    assert page.call("user.js", "filesForTheCpu") == ["cpu-f32.wasm"]
    assert page.call("user.js", "inWorker") == [6, 0, -2, 2, -2, 0]


def test_the_demonstration_shows_all_its_parts(browser, installed):
    for folder in ("examples/web", "bindings/web"):
        shutil.copytree(ROOT / folder, folder)
    driver = browser.driver
    driver.set_window_size(1100, 1950)
    driver.get(driver.current_url + "examples/web/")
    wait = WebDriverWait(driver, 120).until

    def element(name):
        return driver.find_element("id", name)

    def pixels(name):
        return np.asarray(Image.open(io.BytesIO(element(name).screenshot_as_png)).convert("L"), float)

    wait(lambda _: driver.find_elements("css selector", "body.ready"))
    assert [row.get_attribute("class") for row in element("devices").find_elements("tag name", "tr")] == [
        "passed"
    ] * 4
    driver.save_screenshot("page.png")
    sea = pixels("ocean")[200:]
    assert sea.std() > 10 and np.abs(pixels("ocean")[200:] - sea).mean() > 1

    # Stripes have three peaks, and little between them.
    assert pixels("spectrum").mean() > 20
    stripes = 127 + 127 * np.sin(np.arange(600) / 2)
    Image.fromarray(np.tile(stripes, (600, 1)).astype(np.uint8)).save("stripes.png")
    element("chooser").send_keys(str(Path("stripes.png").resolve()))
    wait(lambda _: "stripes.png" in element("signal-caption").text and pixels("spectrum").mean() < 5)

    element("microphone").click()
    wait(
        lambda _: (
            element("signal-caption").text == "The microphone"
            and pixels("spectrum")[5:-5, -40:-5].max() > 100
        )
    )
    driver.save_screenshot("microphone.png")
    assert element("trouble").text == ""
