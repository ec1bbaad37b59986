"""Meshes from arrays, operators for other solvers, output, and what is refused."""

import gc

import numpy as np
import pytest
import sheaf
from grids import ROOT, box, box_arrays, close
from sheaf import fem


@pytest.fixture
def heat():
    problem = fem.Heat(box("triangle", 2), 2)
    problem.material(None, 2)
    problem.fix("x0", 1)
    problem.flux("x1", 6)
    return problem


def refused(match, function, *arguments, kind=sheaf.Error, **keywords):
    with pytest.raises(kind, match=match):
        function(*arguments, **keywords)


def test_a_mesh_describes_itself():
    mesh = box("prism", (2, 1, 1), (4, 2, 1))
    assert (mesh.dim, mesh.order, mesh.axes, mesh.num_points, mesh.num_cells) == (3, 1, "xyz", 12, {"prism": 4})
    assert mesh.bounds.tolist() == [[0, 0, 0], [4, 2, 1]]
    sizes = {group.name: (group.dim, group.num_elements) for group in mesh.refined().groups}
    assert sizes["left"] == (3, 16) and sizes["z1"] == (2, 16) and sizes["x0"] == (2, 4)
    assert mesh.contains([[1, 1, 0.5], [5, 1, 0.5]]).tolist() == [True, False]


def test_bad_arrays():
    points, cells = box_arrays("triangle", 1)
    refused("whole numbers", fem.Mesh.from_arrays, points, cells + 0.5, kind=ValueError)
    refused("2 or 3 coordinates", fem.Mesh.from_arrays, points.T, cells, kind=ValueError)
    refused("no known shape", fem.Mesh.from_arrays, points, {"blob": cells}, kind=ValueError)
    refused("booleans", fem.Mesh.from_arrays, points, cells, {"a": lambda x, y: x}, kind=TypeError)
    refused("point", fem.Mesh.from_arrays, points, cells + 2)
    refused("absent.msh", fem.Mesh, "absent.msh")


def test_bad_input_leaves_the_problem_usable(heat):
    refused("has not been solved", heat.mean, "x1")
    refused("'x2'.*'x0'.*'y1'", heat.flux, "x2", 1)
    refused("'x0'", heat.material, "x0", 1)
    refused("the conductivity of 'left' is -1, but must be positive", heat.material, "left", -1)
    refused("the flux of 'y0' is nan", heat.flux, "y0", np.nan)
    refused("numbers or functions", heat.flux, "y0", "1", kind=TypeError)
    refused("tolerance is 2", heat.solve, tolerance=2)
    heat.solve()
    refused(r"the point \(2, 0\) is outside", heat.at, [2, 0])
    refused("2 coordinates", heat.at, [0, 0, 0], kind=ValueError)
    close(heat.at([[[1, 0.5]], [[0.5, 0]]]), [[4], [2.5]])
    heat.flux("x1", 2)
    refused("has changed since", heat.mean, "x1")
    heat.solve()
    close(heat.mean("x1"), 2)


def test_functions_that_fail(heat):
    heat.source("left", lambda x, y: 1 / 0)
    refused("division", heat.solve, kind=ZeroDivisionError)
    heat.source("left", lambda x, y: x[:2])
    refused("one for each point", heat.solve, kind=ValueError)
    heat.source("left", lambda x, y: heat.solve())
    refused("from a function that it is calling", heat.solve, kind=RuntimeError)
    heat.source("left", 0)
    heat.material("right", lambda x, y: 0.75 - x)
    refused(r"the conductivity of 'right' is -.* at \(0\.[789]", heat.solve)
    heat.material("right", 2)

    def interrupt(_line):
        raise KeyboardInterrupt

    refused(None, heat.solve, progress=interrupt, kind=KeyboardInterrupt)
    lines = []
    heat.solve(progress=lines.append)
    assert any("iteration" in line for line in lines)


def test_one_solution_feeds_another(heat):
    heat.solve()
    other = fem.Heat(heat.mesh, 2, heat.ceed)
    other.material(None, 1)
    other.fix(None, lambda *x: heat.at(np.transpose(x)))
    other.solve()
    close(other.solution, heat.solution)


def test_incomplete_solids():
    solid = fem.Elasticity(box("hexahedron", 2), 1)
    refused("Poisson's ratio of 'left' is 0.5, but must be above -1 and below 0.5", solid.material, "left", 1, 0.5)
    refused("3 components", solid.traction, "x1", (1, 2), kind=ValueError)
    refused("no component", solid.fix, "x0", (None,) * 3)
    solid.material("left", 1, 0.3)
    refused("'right' has no material", solid.solve)
    solid.material("right", 1, 0.3)
    refused("nothing holds the body .*: fix a surface", solid.solve)
    solid.fix("x0", x=0)
    refused("from moving along y", solid.solve)
    solid.fix("y0", z=0)
    solid.fix("z0", y=0)
    refused("from rotating", solid.solve)
    solid.fix("y0", y=0)
    solid.solve()


