"""Products, SciPy, assembly and points."""

import numpy as np
import pytest
import sheaf
from problems import Space, assert_close, linear_mass_matrix, pointwise_text, vector_of
from scipy.sparse import coo_array
from scipy.sparse.linalg import cg
from sheaf import Ceed


def test_products(ceed: Ceed) -> None:
    mass, matrix = Space(ceed, P=2).mass(), linear_mass_matrix(5)
    block = np.arange(18.0).reshape(6, 3)
    for x in [1, 2, 3, 4, 5, 6], block[:, 1], block, np.asfortranarray(block), block[:, :0], np.broadcast_to(1.0, 6):
        assert_close(mass @ x, matrix @ np.asarray(x))
    result = mass @ vector_of(ceed, range(6))
    assert isinstance(result, sheaf.Vector)
    assert_close(result, matrix @ range(6))
    for wrong in np.ones(7), np.ones((2, 3)), 1.0, ceed.Vector(7):
        with pytest.raises(ValueError, match=r"shape \(6, 6\) cannot multiply"):
            mass @ wrong
    with pytest.raises(TypeError, match="complex"):
        mass @ np.ones(6, complex)
    for masked in np.ma.masked_equal(block, 4), np.ma.masked_equal(block[:, 1], 4):
        with pytest.raises(ValueError, match="masked"):
            mass @ masked


def test_scipy_solves_with_it(ceed: Ceed) -> None:
    mass, exact = Space(ceed).mass(), np.linspace(1, 2, 11)
    solution, status = cg(mass.linear_operator(), mass @ exact, rtol=1e-6)
    assert status == 0
    np.testing.assert_allclose(solution, exact, rtol=1e-4)


def test_rectangular_composite_matrix(ceed: Ceed) -> None:
    operator, term = ceed.CompositeOperator(), Space(ceed, P=2).mass(to=Space(ceed, P=3))
    operator.add_sub(term)
    operator.add_sub(term)
    matrix = operator.to_scipy()
    assert matrix.format == "csr" and matrix.has_canonical_format and matrix.shape == operator.shape == (11, 6)
    assert_close(matrix.toarray(), operator @ np.eye(6))
    rows, columns = operator.linear_assemble_symbolic()
    values = ceed.Vector(len(rows))
    operator.linear_assemble(values)
    assert_close(coo_array((values.to_numpy(), (rows, columns))).toarray(), matrix.toarray())


def test_values_are_refreshed_until_the_shape_changes(ceed: Ceed) -> None:
    space = Space(ceed, P=2)
    qdata = vector_of(ceed, space.weights())
    mass = space.mass(qdata=qdata)
    csr, expected = mass.csr(), linear_mass_matrix(5)
    offsets, columns = csr.get_pattern()
    assert offsets.dtype == np.int64 and list(offsets) == [0, 2, 5, 8, 11, 14, 16] and csr.nnz == 16
    assert list(columns) == list(expected.nonzero()[1]) and not columns.flags.writeable
    values = csr.assemble()
    qdata.scale(3)
    assert csr.assemble(values) is values
    assert_close(values, 3 * expected[expected.nonzero()])
    mass.set_field("v", Space(ceed, P=2).restriction, space.basis, sheaf.VECTOR_ACTIVE)
    with pytest.raises(sheaf.Error, match="changed shape"):
        csr.assemble(values)


@pytest.mark.parametrize(
    "law", ["u - 25", "u * u * u", "fabs(u)", "sqrt(u)", "u + 1e-9 * u * u", "u > 273 ? 2 * u : u"]
)
def test_what_is_not_linear_has_no_matrix(cpu: Ceed, law: str) -> None:
    operator, target = Space(cpu).pointwise(cpu.QFunctionFromText(pointwise_text(law))), vector_of(cpu, [1] * 45)
    composite = cpu.CompositeOperator()
    composite.add_sub(operator)
    for request in operator.to_scipy, operator.linear_operator, composite.csr().assemble:
        with pytest.raises(sheaf.Error, match="not linear"):
            request()
    for kind in "", "_diagonal", "_add_diagonal", "_point_block_diagonal", "_add_point_block_diagonal":
        with pytest.raises(sheaf.Error, match="not linear"):
            getattr(operator, f"linear_assemble{kind}")(target)
    assert_close(target, 1)


def test_assembly_leaves_passive_outputs_alone(ceed: Ceed) -> None:
    side, composite = vector_of(ceed, range(20)), ceed.CompositeOperator()
    composite.add_sub(Space(ceed).pointwise(ceed.QFunctionFromText(pointwise_text("out[1][i] = 3 * u")), side))
    assert_close(composite.to_scipy().sum(), 3 * 20)
    assert_close(side, range(20))


def test_the_multiplicity_of_a_composite(ceed: Ceed) -> None:
    composite, basis = ceed.CompositeOperator(), Space(ceed, P=2).basis
    for offsets in [0, 1, 1, 2], [2, 3, 3, 4]:
        term = ceed.Operator(ceed.IdentityQFunction(1, sheaf.EVAL_INTERP, sheaf.EVAL_INTERP))
        for name in "input", "output":
            term.set_field(name, ceed.ElemRestriction(2, 2, 1, 1, 5, offsets), basis, sheaf.VECTOR_ACTIVE)
        composite.add_sub(term)
    assert_close(composite.get_multiplicity(), [1, 1, 2, 1, 1])
    assert_close(composite.get_multiplicity([0]), [0, 0, 1, 1, 1])


def test_no_elements(ceed: Ceed) -> None:
    mass = Space(ceed, nelem=0).mass(qdata=ceed.Vector(0))
    assert list(mass @ [5]) == [0]
    assert mass.to_scipy().toarray().tolist() == [[0]]
    assert [len(indices) for indices in mass.linear_assemble_symbolic()] == [0, 0]


def test_at_points(ceed: Ceed) -> None:
    space, places = Space(ceed, nelem=2), np.array([-0.5, 0.25, 0.75])
    points = ceed.ElemRestrictionAtPoints(2, 3, 1, 3, [3, 5, 6, 0, 1, 2])
    operator = ceed.OperatorAtPoints(ceed.IdentityQFunction(1, sheaf.EVAL_INTERP, sheaf.EVAL_NONE))
    operator.set_field("input", space.restriction, space.basis, sheaf.VECTOR_ACTIVE)
    operator.set_field("output", points, sheaf.BASIS_NONE, sheaf.VECTOR_ACTIVE)
    operator.set_points(points, vector_of(ceed, places))
    assert_close(operator @ np.arange(5) ** 2, (places + np.array([1, 1, 3])) ** 2)

    values, sums = ceed.Vector(3), ceed.Vector(3)
    space.basis.apply_at_points([3], sheaf.EVAL_INTERP, vector_of(ceed, places), vector_of(ceed, [1, 0, 1]), values)
    assert_close(values, places**2)
    space.basis.T.apply_at_points([3], sheaf.EVAL_INTERP, vector_of(ceed, places), vector_of(ceed, [1, 1, 1]), sums)
    assert_close(sums.to_numpy() @ [-1, 0, 1], places.sum())
