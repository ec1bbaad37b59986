"""Loads libsheaf_fem, and carries errors across it in both directions."""

import ctypes
import os
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._library import PREFIX, Error, decode, ffi
from .._object import Session

Doubles = NDArray[np.float64]
_PATH = PREFIX / "lib" / ("libsheaf_fem.dylib" if sys.platform == "darwin" else "libsheaf_fem.so")
# A libCEED that was loaded globally would get this library's calls. Deep binding also passes over a preloaded
# allocator, so it is kept for that case.
_HAS_RIVAL = sys.platform == "linux" and hasattr(ctypes.CDLL(None), "CeedInit")
fem: Any = ffi.dlopen(str(_PATH), os.RTLD_DEEPBIND if _HAS_RIVAL else 0)


def check(code: int) -> None:
    if code:
        raise Error(decode(fem.SheafFemGetErrorMessage()), code)


def call(session: Session, function: Any, *arguments: Any) -> None:
    session.call(lambda: check(function(*arguments)))


def pointer(array: NDArray[Any], ctype: str = "double") -> Any:
    return ffi.from_buffer(ctype + "[]", array)


def callback(ctype: str, function: Callable[..., None], failures: list[BaseException]) -> Any:
    """A C function that returns 0, or else puts the exception in `failures`."""

    def run(_data: Any, *arguments: Any) -> int:
        function(*arguments)
        return 0

    return ffi.callback(ctype, run, error=1, onerror=lambda _kind, error, _trace: failures.append(error))


def as_positions(points: ArrayLike, dim: int) -> Doubles:
    positions = np.ascontiguousarray(points, np.float64)
    if positions.shape[-1] != dim:
        raise ValueError(f"A position has {dim} coordinates, but the last axis has length {positions.shape[-1]}")
    return positions
