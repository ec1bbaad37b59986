"""Numbers, vectors and functions of position, as the library takes them."""

import numbers
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._library import ffi
from ._library import Doubles, callback

Number = float | Callable[..., Any]
Value = Number | Sequence[Number] | Doubles


def components(value: Any, size: int, name: str) -> list[Any]:
    if size == 1:
        return [value]
    if not hasattr(value, "__len__") or isinstance(value, str) or len(value) != size:
        raise ValueError(f"'{name}' must have {size} components")
    return list(value)


def evaluate(value: Value, positions: Doubles, size: int, name: str) -> Doubles:
    """A row for each position."""
    coordinates = positions.T.copy()
    values = np.empty((size, len(positions)))
    for row, given in zip(values, components(value(*coordinates) if callable(value) else value, size, name)):
        found = np.asarray(given(*coordinates) if callable(given) else given)
        if found.dtype.kind not in "biuf" or found.shape not in ((), row.shape):
            raise ValueError(
                f"'{name}' must give a real number, or one for each point, not {found.dtype} {found.shape}"
            )
        row[:] = found
    return values.T


def convert(value: Value, dim: int, size: int, name: str, failures: list[BaseException]) -> tuple[Any, ...]:
    """The fields of a SheafValue. They keep its function alive."""
    if not callable(value):
        parts = components(value, size, name)
        if not any(map(callable, parts)):
            if not all(isinstance(np.asarray(part)[()], numbers.Real) for part in parts):
                raise TypeError(f"'{name}' must be made of numbers or functions of position, not {value!r}")
            return [*map(float, parts), 0, 0][:3], ffi.NULL, ffi.NULL

    def fill(count: int, positions: Any, values: Any) -> None:
        def view(array: Any, width: int) -> Doubles:
            return np.frombuffer(ffi.buffer(array, 8 * count * width)).reshape(count, width)

        view(values, size)[:] = evaluate(value, view(positions, dim), size, name)

    return [0, 0, 0], callback("SheafFunction", fill, failures), ffi.NULL
