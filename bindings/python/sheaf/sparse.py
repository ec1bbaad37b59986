"""Sparse matrices, for products where the resource computes."""

import numpy as np

from . import _arrays
from ._library import INDEX, SCALAR, lib
from ._object import Object, Owner
from .vector import Vector


class SparseMatrix(Object):
    """A matrix in compressed sparse rows. From SciPy: `SparseMatrix(a.shape, a.indptr, a.indices, a.data)`.

    The pattern is copied from the host. If `values` is a Vector, the matrix follows its changes.
    """

    _ctype = "SheafSparse"

    def __init__(
        self, ceed: Owner, shape: tuple[int, int], row_offsets: object, columns: object, values: object
    ) -> None:
        if not isinstance(values, Vector):
            given = _arrays.argument(ceed._session, values, SCALAR, None, "values")
            values = Vector(ceed, given.array.size)
            values.set_array(given.array)
        rows = _arrays.argument(ceed._session, row_offsets, np.dtype(np.int64), (shape[0] + 1,), "row_offsets")
        indices = _arrays.argument(ceed._session, columns, INDEX, (len(values),), "columns")
        self._create(ceed, lib.SheafSparseCreate, *shape, rows.pointer, indices.pointer, values._handle)
        self._uses["values"] = values
        self.shape = int(shape[0]), int(shape[1])

    def apply(self, x: Vector, y: Vector, alpha: float = 1, beta: float = 0) -> None:
        """y = alpha A x + beta y."""
        self._call(lib.SheafSparseApply, alpha, Vector._unwrap(x, "x"), beta, Vector._unwrap(y, "y"))

    def __matmul__(self, x: Vector) -> Vector:
        y = Vector(self, self.shape[0])
        self.apply(x, y)
        return y
