"""GPU arrays, on their way in and out through DLPack and __cuda_array_interface__.

Each exchange waits for the whole device, so it is right whatever stream the other library uses.
"""

import dataclasses
import importlib
import math
from typing import Any

import numpy as np

from . import _dlpack
from ._dlpack import Layout
from ._host import Array, array_at
from ._library import address_of, ffi, lib
from ._object import Session
from .constants import MEM_DEVICE, MEM_HOST, USE_POINTER


def dlpack_device(session: Session) -> tuple[int, int]:
    if not session.is_gpu:
        return _dlpack.CPU, 0
    return (_dlpack.ROCM if session.resource.startswith("/gpu/hip") else _dlpack.CUDA), session.device_id


@dataclasses.dataclass(frozen=True, eq=False)
class DeviceArray:
    """Contiguous GPU memory, for cupy.asarray, torch.from_dlpack and the like to wrap without a copy."""

    address: int
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    is_writable: bool
    _session: Session = dataclasses.field(repr=False)
    _owner: object = dataclasses.field(repr=False)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def reshape(self, *shape: Any) -> "DeviceArray":
        return dataclasses.replace(self, shape=self._stand_in().reshape(*shape).shape)

    def _stand_in(self) -> Any:
        """A NumPy array at the device's address, which nothing may read."""
        return array_at(Layout(self.address, self.shape, None, self.dtype, self.is_writable, self))

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        self._session.synchronize()
        data = (self.address, not self.is_writable)
        return {"version": 3, "shape": self.shape, "typestr": self.dtype.str, "data": data, "strides": None}

    def __dlpack_device__(self) -> tuple[int, int]:
        return dlpack_device(self._session)

    def __dlpack__(
        self, *, stream: object = None, max_version: object = None, dl_device: Any = None, copy: bool | None = None
    ) -> Any:
        if copy or (dl_device is not None and tuple(dl_device) != self.__dlpack_device__()):
            raise BufferError("A Sheaf array can only be shared where it is, not copied")
        self._session.synchronize()
        return _dlpack.write(self._stand_in(), self.address, self.__dlpack_device__(), max_version)


def is_on_device(given: Any) -> bool:
    if hasattr(given, "__dlpack_device__"):
        return given.__dlpack_device__()[0] in (_dlpack.CUDA, _dlpack.ROCM, _dlpack.CUDA_MANAGED)
    return hasattr(given, "__cuda_array_interface__")


def _from_dlpack(session: Session, given: Any, name: str) -> Layout:
    device = tuple(map(int, given.__dlpack_device__()))
    if device[0] != _dlpack.CUDA_MANAGED and device != dlpack_device(session):
        raise ValueError(f"'{name}' is on DLPack device {device}, but the Ceed is on {dlpack_device(session)}")
    interface = getattr(given, "__cuda_array_interface__", None)
    if interface and interface["data"][1]:  # read-only, which its DLPack may be too old to say
        return _from_interface(given, name)
    return _dlpack.read(given, name)


def _from_interface(given: Any, name: str) -> Layout:
    interface = given.__cuda_array_interface__
    if interface.get("mask") is not None:
        raise ValueError(f"'{name}' has masked entries")
    address, is_read_only = interface["data"]
    dtype = np.dtype(interface["typestr"])
    return Layout(address or 0, tuple(interface["shape"]), interface.get("strides"), dtype, not is_read_only, given)


def borrow(session: Session, given: object, dtype: np.dtype[Any] | None, name: str) -> Array:
    """A stand-in, which nothing may read, for another library's array. That must already have the right type."""
    if not session.is_gpu:
        raise ValueError(f"'{name}' is given as device memory, but {session.resource} is not a GPU")
    if not is_on_device(given):
        raise TypeError(f"'{name}' is a {type(given).__name__} that is not on a GPU, so it needs MEM_HOST")
    layout = _from_dlpack(session, given, name) if hasattr(given, "__dlpack__") else _from_interface(given, name)
    if dtype is not None and layout.dtype != dtype:
        raise TypeError(f"'{name}' holds {layout.dtype}, not {dtype}, and GPU arrays are not converted")
    session.synchronize()
    return array_at(layout)


def download(session: Session, stand_in: Array) -> Array:
    """A row-major copy on the host, whatever the strides. A context fetches all the bytes that they span."""
    if not stand_in.size:
        return np.empty(stand_in.shape, stand_in.dtype)
    reaches = [(length - 1) * stride for length, stride in zip(stand_in.shape, stand_in.strides)]
    below, size = -sum(reach for reach in reaches if reach < 0), sum(map(abs, reaches)) + stand_in.itemsize
    context = ffi.new("CeedQFunctionContext *")
    session.call(lib.CeedQFunctionContextCreate, session.handle, context)
    try:
        start = ffi.cast("void *", stand_in.ctypes.data - below)
        session.call(lib.CeedQFunctionContextSetData, context[0], MEM_DEVICE, USE_POINTER, size, start)
        address = address_of(session.get("void *", lib.CeedQFunctionContextGetDataRead, context[0], MEM_HOST))
        try:
            return array_at(
                Layout(address + below, stand_in.shape, stand_in.strides, stand_in.dtype, False, None)
            ).copy()
        finally:
            session.get("void *", lib.CeedQFunctionContextRestoreDataRead, context[0])
    finally:
        session.call(lib.CeedQFunctionContextDestroy, context)


def as_numba(array: DeviceArray) -> Any:
    """The Numba array that scripts for libCEED expect, if Numba is there to use this GPU; otherwise `array`."""
    if array.__dlpack_device__()[0] != _dlpack.CUDA:
        return array
    try:
        cuda = importlib.import_module("numba.cuda")
    except ImportError:
        return array
    return cuda.as_cuda_array(array) if cuda.is_available() else array
