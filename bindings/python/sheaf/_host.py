"""Host arrays, on their way in and out."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _dlpack
from ._dlpack import Layout
from ._library import ffi

Array = NDArray[Any]


class _Memory:
    """Shows NumPy a block of memory, and keeps its owner alive for as long as any view of it."""

    def __init__(self, layout: Layout) -> None:
        self.owner = layout.owner
        address = layout.address or layout.dtype.itemsize  # NumPy refuses a null pointer even for no entries
        self.__array_interface__ = {
            "version": 3,
            "shape": layout.shape,
            "strides": layout.strides,
            "typestr": layout.dtype.str,
            "data": (address, not layout.is_writable),
        }


def array_at(layout: Layout) -> Array:
    return np.asarray(_Memory(layout))


def pointer_to(array: Array) -> Any:
    """The caller keeps the array alive while the pointer is in use."""
    return ffi.cast("void *", array.ctypes.data)


def as_array(given: object, name: str) -> Array:
    if hasattr(given, "__dlpack__") and not hasattr(given, "__array__"):
        return array_at(_dlpack.read(given, name))
    return np.asarray(given)


def convert(given: object, dtype: np.dtype[Any] | None, name: str) -> Array:
    """The values as a row-major array of `dtype`, or of their own if that is None. It is a copy only if it must be."""
    if isinstance(given, np.ma.MaskedArray) and np.ma.is_masked(given):
        raise ValueError(f"'{name}' has masked entries")
    array = as_array(given, name)
    if dtype is None or not array.size:
        is_convertible = not array.dtype.hasobject
    else:
        is_convertible = array.dtype.kind in ("biuf" if dtype.kind == "f" else "biu")
    if not is_convertible:
        raise TypeError(f"'{name}' holds {array.dtype}, which cannot be converted to {dtype or 'bytes'}")
    converted: Array = np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])
    if converted.dtype != array.dtype and converted.dtype.kind != "f" and not np.array_equal(converted, array):
        raise ValueError(f"'{name}' has entries from {array.min()} to {array.max()}, which do not all fit {dtype}")
    return converted


def share(given: Any, dtype: np.dtype[Any] | None, name: str) -> Array:
    """The same memory as an array that the library can read and write as it is."""
    advice = "so it cannot be shared; use COPY_VALUES"
    if isinstance(given, np.ndarray):
        array = given
    else:
        try:  # first, because a buffer always says whether it is read-only
            array = np.asarray(memoryview(given))
        except TypeError:
            if not hasattr(given, "__dlpack__"):
                raise TypeError(f"'{name}' is a {type(given).__name__}, not an array, {advice}") from None
            array = array_at(_dlpack.read(given, name))
    if array.dtype.hasobject or (dtype is not None and array.dtype != dtype):
        raise TypeError(f"'{name}' holds {array.dtype}, not {dtype or 'plain data'}, {advice}")
    for flag in ("c_contiguous", "aligned", "writeable"):
        if not getattr(array.flags, flag):
            raise ValueError(f"'{name}' is not {flag}, {advice}")
    return convert(array, dtype, name)
