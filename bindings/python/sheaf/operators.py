"""Operators: a QFunction joined to restrictions, bases and vectors, or a sum of such operators."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _device, _linearity
from ._host import Array, as_array, pointer_to
from ._library import INDEX, SCALAR, encode, ffi, lib, libc
from ._object import Object, Owner, adopt
from .basis import Basis
from .constants import (
    BASIS_NONE,
    ELEMRESTRICTION_NONE,
    MEM_DEVICE,
    MEM_HOST,
    REQUEST_IMMEDIATE,
    USE_POINTER,
    VECTOR_ACTIVE,
    VECTOR_NONE,
    Sentinel,
)
from .csr import Csr
from .qfunction import QFunctionBase
from .restriction import Restriction
from .vector import Vector

if TYPE_CHECKING:
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import LinearOperator


class OperatorBase(Object):
    """What all kinds of operator can do. Those that treat it as a matrix raise Error if samples show that it is not linear."""

    _ctype = "CeedOperator"
    __array_ufunc__ = None  # so that `array @ operator` is refused, not tried on an array of one object
    dtype = SCALAR
    _noise: Sequence[Vector] = ()

    def name(self, name: str) -> None:
        """Sets the name that views and messages use."""
        self._call(lib.CeedOperatorSetName, encode(name))

    def check(self) -> None:
        """Raises unless every field is set."""
        self._call(lib.CeedOperatorCheckReady)

    def _apply(self, function: Any, u: object, v: object, request: Sentinel) -> None:
        self._call(function, Vector._unwrap(u, "u", VECTOR_NONE), Vector._unwrap(v, "v", VECTOR_NONE), request.handle)

    def apply(self, u: Vector | Sentinel, v: Vector | Sentinel, request: Sentinel = REQUEST_IMMEDIATE) -> None:
        """Overwrites v, and every passive output, with the operator applied to u."""
        self._apply(lib.CeedOperatorApply, u, v, request)

    def apply_add(self, u: Vector | Sentinel, v: Vector | Sentinel, request: Sentinel = REQUEST_IMMEDIATE) -> None:
        """The same, adding."""
        self._apply(lib.CeedOperatorApplyAdd, u, v, request)

    @property
    def shape(self) -> tuple[int, int]:
        """The lengths of the active output and input, or 0 for a side with no active field."""
        self.check()
        lengths = ffi.new("CeedSize[2]")
        self._call(lib.CeedOperatorGetActiveVectorLengths, lengths + 1, lengths)
        return max(lengths[0], 0), max(lengths[1], 0)

    def _product(self, x: object, memtype: int, v: Vector) -> None:
        given = _arrays.argument(self._session, x, SCALAR, None, "x", memtype)
        u = Vector(self, self.shape[1])
        if given.array.shape != (len(u),):
            raise ValueError(f"An operator of shape {self.shape} cannot multiply one of shape {given.array.shape}")
        u._call(lib.CeedVectorSetArray, given.memtype, USE_POINTER, given.pointer)  # only read, so it may be read-only
        self.apply(u, v)
        self._session.synchronize()

    def matvec(self, x: ArrayLike) -> Array:
        """The operator times a host array, or times each column of one."""
        columns = np.ma.asarray(x) if np.ma.is_masked(x) else as_array(x, "x")  # so that each column is refused
        if columns.ndim == 2 and len(columns) == self.shape[1]:
            rows = np.array([self.matvec(column) for column in columns.T], SCALAR)
            return rows.reshape(columns.shape[1], self.shape[0]).T
        result = np.empty(self.shape[0], SCALAR)
        v = Vector(self, result.size)
        v._call(lib.CeedVectorSetArray, MEM_HOST, USE_POINTER, pointer_to(result))
        self._product(x, MEM_HOST, v)
        v.sync_array()
        return result

    @overload
    def __matmul__(self, x: Vector) -> Vector: ...
    @overload
    def __matmul__(self, x: object) -> Any: ...
    def __matmul__(self, x: Any) -> Any:
        """A new NumPy array for a host array or a list; a new vector for a vector or a GPU array."""
        if not isinstance(x, Vector) and not _device.is_on_device(x):
            return self.matvec(x)
        v = Vector(self, self.shape[0])
        if not isinstance(x, Vector):
            self._product(x, MEM_DEVICE, v)
        elif len(x) == self.shape[1]:
            self.apply(x, v)
        else:
            raise ValueError(f"An operator of shape {self.shape} cannot multiply a vector of length {len(x)}")
        return v

    def linear_operator(self) -> "LinearOperator":
        """The operator for SciPy's iterative solvers. It has no transpose."""
        from scipy.sparse.linalg import LinearOperator

        _linearity.check(self)
        return LinearOperator(self.shape, matvec=self.matvec, matmat=self.matvec, dtype=self.dtype)

    def csr(self) -> Csr:
        """Finds the pattern of the matrix, for assembling it repeatedly."""
        return Csr(self)

    def to_scipy(self) -> "csr_array":
        """The matrix in compressed sparse rows."""
        return self.csr().to_scipy()

    def linear_assemble_symbolic(self) -> tuple[Array, Array]:
        """The row and column of each entry of every element matrix. Entries in one place are meant to be summed."""
        count, arrays = ffi.new("CeedSize *"), ffi.new("CeedInt *[2]")
        self._call(lib.CeedOperatorLinearAssembleSymbolic, count, arrays, arrays + 1)
        rows, columns = (_arrays.host_view(array, count[0], True, ffi.gc(array, libc.free), INDEX) for array in arrays)
        return rows, columns

    def _passive_outputs(self) -> list[Vector]:
        count, fields = ffi.new("CeedInt *"), ffi.new("CeedOperatorField **")
        self._call(lib.CeedOperatorGetFields, ffi.NULL, ffi.NULL, count, fields)
        names = (self._session.get("char *", lib.CeedOperatorFieldGetName, fields[0][i]) for i in range(count[0]))
        vectors = (self._uses.get(("field", ffi.string(name))) for name in names)
        return [vector for vector in vectors if isinstance(vector, Vector)]

    def _assemble(self, function: Any, target: object, *more: Any) -> None:
        _linearity.check(self)
        self._call(function, target, *more)

    def linear_assemble(self, values: Vector) -> None:
        """Overwrites `values` with those entries."""
        self._assemble(lib.CeedOperatorLinearAssemble, Vector._unwrap(values, "values"))

    def linear_assemble_diagonal(self, d: Vector, request: Sentinel = REQUEST_IMMEDIATE) -> None:
        self._assemble(lib.CeedOperatorLinearAssembleDiagonal, Vector._unwrap(d, "d"), request.handle)

    def linear_assemble_add_diagonal(self, d: Vector, request: Sentinel = REQUEST_IMMEDIATE) -> None:
        self._assemble(lib.CeedOperatorLinearAssembleAddDiagonal, Vector._unwrap(d, "d"), request.handle)

    def linear_assemble_point_block_diagonal(self, d: Vector, request: Sentinel = REQUEST_IMMEDIATE) -> None:
        """Overwrites d with the row-major blocks that couple the components of each node."""
        self._assemble(lib.CeedOperatorLinearAssemblePointBlockDiagonal, Vector._unwrap(d, "d"), request.handle)

    def linear_assemble_add_point_block_diagonal(self, d: Vector, request: Sentinel = REQUEST_IMMEDIATE) -> None:
        self._assemble(lib.CeedOperatorLinearAssembleAddPointBlockDiagonal, Vector._unwrap(d, "d"), request.handle)

    def _coarsen(
        self, create: Any, multiplicity: Vector, restriction: Restriction, basis: Basis, *more: Any
    ) -> list["Operator"]:
        level = Vector._unwrap(multiplicity, "p_mult_fine"), Restriction._unwrap(restriction, "rstr_coarse")
        handles = ffi.new("CeedOperator[3]")
        self._call(create, *level, Basis._unwrap(basis, "basis_coarse"), *more, handles, handles + 1, handles + 2)
        operators = [adopt(Operator, self._session, handle) for handle in handles]
        for operator in operators:
            operator._uses["fine"] = dict(self._uses), multiplicity
        operators[0]._uses.update((key, used) for key, used in self._uses.items() if key != "fine")
        return operators

    def _interpolation(self, matrix: object, coarse: Basis, get_num_nodes: Any) -> _arrays.Argument:
        handle = self._get("CeedBasis", lib.CeedOperatorGetActiveBasis)
        if not handle or handle == BASIS_NONE.handle:
            raise ValueError("Only a plain operator whose active fields have a basis can be coarsened")
        rows = adopt(Basis, self._session, handle)._get("CeedInt", get_num_nodes)
        columns = self._session.get("CeedInt", get_num_nodes, Basis._unwrap(coarse, "basis_coarse"))
        return _arrays.argument(self._session, matrix, SCALAR, (rows, columns), "interp_C_to_F")

    def multigrid_create(self, p_mult_fine: Vector, rstr_coarse: Restriction, basis_coarse: Basis) -> list["Operator"]:
        """The same operator on a coarser basis, the prolongation and the restriction.

        `p_mult_fine` counts the operators and processes that share each fine entry; elements within this operator are
        already counted. So it is all ones for a lone operator, and get_multiplicity() of a composite for its terms.
        """
        return self._coarsen(lib.CeedOperatorMultigridLevelCreate, p_mult_fine, rstr_coarse, basis_coarse)

    def multigrid_create_tensor_h1(
        self, p_mult_fine: Vector, rstr_coarse: Restriction, basis_coarse: Basis, interp_C_to_F: object
    ) -> list["Operator"]:
        """The same, with the one-dimensional interpolation given as [fine node][coarse node]."""
        matrix = self._interpolation(interp_C_to_F, basis_coarse, lib.CeedBasisGetNumNodes1D)
        create = lib.CeedOperatorMultigridLevelCreateTensorH1
        return self._coarsen(create, p_mult_fine, rstr_coarse, basis_coarse, matrix.pointer)

    def multigrid_create_h1(
        self, p_mult_fine: Vector, rstr_coarse: Restriction, basis_coarse: Basis, interp_C_to_F: object
    ) -> list["Operator"]:
        """The same, with the interpolation of a whole element given."""
        matrix = self._interpolation(interp_C_to_F, basis_coarse, lib.CeedBasisGetNumNodes)
        create = lib.CeedOperatorMultigridLevelCreateH1
        return self._coarsen(create, p_mult_fine, rstr_coarse, basis_coarse, matrix.pointer)


