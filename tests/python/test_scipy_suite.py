import json
import os
import subprocess
import sys
from pathlib import Path


def test_scipys_own_tests_pass_with_argand_as_the_back_end(tmp_path):
    paths = os.pathsep.join([str(Path(__file__).parent), os.environ.get("PYTHONPATH", "")])
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "scipy_suite",
        "--pyargs",
        "scipy.fft.tests",
        "--outcomes",
        "out",
    ]
    result = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True
    )
    outcomes = json.loads((tmp_path / "out").read_text())
    assert not {name for name, outcome in outcomes.items() if outcome == "failed"}, result.stdout[-5000:]
    assert list(outcomes.values()).count("passed") > 3000
