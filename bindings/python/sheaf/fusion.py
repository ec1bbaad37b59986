"""Updates of vectors and dot products, several in one pass over memory."""

from typing import Any, NamedTuple

from ._library import ffi, lib
from .vector import Vector


class Update(NamedTuple):
    """w = alpha x y + beta w, entry by entry. With no y it is alpha x + beta w, and with beta = 0, w is not read."""

    w: Vector
    alpha: float
    x: Vector
    y: Vector | None = None
    beta: float = 0


class Dot(NamedTuple):
    """The dot product of x and y."""

    x: Vector
    y: Vector


def fuse(*steps: Update | Dot) -> list[float]:
    """Does the steps in order, on vectors of one Ceed and one length, and returns the dot products."""
    dots = ffi.new("double[]", len(steps))
    described: list[dict[str, Any]] = []
    for index, step in enumerate(steps):
        fields = {"x": Vector._unwrap(step.x, "x"), "y": ffi.NULL if step.y is None else Vector._unwrap(step.y, "y")}
        if isinstance(step, Dot):
            described.append({**fields, "dot": dots + index})
        else:
            described.append({**fields, "w": Vector._unwrap(step.w, "w"), "alpha": step.alpha, "beta": step.beta})
    if steps:
        steps[0].x._session.call(lib.SheafVectorFuse, len(steps), ffi.new("SheafVectorStep[]", described))
    return [dot for dot, step in zip(dots, steps) if isinstance(step, Dot)]
