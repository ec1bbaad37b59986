"""QFunctions given as C text, and their cache."""

import subprocess
import sys
from pathlib import Path

import pytest
import sheaf
from problems import assert_close, evaluate, pointwise_text
from sheaf import Ceed

DOUBLING = f"""
import sys; sys.path.insert(0, {str(Path(__file__).parent)!r})
import problems, sheaf
ceed = sheaf.Ceed()
problems.assert_close(problems.evaluate(ceed, ceed.QFunctionFromText(problems.pointwise_text("2 * u")), [4]), [8])
"""


@pytest.fixture
def cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("SHEAF_CACHE_DIR", str(tmp_path / 'a "cache": für'))
    monkeypatch.delenv("SHEAF_CACHE", raising=False)
    return tmp_path / 'a "cache": für' / "qfunctions"


def double_in_new_processes(count: int = 1) -> None:
    processes = [subprocess.Popen([sys.executable, "-c", DOUBLING]) for _ in range(count)]
    assert [process.wait() for process in processes] == [0] * count


@pytest.mark.usefixtures("cache")
def test_text_as_editors_save_it(ceed: Ceed) -> None:
    text = "\ufeff// CEED_QFUNCTION(Old) für\n#include <math.h>\n" + pointwise_text("sqrt(u)") + "// no newline"
    assert_close(evaluate(ceed, ceed.QFunctionFromText(text.replace("\n", "\r\n")), [4, 9]), [2, 3])


def test_choosing_by_name(cpu: Ceed) -> None:
    text = pointwise_text("u + 1", "A") + pointwise_text("u + 2", "B")
    assert_close(evaluate(cpu, cpu.QFunctionFromText(text, "B"), [1]), [3])
    assert_close(evaluate(cpu, cpu.QFunctionFromText(text, "A"), [1]), [2])
    with pytest.raises(ValueError, match="defines 2 functions"):
        cpu.QFunctionFromText(text)
    with pytest.raises(ValueError, match="not the name of a C function"):
        cpu.QFunctionFromText(text, "A; int b")
    with pytest.raises(sheaf.Error, match="Missing"):
        cpu.QFunctionFromText(text, "Missing")


def test_comments_and_literals_hide_no_name_and_give_none(cpu: Ceed) -> None:
    before = """static const char quote = '"', *open = "/* CEED_QFUNCTION(G)";\n"""
    assert_close(evaluate(cpu, cpu.QFunctionFromText(before + pointwise_text("u + 1") + "/* end */"), [1]), [2])
    with pytest.raises(ValueError, match="has no CEED_QFUNCTION"):
        cpu.QFunctionFromText(before)


def test_errors_quote_the_compiler(ceed: Ceed) -> None:
    with pytest.raises(sheaf.Error, match=r"(?s)<qfunction>[:(]4\b.*unheard_of"):
        evaluate(ceed, ceed.QFunctionFromText(pointwise_text("unheard_of(u)")), [1])


def test_missing_pieces(cpu: Ceed, monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(sheaf.Error, match="undefined_here"):
        cpu.QFunctionFromText("double undefined_here(double);\n" + pointwise_text("undefined_here(u)"))
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(sheaf.Error, match="'no-such-compiler'.*Set CC"):
        cpu.QFunctionFromText(pointwise_text("u"))


def test_an_edited_header_is_noticed(ceed: Ceed, tmp_path: Path) -> None:
    text = f'#include "{tmp_path}/factor.h"\n' + pointwise_text("FACTOR * u")
    for factor in 2, 3:
        (tmp_path / "factor.h").write_text(f"#define FACTOR {factor}\n")
        assert_close(evaluate(ceed, ceed.QFunctionFromText(text), [1]), [factor])


def test_the_cache_is_private_reused_and_repaired(cache: Path) -> None:
    double_in_new_processes(4)
    assert sorted(path.suffix for path in cache.iterdir()) == [".h", ".so"] and cache.stat().st_mode & 0o777 == 0o700
    (library,) = cache.glob("*.so")
    written, code = library.stat().st_mtime_ns, library.read_bytes()
    double_in_new_processes()
    assert library.stat().st_mtime_ns == written
    library.write_bytes(code[: len(code) // 4])
    double_in_new_processes()
    assert library.stat().st_size == len(code)


@pytest.mark.parametrize("obstacle", ["shared", "a file", "turned off"])
def test_without_a_cache(cpu: Ceed, cache: Path, monkeypatch: pytest.MonkeyPatch, obstacle: str) -> None:
    if obstacle == "shared":
        cache.mkdir(parents=True)
        cache.chmod(0o777)
    elif obstacle == "a file":
        cache.parent.touch()
    else:
        monkeypatch.setenv("SHEAF_CACHE", "0")
    assert_close(evaluate(cpu, cpu.QFunctionFromText(pointwise_text("2 * u")), [4]), [8])
    assert not list(cache.glob("*"))
