import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_every_example_runs_that_needs_no_cluster(tmp_path):
    (tmp_path / "positions.txt").write_text("f5d6\n")
    examples = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    local = [example for example in examples if "tcp://" not in example]
    assert len(local) >= 6
    for example in local:
        subprocess.run([sys.executable, "-c", example], input="", cwd=tmp_path, check=True, timeout=120)
