"""Scene files, other programs' locations, palette files and animation."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from support import argand, pixels, refusal, report

SMALL = ["--size", "64x36"]
ZOOM = ["mandelbrot", "--center=-0.7436439+0.1318259i", "--radius", "1e-3", *SMALL, "--frames", 5]


def written(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def counts(*flags):
    argand(*flags, *SMALL, "-o", "counts.npy")
    return np.load("counts.npy")


def scene_of(path):
    with Image.open(path) as picture:
        return tomllib.loads(picture.text["argand:scene"])


def test_a_picture_redraws_itself_without_its_palette_file():
    written("mine.map", "255 0 0 red\r\n\r\n  0\t0  255 ; blue\r\n9 200 9\r\n\x1a")
    flags = ["--constant=0.7-0.9i", "--formula", "burning-ship", "--power", 3, "--flip", "--shading", "slope"]
    colours = ["--palette", "mine.map", "--inside", "#123", "--palette-density", 2, "--palette-offset", 0.3]
    argand("julia", *flags, *colours, *SMALL, "--supersample", 2, "--escape-radius", 50, "-o", "first.png")
    Path("mine.map").unlink()
    assert scene_of("first.png")["palette"] == ["#ff0000", "#0000ff", "#09c809"]
    argand("render", "first.png", "-o", "second.png")
    argand("render", "first.png", "-o", "scene.toml")
    argand("render", "scene.toml", "-o", "third.png")
    assert Path("first.png").read_bytes() == Path("second.png").read_bytes() == Path("third.png").read_bytes()


def test_another_size_keeps_the_colours_and_another_view_fits_them_again():
    argand("mandelbrot", "--center", "i", "--radius", "1e-30", *SMALL, "-o", "small.png")
    argand("render", "small.png", "--size", "192x108", "-o", "large.png")
    assert scene_of("large.png") == scene_of("small.png") | {"size": "192x108"}
    shrunk = pixels("large.png").reshape(36, 3, 64, 3, 3).mean(axis=(1, 3))
    assert np.abs(shrunk - pixels("small.png")).mean() < 2
    argand("render", "small.png", "--radius", "1e-900", "-o", "deeper.png")
    assert scene_of("deeper.png")["fitted"]["levels"][0] > 2000


def test_a_scene_that_an_editor_compressed_is_found_and_a_lost_one_is_named():
    argand("julia", *SMALL, "-o", "first.png")
    with Image.open("first.png") as picture:
        info = PngImagePlugin.PngInfo()
        info.add_itxt("argand:scene", picture.text["argand:scene"], zip=True)
        picture.save("kept.png", pnginfo=info)
        picture.save("lost.png")
    argand("render", "kept.png", "-o", "second.png")
    assert np.array_equal(pixels("first.png"), pixels("second.png"))
    assert "holds no scene" in refusal("render", "lost.png", "-o", "out.png")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scene_written_by_hand_keeps_every_digit(encoding):
    written("art/grey.map", "0 0 0\n255 255 255\n")
    text = """# Mine\r
