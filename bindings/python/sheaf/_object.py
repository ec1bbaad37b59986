"""What all objects share: a handle that is destroyed with them, calls that raise, and their text."""

import threading
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, TypeVar

from ._library import Error, decode, encode, ffi, lib, libc
from .constants import Sentinel

_Kind = TypeVar("_Kind", bound="Object")


class Session:
    """One Ceed, which takes calls from one thread at a time."""

    def __init__(self, resource: str, handler: Any) -> None:
        self.cell, reason = ffi.new("Ceed *"), ffi.new("const char **")
        if code := lib.SheafTryInit(encode(resource), self.cell, reason):
            raise Error(decode(reason[0]), code)
        lib.CeedSetErrorHandler(self.handle, handler)
        self.lock = threading.RLock()
        self.garbage: deque[Callable[[], object]] = deque()
        weakref.finalize(self, _close, self.garbage, self.cell).atexit = False
        self.resource = decode(self.get("const char *", lib.CeedGetResource, self.handle))
        self.device_id: int = self.get("int", lib.SheafGetDeviceId, self.handle)
        self.is_gpu = self.device_id >= 0

    @property
    def handle(self) -> Any:
        return self.cell[0]

    def call(self, function: Any, *arguments: Any) -> None:
        with self.lock:
            _empty(self.garbage)
            if code := function(*arguments):
                message = ffi.new("const char **")
                lib.CeedGetErrorMessage(self.handle, message)
                raise Error(decode(message[0]), code)

    def get(self, ctype: str, function: Any, *arguments: Any) -> Any:
        """Calls a function whose last parameter receives its result."""
        result = ffi.new(ctype + " *")
        self.call(function, *arguments, result)
        return result[0]

    def synchronize(self) -> None:
        self.call(lib.SheafSynchronize, self.handle)

    def discard(self, release: Callable[[], object]) -> None:
        """Releases now or at the next call. The collector runs anywhere, so waiting for the lock could deadlock."""
        self.garbage.append(release)
        if self.lock.acquire(blocking=False):
            try:
                _empty(self.garbage)
            finally:
                self.lock.release()

    def text(self, view: Any, *arguments: Any) -> str:
        """What a function prints to the stream that is its last parameter."""
        buffer, size = ffi.new("char **"), ffi.new("size_t *")
        stream = libc.open_memstream(buffer, size)
        if not stream:
            raise MemoryError
        try:
            self.call(view, *arguments, stream)
        finally:
            libc.fclose(stream)
            text = decode(ffi.gc(buffer[0], libc.free))
        return text


def _empty(garbage: deque[Callable[[], object]]) -> None:
    while garbage:
        garbage.popleft()()


def _close(garbage: deque[Callable[[], object]], cell: Any) -> None:
    _empty(garbage)
    lib.CeedDestroy(cell)


class Owner:
    """Anything that belongs to a Ceed, the Ceed included. Objects are made from one."""

    _session: Session

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"A {type(self).__name__} cannot be copied or pickled")


class Object(Owner):
    _ctype: ClassVar[str]

    def _create(self, owner: Owner, function: Any, *arguments: Any) -> None:
        """Calls a function that takes the Ceed, the arguments and a place for the new handle."""
        session = owner._session
        self._own(session, session.get(self._ctype, function, session.handle, *arguments))

    def _own(self, session: Session, handle: Any) -> None:
        self._session = session
        self._cell = cell = ffi.new(self._ctype + " *", handle)
        # The Python objects behind the handles and pointers that the C object holds.
        self._uses: dict[object, object] = {}
        self._last_calls: list[Any] = []  # functions that must be called on the handle before it is destroyed
        last_calls = self._last_calls

        def release() -> None:
            for function in last_calls:
                function(cell[0], ffi.new("CeedScalar **"))
            lib.CeedObjectDestroy(ffi.cast("CeedObject *", cell))

        weakref.finalize(self, session.discard, release).atexit = False

    @property
    def _handle(self) -> Any:
        if not self._cell[0]:
            raise ReferenceError(f"This {type(self).__name__} has been collected")
        return self._cell[0]

    @classmethod
    def _unwrap(cls, argument: object, name: str, *sentinels: Sentinel) -> Any:
        """The handle of an argument, which must be of this class or one of the sentinels."""
        if isinstance(argument, cls):
            return argument._handle
        for sentinel in sentinels:
            if argument is sentinel:
                return sentinel.handle
        choices = " or ".join([cls.__name__, *map(repr, sentinels)])
        found = argument.name if isinstance(argument, Sentinel) else type(argument).__name__
        raise TypeError(f"'{name}' must be {choices}, not {found}")

    def _call(self, function: Any, *arguments: Any) -> None:
        self._session.call(function, self._handle, *arguments)

    def _get(self, ctype: str, function: Any, *arguments: Any) -> Any:
        return self._session.get(ctype, function, self._handle, *arguments)

    def __repr__(self) -> str:
        return f"<{self._ctype} instance at {id(self):#x}>"

    def __str__(self) -> str:
        return self._session.text(lib.CeedObjectView, ffi.cast("CeedObject", self._handle)) or repr(self)


def adopt(kind: type[_Kind], session: Session, handle: Any) -> _Kind:
    """Wraps a reference that the library has given out."""
    adopted = kind.__new__(kind)
    adopted._own(session, handle)
    return adopted
