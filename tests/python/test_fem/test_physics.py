"""The built-in physics against exact solutions, and against NGSolve on a real part."""

import numpy as np
import pytest
from grids import IS_DOUBLE, PIECES, ROOT, box, box_arrays, close
from numpy import cos, exp, sin
from sheaf import fem


@pytest.fixture(scope="module")
def sink():
    return fem.Mesh(ROOT / "bench/parts/sink.msh")


def test_heat_sink(sink):
    heat = fem.Heat(sink, 3)
    heat.material("al", conductivity=0.2)
    heat.material(1, conductivity=0.4)
    heat.fix("bolt", 40)
    heat.flux("chip", 0.25)
    heat.convection("air", 1e-4, 25)
    assert heat.solve().iterations < 25
    close(heat.mean("chip"), 52.548396, 1e-6)
    close(heat.total("chip"), 0.25 * np.pi * 64, 1e-3)
    close(heat.total("bolt") + heat.total("air"), -heat.total("chip"))
    assert heat.total("bottom") == 0


@pytest.mark.parametrize(
    "kind, stiffness, load, expected", [(fem.Elasticity, 1000, 20, 0.0461519), (fem.NeoHookean, 1, 1, 2.236774)]
)
def test_solid_sink(sink, kind, stiffness, load, expected):
    solid = kind(sink, 3)
    solid.material("al", young=70 * stiffness, poisson=0.33)
    solid.material("cu", young=117 * stiffness, poisson=0.34)
    solid.fix("bolt")
    solid.traction("chip", (0, 0, load))
    solid.solve()
    close(solid.mean("chip")[2], expected, 1e-5)
    close(solid.total("bolt"), -solid.total("chip"))


def rate(error, counts=(2, 4)):
    return np.log(error(counts[0]) / error(counts[1])) / np.log(counts[1] / counts[0])


@pytest.mark.parametrize("degree", [1, 2, 3] if IS_DOUBLE else [1, 2])
@pytest.mark.parametrize("shape", PIECES)
def test_heat_converges(shape, degree):
    """With every kind of condition, each a function of position."""

    def exact(x, y, z=0):
        return sin(2 * x + y + z)

    def slope(x, y, z=0):
        return cos(2 * x + y + z)

    def error(count):
        heat = fem.Heat(box(shape, count, wobble=0.04), degree)
        heat.material(None, conductivity=lambda x, *_: 1 + x)
        heat.source(None, lambda x, *y: (1 + x) * (4 + len(y)) * exact(x, *y) - 2 * slope(x, *y))
        for side in "x0", "y0", *(["z0", "z1"] if heat.mesh.dim == 3 else []):
            heat.fix(side, exact)
        heat.flux("x1", lambda *x: 4 * slope(*x))
        heat.convection("y1", lambda x, *_: 1 + x, lambda *x: exact(*x) + slope(*x))
        heat.solve()
        return heat.error(exact)

    assert rate(error, (3, 6)) == pytest.approx(degree + 1, abs=0.3)


@pytest.mark.parametrize("degree", [1, 2, 3] if IS_DOUBLE else [1, 2])
@pytest.mark.parametrize("shape", PIECES)
def test_elasticity_converges(shape, degree):
    dim = 2 if shape in ("triangle", "quadrilateral") else 3
    a, k = np.array([1, -2, 0.5])[:dim], np.array([1, 0.5, -0.7])[:dim]
    stress = np.outer(a, k) + np.outer(k, a) + a @ k * np.eye(dim)  # lambda = mu = 1

    def wave(amplitude):
        return lambda *x: np.outer(amplitude, exp(k @ x))

    def error(count):
        solid = fem.Elasticity(box(shape, count, wobble=0.04), degree)
        solid.material(None, young=2.5, poisson=0.25)
        solid.body_force(None, wave(-stress @ k))
        for side in "x0", "y0", "y1", *(["z0", "z1"] if dim == 3 else []):
            solid.fix(side, wave(a))
        solid.traction("x1", wave(stress[0]))
        solid.solve()
        return solid.error(wave(a))

    assert rate(error) == pytest.approx(degree + 1, abs=0.3)


def on_rollers(kind, shape, degree=2, ceed="/cpu/self"):
    solid = kind(box(shape, 2, wobble=0.05), degree, ceed)
    for axis in solid.mesh.axes:
        solid.fix(axis + "0", **{axis: 0})
    return solid


@pytest.mark.parametrize("shape", PIECES)
def test_pressure_on_rollers(ceed, shape):
    solid = on_rollers(fem.Elasticity, shape, ceed=ceed)
    solid.material(None, young=10, poisson=0.3)
    solid.pressure("x1", 2)
    solid.solve()
    strain = [-0.2, 0.06, 0.06] if solid.mesh.dim == 3 else [-0.2 * 0.91, 0.06 * 1.3]
    close(solid.solution, solid.space.positions * strain)
    close(solid.at([0.3] * solid.mesh.dim), 0.3 * np.array(strain))
    close(solid.total("x0"), 2 * np.eye(solid.mesh.dim)[0])
    close(solid.total("y0"), np.zeros(solid.mesh.dim))


