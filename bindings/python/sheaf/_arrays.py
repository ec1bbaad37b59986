"""Array arguments and results, on whichever side they are."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from . import _device, _host
from ._library import SCALAR, address_of, ffi
from ._object import Session
from .constants import COPY_VALUES, MEM_DEVICE, copy_modes, mem_types


class Argument(NamedTuple):
    """The pointer is valid for as long as this is kept."""

    pointer: Any
    array: Any


def argument(
    session: Session,
    given: object,
    dtype: np.dtype[Any] | None,
    count: int,
    name: str,
    memtype: int,
    cmode: int = COPY_VALUES,
) -> Argument:
    """At least `count` entries of `dtype`. Unless they are to be copied, they are the caller's own writable memory."""
    if memtype not in mem_types or cmode not in copy_modes:
        raise ValueError(f"Memory type {memtype!r} or copy mode {cmode!r} does not exist")
    if memtype == MEM_DEVICE:
        borrowed = _device.borrow(session, given, dtype, name)
        if cmode != COPY_VALUES and not borrowed.is_writable:
            raise ValueError(f"'{name}' is not writeable, so it cannot be shared; use COPY_VALUES")
        result = Argument(ffi.cast("void *", borrowed.address), borrowed)
    elif _device.is_on_device(given):
        raise TypeError(f"'{name}' is on a GPU, but was given as host memory")
    else:
        array = (_host.convert if cmode == COPY_VALUES else _host.share)(given, dtype, name)
        result = Argument(_host.pointer_to(array), array)
    _host.check_size(result.array.size, count, name)
    return result


def host_view(pointer: Any, count: int, is_writable: bool, owner: object, dtype: np.dtype[Any] = SCALAR) -> _host.Array:
    return np.asarray(_host.Memory(address_of(pointer), count, dtype, is_writable, owner))


def view(
    session: Session,
    memtype: int,
    pointer: Any,
    count: int,
    is_writable: bool,
    owner: object,
    dtype: np.dtype[Any] = SCALAR,
) -> Any:
    """The library's memory as an array that keeps `owner` alive."""
    if memtype != MEM_DEVICE:
        return host_view(pointer, count, is_writable, owner, dtype)
    return _device.as_numba(_device.DeviceArray(address_of(pointer), (count,), dtype, is_writable, session, owner))


@contextlib.contextmanager
def loan(get: Callable[[int], Any], restore: Callable[[], None], memtype: int, shape: tuple[Any, ...]) -> Iterator[Any]:
    array = get(memtype)
    try:
        yield array.reshape(*shape) if shape else array
    finally:
        restore()
