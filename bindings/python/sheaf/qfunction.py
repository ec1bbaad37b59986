"""QFunctions: the physics at a point, in C."""

import ctypes
from collections.abc import Sequence
from typing import Any

from ._library import encode, ffi, lib
from ._object import Object, Owner
from .context import QFunctionContext
from .vector import Vector


class QFunctionBase(Object):
    """What all kinds of QFunction can do."""

    _ctype = "CeedQFunction"

    def apply(self, q: int, inputs: Sequence[Vector], outputs: Sequence[Vector]) -> None:
        """Evaluates the function at q points, with a vector for each field."""
        counts = ffi.new("CeedInt[2]")
        self._call(lib.CeedQFunctionGetNumArgs, counts, counts + 1)
        handles = []
        for name, vectors, count in zip(("inputs", "outputs"), (inputs, outputs), counts):
            if len(vectors) != count:
                raise ValueError(f"The QFunction has {count} {name}, but was given {len(vectors)}")
            handles.append([Vector._unwrap(vector, name) for vector in vectors])
        self._call(lib.CeedQFunctionApply, q, *handles)

    def set_context(self, ctx: QFunctionContext) -> None:
        self._call(lib.CeedQFunctionSetContext, QFunctionContext._unwrap(ctx, "ctx"))
        self._uses["context"] = ctx

    def set_context_writable(self, is_writable: bool) -> None:
        """A function is assumed to write to its context. Saying that it does not allows threads and spares copies."""
        self._call(lib.CeedQFunctionSetContextWritable, bool(is_writable))


class QFunction(QFunctionBase):
    """A function `f` of a library loaded with ctypes, for CPUs, and its `source` as "path:name", for GPUs."""

    def __init__(self, ceed: Owner, vlength: int, f: Any, source: str) -> None:
        if not hasattr(f, "restype"):
            raise TypeError(f"'f' must be a ctypes function, not {type(f).__name__}; C text goes to QFunctionFromText")
        function = ffi.cast("CeedQFunctionUser", ctypes.cast(f, ctypes.c_void_p).value or 0)
        self._create(ceed, lib.CeedQFunctionCreateInterior, vlength, function, encode(source))
        self._uses["function"] = f

    def add_input(self, fieldname: str, size: int, emode: int) -> None:
        self._call(lib.CeedQFunctionAddInput, encode(fieldname), size, emode)

    def add_output(self, fieldname: str, size: int, emode: int) -> None:
        self._call(lib.CeedQFunctionAddOutput, encode(fieldname), size, emode)


class QFunctionFromText(QFunction):
    """A function defined with CEED_QFUNCTION in C text, in which ceed.h and math.h are already included.

    `name` is needed if the text defines several. Include your own headers by their absolute paths.
    """

    def __init__(self, ceed: Owner, text: str, name: str | None = None) -> None:
        wanted = ffi.NULL if name is None else encode(name)
        self._create(ceed, lib.SheafQFunctionCreateFromText, encode(text), wanted)


class QFunctionByName(QFunctionBase):
    """A function of the gallery, such as "Mass3DBuild" or "Poisson2DApply"."""

    def __init__(self, ceed: Owner, name: str) -> None:
        self._create(ceed, lib.CeedQFunctionCreateInteriorByName, encode(name))


class IdentityQFunction(QFunctionBase):
    """Copies its field "input" to its field "output"."""

    def __init__(self, ceed: Owner, size: int, inmode: int, outmode: int) -> None:
        self._create(ceed, lib.CeedQFunctionCreateIdentity, size, inmode, outmode)
