"""Users' own laws, and Newton's method on them."""

from itertools import pairwise

import numpy as np
import pytest
import sheaf
from grids import IS_DOUBLE, box, close
from sheaf import fem

NEO_HOOKEAN = """
Matrix F = I + grad_u;
stress = mu * F + (lam * log(det(F)) - mu) * transpose(inverse(F));
"""
# One law for all the scalar tests, since compiling takes most of their time.
SCALAR = """
flux = -(k + k1 * u) * pow(c + dot(grad_u, grad_u), n) * grad_u;
source = f * exp(g * u) - wind * grad_u[0] + h * x[1];
"""


def scalar(mesh, degree=3, ceed="/cpu/self", **parameters):
    heat = fem.Heat(mesh, degree, ceed)
    heat.law(None, SCALAR, **{"k": 1, "k1": 0, "c": 1, "n": 0, "f": 0, "g": 0, "wind": 0, "h": 0, **parameters})
    return heat


def check_quadratic(report):
    """The last residual that is well above the tolerance is squared by the next step, up to a constant."""
    before, after = [pair for pair in pairwise(report.residuals) if pair[0] > 1e-5][-1]
    assert not IS_DOUBLE or (before < 1e-2 and after < 30 * before**2), report.residuals


def test_conductivity_that_depends_on_temperature(ceed):
    heat = scalar(box("triangle", 4), 5, ceed, k1=1)
    heat.fix("x0", 0)
    heat.fix("x1", 2)
    report = heat.solve()
    assert heat.error(lambda x, y: np.sqrt(1 + 8 * x) - 1) < 1e-4
    close(heat.total("x1"), 4, 1e-5)
    assert report.gmres_iterations
    check_quadratic(report)


def test_a_symmetric_law_uses_conjugate_gradients():
    heat = scalar(box("quadrilateral", 3), n=1)
    heat.fix("x0", 0)
    heat.flux("x1", 1010)
    report = heat.solve()
    close(heat.mean("x1"), 10)
    assert not report.gmres_iterations
    check_quadratic(report)


def test_advection():
    heat = scalar(box("quadrilateral", (12, 2)), 6, wind=20)
    heat.fix("x0", 0)
    heat.fix("x1", 1)
    heat.solve()
    assert heat.error(lambda x, y: np.expm1(20 * x) / np.expm1(20)) < 1e-5


def test_position_and_varying_parameters():
    heat = scalar(box("triangle", 2), k=lambda x, y: 1 + y, h=-4, f=-2)
    heat.fix(None, lambda x, y: y**2)
    heat.solve()
    close(heat.solution, heat.space.positions[:, 1] ** 2)


def test_a_source_can_hold_a_body():
    heat = scalar(box("triangle", 2), f=-1, g=1)
    heat.source(None, 2)
    heat.solve()
    close(heat.mean("x0"), np.log(2))


def test_past_a_fold_newton_diverges():
    """Bratu's problem has solutions only up to 3.5138."""
    heat = scalar(box("quadrilateral", (4, 1)), 4, f=3.4, g=1)
    heat.fix("x0", 0)
    heat.fix("x1", 0)
    heat.solve()
    close(heat.at([0.5, 0.5]), 0.9091, 1e-3)
    heat = scalar(heat.mesh, f=7, g=1)
    heat.fix("x0", 0)
    heat.fix("x1", 0)
    with pytest.raises(sheaf.Error, match="Newton's method diverges beyond"):
        heat.solve()


def test_a_singular_start_is_refused_and_can_be_replaced():
    heat = scalar(box("quadrilateral", 2), c=0, n=1)
    heat.fix("x0", 0)
    heat.flux("x1", 8)
    with pytest.raises(sheaf.Error, match="singular"):
        heat.solve()
    heat.solve(start=lambda x, y: x)
    close(heat.mean("x1"), 2)
    assert heat.solve().newton_steps <= 3


@pytest.mark.parametrize("shape", ["quadrilateral", "hexahedron"])
def test_derived_jacobian_is_the_built_in_one(ceed, shape):
    solids = [fem.NeoHookean(box(shape, 2, wobble=0.05), 2, ceed) for _ in range(2)]
    for solid in solids:
        solid.material(None, young=2.6, poisson=0.3)
        solid.fix("x0")
        solid.traction("x1", [0.1, 0.2, 0][: solid.mesh.dim])
    solids[1].law("left", NEO_HOOKEAN, mu=1, lam=1.5)
    for solid in solids:
        report = solid.solve()
        check_quadratic(report)
    close(solids[1].solution, solids[0].solution)
    close(solids[1].total("x0"), solids[0].total("x0"))
    direction = np.random.default_rng(1).normal(size=len(solids[0].space))
    close(*(solid.jacobian(solids[0].solution) @ direction for solid in solids), 1e-12)


def test_every_function_has_its_derivative():
    names = "sqrt cbrt exp expm1 log log1p sin cos tan asin acos atan sinh cosh tanh fabs abs"
    terms = [f"{i + 1} * {name}(u)" for i, name in enumerate(names.split())]
    terms += ["pow(u, u)", "min(u, 1)", "max(2 * u, 0)", "1 / u", "norm(cross(grad_u, x))"]
    terms += ["trace(sym(outer(grad_u, x)) * cofactor(I * u))"]
    heat = fem.Heat(box("triangle", 1), 2)
    heat.law(None, f"flux = -grad_u; if (u > 0) source += {' + '.join(terms)};")
    rng, (internal, _) = np.random.default_rng(2), heat.equations()
    u, direction, step = rng.uniform(0.4, 0.6, 9), rng.normal(size=9), sheaf.EPSILON ** (1 / 3)
    difference = (internal @ (u + step * direction) - internal @ (u - step * direction)) / (2 * step)
    close(heat.jacobian(u) @ direction, difference)


def test_bad_laws_are_explained():
    heat = fem.Heat(box("triangle", 1), 1)
    with pytest.raises(sheaf.Error, match=r"(?s)law:2.*kappa"):
        heat.law(None, "Real k = 1;\nflux = -kappa * grad_u;")
    with pytest.raises(sheaf.Error, match="must set 'flux'"):
        heat.law(None, "stress = grad_u;")
    with pytest.raises(sheaf.Error, match="needs a name of letters"):
        heat.law(None, "flux = -grad_u;", **{"k = 1; //": 1})
    with pytest.raises(sheaf.Error, match="cannot be called 'x'"):
        heat.law(None, "flux = -grad_u;", x=1)
    heat = scalar(box("triangle", 2), k=-1)
    heat.fix("x0", 0)
    heat.flux("x1", 1)
    with pytest.raises(sheaf.Error, match="not positive definite"):
        heat.solve()
