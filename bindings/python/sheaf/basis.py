"""Bases, which evaluate the values at an element's nodes at its points. Matrices go by rows, and None is zeros."""

from typing import Any

from . import _arrays
from ._host import Array
from ._library import INDEX, SCALAR, ffi, lib
from ._object import Object, Owner
from .constants import NOTRANSPOSE, TRANSPOSE, VECTOR_NONE, Sentinel, elem_topologies
from .vector import Vector


class Basis(Object):
    """What all kinds of basis can do."""

    _ctype = "CeedBasis"

    def _create_from(
        self, ceed: Owner, create: Any, sizes: tuple[int, ...], **arrays: tuple[object, _arrays.Shape]
    ) -> None:
        given = [
            None if array is None else _arrays.argument(ceed._session, array, SCALAR, shape, name)
            for name, (array, shape) in arrays.items()
        ]
        self._create(ceed, create, *sizes, *(each.pointer if each else ffi.NULL for each in given))

    def _create_dense(
        self,
        ceed: Owner,
        create: Any,
        sizes: tuple[int, ...],
        rule: tuple[object, object],
        **matrices: tuple[object, int],
    ) -> None:
        """Each matrix comes with its number of values at a point."""
        topo, _, nnodes, nqpts = map(int, sizes)
        shaped = {name: (matrix, (values, nqpts, nnodes)) for name, (matrix, values) in matrices.items()}
        self._create_from(
            ceed, create, sizes, **shaped, qref=(rule[0], (_dim(topo), nqpts)), qweight=(rule[1], (nqpts,))
        )

    def apply(self, nelem: int, emode: int, u: Vector | Sentinel, v: Vector, tmode: int = NOTRANSPOSE) -> None:
        """Overwrites v with u at the quadrature points or, transposed, back at the nodes."""
        self._call(lib.CeedBasisApply, nelem, tmode, emode, Vector._unwrap(u, "u", VECTOR_NONE), Vector._unwrap(v, "v"))

    def apply_at_points(
        self, npoints: object, emode: int, x_ref: Vector, u: Vector | Sentinel, v: Vector, tmode: int = NOTRANSPOSE
    ) -> None:
        """The same for a tensor basis at npoints[e] arbitrary points of each element, as CeedBasisApplyAtPoints."""
        counts = _arrays.argument(self._session, npoints, INDEX, None, "npoints")
        vectors = Vector._unwrap(x_ref, "x_ref"), Vector._unwrap(u, "u", VECTOR_NONE), Vector._unwrap(v, "v")
        self._call(lib.CeedBasisApplyAtPoints, counts.array.size, counts.pointer, tmode, emode, *vectors)

    @property
    def transpose(self) -> "TransposedBasis":
        return TransposedBasis(self)

    @property
    def T(self) -> "TransposedBasis":
        return self.transpose

    def get_num_nodes(self) -> int:
        return int(self._get("CeedInt", lib.CeedBasisGetNumNodes))

    def get_num_quadrature_points(self) -> int:
        return int(self._get("CeedInt", lib.CeedBasisGetNumQuadraturePoints))


def _dim(topo: int) -> int:
    if topo not in elem_topologies:
        raise ValueError(f"{topo!r} is not an element topology, such as TRIANGLE")
    return int(topo) >> 16


class TransposedBasis:
    def __init__(self, basis: Basis) -> None:
        self._basis = basis

    def apply(self, nelem: int, emode: int, u: Vector, v: Vector) -> None:
        self._basis.apply(nelem, emode, u, v, TRANSPOSE)

    def apply_at_points(self, npoints: object, emode: int, x_ref: Vector, u: Vector, v: Vector) -> None:
        self._basis.apply_at_points(npoints, emode, x_ref, u, v, TRANSPOSE)


