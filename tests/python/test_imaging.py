import numpy as np
import pytest
import scipy.ndimage
import scipy.signal
import skimage.data
import skimage.restoration
from argand import imaging
from support import assert_same, need, noise

PHOTOGRAPHS = {name: getattr(skimage.data, name)() / 255 for name in ("camera", "moon")}


def blob(lengths):
    psf = noise(lengths, seed=3) + 1.5
    return psf / psf.sum()


def as_a_camera_sees(scene, top, left):
    """Each pixel is the mean of 4 x 4 of the scene's, so shifts of a quarter are exact, aliases and all."""
    return scene[top : top + 360, left : left + 400].reshape(90, 4, 100, 4).mean((1, 3))


@pytest.mark.parametrize("name", PHOTOGRAPHS)
@pytest.mark.parametrize("corner", [(50, 50), (51, 53), (48, 55), (0, 101), (149, 2), (83, 18)])
def test_crops_of_a_photograph_register_to_a_twentieth_of_a_pixel(name, corner):
    reference = as_a_camera_sees(PHOTOGRAPHS[name], 50, 50)
    moving = 0.6 * as_a_camera_sees(PHOTOGRAPHS[name], *corner) + 0.2 + 0.003 * noise((90, 100))
    found = imaging.find_shift(reference, moving)
    assert found.shift == pytest.approx((np.array(corner) - 50) / 4, abs=0.05)
    assert found.match > 0.8


@pytest.mark.parametrize("device", ["cpu", "vulkan"])
@pytest.mark.parametrize(
    ("shape", "shift"), [((999,), [-200.3]), ((1, 80), [0, 2.5]), ((30, 41, 36), [1.5, -3.25, 0.4])]
)
def test_any_number_of_axes_registers_and_moves_back(device, shape, shift):
    reference = scipy.ndimage.gaussian_filter(noise(shape), 1.5, mode="wrap")
    moving = np.fft.ifftn(scipy.ndimage.fourier_shift(np.fft.fftn(reference), np.negative(shift))).real
    found = imaging.find_shift(reference.astype("f"), moving.astype("f"), device=need(device))
    assert found.shift == pytest.approx(shift, abs=0.01)
    assert (
        np.abs(imaging.translate(moving, shift, edge="wrap") - reference).max()
        < 0.01 * np.abs(reference).max()
    )


def test_unrelated_and_flat_pictures_do_not_match():
    assert imaging.find_shift(noise((100, 100)), noise((100, 100), seed=2)).match < 0.2
    flat = imaging.find_shift(np.full((9, 9), 0.1), np.full((9, 9), 0.1))
    assert flat.match == 0 and not flat.shift.any()


@pytest.mark.parametrize("device", ["cpu", "vulkan"])
@pytest.mark.parametrize(("shape", "taps"), [((101, 90), (7, 5)), ((20, 31, 24), (3, 5, 7))])
def test_deconvolution_is_that_of_scikit_image(device, shape, taps):
    dtype = np.float64 if device == "cpu" else np.float32
    psf = blob(taps).astype(dtype)
    image = scipy.signal.convolve(np.resize(PHOTOGRAPHS["camera"], shape), psf, "same").astype(dtype)
    expected = skimage.restoration.wiener(image, psf, 0.02, clip=False)
    assert_same(imaging.wiener(image, psf, 0.02, device=need(device)), expected, 100)
    expected = skimage.restoration.richardson_lucy(image, psf, 8, clip=False)
    np.testing.assert_allclose(
        imaging.richardson_lucy(image, psf, 8, device=device),
        expected,
        atol=max(1e-10, 200 * np.finfo(dtype).eps),
    )


@pytest.mark.parametrize("taps", [(9, 9), (8, 6)])
@pytest.mark.parametrize(
    "method", [lambda *given, **edge: imaging.wiener(*given, 1e-3, **edge), imaging.richardson_lucy]
)
def test_reflected_edges_restore_a_crop_up_to_its_borders(method, taps):
    psf = np.outer(*(np.hanning(length + 2)[1:-1] for length in taps))
    psf /= psf.sum()
    crop = np.s_[100:300, 150:400]
    sharp, blurred = (
        PHOTOGRAPHS["camera"][crop],
        scipy.signal.convolve(PHOTOGRAPHS["camera"], psf, "same")[crop],
    )
    errors = [
        np.std(image - sharp)
        for image in (method(blurred, psf, edge="reflect"), blurred, method(blurred, psf))
    ]
    assert errors[0] < 0.8 * errors[1] and errors[0] < errors[2]


def test_stars_on_black_keep_their_light_and_stay_finite():
    stars = np.zeros((64, 64), np.float32)
    stars[20, 20], stars[24, 22] = 1000, 300
    psf = blob((9, 9))
    restored = imaging.richardson_lucy(
        scipy.signal.convolve(stars, psf, "same", "direct").astype("f"), psf, 500
    )
    assert restored.min() >= 0 and restored[[20, 24], [20, 22]] == pytest.approx([1000, 300], 0.02)


def test_the_radial_spectrum_has_the_level_of_noise_and_the_ring_of_a_grating():
    for shape in [(300, 401), (60, 64, 70)]:
        frequencies, density = imaging.radial_spectrum(3 * noise(shape) + 7)
        assert frequencies == pytest.approx(np.arange(shape[0] // 2 + 1) / shape[0])
        assert density[10:].mean() == pytest.approx(3, 0.03)
    rows, columns = np.mgrid[:200, :300]
    frequencies, density = imaging.radial_spectrum(np.cos(2 * np.pi * (0.12 * rows - 0.16 * columns)))
    assert frequencies[density.argmax()] == pytest.approx(0.2)


def test_what_does_not_fit_is_refused():
    image = noise((8, 8))
    for words, call in [
        ("one shape", lambda: imaging.find_shift(image, image[1:])),
        ("NaN", lambda: imaging.find_shift(image, image * np.nan)),
        ("as many axes", lambda: imaging.wiener(image, [1.0])),
        ("no longer", lambda: imaging.richardson_lucy(image, np.ones((9, 1)))),
        ("iteration", lambda: imaging.richardson_lucy(image, [[1.0]], 0)),
        ("each of 2 axes", lambda: imaging.translate(image, [1])),
        ("empty", lambda: imaging.radial_spectrum(image[:0])),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
