"""Times fractals: counts beside the scalar loop, whole commands beside XaoS and Fraktaler 3, and zooms."""

import csv
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[2]
TURNS = 3

# CPU-seconds of Fraktaler 3 for 256 x 256 samples, and the rate of the scalar loop on the same processor. The
# last is of a build from between versions 3.0 and 3.1, and the others are of 3.1.
FRAKTALER_SECONDS = {
    "m_seahorse_1e-20": (4.1, 0.3e9),
    "m_mini_p8007": (3.7, 0.3e9),
    "m_mini_1e-1000": (9.3, 0.3e9),
    "m_inside_p8007": (0.6, 0.33e9),
}

SEAHORSE = "-0.743643887037158704752191506114774+0.131825904205311970493132056385139i"

# XaoS's imaginary axis points down.
XAOS_SCRIPT = """(initstate)
(defaultpalette 0)
(formula 'mandel)
(juliaseed -0.8 -0.156)
(julia #t)
(maxiter 100)
(bailout 1000)
(view 0 0 3 3)
(usleep 1000)
"""


def timed(command: list[str], folder: str) -> tuple[float, float]:
    """The seconds on the clock and of the processors."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": folder}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    wall = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_counts(build: Path) -> float:
    """Returns the scalar loop's rate in f64."""
    table = subprocess.run([build / "bench/argand_bench_fractal"], check=True, capture_output=True, text=True)
    rows = list(csv.DictReader(io.StringIO(table.stdout)))
    for row in rows:
        # Rounding alone changes the counts of long, chaotic orbits in f32.
        if float(row["equal"]) < 0.9:
            sys.exit(f"{row['view']}: only {row['equal']} of the counts are the scalar loop's")
        if row["plain rate"]:
            print(
                f"{row['view']}: {row['gain']}x the scalar loop; two threads give {row['two threads']}x more"
            )
        else:
            print(
                f"{row['view']}: a formula from its tape has {row['gain']} of the speed of the compiled one"
            )
    return next(float(row["plain rate"]) for row in rows if row["view"] == "seahorse f64")


def black_pixels(path: Path) -> np.ndarray:
    with Image.open(path) as picture:
        return np.asarray(~np.asarray(picture.convert("RGB")).any(axis=2))


def compare_picture(argand: str, folder: str) -> None:
    Path(folder, "julia.xaf").write_text(XAOS_SCRIPT)
    theirs = ["xaos", "-render", "julia.xaf", "-size", "4096x4096", "-basename", "xaos"]
    ours = [argand, "julia", "--size=4096x4096", "--radius=1.5", "--iterations=100", "--supersample=1"]
    ours += ["--escape-radius=31.6228", "--output=argand.png"]
    times = np.min([[timed(command, folder)[0] for command in (theirs, ours)] for _ in range(TURNS)], axis=0)
    pictures = [min(Path(folder).glob("xaos*.png")), Path(folder, "argand.png")]
    if (share := np.mean(black_pixels(pictures[0]) == black_pixels(pictures[1]))) < 0.98:
        sys.exit(f"XaoS and argand agree on the set in only {share:.3f} of the pixels")
    sizes = [path.stat().st_size / 1e6 for path in pictures]
    print(
        f"PNG: {times[1]:.2f} s and {sizes[1]:.1f} MB, XaoS {times[0]:.2f} s and {sizes[0]:.1f} MB: "
        f"{times[0] / times[1]:.1f}x"
    )


def compare_deep_views(argand: str, folder: str, plain_rate: float) -> None:
    for view in json.loads((ROOT / "tests/fractal/deep_views.json").read_text())["views"]:
        command = [
            argand,
            "julia" if "constant" in view else "mandelbrot",
            "--size=256x256",
            "--output=deep.npy",
        ]
        command += [
            f"--{key}={view[key]}" for key in ("constant", "center", "radius", "iterations") if key in view
        ]
        seconds = min(timed(command, folder)[1] for _ in range(TURNS))
        x, y, expected = np.transpose(view["pixels"])
        if (share := np.mean(np.load(Path(folder, "deep.npy"))[y, x] == expected)) < 0.97:
            sys.exit(f"{view['name']}: only {share:.2f} of the counts are exact")
        line = f"{view['name']}: {seconds:.2f} CPU-seconds, {share:.0%} exact"
        if listed := FRAKTALER_SECONDS.get(view["name"]):
            line += f", {listed[0] * listed[1] / plain_rate / seconds:.1f}x Fraktaler's scaled time"
        print(line)


def compare_zooms(argand: str, folder: str) -> None:
    """Three doublings of 30 frames each, from key frames and with every frame drawn, at their best."""
    for radius, size in ((1e-2, "480x270"), (1e-12, "240x136")):
        command = [
            argand,
            "mandelbrot",
            f"--center={SEAHORSE}",
            f"--radius={radius}",
            f"--from-radius={8 * radius}",
        ]
        command += ["--frames=91", f"--size={size}", "--device=cpu"]
        ways = ("keys", "all")
        turns = [
            [timed([*command, f"--render-frames={way}", f"--output={way}.y4m"], folder)[0] for way in ways]
            for _ in range(3)
        ]
        keys, every = np.min(turns, axis=0)
        blended, drawn = (np.fromfile(Path(folder, f"{way}.y4m"), np.uint8).astype(np.int16) for way in ways)
        if (difference := np.abs(blended - drawn).mean()) > 8:
            sys.exit(f"the blended frames differ from the drawn ones by {difference:.1f} of 255")
        print(
            f"Zoom to {radius:g}, {size}: {keys:.2f} s, "
            f"{every / keys:.1f}x as fast as drawing every frame, and {difference:.1f} of 255 from it"
        )


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    plain_rate = compare_counts(build)
    print(f"The scalar loop: {plain_rate / 1e9:.2f} G iterations/s")
    with tempfile.TemporaryDirectory() as folder:
        compare_deep_views(str(build / "bin/argand"), folder, plain_rate)
        compare_zooms(str(build / "bin/argand"), folder)
        compare_picture(str(build / "bin/argand"), folder)


if __name__ == "__main__":
    main()