argand_scene = 1\r
set = "mandelbrot"\r
center = [-0.743643887037158704752191506114774, 0.131825904205311970493132056385139]\r
radius = 1e-20\r
size = [8, 6]\r
iterations = 3e4\r
palette = "grey.map"\r
"""
    argand("render", written("art/scene.toml", text, encoding), "-o", "out.png")
    scene = scene_of("out.png")
    assert scene["center"] == "-0.743643887037158704752191506114774+0.131825904205311970493132056385139i"
    assert (scene["size"], scene["iterations"], scene["palette"]) == ("8x6", 30000, ["#000000", "#ffffff"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ('set = "julia"', "argand_scene = 1"),
        ("argand_scene = 2", "version '2'"),
        ("argand_scene = 1", "mandelbrot"),
        ('argand_scene = 1\nset = "julia"\nradios = 1', "radios"),
        ('argand_scene = 1\nset = "julia"\nradius = nan', "radius"),
        ('argand_scene = 1\nset = "julia"\nradius = ', "line 3"),
        ("Re: 0\nIm: 0", "Zoom"),
        ("Re: 0\nIm: 0\nZoom: 0", "above zero"),
        ("Re: 0\nIm: 0\nZoom: 1\nFractalType: 7", "FractalType"),
        ('location.zoom = "1"\n[[formula]]\nneg_y = true', "neg_y"),
        ('location.zoom = "1"\n[[formula]]\npower = 2\n[[formula]]\npower = 3', "hybrid"),
    ],
)
def test_a_bad_scene_is_refused_with_its_cause(text, words):
    assert words in refusal("render", written("scene.toml", text), "-o", "out.png")


def test_a_full_map_gives_its_first_colour_to_the_set():
    written("full.map", "1 2 3\n" + "200 100 50\n" * 255)
    argand("mandelbrot", *SMALL, "--supersample", 1, "--palette", "full.map", "-o", "out.png")
    inside = counts("mandelbrot")[..., None] == -1
    assert np.array_equal(pixels("out.png"), np.where(inside, [1, 2, 3], [200, 100, 50]))
    assert "line 2" in refusal("julia", "--palette", written("bad.map", "0 0 0\n0 256 0"), "-o", "out.png")


@pytest.mark.parametrize(("extra", "points_up"), [("", False), ("ImagPointsUp: 1\r\n", True)])
def test_a_kalles_fraktaler_location_is_the_right_way_up(extra, points_up):
    text = "Re: -1.75\r\nIm: -0.03\r\nZoom: 4E1\r\nIterations: 300\r\nFractalType: 1\r\nPower: 2\r\n"
    written("ship.kfr", text + "RotateAngle: 30\r\nStretchAmount: 0\r\nColors: 1,2,3,\r\n" + extra)
    flags = ["--formula", "burning-ship", "--center=-1.75-0.03i", "--radius", 0.05, "--iterations", 300]
    upright = counts("mandelbrot", *flags, "--escape-radius", 10000)
    assert np.array_equal(counts("render", "ship.kfr"), upright if points_up else upright[::-1])
    notes = argand("render", "ship.kfr", *SMALL, "-o", "out.png").stderr
    assert notes == "argand: ignored in 'ship.kfr': RotateAngle = 30, Colors\n"


@pytest.mark.parametrize("reflect", ["false", "true"])
def test_a_fraktaler_3_location_is_the_right_way_up(reflect):
    text = f'''program = "fraktaler-3"
location.imag = """\\\n1.000\\\n000\\\n"""
location.zoom = "4.000e400"
bailout.iterations = 2000
bailout.maximum_perturb_iterations = 1024
transform.reflect = {reflect}
[[formula]]
power = 2
'''
    written("deep.f3.toml", text)
    flags = ["--center", "i", "--radius", "5e-401", "--iterations", 2000, "--escape-radius", 625]
    upright = counts("mandelbrot", *flags)
    assert np.array_equal(counts("render", "deep.f3.toml"), upright[::-1] if reflect == "true" else upright)
    assert "maximum_perturb_iterations" in argand("render", "deep.f3.toml", *SMALL, "-o", "out.png").stderr


def test_parts_together_are_the_whole_animation():
    argand(*ZOOM, "-o", "whole/%03d.png")
    assert [report(*ZOOM, "--part", f"{k}/2", "-o", "parts/%03d.png")["drawn"] for k in (2, 1)] == [2, 3]
    names = [f"{number:03}.png" for number in range(5)]
    assert sorted(path.name for path in Path("parts").iterdir()) == names
    assert all(Path("whole", name).read_bytes() == Path("parts", name).read_bytes() for name in names)
    radii = np.array([float(scene_of(f"whole/{name}")["radius"]) for name in names])
    assert radii[0] > 1 and np.allclose(radii, np.geomspace(radii[0], 1e-3, 5))
    argand("render", "whole/002.png", "-o", "again.png")
    assert np.array_equal(pixels("again.png"), pixels("whole/002.png"))


@pytest.mark.parametrize("extension", ["png", "jpg"])
def test_a_rerun_skips_only_finished_frames_of_the_same_animation(extension):
    argand(*ZOOM, "-o", f"zoom.{extension}")
    Path(f"zoom-0001.{extension}").unlink()
    cut = Path(f"zoom-0003.{extension}")
    cut.write_bytes(cut.read_bytes()[:-20])
    rerun = report(*ZOOM, "-o", f"zoom.{extension}")
    assert (rerun["drawn"], rerun["skipped"]) == (2, 3)
    assert report(*ZOOM, "--palette", "ink", "-o", f"zoom.{extension}")["drawn"] == 5


def test_a_video_on_a_pipe_holds_the_frames():
    flags = ["julia", "--path", "-0.7+0.2i; -0.7+0.3i", "--frames", 3, "--size", "65x37"]
    argand(*flags, "-o", "%d.png")
    assert scene_of("2.png")["constant"] == "-0.7+0.3i"
    stream = argand(*flags, "--fps", 12.5, "-o", "-", errors=None).stdout
    header, body = stream.split(b"\n", 1)
    assert header.startswith(b"YUV4MPEG2 W65 H37 F25:2 Ip A1:1 C420jpeg")
    for number, frame in enumerate(np.frombuffer(body, np.uint8).reshape(3, 6 + 65 * 37 + 2 * 33 * 19)):
        assert frame[:6].tobytes() == b"FRAME\n"
        with Image.open(f"{number}.png") as picture:
            full = picture.convert("YCbCr")
        luma, chroma = np.split(frame[6:].astype(float), [65 * 37])
        assert np.abs((luma.reshape(37, 65) - 16) * 255 / 219 - np.asarray(full)[..., 0]).max() < 2
        expected = np.moveaxis(np.asarray(full.reduce(2))[..., 1:], 2, 0)
        assert np.abs((chroma.reshape(2, 19, 33) - 128) * 255 / 224 + 128 - expected).max() < 2.5


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--frames", 3, "-o", "out.png"], "nothing moves"),
        (["--frames", 3, "--radius", 0.1, "--part", "3/2", "-o", "out.png"], "K/N"),
        (["--frames", 3, "--radius", 0.1, "--part", "1/2", "-o", "out.y4m"], "one stream"),
        (["-o", "out.y4m"], "--frames"),
    ],
)
def test_an_animation_that_makes_no_sense_is_wrong_usage(flags, words):
    assert words in refusal("mandelbrot", *flags, status=2)
