"""Notices an operator that has no matrix. Assembly would probe it with unit inputs all the same."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ._library import SCALAR, Error, lib
from .constants import EPSILON, NORM_MAX
from .fusion import Update, fuse
from .vector import Vector

if TYPE_CHECKING:
    from .operators import OperatorBase

# Inputs of very different sizes meet thresholds, and terms with small coefficients. Powers of two add no rounding.
_LARGE, _HUGE = 2.0**10, 2.0**30


@contextlib.contextmanager
def _preserved(vectors: Sequence[Vector]) -> Iterator[None]:
    copies = {each: Vector(each, len(each)) for each in vectors if each._get("bool", lib.CeedVectorHasValidArray)}
    for vector, copy in copies.items():
        copy.copy_from(vector)
    try:
        yield
    finally:
        for vector, copy in copies.items():
            vector.copy_from(copy)


def _noise(operator: "OperatorBase", length: int) -> Sequence[Vector]:
    """Two vectors, kept with the operator because on a GPU they would take longer to make than to use."""
    if not operator._noise or len(operator._noise[0]) != length:
        operator._noise = [Vector(operator, length) for _ in range(2)]
        for seed, vector in enumerate(operator._noise):
            vector.set_array(2 * np.random.default_rng(seed).random(length, SCALAR) - 1)
    return operator._noise


def _fault(operator: "OperatorBase", rows: int, columns: int) -> str | None:
    x, y = _noise(operator, columns)
    u, v, excess = Vector(operator, columns), Vector(operator, rows), Vector(operator, rows)
    u.set_value(0)
    operator.apply(u, excess)
    if (offset := excess.norm(NORM_MAX)) != 0:
        return f"an input of zeros gives an output as large as {offset:.3g}"
    largest = 0.0
    for of_x, of_y, weight in (1, 0, 1), (0, _LARGE, -2 / _LARGE), (_HUGE, -2 * _HUGE, -1 / _HUGE):
        fuse(Update(u, of_x, x), Update(u, of_y, y, beta=1))
        operator.apply(u, v)
        largest = max(largest, abs(weight) * v.norm(NORM_MAX))
        excess.axpy(weight, v)
    if excess.norm(NORM_MAX) <= math.sqrt(EPSILON) * largest < math.inf:
        return None
    return "its output for a combination of inputs is not that combination of their outputs"


def check(operator: "OperatorBase") -> None:
    rows, columns = operator.shape
    if not rows or not columns:
        return
    with operator._session.lock, _preserved(operator._passive_outputs()):
        fault = _fault(operator, rows, columns)
    if fault:
        raise Error(
            f"The operator is not linear in its active input, so it has no matrix: {fault}. "
            "Write a QFunction for its linear part or its Jacobian, and use that",
            lib.CEED_ERROR_UNSUPPORTED,
        )
