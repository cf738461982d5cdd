import subprocess
from pathlib import Path

from support import on_four_ranks


def test_uneven_three_dimensional_transforms_on_four_ranks():
    command = on_four_ranks(Path(__file__).with_name("on_ranks.py"))
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert result.stdout.split() == ["36"] * 4, result.stderr
