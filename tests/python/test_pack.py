import pickle

import numpy as np
import pytest
from argand import Error, pack
from support import noise


def test_ieee32_is_the_bytes_of_a_float():
    values = noise((5, 7), np.float32).T
    texels = pack.encode(values)
    assert texels.shape == (7, 5, 4)
    assert texels.tobytes() == values.astype("<f4").tobytes()
    np.testing.assert_array_equal(pack.decode(texels[::-1]), values[::-1], strict=True)
    assert pack.encode(1.0).tolist() == [0, 0, 128, 63]


def test_terrain_tiles_decode_with_or_without_alpha():
    rgb = np.random.default_rng(1).integers(0, 256, (9, 9, 3), np.uint8)
    heights = pack.decode(rgb, "terrain-rgb", dtype=float)
    np.testing.assert_allclose(heights, rgb @ [65536, 256, 1] * 0.1 - 10000, rtol=0, atol=1e-9)
    np.testing.assert_array_equal(pack.encode(heights, "terrain-rgb")[..., :3], rgb)


def test_masked_values_become_no_data():
    texels = pack.encode(np.ma.masked_equal([5, -9999], -9999), "terrarium")
    np.testing.assert_array_equal(pack.decode(texels, "terrarium"), [5, np.nan])


def test_a_chosen_format_keeps_the_tolerance_and_can_be_stored():
    values = noise(1000) + 50
    chosen = pack.choose_format(values, max_error=1e-4)
    assert (
        chosen == pickle.loads(pickle.dumps(chosen)) == pack.Format("linear16", (values.min(), values.max()))
    )
    assert chosen.range == pack.measure_range(values)
    assert (
        np.abs(pack.decode(pack.encode(values, chosen), chosen, dtype=float) - values).max()
        <= chosen.max_error
        < 1e-4
    )


def test_bad_values_are_refused_or_clamped():
    with pytest.raises(Error, match="range") as refusal:
        pack.encode([0.5, 7], "linear16")
    assert "7" in str(refusal.value)
    assert pack.decode(pack.encode([7], "linear16", clamp=True), "linear16").tolist() == [1]
    with pytest.raises(TypeError, match="real"):
        pack.encode([1j])
    with pytest.raises(ValueError, match="channels"):
        pack.decode(np.zeros((2, 3), np.uint8))


def test_a_colour_takes_the_place_of_the_last_axis():
    colours = np.abs(noise((5, 7, 3), np.float32))
    texels = pack.encode(colours, "rgb9e5")
    assert texels.shape == (5, 7, 4)
    assert (np.abs(pack.decode(texels, "rgb9e5") - colours).max(-1) <= colours.max(-1) / 511).all()
    assert pickle.loads(pickle.dumps(pack.Format("rgbm", (0, 9)))).range == (0, 9)
    with pytest.raises(ValueError, match="red, green and blue"):
        pack.encode(np.ones((2, 6)), "rgbe")
    with pytest.raises(Error, match="out of range"):
        pack.encode([1, -1, 0], "rgbe")
