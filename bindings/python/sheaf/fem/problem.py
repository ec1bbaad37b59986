"""What heat and solid problems share: laws, solving, results, and the equations as operators."""

import os
import sys
import time
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._library import Error, decode, encode, ffi
from .._object import Owner, adopt
from ..ceed import Ceed
from ..operators import CompositeOperator, OperatorBase
from ..vector import Vector
from ._library import Doubles, as_positions, call, callback, fem, pointer
from ._values import Number, Value, convert, evaluate
from .mesh import Mesh, Path
from .space import Space, as_ceed, create_handle

GroupName = str | int | None
PRECONDITIONERS = "auto", "multigrid", "jacobi", "none", "direct"
QUIET_SECONDS = 2


class Report(NamedTuple):
    preconditioner: str
    unknowns: int
    iterations: int
    gmres_iterations: int
    newton_steps: int
    load_steps: int
    residuals: list[float]
    setup_seconds: float
    solve_seconds: float


def _name(group: GroupName) -> Any:
    return ffi.NULL if group is None else encode(str(group))


def _print_now_and_then() -> Callable[[str], None]:
    start = last = time.monotonic()

    def show(line: str) -> None:
        nonlocal last
        if time.monotonic() - last >= QUIET_SECONDS:
            last = time.monotonic()
            print(f"[{last - start:.0f} s] {line}", file=sys.stderr)

    return show


