"""The Ceed, from which everything else is made."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from . import _arrays, basis, context, operators, qfunction, restriction_kinds, vector
from ._host import Array, pointer_to
from ._library import SCALAR, lib
from ._object import Owner, Session
from .constants import MEM_DEVICE, MEM_HOST, USE_POINTER

_Parameters = ParamSpec("_Parameters")
_Made = TypeVar("_Made")


def _factory(
    kind: Callable[Concatenate[Owner, _Parameters], _Made],
) -> Callable[Concatenate[Owner, _Parameters], _Made]:
    """A method with the signature of a constructor, whose first argument is the Ceed."""

    def make(ceed: Owner, /, *arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Made:
        return kind(ceed, *arguments, **keywords)

    vars(make)["__wrapped__"] = kind  # for help() and inspect.signature()
    make.__name__, make.__doc__ = kind.__name__, kind.__doc__
    return make


def _rule(function: Any, q: int, least: int) -> tuple[Array, Array]:
    if q < least:
        raise ValueError(f"This rule needs at least {least} points, not {q}")
    points, weights = np.empty((2, q), SCALAR)
    function(q, pointer_to(points), pointer_to(weights))
    return points, weights


class Ceed(Owner):
    """A resource, such as "/cpu/self" or "/gpu/cuda". Errors raise, unless `on_error` is "abort"."""

    def __init__(self, resource: str = "/cpu/self", on_error: str = "store") -> None:
        if on_error not in ("store", "abort"):
            raise ValueError(f"'on_error' must be 'store' or 'abort', not {on_error!r}")
        self._session = Session(resource, lib.CeedErrorStore if on_error == "store" else lib.CeedErrorAbort)

    def __repr__(self) -> str:
        return f"<Ceed instance at {id(self):#x}>"

    def __str__(self) -> str:
        return self._session.text(lib.CeedView, self._session.handle)

    def get_resource(self) -> str:
        return self._session.resource

    def get_preferred_memtype(self) -> int:
        return MEM_DEVICE if self._session.is_gpu else MEM_HOST

    def scalar_type(self) -> str:
        """The name of the NumPy dtype of a scalar."""
        return SCALAR.name

    def synchronize(self) -> None:
        """Waits for all work on the GPU, whichever library queued it."""
        self._session.synchronize()

    def gauss_quadrature(self, q: int) -> tuple[Array, Array]:
        """The points and weights on [-1, 1]."""
        return _rule(lib.CeedGaussQuadrature, q, 1)

    def lobatto_quadrature(self, q: int) -> tuple[Array, Array]:
        """The points and weights on [-1, 1]."""
        return _rule(lib.CeedLobattoQuadrature, q, 2)

    def _in_place(self, array: object, count: int, name: str) -> Any:
        return _arrays.argument(self._session, array, SCALAR, count, name, MEM_HOST, USE_POINTER).pointer

    def qr_factorization(self, mat: Array, tau: Array, m: int, n: int) -> tuple[Array, Array]:
        """As CeedQRFactorization, in place."""
        arrays = self._in_place(mat, int(m) * int(n), "mat"), self._in_place(tau, n, "tau")
        self._session.call(lib.CeedQRFactorization, self._session.handle, *arrays, m, n)
        return mat, tau

    def symmetric_schur_decomposition(self, mat: Array, n: int) -> Array:
        """Replaces a symmetric matrix by its eigenvectors, as columns, and returns the eigenvalues."""
        matrix, values = self._in_place(mat, int(n) ** 2, "mat"), np.empty(n, SCALAR)
        self._session.call(lib.CeedSymmetricSchurDecomposition, self._session.handle, matrix, pointer_to(values), n)
        return values

    def simultaneous_diagonalization(self, matA: Array, matB: Array, n: int) -> tuple[Array, Array]:
        """A flat X and `values` for which X^T B X = I and X^T A X = diag(values)."""
        arrays = self._in_place(matA, int(n) ** 2, "matA"), self._in_place(matB, int(n) ** 2, "matB")
        x, values = np.empty(int(n) ** 2, SCALAR), np.empty(n, SCALAR)
        results = pointer_to(x), pointer_to(values)
        self._session.call(lib.CeedSimultaneousDiagonalization, self._session.handle, *arrays, *results, n)
        return x, values

    Vector = _factory(vector.Vector)
    ElemRestriction = _factory(restriction_kinds.ElemRestriction)
    OrientedElemRestriction = _factory(restriction_kinds.OrientedElemRestriction)
    CurlOrientedElemRestriction = _factory(restriction_kinds.CurlOrientedElemRestriction)
    StridedElemRestriction = _factory(restriction_kinds.StridedElemRestriction)
    BlockedElemRestriction = _factory(restriction_kinds.BlockedElemRestriction)
    BlockedOrientedElemRestriction = _factory(restriction_kinds.BlockedOrientedElemRestriction)
    BlockedCurlOrientedElemRestriction = _factory(restriction_kinds.BlockedCurlOrientedElemRestriction)
    BlockedStridedElemRestriction = _factory(restriction_kinds.BlockedStridedElemRestriction)
    ElemRestrictionAtPoints = _factory(restriction_kinds.ElemRestrictionAtPoints)
    BasisTensorH1 = _factory(basis.BasisTensorH1)
    BasisTensorH1Lagrange = _factory(basis.BasisTensorH1Lagrange)
    BasisH1 = _factory(basis.BasisH1)
    BasisHdiv = _factory(basis.BasisHdiv)
    BasisHcurl = _factory(basis.BasisHcurl)
    QFunctionContext = _factory(context.QFunctionContext)
    QFunction = _factory(qfunction.QFunction)
    QFunctionFromText = _factory(qfunction.QFunctionFromText)
    QFunctionByName = _factory(qfunction.QFunctionByName)
    IdentityQFunction = _factory(qfunction.IdentityQFunction)
    Operator = _factory(operators.Operator)
    OperatorAtPoints = _factory(operators.OperatorAtPoints)
    CompositeOperator = _factory(operators.CompositeOperator)
