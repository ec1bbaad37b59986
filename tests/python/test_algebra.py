"""Dot products, fused updates and sparse products."""

import numpy as np
import pytest
import sheaf
from problems import assert_close, vector_of
from scipy.sparse import csr_array
from sheaf import Ceed, Dot, Update, fuse


def test_fused_steps(ceed: Ceed) -> None:
    x, y, w = vector_of(ceed, [1, 2]), vector_of(ceed, [3, 4]), ceed.Vector(2)
    assert x.dot(y) == 11 and fuse() == []
    assert fuse(Update(w, 2, x, y), Dot(w, x), Update(y, -1, w, beta=3), Dot(y, y)) == [38, 25]
    assert_close(y, [3, -4])
    with pytest.raises(sheaf.Error, match="different lengths"):
        fuse(Update(y, 1, x), Dot(x, ceed.Vector(3)))
    assert_close(y, [3, -4])


def test_sparse_products(ceed: Ceed) -> None:
    dense = np.array([[1.0, 0, 2], [0, 0, 3]])
    rows, x = csr_array(dense), vector_of(ceed, [1, 2, 3])
    y = ceed.SparseMatrix(rows.shape, rows.indptr, rows.indices, rows.data) @ x
    assert_close(y, dense @ [1, 2, 3])
    values = vector_of(ceed, rows.data)
    matrix = ceed.SparseMatrix(rows.shape, rows.indptr, rows.indices, values)
    values.scale(2)
    matrix.apply(x, y, alpha=3, beta=-1)
    assert_close(y, 5 * dense @ [1, 2, 3])
    with pytest.raises(ValueError, match="'row_offsets' has 3 entries, but 4"):
        ceed.SparseMatrix((3, 2), rows.indptr, rows.indices, values)
