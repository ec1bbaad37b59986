"""QFunctions given as C text."""

from pathlib import Path

import pytest
import sheaf
from problems import assert_close, evaluate, pointwise_text
from sheaf import Ceed


def test_text_as_editors_save_it(ceed: Ceed) -> None:
    text = "\ufeff// CEED_QFUNCTION(Old) für\n#include <math.h>\n" + pointwise_text("sqrt(u)") + "// no newline"
    assert_close(evaluate(ceed, ceed.QFunctionFromText(text.replace("\n", "\r\n")), [4, 9]), [2, 3])


def test_choosing_by_name(cpu: Ceed) -> None:
    text = pointwise_text("u + 1", "A") + pointwise_text("u + 2", "B")
    assert_close(evaluate(cpu, cpu.QFunctionFromText(text, "B"), [1]), [3])
    assert_close(evaluate(cpu, cpu.QFunctionFromText(text, "A"), [1]), [2])
    with pytest.raises(sheaf.Error, match="defines several"):
        cpu.QFunctionFromText(text)
    with pytest.raises(sheaf.Error, match="name of a function"):
        cpu.QFunctionFromText(text, "A; int b")
    with pytest.raises(sheaf.Error, match="Missing"):
        cpu.QFunctionFromText(text, "Missing")


def test_comments_and_literals_hide_no_name_and_give_none(cpu: Ceed) -> None:
    before = """static const char quote = '"', *open = "/* CEED_QFUNCTION(G)";\n"""
    assert_close(evaluate(cpu, cpu.QFunctionFromText(before + pointwise_text("u + 1") + "/* end */"), [1]), [2])
    with pytest.raises(sheaf.Error, match="has no CEED_QFUNCTION"):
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
