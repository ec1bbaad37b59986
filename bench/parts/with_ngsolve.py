"""Solves a problem on the heat sink with NGSolve.

usage: with_ngsolve.py MESH.msh heat|elasticity|neo-hookean DEGREE direct|bddc
"""

import sys
from typing import Any

import ngsolve as ng
import numpy as np
from measure import TOLERANCE, report
from netgen import meshing


def read(path: str) -> Any:
    """Netgen reads only format 2.2, line by line in Python. Gmsh's own reader and whole arrays are faster."""
    import gmsh

    gmsh.initialize()
    gmsh.option.setNumber("General.Terminal", 0)
    gmsh.open(path)
    tags, points, _ = gmsh.model.mesh.getNodes()
    index = np.zeros(int(tags.max()) + 1, np.int32)
    index[tags] = np.arange(len(tags))
    mesh = meshing.Mesh(dim=3)
    mesh.AddPoints(points.reshape(-1, 3))
    orders = {2: [0, 1, 2, 4, 5, 3], 3: [0, 1, 2, 3, 4, 6, 7, 5, 9, 8]}
    for dim, group in gmsh.model.getPhysicalGroups():
        region = mesh.AddRegion(gmsh.model.getPhysicalName(dim, group), dim)
        for entity in gmsh.model.getEntitiesForPhysicalGroup(dim, group):
            nodes = gmsh.model.mesh.getElements(dim, entity)[2][0].reshape(-1, len(orders[dim]))
            mesh.AddElements(dim, region, np.ascontiguousarray(index[nodes[:, orders[dim]]]), base=0)
    gmsh.finalize()
    return ng.Mesh(mesh)


def inverse(form: Any, bddc: Any) -> Any:
    if bddc:
        return ng.CGSolver(form.mat, bddc.mat, tol=TOLERANCE, maxiter=10000, printrates=False)
    return form.mat.Inverse(form.space.FreeDofs(), inverse="sparsecholesky")


def solve(path: str, physics: str, degree: int, solver: str) -> float:
    mesh = read(path)
    space = (ng.H1 if physics == "heat" else ng.VectorH1)(mesh, order=degree, dirichlet="bolt")
    u, v = space.TnT()
    solution, form = ng.GridFunction(space), ng.BilinearForm(space, symmetric=True)
    bddc = ng.Preconditioner(form, "bddc", inverse="sparsecholesky") if solver == "bddc" else None
    scale = 1e-3 if physics == "neo-hookean" else 1
    young, poisson = (
        mesh.MaterialCF({"al": 7e4 * scale, "cu": 1.17e5 * scale}),
        mesh.MaterialCF({"al": 0.33, "cu": 0.34}),
    )
    mu, lam = young / 2 / (1 + poisson), young * poisson / (1 + poisson) / (1 - 2 * poisson)
    if physics == "heat":
        form += mesh.MaterialCF({"al": 0.2, "cu": 0.4}) * ng.grad(u) * ng.grad(v) * ng.dx + 1e-4 * u * v * ng.ds("air")
        load = 0.25 * v * ng.ds("chip") + 1e-4 * 25 * v * ng.ds("air")
        solution.Set(40, definedon=mesh.Boundaries("bolt"))
    elif physics == "elasticity":
        strain = ng.Sym(ng.Grad(u))
        form += ng.InnerProduct(2 * mu * strain + lam * ng.Trace(strain) * ng.Id(3), ng.Grad(v)).Compile() * ng.dx
        load = 20 * v[2] * ng.ds("chip")
    else:  # the tangent is written out, which assembles faster than NGSolve's own linearisation
        F = ng.Id(3) + ng.Grad(solution)
        G, factor = ng.Inv(F).trans, lam * ng.log(ng.Det(F)) - mu
        dP = mu * ng.Grad(u) + lam * ng.InnerProduct(G, ng.Grad(u)) * G - factor * G * ng.Grad(u).trans * G
        form += ng.InnerProduct(dP, ng.Grad(v)).Compile() * ng.dx
        load = v[2] * ng.ds("chip") - ng.InnerProduct(mu * F + factor * G, ng.Grad(v)).Compile() * ng.dx
    residual, step = ng.LinearForm(load), solution.vec.CreateVector()
    first = 0.0
    for _ in range(20):
        form.Assemble()
        residual.Assemble()
        if physics == "heat":
            residual.vec.data -= form.mat * solution.vec
        step.data = inverse(form, bddc) * residual.vec
        solution.vec.data += step
        energy = abs(ng.InnerProduct(step, residual.vec))
        first = first or energy
        if physics != "neo-hookean" or energy < TOLERANCE * first:  # the error is now the square of this step
            break
    chip = mesh.Boundaries("chip")
    value = solution if physics == "heat" else solution[2]
    return float(ng.Integrate(value, mesh, definedon=chip) / ng.Integrate(1, mesh, definedon=chip))


if __name__ == "__main__":
    ng.SetNumThreads(1)
    report(lambda: solve(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4]))