class Operator(OperatorBase):
    """An operator around a QFunction. The two derivatives are kept, but never evaluated."""

    _create_function = lib.CeedOperatorCreate

    def __init__(
        self, ceed: Owner, qf: QFunctionBase, dqf: QFunctionBase | None = None, qdfT: QFunctionBase | None = None
    ) -> None:
        derivatives = (ffi.NULL if each is None else QFunctionBase._unwrap(each, "dqf") for each in (dqf, qdfT))
        self._create(ceed, self._create_function, QFunctionBase._unwrap(qf, "qf"), *derivatives)
        self._uses["qfunctions"] = qf, dqf, qdfT

    def set_field(
        self, fieldname: str, restriction: Restriction | Sentinel, basis: Basis | Sentinel, vector: Vector | Sentinel
    ) -> None:
        """Says where a field of the QFunction comes from or goes to. VECTOR_ACTIVE is the argument of each apply."""
        self._call(
            lib.CeedOperatorSetField,
            encode(fieldname),
            Restriction._unwrap(restriction, "restriction", ELEMRESTRICTION_NONE),
            Basis._unwrap(basis, "basis", BASIS_NONE),
            Vector._unwrap(vector, "vector", VECTOR_ACTIVE, VECTOR_NONE),
        )
        self._uses["field", encode(fieldname)] = vector


