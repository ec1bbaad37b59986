"""Host arrays, on their way in and out."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._library import ffi

Array = NDArray[Any]


class Memory:
    """Shows NumPy a block of memory, and keeps its owner alive for as long as any view of it."""

    def __init__(self, address: int, count: int, dtype: np.dtype[Any], is_writable: bool, owner: object) -> None:
        self.owner = owner
        data = (address or dtype.itemsize, not is_writable)  # NumPy refuses a null pointer even for no entries
        self.__array_interface__ = {"version": 3, "shape": (count,), "typestr": dtype.str, "data": data}


def pointer_to(array: Array) -> Any:
    """The caller keeps the array alive while the pointer is in use."""
    return ffi.cast("void *", array.ctypes.data)


def check_size(size: int, count: int, name: str) -> None:
    if size < count:
        raise ValueError(f"'{name}' has {size} entries, but {count} are needed")


def convert(given: object, dtype: np.dtype[Any] | None, name: str) -> Array:
    """The values as a row-major array of `dtype`, or of their own if that is None. It is a copy only if it must be."""
    if isinstance(given, np.ma.MaskedArray) and np.ma.is_masked(given):
        raise ValueError(f"'{name}' has masked entries")
    array = np.asarray(given)
    if array.flags.f_contiguous and not array.flags.c_contiguous:
        raise ValueError(f"'{name}' is column-major, so its order is ambiguous: pass .ravel('C') or .ravel('F') of it")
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
    elif hasattr(given, "__dlpack__"):
        array = np.from_dlpack(given)
    else:
        try:
            array = np.asarray(memoryview(given))
        except TypeError:
            raise TypeError(f"'{name}' is a {type(given).__name__}, not an array, {advice}") from None
    if array.dtype.hasobject or (dtype is not None and array.dtype != dtype):
        raise TypeError(f"'{name}' holds {array.dtype}, not {dtype or 'plain data'}, {advice}")
    for flag in ("c_contiguous", "aligned", "writeable"):
        if not getattr(array.flags, flag):
            raise ValueError(f"'{name}' is not {flag}, {advice}")
    return convert(array, dtype, name)