class Problem(Owner):
    """A group is a name or a number, or None for all cells or the whole boundary.

    A value is a number, or for a vector a sequence. In place of either, or of a component, a function f(x, y, z), or
    f(x, y) on a flat mesh, gets arrays of coordinates. Results are numbers for heat and vectors for a solid.
    """

    _physics: ClassVar[int]

    def __init__(self, mesh: Mesh, degree: int = 3, ceed: Ceed | str = "/cpu/self") -> None:
        self.ceed, self.mesh, self.degree = as_ceed(ceed), mesh, degree
        self._session = self.ceed._session
        self._handle = create_handle(self, "SheafProblem", mesh, self._physics, degree)
        self._size = 1 if self._physics == fem.SHEAF_HEAT else mesh.dim
        self._failures: list[BaseException] = []  # of the functions that the library calls
        self._functions: dict[object, object] = {}  # that it holds, by condition
        self._is_busy = False

    def _call(self, function: Any, *arguments: Any) -> None:
        with self._session.lock:
            if self._is_busy:
                raise RuntimeError("A problem cannot be used from a function that it is calling")
            self._is_busy = True
            try:
                call(self._session, function, self._handle, *arguments)
            except Error:
                if self._failures:
                    raise self._failures.pop() from None
                raise
            finally:
                self._is_busy = False

    def _convert(self, size: int, **values: Value) -> list[tuple[Any, ...]]:
        return [convert(value, self.mesh.dim, size, name, self._failures) for name, value in values.items()]

    def _state(self, function: Any, group: GroupName, size: int, *options: int, **values: Value) -> None:
        converted = self._convert(size, **values)
        self._call(function, _name(group), *options, *converted)
        self._functions[function, _name(group), options] = converted

    def law(self, group: GroupName, text: str, /, **parameters: Number) -> None:
        """Gives cells a material law of your own, as C++ statements on u, grad_u, x and the parameters."""
        values = [convert(value, self.mesh.dim, 1, name, self._failures) for name, value in parameters.items()]
        names = [ffi.new("char[]", encode(name)) for name in parameters]
        self._call(fem.SheafProblemSetLaw, _name(group), encode(text), len(names), names, values)
        self._functions["law", _name(group)] = values

    def solve(
        self,
        *,
        tolerance: float = 0,
        preconditioner: str = "auto",
        load_steps: int = 1,
        start: Value | None = None,
        progress: Callable[[str], object] | bool = True,
    ) -> Report:
        """A nonlinear problem begins at `start`, or else at its last solution.

        `progress` is a function for every line of progress, or whether to print one every two seconds.
        """
        if preconditioner not in PRECONDITIONERS:
            raise ValueError(f"'preconditioner' must be one of {', '.join(PRECONDITIONERS)}, not {preconditioner!r}")
        show = progress if callable(progress) else _print_now_and_then() if progress else len

        def relay(line: Any) -> None:  # even when silent, this lets Ctrl-C through
            show(decode(line))

        function = callback("int (*)(void *, const char *)", relay, self._failures)
        first = None if start is None else self._vector(evaluate(start, self.space.positions, self._size, "start"))
        first_handle = ffi.NULL if first is None else first._handle
        options = ffi.new(
            "SheafSolveOptions *",
            (PRECONDITIONERS.index(preconditioner), tolerance, load_steps, first_handle, function),
        )
        report = ffi.new("SheafSolveReport *")
        self._call(fem.SheafProblemSolve, options, report)
        fields = {name: getattr(report, name) for name in Report._fields}
        fields["preconditioner"] = PRECONDITIONERS[report.preconditioner]
        fields["residuals"] = list(report.residuals)[: report.num_residuals]
        return Report(**fields)

    @property
    def space(self) -> Space:
        space, cell = Space.__new__(Space), ffi.new("SheafSpace *")
        self._call(fem.SheafProblemGetSpace, cell)
        space._describe(self.ceed, self.mesh, self.degree, self._size)
        vars(space).update(_handle=cell[0], _problem=self)  # which lends the handle
        return space

    def _vector(self, values: ArrayLike | Vector) -> Vector:
        if isinstance(values, Vector):
            return values
        vector = Vector(self, len(self.space))
        vector.set_array(np.ravel(values))
        return vector

    def _squeeze(self, values: Doubles) -> Any:
        """Drops the axis of components, for heat."""
        values = values[..., 0] if self._size == 1 else values
        return values if values.ndim else float(values)

    @property
    def solution(self) -> Doubles:
        """A copy of the values at the nodes, which are at `space.positions`. It can be set."""
        vector = Vector(self, len(self.space))
        self._call(fem.SheafProblemGetSolution, vector._handle)
        values: Doubles = self._squeeze(vector.to_numpy().astype(np.float64, copy=False).reshape(-1, self._size))
        return values

    @solution.setter
    def solution(self, values: ArrayLike | Vector) -> None:
        vector = self._vector(values)
        self._call(fem.SheafProblemSetSolution, vector._handle)

    def at(self, points: ArrayLike) -> Any:
        """The solution at one position or at many, whose coordinates are along the last axis."""
        positions = as_positions(points, self.mesh.dim)
        values = np.empty((*positions.shape[:-1], self._size))
        self._call(fem.SheafProblemEvaluate, values.size // self._size, pointer(positions), pointer(values))
        return self._squeeze(values)

    def _on_sides(self, function: Any, group: GroupName) -> Any:
        values = np.empty(self._size)
        self._call(function, _name(group), pointer(values))
        return self._squeeze(values)

    def mean(self, group: GroupName) -> Any:
        """The mean of the solution over a group of sides."""
        return self._on_sides(fem.SheafProblemGetMean, group)

    def total(self, group: GroupName) -> Any:
        """The heat that enters through a group of sides, or the force on it: loads, and reactions where it is fixed."""
        return self._on_sides(fem.SheafProblemGetTotal, group)

    def error(self, exact: Value) -> float:
        """The L2 norm of the solution less `exact`."""
        error = ffi.new("double *")
        self._call(fem.SheafProblemMeasureError, *self._convert(self._size, exact=exact), error)
        return float(error[0])

    def write(self, path: Path) -> None:
        """Writes a .vtu file, with the solution and its heat flux or von Mises stress."""
        self._call(fem.SheafProblemWrite, encode(os.fspath(path)))

    def equations(self) -> tuple[OperatorBase, Vector]:
        """An operator and a vector such that internal(u) = load, wherever u is free."""
        internal, load = ffi.new("CeedOperator *"), ffi.new("CeedVector *")
        self._call(fem.SheafProblemCreateEquations, internal, load)
        return adopt(CompositeOperator, self._session, internal[0]), adopt(Vector, self._session, load[0])

    def constraints(self, space: Space | None = None) -> tuple[Vector, Vector]:
        """A vector that is 1 where the solution is free and 0 where it is fixed, and one with the fixed values."""
        handles = ffi.new("CeedVector[2]")
        self._call(fem.SheafProblemCreateConstraints, (space or self.space)._handle, handles, handles + 1)
        return adopt(Vector, self._session, handles[0]), adopt(Vector, self._session, handles[1])

    def jacobian(self, u: ArrayLike | Vector, space: Space | None = None) -> OperatorBase:
        """The derivative of `internal` at u, on this problem's space or on one of another degree."""
        state, handle = self._vector(u), ffi.new("CeedOperator *")
        self._call(fem.SheafProblemCreateJacobian, state._handle, (space or self.space)._handle, handle)
        return adopt(CompositeOperator, self._session, handle[0])
