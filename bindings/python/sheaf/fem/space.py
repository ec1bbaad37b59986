"""Spaces, for operators of your own."""

import weakref
from typing import Any, NamedTuple

import numpy as np

from .._library import ffi
from .._object import Owner, Session, adopt
from ..basis import Basis
from ..ceed import Ceed
from ..operators import CompositeOperator, OperatorBase
from ..restriction import Restriction
from ..vector import Vector
from ._blocks import SHAPES
from ._library import Doubles, call, fem, pointer
from .mesh import Mesh


class Cells(NamedTuple):
    restriction: Restriction
    basis: Basis
    coordinate_restriction: Restriction
    coordinate_basis: Basis
    coordinates: Vector


def create_handle(owner: Any, kind: str, mesh: Mesh, *arguments: Any) -> Any:
    """Calls SheafSpaceCreate or SheafProblemCreate. The handle lasts as long as its owner."""
    if not isinstance(mesh, Mesh):
        raise TypeError(f"'mesh' must be a Mesh, not {type(mesh).__name__}")
    session, cell, destroy = owner._session, ffi.new(kind + " *"), getattr(fem, kind + "Destroy")
    call(session, getattr(fem, kind + "Create"), session.handle, mesh._handle, *arguments, cell)
    weakref.finalize(owner, session.discard, lambda: destroy(cell)).atexit = False
    return cell[0]


def as_ceed(ceed: Ceed | str) -> Ceed:
    return Ceed(ceed) if isinstance(ceed, str) else ceed


class Space(Owner):
    """Continuous Lagrange elements. A vector has the components of each node side by side."""

    def __init__(self, mesh: Mesh, degree: int, num_components: int = 1, ceed: Ceed | str = "/cpu/self") -> None:
        self._describe(as_ceed(ceed), mesh, degree, num_components)
        self._handle = create_handle(self, "SheafSpace", mesh, degree, num_components)

    def _describe(self, ceed: Ceed, mesh: Mesh, degree: int, num_components: int) -> None:
        self._session: Session = ceed._session
        self.ceed, self.mesh, self.degree, self.num_components = ceed, mesh, degree, num_components

    @property
    def num_nodes(self) -> int:
        count = ffi.new("CeedInt *")
        call(self._session, fem.SheafSpaceGetNumNodes, self._handle, count)
        return int(count[0])

    def __len__(self) -> int:
        return self.num_nodes * self.num_components

    @property
    def positions(self) -> Doubles:
        """A row of coordinates for each node."""
        positions = np.empty((self.num_nodes, self.mesh.dim))
        call(self._session, fem.SheafSpaceGetPositions, self._handle, pointer(positions))
        return positions

    def cells(self, shape: str, exactness: int) -> Cells:
        """The fields of an operator on the cells of one shape, with quadrature exact up to that polynomial degree."""
        if shape not in SHAPES:
            raise ValueError(f"'shape' must be one of {', '.join(self.mesh.num_cells)}, not {shape!r}")
        cells = ffi.new("SheafCells *")
        call(self._session, fem.SheafSpaceGetCells, self._handle, SHAPES.index(shape), exactness, cells)
        kinds = Cells.__annotations__.items()
        return Cells(*(adopt(kind, self._session, getattr(cells, name)) for name, kind in kinds))

    def transfers_from(self, coarse: "Space") -> tuple[OperatorBase, OperatorBase]:
        """The interpolation from another space on the same mesh, and its transpose."""
        handles = ffi.new("CeedOperator[2]")
        call(self._session, fem.SheafSpaceCreateTransfers, coarse._handle, self._handle, handles, handles + 1)
        return adopt(CompositeOperator, self._session, handles[0]), adopt(CompositeOperator, self._session, handles[1])


def solve(operator: OperatorBase, b: Vector, tolerance: float = 0) -> Vector:
    """Solves with any symmetric positive definite operator, by conjugate gradients with Jacobi's preconditioner."""
    x = Vector(operator, len(b))
    call(operator._session, fem.SheafOperatorSolve, operator._handle, Vector._unwrap(b, "b"), x._handle, tolerance)
    return x