class OperatorAtPoints(Operator):
    """An operator whose elements each have their own points in place of a quadrature rule."""

    _create_function = lib.CeedOperatorCreateAtPoints

    def set_points(self, restriction: Restriction, coordinates: Vector) -> None:
        """Coordinate d of point p, in [-1, 1], is entry p * dim + d."""
        handles = Restriction._unwrap(restriction, "restriction"), Vector._unwrap(coordinates, "coordinates")
        self._call(lib.CeedOperatorAtPointsSetPoints, *handles)
        self._uses["points"] = coordinates


class CompositeOperator(OperatorBase):
    """A sum of operators."""

    def __init__(self, ceed: Owner) -> None:
        self._create(ceed, lib.CeedOperatorCreateComposite)

    def add_sub(self, subop: OperatorBase) -> None:
        self._call(lib.CeedOperatorCompositeAddSub, OperatorBase._unwrap(subop, "subop"))
        self._uses[subop] = subop

    def _passive_outputs(self) -> list[Vector]:
        return [vector for term in self._uses if isinstance(term, OperatorBase) for vector in term._passive_outputs()]

    def get_multiplicity(self, skip_indices: object = ()) -> Vector:
        """A new vector that counts the terms that reach each entry of the active input, less the terms listed."""
        skipped = _arrays.argument(self._session, skip_indices, INDEX, None, "skip_indices")
        multiplicity = Vector(self, self.shape[1])
        self._call(lib.CeedOperatorCompositeGetMultiplicity, skipped.array.size, skipped.pointer, multiplicity._handle)
        return multiplicity
