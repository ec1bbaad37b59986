"""Solves a problem on the heat sink with Sheaf.

usage: with_sheaf.py MESH.msh heat|elasticity|neo-hookean DEGREE
"""

import sys

from measure import TOLERANCE, report
from sheaf import fem


def heat(path: str, degree: int) -> float:
    problem = fem.Heat(fem.Mesh(path), degree)
    problem.material("al", conductivity=0.2)
    problem.material("cu", conductivity=0.4)
    problem.fix("bolt", 40)
    problem.flux("chip", 0.25)
    problem.convection("air", 1e-4, 25)
    problem.solve(tolerance=TOLERANCE)
    return float(problem.mean("chip"))


def solid(problem: fem.Elasticity, stiffness: float, traction: float) -> float:
    problem.material("al", young=70 * stiffness, poisson=0.33)
    problem.material("cu", young=117 * stiffness, poisson=0.34)
    problem.fix("bolt")
    problem.traction("chip", (0, 0, traction))
    problem.solve(tolerance=TOLERANCE)
    return float(problem.mean("chip")[2])


def solve(path: str, physics: str, degree: int) -> float:
    if physics == "heat":
        return heat(path, degree)
    if physics == "elasticity":
        return solid(fem.Elasticity(fem.Mesh(path), degree), 1000, 20)
    return solid(fem.NeoHookean(fem.Mesh(path), degree), 1, 1)


if __name__ == "__main__":
    report(lambda: solve(sys.argv[1], sys.argv[2], int(sys.argv[3])))
