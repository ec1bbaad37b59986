"""Misuse raises instead of ending the process, and threads may run at once."""

import copy
import gc
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest
import sheaf
from problems import SIGNATURE, Space, assert_close, evaluate, vector_of
from sheaf import Ceed, Error

MISUSES: list[tuple[Callable[[Any], object], type[Exception], str]] = [
    (lambda c: Ceed("/cpu/elsewhere"), Error, "/cpu/elsewhere"),
    (lambda c: Ceed(on_error="ignore"), ValueError, "'store' or 'abort'"),
    (lambda c: c.Vector(-1), Error, "negative length -1"),
    (lambda c: c.Vector(2.5), TypeError, "integer"),
    (lambda c: c.Vector(2).norm(), Error, "no valid data"),
    (lambda c: c.Vector(2).restore_array(), Error, "access was not granted"),
    (lambda c: c.Vector(2).take_array(), Error, "no borrowed array"),
    (lambda c: c.Vector(2).get_array_write(sheaf.MEM_DEVICE), Error, "HOST memory"),
    (lambda c: c.Vector(2).set_array([1, 2], sheaf.MEM_DEVICE), ValueError, "is not a GPU"),
    (lambda c: c.Vector(2).set_array([1, 2], cmode=7), ValueError, "copy mode 7"),
    (lambda c: c.Vector(2).copy_from(sheaf.VECTOR_NONE), TypeError, "'vec_source' must be Vector, not VECTOR_NONE"),
    (lambda c: copy.copy(c.Vector(2)), TypeError, "cannot be copied"),
    (lambda c: c.gauss_quadrature(0), ValueError, "at least 1"),
    (lambda c: c.ElemRestriction(1, 2, 1, 1, 2, [0, 2]), Error, "out of range"),
    (lambda c: c.BasisTensorH1Lagrange(1, 1, 2**40, 2, sheaf.GAUSS), OverflowError, "does not fit"),
    (lambda c: c.BasisH1(3, 1, 1, 1, None, None, None, None), ValueError, "not an element topology"),
    (lambda c: c.QFunction(1, len, ""), TypeError, "ctypes function"),
    (lambda c: c.QFunctionByName("Mass\0Apply"), ValueError, "null character"),
    (lambda c: c.QFunctionByName("MassApply").apply(1, [], []), ValueError, "has 2 inputs, but was given 0"),
    (lambda c: c.QFunctionByName("MassApply").apply(1, [None] * 3, []), ValueError, "has 2 inputs, but was given 3"),
    (lambda c: str(c.Operator(c.QFunctionByName("MassApply"))), Error, "no field set"),
    (lambda c: c.Operator(None), TypeError, "'qf' must be"),
    (
        lambda c: Space(c).mass().apply(c.gauss_quadrature(11)[0], c.Vector(11)),
        TypeError,
        "'u' must be Vector.*not ndarray",
    ),
    (lambda c: Space(c).mass().set_field("u", *[sheaf.BASIS_NONE] * 3), TypeError, "'restriction' must be"),
]


@pytest.mark.parametrize(("misuse", "kind", "phrase"), MISUSES, ids=[phrase for _, _, phrase in MISUSES])
def test_misuse(cpu: Ceed, misuse: Callable[[Any], object], kind: type[Exception], phrase: str) -> None:
    with pytest.raises(kind, match=phrase):
        misuse(cpu)
    assert vector_of(cpu, [3, 4]).norm() == 5


def test_an_exception_releases_the_lock(cpu: Ceed) -> None:
    vector = vector_of(cpu, [3, 4])
    with pytest.raises(Error, match="lock") as caught, vector.array():
        vector.norm()
    assert caught.value.code == 5 and vector.norm() == 5


def test_objects_go_in_any_order_and_even_while_lent() -> None:
    ceed = Ceed(on_error="abort")
    mass, vector, context = Space(ceed).mass(), vector_of(ceed, [1, 2]), ceed.QFunctionContext()
    context.set_data([3])
    views = vector.get_array_read(), vector.get_array_read(), context.get_data(), Space(ceed).basis.get_q_weight_1d()
    del ceed, vector, context
    gc.collect()
    assert_close([view.sum() for view in views], [3, 3, 3, 2])
    del views
    assert_close((mass @ np.ones(11)).sum(), 1)


def test_python_runs_during_a_call(cpu: Ceed) -> None:
    """The QFunction succeeds only if another thread answers while it waits."""
    flags = np.zeros(2, np.int32)
    body = "volatile int *flags = ctx; flags[0] = 1; for (int i = 0; i < 20000 && !flags[1]; i++) usleep(1000);"
    text = f"#include <unistd.h>\nCEED_QFUNCTION(F){SIGNATURE} {{ {body} out[0][0] = flags[1]; return 0; }}"
    qfunction, context = cpu.QFunctionFromText(text), cpu.QFunctionContext()
    context.set_data(flags.view(np.uint8), cmode=sheaf.USE_POINTER)
    qfunction.set_context(context)
    garbage = [cpu.Vector(1)]

    def answer() -> None:
        while not flags[0]:
            threading.Event().wait(0.001)
        garbage.clear()  # must not wait for the Ceed
        flags[1] = 7

    threading.Thread(target=answer, daemon=True).start()
    assert_close(evaluate(cpu, qfunction, [0]), [7])


def test_threads_take_turns_on_one_operator(ceed: Ceed) -> None:
    space = Space(ceed, nelem=200)
    mass = space.mass()
    with ThreadPoolExecutor(4) as pool:
        sums = list(pool.map(lambda k: (mass @ np.full(space.size, k)).sum(), range(100)))
    assert_close(sums, np.arange(100))
