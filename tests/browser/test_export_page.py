"""The page beside a web export."""

import base64
import io
from pathlib import Path

import numpy as np
import pytest
import scipy.fft
from exports import Export
from PIL import Image
from selenium.webdriver.support.wait import WebDriverWait
from support import pixels, random_samples

DROP = """
const [name, bytes] = arguments;
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
"""


def text_once(driver, name, is_ready):
    def text(_):
        found = driver.find_element("id", name).text
        return is_ready(found) and found

    return WebDriverWait(driver, 120, poll_frequency=0.05).until(text)


def verdict_at(driver, url):
    driver.get(url)
    return text_once(driver, "verdict", lambda text: not text.startswith("Checking"))


def shown_spectrum(driver):
    url = driver.execute_script("return document.getElementById('spectrum').toDataURL()")
    return pixels(io.BytesIO(base64.b64decode(url.partition(",")[2])))[..., 0]


def shades(spectrum):
    return np.clip(255 * (1 + 20 * np.log10(abs(spectrum) / abs(spectrum).max()) / 100), 0, 255)


def centred(picture):
    return np.fft.fftshift(np.fft.fft2(picture))


def centred_rows(picture):
    return np.fft.fftshift(np.fft.fft(picture), axes=1)


@pytest.mark.parametrize(
    ("target", "shape", "flags", "size", "spectrum_of"),
    [
        ("glsl-es100", (9, 16), "", (9, 16), centred),
        ("glsl-es300", (9, 16), "--inverse", (9, 16), centred),
        ("glsl-es300", (9, 16), "--kind real", (9, 16), centred),
        ("glsl-es300", (9, 16, 3), "--kind real --inverse --axes 1,0", (9, 16), centred),
        ("glsl-es300", (9, 16), "--kind dct2", (9, 16), scipy.fft.dctn),
        ("glsl-es300", (9, 16), "--kind real --axes 1", (9, 16), centred_rows),
        ("glsl-es300", (16,), "--kind real --inverse", (128, 16), centred_rows),
    ],
)
def test_the_page_shows_the_spectrum_of_a_dropped_picture(browser, target, shape, flags, size, spectrum_of):
    driver = browser.driver
    Export(target, shape, *flags.split())
    assert verdict_at(driver, driver.current_url + "out/").startswith("Passed")
    picture = random_samples(size)
    Image.fromarray(picture).save("noise.png")
    driver.execute_script(DROP, "<b>noise.png", list(Path("noise.png").read_bytes()))
    text_once(driver, "picture-caption", lambda text: text.startswith("<b>noise.png"))
    assert abs(shown_spectrum(driver) - shades(spectrum_of(picture.astype(float)))).max() <= 1


def test_the_page_says_what_is_wrong(browser):
    driver = browser.driver
    url = driver.current_url + "out/"
    export = Export("glsl-es300", (4, 4))
    (np.fromfile(export.test_input, "f4") * np.float32(1.00001)).tofile(export.test_input)
    assert verdict_at(driver, url).startswith("Failed: the test vector's relative error is 1.0e-5")

    Path("notes.txt").write_text("No picture.")
    driver.find_element("id", "chooser").send_keys(str(Path("notes.txt").resolve()))
    assert text_once(driver, "trouble", bool).startswith("Cannot show notes.txt")

    Path("out/shader-1.frag").unlink()
    assert "shader-1.frag: status 404" in verdict_at(driver, url)
    assert "http.server" in verdict_at(driver, Path("out/index.html").resolve().as_uri())