@pytest.mark.parametrize("shape", ["triangle", "hexahedron"])
def test_pressure_follows_the_surface(ceed, shape):
    solid = on_rollers(fem.NeoHookean, shape, ceed=ceed)
    dim, stretch = solid.mesh.dim, 0.92
    pressure = -(stretch**2 - 1 + dim * np.log(stretch)) / stretch**dim
    solid.material(None, young=2.5, poisson=0.25)
    for axis in solid.mesh.axes:
        solid.pressure(axis + "1", pressure)
    report = solid.solve()
    close(solid.solution, solid.space.positions * (stretch - 1))
    close(solid.total("x0")[0], pressure * stretch ** (dim - 1))
    close(solid.total("x1"), -solid.total("x0"))
    assert report.gmres_iterations and report.newton_steps < 8
    internal, _ = solid.equations()
    u, step = solid.solution.ravel(), 1e-6 if IS_DOUBLE else 1e-3
    direction = np.random.default_rng(0).normal(size=len(u))
    close(
        solid.jacobian(u) @ direction,
        (internal @ (u + step * direction) - internal @ (u - step * direction)) / (2 * step),
    )


def test_neo_hookean_is_linear_at_tiny_strain():
    solids = [on_rollers(kind, "tetrahedron") for kind in (fem.Elasticity, fem.NeoHookean)]
    for solid in solids:
        solid.material(None, young=2e11, poisson=0.3)
        solid.traction("x1", (1, 2, 3))
        solid.solve()
    close(solids[1].solution, solids[0].solution)


def test_a_large_turn_takes_load_steps():
    solid = fem.NeoHookean(box("quadrilateral", (10, 1), (10, 0.5)), 3)
    solid.material(None, young=1e4, poisson=0)
    solid.fix("x0")
    solid.traction("x1", (0, 10 * 1e4 * 0.5**2 / 12 / 100))
    solid.solve()
    tip = solid.mean("x1")
    close(tip, [-5.55, 8.106], 1e-2)  # the elastica with P L^2 / E I = 10
    solid.traction("x1", (0, 0))
    assert solid.solve(load_steps=5).load_steps >= 5
    close(solid.mean("x1"), [0, 0], 1e-6)


def test_fixed_values_are_stepped():
    solid = on_rollers(fem.NeoHookean, "quadrilateral")
    solid.material(None, young=2, poisson=0)
    solid.fix("x1", (-0.5, None))
    solid.solve()
    close(solid.total("x1"), [0.5 - 1 / 0.5, 0])


@pytest.mark.parametrize("shape", ["triangle", "hexahedron"])
def test_totals_tell_fixed_sides_apart(shape):
    heat = fem.Heat(box(shape, 2), 2)
    heat.material(None, 3)
    heat.source(None, -6)
    heat.fix(None, lambda x, y, *_: x**2 + 2 * y)
    heat.flux("y1", 5)  # which the reaction there makes up for
    heat.solve()
    close([heat.total(side) for side in ("x0", "x1", "y0", "y1", None)], [0, 6, -6, 6, 6])
    close(heat.mean("y1"), 7 / 3)


def test_materials_in_series():
    points, cells = box_arrays("quadrilateral", 2)
    sides = {"cold": [[0, 1], [1, 2]], "middle": [[3, 4], [4, 5]], "hot": [[6, 7], [7, 8]]}
    heat = fem.Heat(fem.Mesh.from_arrays(points, cells, {"a slow one": [0, 1]}, sides), 1)
    heat.material(None, 1e-20)
    heat.material("a slow one", 1e-21)
    heat.fix("cold", 0)
    heat.fix("hot", 11)
    heat.solve()
    close(heat.mean("middle"), 10)
    close([heat.total(name) for name in sides], [-2e-20, 2e-20, 2e-20])


def test_a_flat_mesh_in_another_plane():
    points, cells = box_arrays("triangle", 2)
    mesh = fem.Mesh.from_arrays(np.insert(points, 1, 7, axis=1), cells, side_groups={"top": lambda x, y, z: z == 1})
    solid = fem.Elasticity(mesh, 2)
    solid.material(None, young=1, poisson=0)
    solid.fix("top", z=0)
    with pytest.raises(Exception, match="from moving along x"):
        solid.solve()
    solid.fix("top", x=0)
    solid.body_force(None, (0, -2))
    solid.solve()
    close(solid.at([0.5, 0]), [0, -1])


@pytest.mark.parametrize("preconditioner", ["multigrid", "jacobi", "none", "direct"])
def test_preconditioners_agree(preconditioner):
    solid = on_rollers(fem.Elasticity, "prism", 3)
    solid.material(None, young=1, poisson=0)
    solid.body_force(None, (0, 0, 2))
    assert solid.solve(preconditioner=preconditioner).preconditioner == preconditioner
    close(solid.mean("z1"), [0, 0, 1], 1e-4)


def test_aggregation_knows_rigid_modes():
    """A long bar of degree 1, too large to factor. Without the rotations it needs 26 iterations."""
    solid = fem.Elasticity(box("hexahedron", (80, 8, 8), (10, 1, 1)), 1)
    solid.material(None, young=1e4, poisson=0)
    solid.fix("x0")
    solid.traction("x1", (0, 0, 1))
    assert solid.solve(preconditioner="multigrid").iterations < 13
    close(solid.mean("x1")[2], 0.4, 2e-2)
