"""The packed package in Node, against SciPy and the command."""

import gzip
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import scipy.fft
from codecs_judge import FORMATS, assert_same, pack, sample, unpack
from conftest import ROOT
from support import relative_error, report

pytestmark = pytest.mark.usefixtures("project")

PRELUDE = """
import fs from "node:fs";
import assert from "node:assert";
import { load } from "argand";
const read = (Type, name) => new Type(new Uint8Array(fs.readFileSync(name)).buffer);
"""

TRANSFORMS = """
const { precision, cases } = JSON.parse(fs.readFileSync("cases.json"));
const cpu = await load({ precision });
cases.forEach((options, i) => {
  const plan = cpu.plan(options);
  const [signal, spectrum] = [cpu.allocate(plan.signalLength), cpu.allocate(plan.spectrumLength)];
  signal.set(read(signal.constructor, `${i}.signal`));
  fs.writeFileSync(`${i}.spectrum`, plan.forward(signal, spectrum));
  fs.writeFileSync(`${i}.back`, plan.inverse(spectrum.slice()));
  plan.dispose();
  [signal, spectrum].forEach(cpu.free);
});
"""

LENGTHS = [
    *range(1, 131),
    169,
    243,
    256,
    441,
    512,
    1000,
    1009,
    1024,
    2310,
    4096,
    4099,
    44100,
    65536,
    100003,
    1 << 21,
]
CASES = [
    *({"shape": [n], "kind": kind} for n in LENGTHS for kind in ("complex", "real")),
    *(
        {"shape": [n], "kind": f"{name}{type}"}
        for n in (2, 15, 64, 101, 360)
        for name in ("dct", "dst")
        for type in range(1, 5)
    ),
    *(
        {"shape": shape, "axes": axes, "kind": kind, "norm": norm}
        for shape, axes, norm in [
            ([135, 240], [0, 1], "ortho"),
            ([512, 512], [0, 1], "backward"),
            ([37, 100], [-1], "forward"),
            ([300, 6], [1], "backward"),
            ([64, 33], [0], "backward"),
            ([8, 9, 10], [2, 0], "ortho"),
            ([32, 32, 32], [0, 1, 2], "backward"),
        ]
        for kind in ("complex", "real", "dct2")
    ),
]


def node(script):
    Path("script.mjs").write_text(script)
    result = subprocess.run(["node", "script.mjs"], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    ("precision", "real", "bound"), [("f32", np.float32, 6e-7), ("f64", np.float64, 2e-15)]
)
def test_every_kind_and_size_matches_scipy(precision, real, bound):
    random, signals = np.random.default_rng(1), []
    for i, case in enumerate(CASES):
        numbers = random.uniform(-1, 1, (*case["shape"], 1 + (case["kind"] == "complex"))).astype(real)
        numbers.tofile(f"{i}.signal")
        signals.append(numbers.astype(np.longdouble) @ np.array([1, 1j][: numbers.shape[-1]]))
    Path("cases.json").write_text(json.dumps({"precision": precision, "cases": CASES}))
    node(PRELUDE + TRANSFORMS)
    for i, (case, signal) in enumerate(zip(CASES, signals, strict=True)):
        kind = case["kind"]
        function = getattr(scipy.fft, {"complex": "fft", "real": "rfft"}.get(kind, kind[:3]) + "n")
        options = {"axes": case.get("axes"), "norm": case.get("norm")} | (
            {"type": int(kind[3])} if kind[0] == "d" else {}
        )
        for name, expected, allowed in (
            ("spectrum", function(signal, **options), bound),
            ("back", signal, 2 * bound),
        ):
            result = np.fromfile(
                f"{i}.{name}", np.result_type(real, np.complex64) if np.iscomplexobj(expected) else real
            )
            assert relative_error(result.reshape(expected.shape), expected) <= allowed, (case, name)