class BasisTensorH1(Basis):
    """Products of one-dimensional functions, given by Q1d x P1d matrices."""

    def __init__(
        self,
        ceed: Owner,
        dim: int,
        ncomp: int,
        P1d: int,
        Q1d: int,
        interp1d: object,
        grad1d: object,
        qref1d: object,
        qweight1d: object,
    ) -> None:
        matrices = {"interp1d": (interp1d, (Q1d, P1d)), "grad1d": (grad1d, (Q1d, P1d))}
        rule = {"qref1d": (qref1d, (Q1d,)), "qweight1d": (qweight1d, (Q1d,))}
        self._create_from(ceed, lib.CeedBasisCreateTensorH1, (dim, ncomp, P1d, Q1d), **matrices, **rule)

    def _view(self, function: Any, count_columns: Any = None) -> Array:
        """A flat array with a row for each point."""
        rows = self._get("CeedInt", lib.CeedBasisGetNumQuadraturePoints1D)
        columns = self._get("CeedInt", count_columns) if count_columns else 1
        return _arrays.host_view(self._get("CeedScalar *", function), rows * columns, False, self)

    def get_interp_1d(self) -> Array:
        return self._view(lib.CeedBasisGetInterp1D, lib.CeedBasisGetNumNodes1D)

    def get_grad_1d(self) -> Array:
        return self._view(lib.CeedBasisGetGrad1D, lib.CeedBasisGetNumNodes1D)

    def get_collocated_grad_1d(self) -> Array:
        """Takes values at the points to derivatives there. It needs no fewer points than nodes."""
        return self._view(lib.CeedBasisGetCollocatedGrad1D, lib.CeedBasisGetNumQuadraturePoints1D)

    def get_q_ref_1d(self) -> Array:
        return self._view(lib.CeedBasisGetQRef)

    def get_q_weight_1d(self) -> Array:
        return self._view(lib.CeedBasisGetQWeights)


class BasisTensorH1Lagrange(BasisTensorH1):
    """Products of the Lagrange polynomials on P Lobatto nodes, at the Q points of the rule `qmode`."""

    def __init__(self, ceed: Owner, dim: int, ncomp: int, P: int, Q: int, qmode: int) -> None:
        self._create(ceed, lib.CeedBasisCreateTensorH1Lagrange, dim, ncomp, P, Q, qmode)


class BasisH1(Basis):
    """A basis of any shape, given by matrices as [value][point][node] and `qref` as [coordinate][point]."""

    def __init__(
        self,
        ceed: Owner,
        topo: int,
        ncomp: int,
        nnodes: int,
        nqpts: int,
        interp: object,
        grad: object,
        qref: object,
        qweight: object,
    ) -> None:
        matrices = {"interp": (interp, 1), "grad": (grad, _dim(topo))}
        self._create_dense(ceed, lib.CeedBasisCreateH1, (topo, ncomp, nnodes, nqpts), (qref, qweight), **matrices)


class BasisHdiv(Basis):
    """The same for vector-valued functions and their divergence."""

    def __init__(
        self,
        ceed: Owner,
        topo: int,
        ncomp: int,
        nnodes: int,
        nqpts: int,
        interp: object,
        div: object,
        qref: object,
        qweight: object,
    ) -> None:
        matrices = {"interp": (interp, _dim(topo)), "div": (div, 1)}
        self._create_dense(ceed, lib.CeedBasisCreateHdiv, (topo, ncomp, nnodes, nqpts), (qref, qweight), **matrices)


class BasisHcurl(Basis):
    """The same for vector-valued functions and their curl, which is a vector only in three dimensions."""

    def __init__(
        self,
        ceed: Owner,
        topo: int,
        ncomp: int,
        nnodes: int,
        nqpts: int,
        interp: object,
        curl: object,
        qref: object,
        qweight: object,
    ) -> None:
        matrices = {"interp": (interp, _dim(topo)), "curl": (curl, 3 if _dim(topo) == 3 else 1)}
        self._create_dense(ceed, lib.CeedBasisCreateHcurl, (topo, ncomp, nnodes, nqpts), (qref, qweight), **matrices)
