"""GPU arrays, on their way in and out through DLPack and __cuda_array_interface__.

Each exchange waits for the whole device, so it is right whatever stream the other library uses.
"""

import ctypes
import dataclasses
import importlib
import math
from typing import Any

import numpy as np

from ._host import Memory
from ._object import Session

DL_CPU, DL_CUDA, DL_ROCM, DL_CUDA_MANAGED = 1, 2, 10, 13
_DL_KINDS = {0: "int", 1: "uint", 2: "float", 5: "complex"}
_DL_BOOL = 6


class _DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


_open_capsule = ctypes.PYFUNCTYPE(ctypes.POINTER(_DLTensor), ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def dlpack_device(session: Session) -> tuple[int, int]:
    if not session.is_gpu:
        return DL_CPU, 0
    return (DL_ROCM if session.resource.startswith("/gpu/hip") else DL_CUDA), session.device_id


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
        return np.asarray(Memory(self.address, self.size, self.dtype, True, self)).reshape(self.shape)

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
        # NumPy makes the capsule, and so supplies a deleter that is safe on any thread and at exit.
        capsule = self._stand_in().__dlpack__()
        tensor = _open_capsule(capsule, b"dltensor").contents
        tensor.data = self.address
        tensor.device_type, tensor.device_id = self.__dlpack_device__()
        return capsule


def is_on_device(given: Any) -> bool:
    if hasattr(given, "__dlpack_device__"):
        return given.__dlpack_device__()[0] in (DL_CUDA, DL_ROCM, DL_CUDA_MANAGED)
    return hasattr(given, "__cuda_array_interface__")


def _from_dlpack(session: Session, given: Any, name: str) -> tuple[DeviceArray, list[int] | None]:
    device = tuple(map(int, given.__dlpack_device__()))
    if device[0] != DL_CUDA_MANAGED and device != dlpack_device(session):
        raise ValueError(f"'{name}' is on DLPack device {device}, but the Ceed is on {dlpack_device(session)}")
    capsule = given.__dlpack__()  # never marked as used, so dropping it releases the array
    tensor = _open_capsule(capsule, b"dltensor").contents
    if tensor.lanes != 1 or tensor.code not in (*_DL_KINDS, _DL_BOOL):
        raise TypeError(f"'{name}' has a type that NumPy lacks (DLPack code {tensor.code})")
    dtype = np.dtype("bool" if tensor.code == _DL_BOOL else f"{_DL_KINDS[tensor.code]}{tensor.bits}")
    strides = [stride * dtype.itemsize for stride in tensor.strides[: tensor.ndim]] if tensor.strides else None
    address = (tensor.data or 0) + tensor.byte_offset
    is_writable = getattr(given, "is_writable", True)
    return DeviceArray(address, tuple(tensor.shape[: tensor.ndim]), dtype, is_writable, session, capsule), strides


def _from_interface(session: Session, given: Any, name: str) -> tuple[DeviceArray, list[int] | None]:
    interface = given.__cuda_array_interface__
    if interface.get("mask") is not None:
        raise ValueError(f"'{name}' has masked entries")
    address, is_read_only = interface["data"]
    dtype = np.dtype(interface["typestr"])
    array = DeviceArray(address or 0, tuple(interface["shape"]), dtype, not is_read_only, session, given)
    return array, interface.get("strides")


def borrow(session: Session, given: object, dtype: np.dtype[Any] | None, name: str) -> DeviceArray:
    """Another library's array, which must already be as the library needs it."""
    if not session.is_gpu:
        raise ValueError(f"'{name}' is given as device memory, but {session.resource} is not a GPU")
    if not is_on_device(given):
        raise TypeError(f"'{name}' is a {type(given).__name__} that is not on a GPU, so it needs MEM_HOST")
    array, strides = (_from_dlpack if hasattr(given, "__dlpack__") else _from_interface)(session, given, name)
    if dtype is not None and array.dtype != dtype:
        raise TypeError(f"'{name}' holds {array.dtype}, not {dtype}, and GPU arrays are not converted")
    for axis, stride in enumerate(strides or ()):
        expected = array.dtype.itemsize * math.prod(array.shape[axis + 1 :])
        if array.size and array.shape[axis] > 1 and stride != expected:
            raise ValueError(f"'{name}' is not c_contiguous, and GPU arrays are not converted")
    if array.address % array.dtype.alignment:
        raise ValueError(f"'{name}' is not aligned, and GPU arrays are not converted")
    session.synchronize()
    return array


def as_numba(array: DeviceArray) -> Any:
    """The Numba array that scripts for libCEED expect, if Numba is there to use this GPU; otherwise `array`."""
    if array.__dlpack_device__()[0] != DL_CUDA:
        return array
    try:
        cuda = importlib.import_module("numba.cuda")
    except ImportError:
        return array
    return cuda.as_cuda_array(array) if cuda.is_available() else array