def test_arrays_outlast_a_full_memory_and_misuse_is_named():
    node(
        PRELUDE
        + """
        const cpu = await load({ memory: 2 ** 22 });
        const [plan, real] = ["complex", "real"].map((kind) => cpu.plan({ shape: [4], kind }));
        const own = cpu.allocate(10);
        const line = own.subarray(0, 8);
        line.set([0, 0, 1, 0, 2, 0, 3, 0]);
        for (const [call, words] of [
          [() => cpu.allocate(2 ** 21), /not enough memory.*larger memory/],
          [() => cpu.plan({ shape: [1000003] }), /memory.*larger memory/],
          [() => cpu.plan({ shape: [2 ** 40] }), /does not fit/],
          [() => cpu.plan({ shape: [4], kind: "dct9" }), /'dct9', and must be one of complex, real/],
          [() => cpu.plan({ shape: [4], axes: [1] }), /axis/],
          [() => cpu.plan({ shape: [1.5] }), /whole numbers/],
          [() => cpu.plan({ shape: [4], inverse: true }), /no option inverse/],
          [() => plan.forward([1, 2]), /takes 8 numbers/],
          [() => plan.forward(line, new Int32Array(8)), /must be a Float32Array/],
          [() => plan.forward(line, own.subarray(2)), /overlap/],
          [() => real.forward(own.subarray(0, 4), own.subarray(0, 6)), /cannot overlap/],
          [() => cpu.free(line), /not from allocate/],
          [() => real.dispose() || real.forward([1, 2, 3, 4]), /disposed/],
        ]) assert.throws(call, words);
        assert.deepEqual([...plan.forward(line, line)], [6, 0, -2, 2, -2, 0, -2, -2]);
        await assert.rejects(load({ precision: "f16" }), /must be f32 or f64/);
        """
    )


@pytest.mark.parametrize("flags", FORMATS)
def test_the_codecs_give_the_bytes_of_the_command(flags):
    values = sample(flags, np.float64)
    texels = pack(values, flags)
    values.tofile("values.f64")
    found = report("shader", *flags.split())
    span = found["range"] if "--range" in flags else "undefined"
    node(
        PRELUDE
        + f"""
        import {{ loadFormat }} from "argand/pack";
        const format = await loadFormat("{found["format"]}", {span});
        const texels = format.encode(read(Float64Array, "values.f64"), {{ clamp: true }});
        fs.writeFileSync("texels.u8", texels);
        fs.writeFileSync("decoded.f64", format.decodeF64(texels));
        fs.writeFileSync("decoded.f32", format.decode(texels));
        assert.throws(() => format.encode([1e300, 0, 0]), /out of range/);
        """
    )
    is_number = ~np.isnan(values).reshape(*texels.shape[:2], -1).any(-1)
    assert np.array_equal(
        np.fromfile("texels.u8", np.uint8).reshape(texels.shape)[is_number], texels[is_number]
    )
    for precision, real in (("f32", np.float32), ("f64", np.float64)):
        assert_same(
            np.fromfile(f"decoded.{precision}", real).reshape(values.shape), unpack(texels, flags, precision)
        )


@pytest.mark.parametrize("precision", ["f32", "f64"])
def test_the_download_for_the_cpu_is_under_300_kb(precision):
    names = [f"wasm/cpu-{precision}.wasm", "src/cpu.js", "src/wasm.js", "src/locations.js"]
    assert sum(len(gzip.compress(Path("node_modules/argand", name).read_bytes())) for name in names) < 300_000


def test_the_manual_prints_what_it_says():
    manual = (ROOT / "docs/guide/javascript.md").read_text()
    samples = re.findall(r"```js\n([^`]*)```\n\nIt prints[^`]*```text\n([^`]*)```", manual)
    assert samples
    for script, printed in samples:
        assert node(script) == printed


def test_a_program_for_the_first_release_still_runs():
    assert node((ROOT / "tests/compat/javascript/program.js").read_text()) == ""
