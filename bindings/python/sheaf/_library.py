"""Loads the C library. cffi releases the GIL around every call to it."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from . import _declarations

ffi: Any = _declarations.ffi
PREFIX = Path(__file__).resolve().parent
lib: Any = ffi.dlopen(str(PREFIX / "lib" / ("libsheaf.dylib" if sys.platform == "darwin" else "libsheaf.so")))
libc: Any = ffi.dlopen(None)

SCALAR: np.dtype[Any] = np.dtype(f"f{ffi.sizeof('CeedScalar')}")
INDEX: np.dtype[Any] = np.dtype(np.int32)


class Error(Exception):
    """A failure in the library, or in compiling a QFunction. `code` is the CeedErrorType."""

    def __init__(self, message: str, code: int = lib.CEED_ERROR_BACKEND) -> None:
        super().__init__(message)
        self.code = code


def get_include() -> str:
    """The folder of ceed.h, for building QFunctions yourself."""
    return str(PREFIX / "include")


def encode(text: str) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ValueError(f"{text[:80]!r} contains a null character")
    return encoded


def decode(pointer: Any) -> str:
    return bytes(ffi.string(pointer)).decode(errors="replace")


def address_of(pointer: Any) -> int:
    return int(ffi.cast("uintptr_t", pointer))
