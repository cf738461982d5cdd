"""Scene files, other programs' locations, palette files and animation."""

import shutil
import subprocess
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from support import UNDER_WINE, argand, pixels, refusal, report, unavailable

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
        ('set = "julia"', "argand_scene = 2"),
        ("argand_scene = 3", "version '3'"),
        ('argand_scene = 1\nset = "julia"\nrotate = 3', "argand_scene = 2"),
        ('argand_scene = 2\nset = "julia"\nformula = "z^^2"', "formula: at position 3"),
        ('argand_scene = 2\nset = "julia"\nfitted.quantiles = [2, 1]', "quantiles"),
        ("argand_scene = 1", "mandelbrot"),
        ('argand_scene = 1\nset = "julia"\nradios = 1', "radios"),
        ('argand_scene = 1\nset = "julia"\nradius = nan', "radius"),
        ('argand_scene = 1\nset = "julia"\nradius = ', "line 3"),
        ("Re: 0\nIm: 0", "Zoom"),
        ("Re: 0\nIm: 0\nZoom: 0", "above zero"),
        ("Re: 0\nIm: 0\nZoom: 1\nFractalType: 7", "FractalType"),
        ('argand_scene = 2\nset = "julia"\nstretch = []', "stretch"),
        ("Colors: 1,2,300", "Colors must have"),
        ("UseHybridFormula: 1\nHybridFormula: 1/1|0,0,0,0,2,1,0/1|0,0,0,0,3,1,0", "does not loop"),
        ('location.zoom = "1"\n[[formula]]\nopcodes = "sqr jump add"', "'jump'"),
        ("(initstate)(formula 'newton)", "'newton'"),
        ("Tree { type=lsystem }", "'lsystem'"),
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
    written("ship.kfr", text + "ExponentialMap: 1\r\nStretchAmount: 0\r\nSlopeAngle: 45\r\n" + extra)
    flags = ["--formula", "burning-ship", "--center=-1.75-0.03i", "--radius", 0.05, "--iterations", 300]
    upright = counts("mandelbrot", *flags, "--escape-radius", 10000)
    assert np.array_equal(counts("render", "ship.kfr"), upright if points_up else upright[::-1])
    notes = argand("render", "ship.kfr", *SMALL, "-o", "out.png").stderr
    assert notes == "argand: ignored in 'ship.kfr': ExponentialMap = 1, SlopeAngle\n"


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


SHIP = "--formula burning-ship --flip --center=-0.5-0.5i --radius 2 --iterations 200 --escape-radius 1e4"
F3 = 'location.zoom = "2"\n'
F3_VIEW = "--center 0 --radius 1 --iterations 1024 --escape-radius 625"


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Power: 3\nFractalType: 0\n", "mandelbrot --power 3 --flip --escape-radius 1e4"),
        (
            "Re: -0.5\nIm: -0.5\nZoom: 1\nIterations: 200\nUseHybridFormula: 1\n"
            "HybridFormula: 0/1|1,1,0,0,2,1,0;0,0,0,0,0,0,0;0",
            f"mandelbrot {SHIP}",
        ),
        (
            "UseHybridFormula: 1\nHybridFormula: 0/2|0,0,0,1,2,1,0;0,0,0,0,1,0.5,0;1/1|0,0,0,0,3,1,0",
            "mandelbrot --flip --escape-radius 1e4 --formula conj(z)^2-0.5z+c;conj(z)^2-0.5z+c;z^3+c",
        ),
        (
            F3 + 'transform.vertical_flip = true\n[[formula]]\nopcodes = "store sqr mul add"',
            f"mandelbrot --power 3 --flip {F3_VIEW}",
        ),
        (
            F3 + "transform.rotate = 25\ntransform.stretch_amount = 100\ntransform.stretch_angle = 20\n"
            '[[formula]]\nneg_y = true\n[[formula]]\nopcodes = "absy absx sqr sqr add"',
            f"mandelbrot --formula conj(z)^2+c;abs(z)^4+c --rotate 25 --stretch 2,20 {F3_VIEW}",
        ),
        (F3 + "transform.rotate = 25\ntransform.reflect = true", f"mandelbrot --rotate=-25 --flip {F3_VIEW}"),
        (
            "; a view\n(initstate)\n(formula 'mandel)\n(maxiter 300)\n(view -0.745 0.11 0.02 0.02)",
            "mandelbrot --center=-0.745+0.11i --radius 0.01 --iterations 300 --flip",
        ),
        (
            "(view 0 0 2 2)(angle 30)(formula 'mbar)",
            "mandelbrot --formula tricorn --center 0 --radius 1 --iterations 170 --flip --rotate=-30",
        ),
        (
            "comment { mine }\nA { CENTER-MAG=-0.5/0/1 }\nB { type=julia }",
            "mandelbrot --center=-0.5 --radius 1 --iterations 150",
        ),
        ("Colors: ,\nBailoutRadiusPreset: 1", "mandelbrot --flip --escape-radius 2"),
        ("Colors: 1,2,3,\nInteriorColor:", "mandelbrot --flip --escape-radius 1e4"),
        (F3 + '"" = 1', f"mandelbrot {F3_VIEW}"),
        (
            "A { ; one\n reset type=mandel center-mag=-0.745/0.\\\n  11/100 maxiter=300 }\nB { type=julia }",
            "mandelbrot --center=-0.745+0.11i --radius 0.01 --iterations 300",
        ),
        (
            "J{type=julia params=-0.8/0.156 corners=-1/2/-1/0.5}",
            "julia --center=0.5-0.25i --radius 0.75 --iterations 150",
        ),
    ],
)
def test_another_programs_location_is_the_view_that_it_names(text, flags):
    assert np.array_equal(counts("render", written("location", text)), counts(*flags.split()))


