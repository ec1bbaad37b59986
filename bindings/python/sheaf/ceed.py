"""The Ceed, from which everything else is made."""

import inspect
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from . import basis, context, operators, qfunction, restriction_kinds, sparse, vector
from ._host import Array, pointer_to
from ._library import SCALAR, lib
from ._object import Owner, Session
from .constants import MEM_DEVICE, MEM_HOST

_Parameters = ParamSpec("_Parameters")
_Made = TypeVar("_Made")


def _factory(
    kind: Callable[Concatenate[Owner, _Parameters], _Made],
) -> Callable[Concatenate[Owner, _Parameters], _Made]:
    """A method with the signature of a constructor, whose first argument is the Ceed."""

    def make(ceed: Owner, /, *arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Made:
        return kind(ceed, *arguments, **keywords)

    vars(make)["__signature__"] = inspect.signature(kind).replace(return_annotation=kind)  # for help()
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

    Vector = _factory(vector.Vector)
    SparseMatrix = _factory(sparse.SparseMatrix)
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
