"""argand.realtime, argand.imaging, and what argand.signal gained with them."""

import numpy as np
from argand import imaging, realtime, signal
from numpy.testing import assert_allclose

place = {"workers": 1, "device": "cpu"}
segments = {"length": 64, "overlap": 48, "window": "hann"}
tone = np.cos(np.pi / 2 * (np.arange(4096) + 0.5))

both = signal.cross_spectra(
    x=tone, y=2 * tone, rate=4, scaling="power", detrend="constant", **segments, **place
)
assert isinstance(both, signal.CrossSpectra)
fields = (both.frequencies, both.input, both.output, both.cross, both.coherence, both.h1, both.h2)
assert_allclose([field[16] for field in fields], [1, 0.5, 2, 1, 1, 2, 2])
bands = signal.octave_bands(per_octave=1, centres=(1000, 1000))
assert_allclose(signal.band_rms(series=tone, bands=bands, rate=4000, **place), [0.5**0.5], 1e-3)
tops, times, power = signal.mel_spectrogram(
    series=tone, rate=4000, bands=3, lowest=0, highest=2000, htk=True, **segments, **place
)
assert power.shape == (len(times), len(tops)) == (257, 3)
frequencies, bins = signal.chirp_z(series=tone, band=(0, 2), bins=2, rate=4, **place)
assert_allclose([frequencies[1], abs(bins[1])], [1, 2048])
assert_allclose(abs(signal.analytic(series=tone, **place)), signal.envelope(series=tone, **place))
assert_allclose(signal.resample(series=tone, rate=1, to_rate=2, edge="reflect", **place)[7], 1, 1e-5)
assert_allclose(
    signal.correlate(values=[1, 2, 3], kernel=[1, 0], mode="full", axes=0, edge="zero", **place),
    [0, 1, 2, 3],
    atol=1e-9,
)
assert_allclose(signal.gaussian(np.eye(3), sigma=(0, 0)), np.eye(3))

convolver = realtime.Convolver(response=[1, 0.5], channels=1, longest=9, fade=0, dtype=np.float64)
assert_allclose(convolver.process(block=[2, 0], out=np.empty(2)), [2, 1])
convolver.set_response(response=[1.0])
convolver.reset()
assert convolver.warm_up >= 0
forward = realtime.StreamingStft(channels=1, dtype=np.float64, **segments)
back = realtime.StreamingIstft(channels=1, dtype=np.float64, **segments)
assert_allclose(back.process(spectra=forward.process(block=tone), frames=4096)[64:], tone[:-64])

spot = np.eye(64)[30]
found = imaging.find_shift(
    reference=spot, moving=imaging.translate(image=spot, shift=[2], edge="zero", **place), **place
)
assert isinstance(found, imaging.Registration) and found.match > 0.9
assert_allclose(found.shift, [-2], atol=0.05)
assert_allclose(imaging.wiener(image=spot, psf=[0, 1, 0], balance=0, edge="wrap", **place), spot, atol=1e-9)
assert_allclose(
    imaging.richardson_lucy(image=spot, psf=[0, 1, 0], iterations=2, edge="zero", **place), spot, atol=1e-9
)
assert_allclose(imaging.radial_spectrum(image=spot, window="boxcar", **place)[1][1:], 1 / 64)
