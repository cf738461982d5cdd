"""The web targets of `argand export`, through the module that is written with them."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from exports import Export
from support import random_samples, relative_error

BOUND = 6e-7
VERSIONS = {"glsl-es100": 1, "glsl-es300": 2}
MANUAL = Path(__file__).parents[2] / "docs/reference/export.md"

both_targets = pytest.mark.parametrize("target", VERSIONS)


@both_targets
@pytest.mark.parametrize(
    ("shape", "flags"),
    [
        ((135, 240), ""),
        ((135, 240), "--inverse"),
        ((135, 240), "--kind real"),
        ((135, 240), "--kind real --inverse"),
        ((3, 2500), "--axes 1 --norm ortho"),
        ((67,), ""),
        ((4, 75), "--kind real --inverse --norm forward --max-texture-size 64"),
        ((1,), ""),
    ],
    ids=str,
)
def test_webgl_matches_scipy(browser, target, shape, flags):
    export = Export(target, shape, *flags.split())
    verdict = browser.call("export.js", "compute", VERSIONS[target])
    error = export.error_of("result.bin")
    print(f"relative error {error:.1e}")
    assert error <= BOUND
    assert verdict["passed"] and verdict["error"] == pytest.approx(error, abs=3e-8)


@both_targets
def test_one_texture_can_be_both_input_and_output(browser, target):
    export = Export(target, (67,))
    browser.call("export.js", "computeInPlace", VERSIONS[target])
    assert export.error_of("result.bin") <= BOUND


def test_float_plans_take_textures_of_other_formats(browser):
    export = Export("glsl-es300", (6, 4), "--kind", "real")
    picture = random_samples((6, 4, 4))
    browser.call("export.js", "computeInOtherFormats", picture.ravel().tolist())
    assert relative_error(export.load(1, "result.bin"), np.fft.rfft2(picture[..., 0] / 255)) < 1e-3


@pytest.mark.parametrize(
    ("target", "version", "hidden"),
    [
        ("glsl-es100", 1, []),
        ("glsl-es100", 1, ["OES_vertex_array_object"]),
        ("glsl-es100", 2, ["OES_draw_buffers_indexed"]),
        ("glsl-es300", 2, []),
    ],
    ids=str,
)
def test_the_state_of_the_host_neither_matters_nor_changes(browser, target, version, hidden):
    export = Export(target, (3, 17), "--kind", "real")
    assert any(array["role"] == "table" for array in export.plan["arrays"])
    refusal = browser.call("export.js", "computeInAwkwardHost", version, hidden)
    assert export.error_of("result.bin") <= BOUND
    assert Path("source.bin").read_bytes() == export.test_input.read_bytes()
    assert "output texture has no storage" in refusal


def test_a_warm_run_neither_allocates_nor_waits_and_nothing_leaks(browser):
    Export("glsl-es300", (6, 5))
    trace = browser.call("export.js", "traceCalls", 2)
    assert trace["costly"] == []
    assert trace["created"] == trace["deleted"] > 0


def test_misuse_is_named_and_a_plan_outlives_its_context(browser):
    export = Export("glsl-es300", (6, 4), "--kind", "real")
    reasons = browser.call("export.js", "misuse")
    assert "takes 24 floats, not 3" in reasons["length"]
    assert "input must be a 4 x 6 R32F texture, not 3 x 6 RG32F" in reasons["swapped"]
    assert "input must be a WebGLTexture" in reasons["array"]
    assert "disposed" in reasons["disposed"]
    assert "context is lost" in reasons["lost"]
    assert "create the transform again" in reasons["restored"]
    assert export.error_of("result.bin") <= BOUND


def test_a_plan_that_cannot_run_is_refused(browser):
    plan = Export("glsl-es300", (67,)).plan
    Export("glsl-430", (4,), folder="compute")

    def reason(source="out", version=2):
        return browser.call("export.js", "reasonForRefusal", source, version)

    def reason_with(name, text):
        path = Path("out", name)
        kept = path.read_bytes()
        path.write_text(text)
        found = reason()
        path.write_bytes(kept)
        return found

    assert "needs WebGL 2" in reason(version=1)
    assert "cannot run the target glsl-430" in reason("compute")
    assert "absent/plan.json: status 404" in reason("absent")
    assert "not JSON" in reason_with("plan.json", "<html>")
    assert "not from 'argand export'" in reason_with("plan.json", "{}")
    assert "version 3" in reason_with("plan.json", json.dumps(plan | {"version": 3}))
    too_large = json.dumps(plan | {"needs": {"texture_size": 1 << 20}})
    assert "--max-texture-size" in reason_with("plan.json", too_large)
    assert "table-1.bin has 4 bytes" in reason_with("table-1.bin", "four")
    assert "refused shader-1.frag" in reason_with("shader-1.frag", "nonsense")


def test_the_sample_in_the_manual_prints_what_it_says(browser):
    command = r"argand export --shape (\S+) --target (\S+) (.*?)-o (\S+)\n"
    pattern = command + r".*?```js\n(.*?)```.*?```text\n(.*?)\n"
    shape, target, flags, folder, code, printed = re.search(pattern, MANUAL.read_text(), re.S).groups()
    Export(target, [int(length) for length in shape.split(",")], *flags.split(), folder=folder)
    Path("sample.js").write_text(
        f"const lines = [];\nconst console = {{ log: (line) => lines.push(String(line)) }};\n{code}"
        "export const printed = () => lines;\n"
    )
    assert browser.call("sample.js", "printed") == [printed]
