"""Array arguments and results, on whichever side they are."""

import contextlib
import itertools
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from . import _device, _host
from ._dlpack import Layout
from ._library import SCALAR, address_of
from ._object import Session
from .constants import COPY_VALUES, MEM_DEVICE, MEM_HOST, copy_modes, mem_types

Shape = tuple[int, ...]


class Argument(NamedTuple):
    """The pointer is valid for as long as this is kept. On a device the array is a stand-in, which nothing may read."""

    pointer: Any
    array: _host.Array
    memtype: int


def _check_shape(found: Shape, wanted: Shape, name: str) -> None:
    """Either shape may have neighbouring axes of the other merged, so a flat array always fits."""
    if math.prod(found) != math.prod(wanted):
        raise ValueError(f"'{name}' has {math.prod(found)} entries, but {math.prod(wanted)} are needed")
    ours, theirs = ({1, *itertools.accumulate(shape, operator.mul)} for shape in (wanted, found))
    if math.prod(found) and not (ours <= theirs or theirs <= ours):
        raise ValueError(f"'{name}' has shape {found}, but the other arguments call for {wanted}, or for a flat array")


def argument(
    session: Session,
    given: object,
    dtype: np.dtype[Any] | None,
    shape: Shape | None,
    name: str,
    memtype: int = MEM_HOST,
    cmode: int = COPY_VALUES,
) -> Argument:
    """Row-major entries of `dtype`. Unless they are to be copied, they are the caller's own writable memory.

    A device array that is in another order comes back on the host.
    """
    if memtype not in mem_types or cmode not in copy_modes:
        raise ValueError(f"Memory type {memtype!r} or copy mode {cmode!r} does not exist")
    if memtype == MEM_DEVICE:
        array = _device.borrow(session, given, dtype, name)
        if cmode != COPY_VALUES:
            _host.share(array, dtype, name)
        elif not (array.flags.c_contiguous and array.flags.aligned):
            array, memtype = _device.download(session, array), MEM_HOST
    elif _device.is_on_device(given):
        raise TypeError(f"'{name}' is on a GPU, but was given as host memory")
    else:
        array = (_host.convert if cmode == COPY_VALUES else _host.share)(given, dtype, name)
    if shape is not None:
        _check_shape(array.shape, tuple(map(int, shape)), name)
    return Argument(_host.pointer_to(array), array, memtype)


def on_host(session: Session, given: Argument) -> Argument:
    if given.memtype == MEM_HOST:
        return given
    array = _device.download(session, given.array)
    return Argument(_host.pointer_to(array), array, MEM_HOST)


def host_view(pointer: Any, count: int, is_writable: bool, owner: object, dtype: np.dtype[Any] = SCALAR) -> _host.Array:
    return _host.array_at(Layout(address_of(pointer), (count,), None, dtype, is_writable, owner))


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
