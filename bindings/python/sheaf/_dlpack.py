"""DLPack's capsules, read here because NumPy reads only those of the host, and before 2.1 only as read-only."""

import ctypes
from typing import Any, NamedTuple

import numpy as np

CPU, CUDA, ROCM, CUDA_MANAGED = 1, 2, 10, 13
_KINDS = {0: "int", 1: "uint", 2: "float", 5: "complex"}
_BOOL = 6
_READ_ONLY, _IS_COPIED = 1, 2


class _Tensor(ctypes.Structure):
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


class _Versioned(ctypes.Structure):
    _fields_ = (
        ("version", ctypes.c_uint32 * 2),
        ("manager", ctypes.c_void_p),
        ("deleter", ctypes.c_void_p),
        ("flags", ctypes.c_uint64),
        ("tensor", _Tensor),
    )


_name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(("PyCapsule_GetName", ctypes.pythonapi))
_address_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _open(capsule: object) -> tuple[_Tensor, int]:
    """The tensor and its flags. The capsule is not marked as used, so dropping it releases the array."""
    if _name_of(capsule) == b"dltensor":
        return _Tensor.from_address(_address_in(capsule, b"dltensor")), 0
    versioned = _Versioned.from_address(_address_in(capsule, b"dltensor_versioned"))
    return versioned.tensor, versioned.flags


class Layout(NamedTuple):
    """Where an array lies, on either side, for as long as its owner lives."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None  # in bytes; None is row by row
    dtype: np.dtype[Any]
    is_writable: bool
    owner: object


def read(given: Any, name: str) -> Layout:
    try:
        capsule = given.__dlpack__(max_version=(1, 0))
    except TypeError:  # the protocol's way to find a producer from before version 1
        capsule = given.__dlpack__()
    tensor, flags = _open(capsule)
    if tensor.lanes != 1 or tensor.code not in (*_KINDS, _BOOL):
        raise TypeError(f"'{name}' has a type that NumPy lacks (DLPack code {tensor.code})")
    dtype = np.dtype("bool" if tensor.code == _BOOL else f"{_KINDS[tensor.code]}{tensor.bits}")
    strides = tuple(stride * dtype.itemsize for stride in tensor.strides[: tensor.ndim]) if tensor.strides else None
    address, shape = (tensor.data or 0) + tensor.byte_offset, tuple(tensor.shape[: tensor.ndim])
    return Layout(address, shape, strides, dtype, not flags & (_READ_ONLY | _IS_COPIED), capsule)


def write(stand_in: Any, address: int, device: tuple[int, int], max_version: object) -> object:
    """A capsule for device memory. NumPy makes it, and so supplies a deleter that is safe on any thread and at exit.

    NumPy also marks a read-only array, or raises BufferError if the capsule's version has no way to.
    """
    has_versions = np.lib.NumpyVersion(np.__version__) >= "2.1.0"
    capsule = stand_in.__dlpack__(max_version=max_version) if has_versions else stand_in.__dlpack__()
    tensor, _ = _open(capsule)
    tensor.data = address
    tensor.device_type, tensor.device_id = device
    return capsule
