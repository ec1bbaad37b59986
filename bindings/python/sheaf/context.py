"""Contexts: the bytes that a QFunction receives."""

from array import array as PlainArray
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from . import _arrays
from ._host import pointer_to
from ._library import SCALAR, lib
from ._object import Object, Owner
from .constants import COPY_VALUES, MEM_HOST, USE_POINTER


class QFunctionContext(Object):
    _ctype = "CeedQFunctionContext"

    def __init__(self, ceed: Owner) -> None:
        self._create(ceed, lib.CeedQFunctionContextCreate)

    def set_data(self, data: object, memtype: int = MEM_HOST, cmode: int = COPY_VALUES) -> None:
        """Takes the bytes of an array, whatever its dtype, so a structured one gives a struct. A list gives scalars."""
        if isinstance(data, (bytes, bytearray)):
            data = memoryview(data)
        is_untyped = isinstance(data, (Sequence, int, float)) and not isinstance(data, (memoryview, PlainArray))
        dtype = SCALAR if is_untyped else None
        pointer, array = _arrays.argument(self._session, data, dtype, 0, "data", memtype, cmode)
        if memtype == MEM_HOST and cmode == COPY_VALUES:  # our own copy outlives any view of it
            array = array.copy()
            pointer = pointer_to(array)
        is_copied = memtype != MEM_HOST and cmode == COPY_VALUES
        size = array.size * array.dtype.itemsize
        self._call(lib.CeedQFunctionContextSetData, memtype, COPY_VALUES if is_copied else USE_POINTER, size, pointer)
        self._session.synchronize()
        self._uses[memtype] = None if is_copied else array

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