def test_a_kalles_fraktaler_location_keeps_its_colours():
    # Blue comes first, and a trip is 1024 * IterDiv counts.
    text = "Re: 0\nIm: 0\nZoom: 1\n"
    text += "Colors: 255,0,0,0,0,255,\nInteriorColor: 3,2,1,\nIterDiv: 0.01\nColorOffset: 256\n"
    argand("render", written("own.kfr", text), *SMALL, "--supersample", 1, "-o", "out.png")
    argand("render", "own.kfr", *SMALL, "--field", "smooth", "-o", "smooth.npy")
    red = 255 * (1 - np.cos(2 * np.pi * (np.load("smooth.npy") / 10.24 + 0.25))) / 2
    expected = np.where(np.isnan(red)[..., None], [1, 2, 3], np.stack([red, 0 * red, 255 - red], axis=-1))
    assert np.abs(pixels("out.png") - expected).max() < 3


def test_a_written_kfr_draws_the_picture_again():
    flags = [
        "--formula",
        "tricorn",
        "--power",
        3,
        "--center=0.3+0.4i",
        "--radius",
        0.25,
        "--rotate",
        30,
        "--stretch",
        "2,10",
    ]
    flags += ["--mapping", "cyclic", "--levels", "2,30", *SMALL]
    argand("mandelbrot", *flags, "-o", "first.png")
    argand("mandelbrot", *flags, "-o", "place.kfr")
    assert argand("render", "place.kfr", *SMALL, "-o", "second.png").stderr == ""
    assert np.abs(pixels("first.png").astype(int) - pixels("second.png")).mean() < 1
    assert "left out of 'a.kfr': interior" in argand("mandelbrot", "--interior", "-o", "a.kfr").stderr
    assert "holds only" in refusal("julia", "-o", "julia.kfr")


def test_only_what_is_new_makes_a_scene_of_version_2():
    argand("mandelbrot", *SMALL, "-o", "plain.png")
    assert scene_of("plain.png")["argand_scene"] == 1
    flags = [
        "--formula",
        "c z (1 \u2212 z);\tz\u00b2 + c",
        "--start",
        0.5,
        "--rotate",
        10,
        "--stretch",
        "1.5,20",
        "--dpi",
        300,
    ]
    flags += ["--texture", "stripes", "--interior", "--mapping", "equalised", "--sampling", "adaptive"]
    argand("mandelbrot", *flags, "--palette", "#001@0, #f80@0.2, #fff@0.7", *SMALL, "-o", "first.png")
    assert scene_of("first.png")["argand_scene"] == 2
    argand("render", "first.png", "-o", "second.png")
    assert Path("first.png").read_bytes() == Path("second.png").read_bytes()
    argand("render", "first.png", "-o", "print.jpg")
    with Image.open("first.png") as png, Image.open("print.jpg") as jpeg:
        assert png.info["srgb"] == 0 and np.allclose([*png.info["dpi"], *jpeg.info["dpi"]], 300, atol=0.1)


def test_a_scene_of_version_1_keeps_its_look():
    deep = written("deep.toml", 'argand_scene = 1\nset = "mandelbrot"\ncenter = "i"\nradius = "1e-100"')
    argand("render", deep, *SMALL, "--iterations", 2000, "-o", "deep.png")
    assert scene_of("deep.png")["argand_scene"] == 1
    dust = written("dust.toml", 'argand_scene = 1\nset = "julia"\npalette = "classic"')
    argand("julia", "--palette", "classic", "-o", "new.toml")
    old, new = (report("render", name, *SMALL, "-o", "out.png") for name in (dust, "new.toml"))
    assert old["iterations"] >= 1000 > new["iterations"]


SLOW_ZOOM = ["mandelbrot", "--center=-0.7436439+0.1318259i", "--size", "96x54", "--frames", 49]


