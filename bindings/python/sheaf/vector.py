"""Vectors, and the sharing of their memory."""

from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _arrays, _device
from ._host import Array, pointer_to
from ._library import SCALAR, Error, address_of, ffi, lib
from ._object import Object, Owner, Session
from .constants import COPY_VALUES, MEM_DEVICE, MEM_HOST, NORM_2, USE_POINTER


class Vector(Object):
    """Scalars with a host side and, on a GPU, a device side. A new vector has no values."""

    _ctype = "CeedVector"

    def __init__(self, ceed: Owner, size: int) -> None:
        self._create(ceed, lib.CeedVectorCreate, size)

    def _own(self, session: Session, handle: Any) -> None:
        super()._own(session, handle)
        self._length: int = self._get("CeedSize", lib.CeedVectorGetLength)
        self._lent: dict[int, object] = {}  # what the caller gave with USE_POINTER, for each side
        self._is_device_shared = False  # another library's array may write the device side at any time

    def __len__(self) -> int:
        return self._length

    def __str__(self) -> str:
        self._notice_device_writes()
        return self._session.text(lib.CeedVectorView, self._handle, b"%f")

    def get_length(self) -> int:
        return self._length

    def set_array(self, array: object, memtype: int = MEM_HOST, cmode: int = COPY_VALUES) -> None:
        """With USE_POINTER, works in the array itself and keeps it alive.

        Otherwise copies the values, converting them, and lets go of any array that was lent before.
        """
        given = _arrays.argument(self._session, array, SCALAR, (self._length,), "array", memtype, cmode)
        if cmode == COPY_VALUES:
            for side in list(self._lent):  # not take_array(), which would write to it
                self._call(lib.CeedVectorSetArray, side, USE_POINTER, ffi.NULL)
                self._forget(side)
            self._call(lib.CeedVectorSetArray, given.memtype, COPY_VALUES, given.pointer)
        else:
            self._call(lib.CeedVectorSetArray, memtype, USE_POINTER, given.pointer)
            self._uses[memtype], self._lent[memtype] = given.array, array
            self._is_device_shared |= memtype == MEM_DEVICE
        self._finish_write()

    def take_array(self, memtype: int = MEM_HOST) -> Any:
        """Brings the array that was given with USE_POINTER up to date, stops using it, and returns it."""
        if memtype not in self._lent:
            raise Error("CeedVector has no borrowed array to take: only one set with USE_POINTER can be")
        self._notice_device_writes()
        self._call(lib.CeedVectorTakeArray, memtype, ffi.NULL)
        self._session.synchronize()
        return self._forget(memtype)

    def _forget(self, memtype: int) -> object:
        self._is_device_shared &= memtype != MEM_DEVICE
        self._uses.pop(memtype)
        return self._lent.pop(memtype)

    def sync_array(self, memtype: int = MEM_HOST) -> None:
        """Brings one side up to date."""
        self._notice_device_writes()
        self._call(lib.CeedVectorSyncArray, memtype)
        self._session.synchronize()

    def _notice_device_writes(self) -> None:
        """Marks the host side as stale, if the device side may have been written behind the library's back."""
        if self._is_device_shared and not self._last_calls:
            self._touch(MEM_DEVICE)

    def _finish_write(self) -> None:
        if self._is_device_shared:
            self._call(lib.CeedVectorSyncArray, MEM_DEVICE)
        self._session.synchronize()

    def _touch(self, memtype: int) -> Any:
        """Makes one side the only current one, and gives its address without holding a lock."""
        pointer = self._get("CeedScalar *", lib.CeedVectorGetArray, memtype)
        self._get("CeedScalar *", lib.CeedVectorRestoreArray)
        return pointer

    def _prepare_host_view(self, needs_values: bool) -> None:
        """Moves the host side into a NumPy array: the library may reorder or free its own under a view."""
        self._notice_device_writes()
        if MEM_HOST in self._uses or self._last_calls:
            return
        has_values = needs_values or self._get("bool", lib.CeedVectorHasValidArray)
        array = self.to_numpy() if has_values else np.zeros(self._length, SCALAR)
        self._call(lib.CeedVectorSetArray, MEM_HOST, USE_POINTER, pointer_to(array))
        self._uses[MEM_HOST] = array
        self._finish_write()

    def _lend(self, get: Any, restore: Any, memtype: int) -> Any:
        is_writable = restore == lib.CeedVectorRestoreArray
        with self._session.lock:
            if memtype == MEM_HOST:
                self._prepare_host_view(needs_values=get != lib.CeedVectorGetArrayWrite)
            pointer = self._get("CeedScalar *", get, memtype)
            self._last_calls.append(restore)
        owner = self._uses.get(memtype, self)
        return _arrays.view(self._session, memtype, pointer, self._length, is_writable, owner)

    def _restore(self, restore: Any) -> None:
        self._session.synchronize()
        self._get("CeedScalar *", restore)
        self._last_calls.remove(restore)

    def get_array(self, memtype: int = MEM_HOST) -> Any:
        """A view of the values to read and change, until restore_array()."""
        return self._lend(lib.CeedVectorGetArray, lib.CeedVectorRestoreArray, memtype)

    def get_array_write(self, memtype: int = MEM_HOST) -> Any:
        """A view in which to set every value, until restore_array()."""
        return self._lend(lib.CeedVectorGetArrayWrite, lib.CeedVectorRestoreArray, memtype)

    def get_array_read(self, memtype: int = MEM_HOST) -> Any:
        """A read-only view of the values, until restore_array_read()."""
        return self._lend(lib.CeedVectorGetArrayRead, lib.CeedVectorRestoreArrayRead, memtype)

    def restore_array(self) -> None:
        self._restore(lib.CeedVectorRestoreArray)
        self._finish_write()

    def restore_array_read(self) -> None:
        self._restore(lib.CeedVectorRestoreArrayRead)

    def array(self, *shape: Any, memtype: int = MEM_HOST) -> AbstractContextManager[Any]:
        """get_array() for the length of a `with` block, reshaped if a shape is given."""
        return _arrays.loan(self.get_array, self.restore_array, memtype, shape)

    def array_write(self, *shape: Any, memtype: int = MEM_HOST) -> AbstractContextManager[Any]:
        """The same for get_array_write()."""
        return _arrays.loan(self.get_array_write, self.restore_array, memtype, shape)

    def array_read(self, *shape: Any, memtype: int = MEM_HOST) -> AbstractContextManager[Any]:
        """The same for get_array_read()."""
        return _arrays.loan(self.get_array_read, self.restore_array_read, memtype, shape)

    def to_numpy(self) -> Array:
        """A copy of the values."""
        with self._session.lock:
            self._notice_device_writes()
            pointer = self._get("CeedScalar *", lib.CeedVectorGetArrayRead, MEM_HOST)
            try:
                return _arrays.host_view(pointer, self._length, False, self).copy()
            finally:
                self._get("CeedScalar *", lib.CeedVectorRestoreArrayRead)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        """On a CPU, the vector's own memory. On a GPU a copy, which is read-only unless a copy was asked for."""
        if not (copy or self._session.is_gpu or (dtype is not None and np.dtype(dtype) != SCALAR)):
            with self.array() as values:
                return np.asarray(values)
        if copy is False:
            raise ValueError(f"A vector of {SCALAR} on {self._session.resource} cannot be shared in this way")
        array = np.asarray(self.to_numpy(), dtype)
        array.flags.writeable = bool(copy)
        return array

    def _share_device(self) -> _device.DeviceArray:
        with self._session.lock:
            address = address_of(self._touch(MEM_DEVICE))
            self._is_device_shared = True
        owner = self._uses.get(MEM_DEVICE, self)
        return _device.DeviceArray(address, (self._length,), SCALAR, True, self._session, owner)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if not self._session.is_gpu:
            raise AttributeError(f"A vector on {self._session.resource} has no __cuda_array_interface__")
        return self._share_device().__cuda_array_interface__

    def __dlpack_device__(self) -> tuple[int, int]:
        return _device.dlpack_device(self._session)

    def __dlpack__(self, **options: Any) -> Any:
        return (self._share_device() if self._session.is_gpu else self.__array__()).__dlpack__(**options)

    def set_value(self, value: float) -> None:
        self._call(lib.CeedVectorSetValue, value)

    def copy_from(self, vec_source: "Vector") -> None:
        source = Vector._unwrap(vec_source, "vec_source")
        vec_source._notice_device_writes()
        self._session.call(lib.CeedVectorCopy, source, self._handle)
        self._finish_write()

    def norm(self, normtype: int = NORM_2) -> float:
        return float(self._get("CeedScalar", lib.CeedVectorNorm, normtype))

    def dot(self, y: "Vector") -> float:
        """The dot product, summed in double precision."""
        return float(self._get("double", lib.SheafVectorDot, Vector._unwrap(y, "y")))

    def reciprocal(self) -> "Vector":
        """Inverts, in place, the entries whose magnitude exceeds EPSILON."""
        self._call(lib.CeedVectorReciprocal)
        return self

    def scale(self, alpha: float) -> "Vector":
        """self = alpha self."""
        self._call(lib.CeedVectorScale, alpha)
        return self

    def axpy(self, alpha: float, x: "Vector") -> "Vector":
        """self = alpha x + self."""
        self._call(lib.CeedVectorAXPY, alpha, Vector._unwrap(x, "x"))
        return self

    def axpby(self, alpha: float, beta: float, x: "Vector") -> "Vector":
        """self = alpha x + beta self."""
        self._call(lib.CeedVectorAXPBY, alpha, beta, Vector._unwrap(x, "x"))
        return self

    def pointwise_mult(self, x: "Vector", y: "Vector") -> "Vector":
        """self = x y, entry by entry."""
        self._call(lib.CeedVectorPointwiseMult, Vector._unwrap(x, "x"), Vector._unwrap(y, "y"))
        return self
