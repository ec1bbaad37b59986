"""Contexts: the bytes that a QFunction receives."""

import math
from array import array as PlainArray
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

import numpy as np

from . import _arrays
from ._host import pointer_to
from ._library import SCALAR, lib
from ._object import Object, Owner
from .constants import COPY_VALUES, MEM_HOST, USE_POINTER


def _is_laid_out_as_in_c(dtype: np.dtype[Any], offset: int = 0) -> bool:
    if dtype.subdtype:
        element, shape = dtype.subdtype
        return all(
            _is_laid_out_as_in_c(element, offset + i * element.itemsize) for i in range(min(math.prod(shape), 2))
        )
    if dtype.fields:
        return all(_is_laid_out_as_in_c(field[0], offset + field[1]) for field in dtype.fields.values())
    return dtype.isnative and offset % dtype.alignment == 0


def _check_type(dtype: np.dtype[Any]) -> None:
    """A QFunction casts its context as it likes, so a type that may be an accident is refused."""
    raw = "For raw bytes, pass data.tobytes(), or data.view('uint8') to share them"
    if dtype.kind == "V" and not _is_laid_out_as_in_c(dtype):
        raise TypeError(f"'data' holds {dtype}, which is not laid out as a C struct: use align=True. {raw}")
    if dtype != SCALAR and dtype.kind not in "VS" and dtype not in (np.uint8, np.int8):
        raise TypeError(
            f"'data' holds {dtype}, which a QFunction would misread as {SCALAR}. "
            f"For values, pass a list or data.astype('{SCALAR}'). {raw}"
        )


class QFunctionContext(Object):
    _ctype = "CeedQFunctionContext"

    def __init__(self, ceed: Owner) -> None:
        self._create(ceed, lib.CeedQFunctionContextCreate)

    def set_data(self, data: object, memtype: int = MEM_HOST, cmode: int = COPY_VALUES) -> None:
        """Takes scalars, as a list or an array of their type; a structured array, as a C struct; or raw bytes."""
        if isinstance(data, (bytes, bytearray)):
            data = memoryview(data)
        is_untyped = isinstance(data, (Sequence, int, float)) and not isinstance(data, (memoryview, PlainArray))
        pointer, array, side = _arrays.argument(
            self._session, data, SCALAR if is_untyped else None, None, "data", memtype, cmode
        )
        _check_type(array.dtype)
        if cmode == COPY_VALUES:  # this also lets go of whatever was lent, on either side
            self._call(lib.CeedQFunctionContextSetData, side, COPY_VALUES, array.nbytes, pointer)
            self._session.synchronize()
            self._uses.clear()
            if side != MEM_HOST:
                return
            array = array.copy()  # unlike the library's, our own copy outlives any view of it
        self._call(lib.CeedQFunctionContextSetData, side, USE_POINTER, array.nbytes, pointer_to(array))
        self._session.synchronize()
        self._uses[side] = array

    def get_data(self, memtype: int = MEM_HOST) -> Any:
        """A view of the data as scalars, to read and change until restore_data()."""
        count = self._get("size_t", lib.CeedQFunctionContextGetContextSize) // SCALAR.itemsize
        pointer = self._get("void *", lib.CeedQFunctionContextGetData, memtype)
        self._last_calls.append(lib.CeedQFunctionContextRestoreData)
        return _arrays.view(self._session, memtype, pointer, count, True, (self, self._uses.get(memtype)))

    def restore_data(self) -> None:
        self._session.synchronize()
        self._get("void *", lib.CeedQFunctionContextRestoreData)
        self._last_calls.clear()

    def data(self, *shape: Any, memtype: int = MEM_HOST) -> AbstractContextManager[Any]:
        """get_data() for the length of a `with` block, reshaped if a shape is given."""
        return _arrays.loan(self.get_data, self.restore_data, memtype, shape)
