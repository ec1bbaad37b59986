"""Small problems on the unit interval, and ways to check them."""

from typing import Any

import numpy as np
import sheaf

SIGNATURE = "(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out)"


def pointwise_text(expression: str, name: str = "F") -> str:
    """A QFunction whose one output is an expression in u, its first input."""
    loop = f"for (CeedInt i = 0; i < Q; i++) {{\nconst CeedScalar u = in[0][i];\nout[0][i] = {expression};\n}}"
    return f"CEED_QFUNCTION({name}){SIGNATURE} {{\n{loop}\nreturn 0;\n}}\n"


def vector_of(ceed: sheaf.Ceed, values: Any) -> sheaf.Vector:
    array = np.array(values, ceed.scalar_type())
    vector = ceed.Vector(array.size)
    vector.set_array(array)
    return vector


def assert_close(actual: Any, expected: Any) -> None:
    if isinstance(actual, sheaf.Vector):
        with actual.array_read() as values:
            actual = values.copy()
    assert np.ndim(expected) == 0 or np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, expected, rtol=1000 * sheaf.EPSILON, atol=1000 * sheaf.EPSILON)


def evaluate(ceed: sheaf.Ceed, qfunction: sheaf.QFunction, values: list[float]) -> sheaf.Vector:
    qfunction.add_input("u", 1, sheaf.EVAL_NONE)
    qfunction.add_output("v", 1, sheaf.EVAL_NONE)
    result = ceed.Vector(len(values))
    qfunction.apply(len(values), [vector_of(ceed, values)], [result])
    return result


class Space:
    """Lagrange elements with P nodes and 4 quadrature points."""

    def __init__(self, ceed: sheaf.Ceed, P: int = 3, nelem: int = 5) -> None:
        self.ceed, self.nelem, self.size = ceed, nelem, nelem * (P - 1) + 1
        offsets = np.array([e * (P - 1) + n for e in range(nelem) for n in range(P)], np.int32)
        self.restriction = ceed.ElemRestriction(nelem, P, 1, 1, self.size, offsets)
        self.basis = ceed.BasisTensorH1Lagrange(1, 1, P, 4, sheaf.GAUSS)
        self.strided = ceed.StridedElemRestriction(nelem, 4, 1, 4 * nelem, np.array([1, 4, 4], np.int32))

    def weights(self) -> Any:
        return np.tile(self.ceed.gauss_quadrature(4)[1] / (2 * self.nelem), self.nelem)

    def mass(self, to: "Space | None" = None, qdata: sheaf.Vector | None = None) -> sheaf.Operator:
        to = to or self
        operator = self.ceed.Operator(self.ceed.QFunctionByName("MassApply"))
        operator.set_field("u", self.restriction, self.basis, sheaf.VECTOR_ACTIVE)
        qdata = vector_of(self.ceed, self.weights()) if qdata is None else qdata
        operator.set_field("qdata", self.strided, sheaf.BASIS_NONE, qdata)
        operator.set_field("v", to.restriction, to.basis, sheaf.VECTOR_ACTIVE)
        return operator

    def pointwise(self, qfunction: sheaf.QFunction, side_output: sheaf.Vector | None = None) -> sheaf.Operator:
        qfunction.add_input("u", 1, sheaf.EVAL_INTERP)
        qfunction.add_output("v", 1, sheaf.EVAL_INTERP)
        if side_output:
            qfunction.add_output("side", 1, sheaf.EVAL_NONE)
        operator = self.ceed.Operator(qfunction)
        for name in "uv":
            operator.set_field(name, self.restriction, self.basis, sheaf.VECTOR_ACTIVE)
        if side_output:
            operator.set_field("side", self.strided, sheaf.BASIS_NONE, side_output)
        return operator


def linear_mass_matrix(nelem: int) -> Any:
    matrix = 4 * np.eye(nelem + 1) + np.eye(nelem + 1, k=1) + np.eye(nelem + 1, k=-1)
    matrix[0, 0] = matrix[-1, -1] = 2
    return matrix / (6 * nelem)