def luma_of(*flags):
    body = argand(*flags, "-o", "-", errors=None).stdout.split(b"\n", 1)[1]
    return np.frombuffer(body, np.uint8).reshape(-1, 6 + 96 * 54 * 3 // 2)[:, 6 : 6 + 96 * 54].astype(float)


@pytest.mark.parametrize("radii", [("0.04", "0.01"), ("0.01", "0.04")])
def test_a_slow_zoom_from_key_frames_is_as_true_and_as_steady_as_its_stills(radii):
    zoom = [
        *SLOW_ZOOM,
        "--from-radius",
        radii[0],
        "--radius",
        radii[1],
        "--shading",
        "slope",
        "--iterations",
        500,
    ]
    blended, stills = luma_of(*zoom), luma_of(*zoom, "--render-frames", "all")
    truth = luma_of(*zoom, "--render-frames", "all", "--supersample", 8)
    assert not np.array_equal(blended, stills)
    assert (np.abs(blended - truth).mean(axis=1) < 1.6 * np.abs(stills - truth).mean()).all()
    changes = np.abs(np.diff(blended, axis=0)).mean(axis=1)
    assert changes.max() < np.abs(np.diff(stills, axis=0)).mean(axis=1).max()
    assert np.abs(np.diff(changes)).max() < 0.2 * changes.mean()


def test_parts_sections_and_reruns_of_a_slow_zoom_give_the_same_frames():
    zoom = [*SLOW_ZOOM, "--from-radius", 0.04, "--radius", 0.01]
    argand(*zoom, "-o", "whole/%d.png")
    assert report(*zoom, "--section", "2/3", "-o", "shared/%d.png")["drawn"] == 17
    assert report(*zoom, "--part", "1/7", "-o", "shared/%d.png")["skipped"] == 2
    argand(*zoom, "-o", "shared/%d.png")
    assert all(
        path.read_bytes() == Path("shared", path.name).read_bytes() for path in Path("whole").iterdir()
    )
    assert np.array_equal(luma_of(*zoom, "--section", "3/3"), luma_of(*zoom)[33:])
    assert report(*zoom, "--render-frames", "all", "-o", "whole/%d.png")["drawn"] == 49


def test_a_film_goes_as_deep_as_a_still_and_one_too_deep_is_refused_at_once():
    zoom = ["mandelbrot", "--formula", "z^2.5 + c", "--center=0.3+0.6i", "--size", "32x24", "--frames", 60]
    assert report(*zoom, "--from-radius", 1e-13, "--radius", 1.2e-14, "-o", "deep.y4m")["drawn"] == 60
    assert "polynomial" in refusal(*zoom, "--radius", 1e-20, "-o", "frames/%d.png")
    assert not Path("frames").exists()


def test_a_zoom_of_version_1_still_draws_every_frame():
    zoom = [*SLOW_ZOOM, "--from-radius", 0.04, "--radius", 0.01, "--render-frames", "all"]
    argand(*zoom, "-o", "old.toml")
    assert tomllib.loads(Path("old.toml").read_text())["argand_scene"] == 1
    assert np.array_equal(luma_of("render", "old.toml"), luma_of(*zoom))


def test_an_mp4_says_what_it_needs():
    assert "ffmpeg" in refusal(*SLOW_ZOOM, "--radius", 0.1, "-o", "zoom.mp4", env={"PATH": "/nonexistent"})
    assert "even" in refusal(
        "julia", "--circle", 0, "--frames", 2, "--size", "33x32", "-o", "odd.mp4", status=2
    )


@pytest.mark.skipif(UNDER_WINE, reason="it needs an ffmpeg for Windows")
def test_an_mp4_holds_the_frames():
    if not shutil.which("ffmpeg"):
        unavailable("ffmpeg is not installed")
    zoom = [*SLOW_ZOOM, "--radius", 0.1]
    argand(*zoom, "-o", "./-my zoom.mp4")
    decode = ["ffmpeg", "-v", "error", "-i", "./-my zoom.mp4", "-f", "rawvideo", "-pix_fmt", "yuv420p", "-"]
    frames = np.frombuffer(subprocess.run(decode, capture_output=True, check=True).stdout, np.uint8)
    assert np.abs(frames.reshape(49, -1)[:, : 96 * 54] - luma_of(*zoom)).mean() < 3


def test_a_found_minibrot_is_framed_by_its_scene():
    found = report("find", "--center=-1.7", "--radius", 0.1, "-o", "copy.toml")
    assert found["period"] == 3 and found["center"].startswith("-1.75487766624")
    inside = counts("render", "copy.toml") == -1
    assert inside[18, 32] and 0.04 < inside.mean() < 0.2 and not inside[[0, -1]].any()
    assert report("find", "copy.toml", "--center=-1.786", "--radius", 0.002)["period"] == 9
    assert "no minibrot" in refusal("find", "--center", 2, "--radius", 0.1, status=2)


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
        (["--frames", 3, "--radius", 0.1, "--section", "1/9", "-o", "out.y4m"], "9 sections"),
        (["-o", "out.y4m"], "--frames"),
    ],
)
def test_an_animation_that_makes_no_sense_is_wrong_usage(flags, words):
    assert words in refusal("mandelbrot", *flags, status=2)