def test_loose_and_hinged_bodies():
    points = [(0, 0), (1, 0), (0, 1), (2, 0), (2, 1), (3, 0), (4, 0), (3, 1)]
    cells = [(0, 1, 2), (1, 3, 4), (5, 6, 7)]
    mesh = fem.Mesh.from_arrays(
        points, cells, {"hinged": [1], "loose": [2]}, {"a": [(0, 2)], "b": [(5, 6)], "c": [[4]]}
    )
    heat, solid = fem.Heat(mesh, 2), fem.Elasticity(mesh, 2)
    heat.material(None, 1)
    heat.fix("a", 1)
    heat.convection("b", 0, 5)
    refused("nothing holds the temperature of the body .* in 'loose'", heat.solve)
    heat.convection("b", 1, 5)
    heat.solve()
    close(heat.at([[2, 0], [3, 1]]), [1, 5])
    solid.material(None, 1, 0)
    solid.fix("a")
    solid.fix("b")
    refused("in 'hinged', from rotating", solid.solve)
    solid.fix("c", y=0)
    solid.solve()


def test_equations_go_to_other_solvers(heat):
    from scipy.sparse.linalg import spsolve

    (internal, load), (free, values) = heat.equations(), heat.constraints()
    u, free = values.to_numpy(), free.to_numpy() == 1
    matrix = heat.jacobian(u).to_scipy()
    u[free] = spsolve(matrix[free][:, free], (load.to_numpy() - internal @ u)[free])
    heat.solution = u
    close(heat.mean("x1"), 4)
    coarse = fem.Space(heat.mesh, 1, ceed=heat.ceed)
    up, down = heat.space.transfers_from(coarse)
    x = coarse.positions[:, 0] ** 2
    close(heat.jacobian(u, coarse) @ x, down @ (matrix @ (up @ x)))
    refused("same Ceed", heat.jacobian, u, fem.Space(heat.mesh, 1))
    del heat, coarse
    gc.collect()
    close(internal @ u, matrix @ u)


def test_a_space_serves_other_operators(ceed):
    space = fem.Space(fem.Mesh(ROOT / "meshes/ball.msh"), 2, ceed=ceed)
    cells = space.cells("tetrahedron", 4)
    physics = ceed.QFunctionByName("Mass3DBuild")
    size = 32 * cells.basis.get_num_quadrature_points()
    points = ceed.StridedElemRestriction(32, size // 32, 1, size, sheaf.STRIDES_BACKEND)
    setup, mass, volumes = ceed.Operator(physics), ceed.Operator(ceed.QFunctionByName("MassApply")), ceed.Vector(size)
    setup.set_field("dx", cells.coordinate_restriction, cells.coordinate_basis, sheaf.VECTOR_ACTIVE)
    setup.set_field("weights", sheaf.ELEMRESTRICTION_NONE, cells.coordinate_basis, sheaf.VECTOR_NONE)
    setup.set_field("qdata", points, sheaf.BASIS_NONE, sheaf.VECTOR_ACTIVE)
    setup.apply(cells.coordinates, volumes)
    mass.set_field("u", cells.restriction, cells.basis, sheaf.VECTOR_ACTIVE)
    mass.set_field("qdata", points, sheaf.BASIS_NONE, volumes)
    mass.set_field("v", cells.restriction, cells.basis, sheaf.VECTOR_ACTIVE)
    ones = ceed.Vector(len(space))
    ones.set_value(1)
    close((mass @ ones).dot(ones), np.pi / 6, 3e-3)
    close(fem.solve(mass, mass @ ones).to_numpy(), np.ones(len(space)))


def test_output_has_fluxes_and_stresses(heat, tmp_path):
    meshio = pytest.importorskip("meshio")
    heat.solve()
    heat.write(tmp_path / "heat.vtu")
    read = meshio.read(tmp_path / "heat.vtu")
    close(read.point_data["temperature"].ravel(), 1 + 3 * read.points[:, 0])
    close(read.point_data["heat_flux"], [[-6, 0, 0]] * len(read.points))
    # Plane strain leaves a stress across the plane, and at finite strain the stress is per deformed area.
    for kind, shape, poisson, stretch, expected in [
        (fem.Elasticity, "triangle", 0.25, 0.1, 0.1 * 2 / (1 - 0.25**2) * np.sqrt(1 - 0.25 + 0.25**2)),
        (fem.NeoHookean, "pyramid", 0, 1, 2 - 1 / 2),
    ]:
        solid = kind(box(shape, 1), 2)
        solid.material(None, 2, poisson)
        for axis in solid.mesh.axes:
            solid.fix(axis + "0", **{axis: 0})
        solid.fix("x1", x=stretch)
        solid.solve()
        solid.write(tmp_path / "solid.vtu")
        read = meshio.read(tmp_path / "solid.vtu")
        close(read.point_data["displacement"][:, 0], stretch * read.points[:, 0])
        close(read.point_data["von_mises"].ravel(), [expected] * len(read.points), 1e-6)
