"""The manual, the example and the command."""

import math
import re
import subprocess
import sys
from pathlib import Path

import sheaf
from sheaf import Ceed

ROOT = Path(__file__).parents[2]


def output_of(*arguments: object) -> str:
    return subprocess.run([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_code_in_the_manual(ceed: Ceed) -> None:
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.DOTALL | re.MULTILINE)
    assert len(blocks) >= 5
    output_of("-c", "\n".join(blocks).replace("/cpu/self", ceed.get_resource()))


def test_the_first_operator(ceed: Ceed) -> None:
    area = float(output_of(ROOT / "examples/first_operator.py", ceed.get_resource()).split()[1].rstrip(","))
    assert math.isclose(area, 3 * math.pi / 4, rel_tol=max(1e-10, 100 * sheaf.EPSILON))


def test_the_command(ceed: Ceed) -> None:
    options = "--degree", 1, "--resource", ceed.get_resource()
    solved = output_of("-m", "sheaf", "solve", ROOT / "meshes/disc.msh", *options)
    assert float(re.findall(r"L2 error: (\S+)", solved)[0]) < 0.1


def test_contents() -> None:
    package = Path(sheaf.__file__).parent
    assert (package / "py.typed").exists() and (package / "share/sheaf/qfunctions.h").exists()
    assert sheaf.__version__ in output_of("-m", "sheaf", "--version")
