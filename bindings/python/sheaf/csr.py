"""Assembly to compressed sparse rows."""

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _arrays, _linearity
from ._library import INDEX, ffi, lib
from ._object import Object
from .constants import MEM_HOST
from .vector import Vector

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from .operators import OperatorBase


class Csr(Object):
    """The pattern of an operator's matrix, found once, for which values can be assembled as often as they change."""

    _ctype = "SheafCsr"

    def __init__(self, operator: "OperatorBase") -> None:
        self._own(operator._session, operator._get(self._ctype, lib.SheafCsrCreate))
        self._operator = operator
        sizes = ffi.new("CeedSize[3]")
        self._call(lib.SheafCsrGetSize, sizes, sizes + 1, sizes + 2)
        self.shape: tuple[int, int] = sizes[0], sizes[1]
        self.nnz: int = sizes[2]

    def get_pattern(self, memtype: int = MEM_HOST) -> tuple[Any, Any]:
        """Read-only views of the row offsets (int64) and of the columns (int32), which ascend in each row."""
        offsets, columns = ffi.new("int64_t **"), ffi.new("CeedInt **")
        self._call(lib.SheafCsrGetPattern, memtype, offsets, columns)
        return (
            _arrays.view(self._session, memtype, offsets[0], self.shape[0] + 1, False, self, np.dtype(np.int64)),
            _arrays.view(self._session, memtype, columns[0], self.nnz, False, self, INDEX),
        )

    def assemble(self, values: Vector | None = None) -> Vector:
        """Overwrites `values`, or a new vector, with the operator's present values."""
        values = Vector(self, self.nnz) if values is None else values
        _linearity.check(self._operator)
        self._call(lib.SheafCsrAssemble, Vector._unwrap(values, "values"))
        return values

    def to_scipy(self) -> "csr_array":
        """The operator's present values, in a matrix that shares nothing with it."""
        from scipy.sparse import csr_array

        offsets, columns = self.get_pattern()
        return csr_array((self.assemble().to_numpy(), columns.copy(), offsets.astype(INDEX)), shape=self.shape)
