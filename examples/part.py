"""A cooler from Gmsh: how hot the chip under it gets, and how far it bends. The units are mm, W, N and degrees C.

usage: python3 part.py [RESOURCE]
"""

import math
import sys
from pathlib import Path

from sheaf import fem

resource = sys.argv[1] if len(sys.argv) > 1 else "/cpu/self"
mesh = fem.Mesh(Path(__file__).parent.parent / "meshes/cooler.msh")
chip_area = math.pi * 7**2

heat = fem.Heat(mesh, degree=2, ceed=resource)
heat.material("aluminium", conductivity=0.2)
heat.material("copper", conductivity=0.4)
heat.flux("chip", 0.25)
heat.fix("bolts", 40)
heat.convection("air", coefficient=1e-4, ambient=25)
heat.solve()
heat.write("temperature.vtu")
steady = heat.mean("chip")
print(f"The chip is at {steady:.2f} C, and the tip of a fin at {heat.at([4, 0, 18]):.2f} C.")

# A law of your own: this aluminium conducts worse as it warms. Newton's method derives its Jacobian.
heat.law("aluminium", "flux = -k / (1 + b * (u - 25)) * grad_u;", k=0.2, b=0.004)
report = heat.solve()
print(f"With that law it is at {heat.mean('chip'):.2f} C, after {report.newton_steps} Newton steps.")
assert heat.mean("chip") > steady
assert math.isclose(heat.total("bolts") + heat.total("air"), -0.25 * chip_area, rel_tol=1e-2)

solid = fem.Elasticity(mesh, degree=2, ceed=resource)
solid.material("aluminium", young=7e4, poisson=0.33)
solid.material("copper", young=1.17e5, poisson=0.34)
solid.fix("bolts")
solid.pressure("chip", lambda x, y, z: 4 * (1 - (x**2 + y**2) / 7**2))
solid.solve()
solid.write("stress.vtu")
print(f"The chip rises by {solid.mean('chip')[2]:.5f} mm, and the bolts hold {-solid.total('bolts')[2]:.1f} N.")
assert math.isclose(solid.total("bolts")[2], -2 * chip_area, rel_tol=1e-2)
