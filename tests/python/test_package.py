"""The manual, the example, the command, and life beside other packages."""

import inspect
import math
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import sheaf
from sheaf import Ceed

ROOT = Path(__file__).parents[2]


def output_of(*arguments: object) -> str:
    return subprocess.run([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_code_in_the_manual(ceed: Ceed) -> None:
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.DOTALL | re.MULTILINE)
    assert len(blocks) >= 5
    output_of("-c", "\n".join(blocks).replace("/cpu/self", ceed.get_resource()))


def test_the_guide_to_finite_elements(tmp_path: Path) -> None:
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/fem.md").read_text(), re.DOTALL | re.MULTILINE)
    (tmp_path / "meshes").symlink_to(ROOT / "meshes")
    printed = output_of("-c", "\n".join([f"import os; os.chdir({str(tmp_path)!r})", *blocks]))
    assert math.isclose(float(printed.split()[0]), 54.39, abs_tol=0.02)


def test_the_part(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    assert "The chip is at 54.2" in output_of(ROOT / "examples/part.py")


def test_the_first_operator(ceed: Ceed) -> None:
    area = float(output_of(ROOT / "examples/first_operator.py", ceed.get_resource()).split()[1].rstrip(","))
    assert math.isclose(area, 3 * math.pi / 4, rel_tol=max(1e-10, 100 * sheaf.EPSILON))


def test_the_command(ceed: Ceed) -> None:
    options = "--degree", 1, "--resource", ceed.get_resource()
    solved = output_of("-m", "sheaf", "solve", ROOT / "meshes/disc.msh", *options)
    assert float(re.findall(r"L2 error: (\S+)", solved)[0]) < 0.1


@pytest.mark.parametrize("mode", [os.RTLD_LOCAL, os.RTLD_GLOBAL])
@pytest.mark.parametrize("is_sheaf_first", [True, False])
def test_beside_another_libceed(tmp_path: Path, mode: int, is_sheaf_first: bool) -> None:
    """The other package is an extension that needs a libceed.so of its own, as libCEED's is."""
    if (Path(sheaf.__file__).parent / "lib/libceed.so").exists():
        pytest.skip("the library gets its own name only when pip builds it")
    sources = {
        "libceed.so": ("".join(f"int Ceed{f}() {{ return 42; }}" for f in ("Init", "RegisterAll", "VectorCreate")), []),
        "client.so": ("int CeedRegisterAll(void); int Ask(void) { return CeedRegisterAll(); }", ["-L.", "-lceed"]),
    }
    for name, (text, libraries) in sources.items():
        command = ["cc", "-shared", "-fPIC", "-xc", "-", *libraries, "-Wl,-rpath,$ORIGIN", "-o", name]
        subprocess.run(command, input=text, text=True, cwd=tmp_path, check=True)
    loads = ["import sheaf.fem", f"import ctypes; other = ctypes.CDLL({str(tmp_path / 'client.so')!r}, {mode})"]
    use = f"sys.path.append({str(Path(__file__).parent)!r}); import problems; m = problems.Space(sheaf.Ceed()).mass()"
    solve = (
        "heat = sheaf.fem.Heat(sheaf.fem.Mesh.from_arrays([(0, 0), (1, 0), (0, 1)], [(0, 1, 2)]), degree=3)\n"
        "heat.material(None, conductivity=1); heat.fix(None, 7); heat.solve()"
    )
    report = "print(other.Ask(), m.to_scipy().sum().round(4), round(float(heat.at([0.3, 0.3])), 4))"
    lines = "import sys", *loads[:: 1 if is_sheaf_first else -1], use, solve, report
    assert output_of("-c", "\n".join(lines)) == "42 1.0 7.0\n"


def test_help_says_what_factories_make(cpu: Ceed) -> None:
    signature = inspect.signature(cpu.Vector)
    assert list(signature.parameters) == ["size"] and signature.return_annotation is sheaf.Vector


def test_a_read_only_context_allows_threads(tmp_path: Path) -> None:
    script = tmp_path / "threads.py"
    script.write_text(f"""
import sys; sys.path.append({str(Path(__file__).parent)!r})
import numpy, problems, sheaf
space = problems.Space(sheaf.Ceed("/cpu/self:threads=2"), nelem=50000)
qfunction, context = space.ceed.QFunctionFromText(problems.pointwise_text("u")), space.ceed.QFunctionContext()
context.set_data([1])
qfunction.set_context(context)
qfunction.set_context_writable(sys.argv[1] == "True")
space.pointwise(qfunction) @ numpy.ones(space.size)
""")
    for is_writable, threads in (True, "1 thread"), (False, "2 threads"):
        command = [sys.executable, script, str(is_writable)]
        result = subprocess.run(command, env={**os.environ, "SHEAF_REPORT": "1"}, capture_output=True, check=True)
        assert threads in result.stderr.decode()


def test_contents() -> None:
    package = Path(sheaf.__file__).parent
    assert (package / "py.typed").exists() and (package / "include/sheaf/fem.h").exists()
    assert sheaf.__version__ in output_of("-m", "sheaf", "--version")
